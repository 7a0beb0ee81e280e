//! Finding a blank that is written as nothing: an empty field, a dash, or a gap in a column.
//!
//! These are separators too, so they are tried last, and count only if a whole board comes of it.

use super::cells::Cells;
use super::unicode::to_ascii;
use crate::puzzle::Shape;

impl Cells {
    /// Reads a line that should hold whole boards.
    #[inline]
    pub fn read_boards(line: &[u8]) -> Self {
        let mut cells = Self::read(line);
        if cells.len() >= 3 && !cells.values().contains(&0) {
            cells.fill(line);
        }
        cells
    }

    /// Reads a line that should hold a row, a board or a pair of this shape.
    #[inline]
    pub fn read_in(line: &[u8], shape: Shape) -> Self {
        let mut cells = Self::read_row(line, shape);
        if cells.len() + 1 == shape.cells() || cells.len() + 2 == 2 * shape.cells() {
            cells.fill(line);
        }
        cells
    }

    #[cold]
    fn fill(&mut self, line: &[u8]) {
        let filled = fill_holes(&to_ascii(line), b",\t").map(|line| Self::read(&line));
        if let Some(filled) = filled.filter(Self::are_boards) {
            *self = filled;
        }
    }

    /// Reads the rows of one board. Where they make none, the result is their plainest reading.
    pub fn read_grid(rows: &[&[u8]]) -> Self {
        let plain = stack(rows, Self::read);
        if plain.is_grid() {
            return plain;
        }
        let numbers = stack(rows, Self::read_numbers);
        let rows: Vec<_> = rows.iter().map(|row| to_ascii(row).into_owned()).collect();
        let fill = |row: &Vec<u8>| fill_holes(row, b",\t;|").unwrap_or_else(|| row.clone());
        let filled = [Some(rows.iter().map(fill).collect()), fill_column(&rows)];
        let mut grids = filled
            .iter()
            .flatten()
            .flat_map(|rows: &Vec<_>| [stack(rows, Self::read), stack(rows, Self::read_numbers)]);
        let is_even = |grid: &Self| matches!(grid.own_shape(1), Ok(Some(_)));
        let plainest = if is_even(&numbers) && !is_even(&plain) { numbers } else { plain };
        grids.find(Self::is_grid).unwrap_or(plainest)
    }
}

fn stack(rows: &[impl AsRef<[u8]>], read: fn(&[u8]) -> Cells) -> Cells {
    let mut grid = Cells::NONE;
    rows.iter().for_each(|row| grid.push_row(&read(row.as_ref())));
    grid
}

/// `line` with `_` for each dash, empty string and empty field, if it has any. A field at an end
/// of the line counts if one of `at_ends` delimits it.
fn fill_holes(line: &[u8], at_ends: &[u8]) -> Option<Vec<u8>> {
    let delimiter = b",\t;|".iter().find(|byte| line.contains(byte));
    if delimiter.is_none() && !line.iter().any(|byte| b"-\"'".contains(byte)) {
        return None;
    }
    let fields: Vec<_> = line.split(|byte| Some(byte) == delimiter).collect();
    let is_empty = |field: &[u8]| field.iter().all(|byte| b" \t\r\n[](){}".contains(byte));
    let last = fields.len() - 1;
    // With a delimiter at both ends, the line is framed.
    let has_open_end = delimiter.is_some_and(|byte| at_ends.contains(byte))
        && !(is_empty(fields[0]) && is_empty(fields[last]));
    let mut filled = Vec::with_capacity(line.len() + 1);
    for (at, field) in fields.iter().enumerate() {
        filled.extend(delimiter.filter(|_| at > 0));
        if is_empty(field) && (has_open_end || 0 < at && at < last) {
            let opening = field.iter().take_while(|byte| !b"])}".contains(byte)).count();
            filled.extend([&field[..opening], b"_", &field[opening..]].concat());
        } else {
            fill_field(field, &mut filled);
        }
    }
    (filled != line).then_some(filled)
}

fn fill_field(mut field: &[u8], filled: &mut Vec<u8>) {
    while let [byte, rest @ ..] = field {
        let string = b"\"'".contains(byte).then(|| rest.iter().position(|end| end == byte));
        let len = string.flatten().map_or(1, |len| len + 2);
        match &field[..len] {
            b"-" | [_, b'-', _] | [_, b' ', _] | [_, _] => filled.push(b'_'),
            other => filled.extend(other),
        }
        field = &field[len..];
    }
}

/// `rows` with `_` in the one column that one of them leaves empty, if they are aligned.
fn fill_column(rows: &[Vec<u8>]) -> Option<Vec<Vec<u8>>> {
    let words: Vec<_> = rows.iter().map(|row| word_places(row)).collect();
    let full = words.iter().max_by_key(|words| words.len())?;
    let short = words.iter().position(|words| words.len() + 1 == full.len())?;
    // Numbers may stand to the left or to the right of their columns.
    let lines_up = |a: &(usize, usize), b: &(usize, usize)| a.0 == b.0 || a.1 == b.1;
    let is_aligned = |row: &Vec<_>| row.iter().all(|a| full.iter().any(|b| lines_up(a, b)));
    if !words.iter().all(is_aligned) {
        return None;
    }
    let column = full.iter().position(|b| !words[short].iter().any(|a| lines_up(a, b)))?;
    // A row that merely stops short could have lost its blank anywhere.
    if rows[short].len() < full[column].1 {
        return None;
    }
    let mut rows = rows.to_vec();
    let after_last = words[short].last()?.1;
    let at = words[short].get(column).map_or(after_last, |word| word.0);
    rows[short].splice(at..at, *b" _ ");
    Some(rows)
}

/// Where each word of a row begins and ends, if spaces alone set it out.
fn word_places(row: &[u8]) -> Vec<(usize, usize)> {
    let (mut places, mut at) = (Vec::new(), 0);
    if row.iter().any(|byte| b",;\t".contains(byte)) {
        return places;
    }
    for word in row.split(|byte| b" |[]".contains(byte)) {
        places.extend((!word.is_empty()).then_some((at, at + word.len())));
        at += word.len() + 1;
    }
    places
}
