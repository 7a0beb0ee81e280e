//! An answer that is a sequence of boards, as some solvers print.

use crate::puzzle::{Attempt, MAX_CELLS};

/// A longer line is not taken for cells.
const MAX_LINE_LEN: usize = 1 << 12;

/// Parses a line that holds several cells and nothing else, with `0` for the blank. A caption such as
/// `Step 1:` may stand before them.
pub(super) fn cells(line: &str) -> Option<Vec<u16>> {
    let line = line.rsplit(':').next()?.trim();
    if line.len() > MAX_LINE_LEN || !line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    // In a table row such as `| 1 | | 2 |`, an empty cell is the blank.
    let table_row = line.strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    let mut words = Vec::new();
    for part in table_row.unwrap_or(line).split('|') {
        let count = words.len();
        words.extend(part.split(|c| " \t,;/[]('\"*".contains(c)).filter(|word| !word.is_empty()));
        if line.contains('|') && words.len() == count {
            words.push("0");
        }
    }
    let cell = |word: &str| match word.strip_suffix(')').filter(|_| line.contains('(')) {
        Some(last) => last.trim_end_matches(')').parse().ok(),
        None if matches!(word, "_" | "__" | "." | "x" | "X" | "None" | "null") => Some(0),
        None => word.parse().ok(),
    };
    match words[..] {
        [compact] if (6..=10).contains(&compact.len()) && compact.is_ascii() => {
            (0..compact.len()).map(|at| cell(&compact[at..=at])).collect()
        }
        [_, _, ..] => words.into_iter().map(cell).collect(),
        _ => None,
    }
}

/// All the boards of a reply.
#[derive(Default)]
pub(super) struct Boards {
    /// The cells of the whole boards. A board that is printed twice in a row is here once.
    cells: Vec<u16>,
    /// The number of cells in each, or 0 until the first board has ended.
    size: usize,
    /// The cells of the board that is being read.
    next: Vec<u16>,
    /// The lines that the boards are written on.
    text: String,
    /// Whether some board is not one move from the one before it.
    has_jump: bool,
}

impl Boards {
    /// Adds a line of cells. The first board ends where a tile comes again.
    pub fn add(&mut self, cells: &[u16], text: &str) {
        if self.has_jump {
            return;
        }
        self.text.extend([text.trim(), "\n"]);
        for cell in cells {
            if self.size == 0 && (self.next.contains(cell) || self.next.len() == MAX_CELLS) {
                self.end_board();
            }
            self.next.push(*cell);
            if self.next.len() == self.size {
                self.end_board();
            }
        }
    }

    /// Ends the board that is being read, if there is one.
    pub fn end_board(&mut self) {
        let board = std::mem::take(&mut self.next);
        let last = &self.cells[self.cells.len() - self.size..];
        if board.is_empty() || board == last {
            return;
        }
        if self.size > 0 && !is_one_move(last, &board) {
            self.has_jump = true;
            return;
        }
        self.size = board.len();
        self.cells.extend(board);
    }

    /// The number of moves between the boards.
    pub fn moves(&self) -> usize {
        self.cells.len().checked_div(self.size).map_or(0, |boards| boards - 1)
    }

    /// The boards as an answer, if each is at most one move from the one before, and any move is made.
    pub fn into_attempt(self) -> Option<Attempt> {
        let is_answer = !self.has_jump && self.moves() > 0;
        let extracted = Some(self.text.trim_end().into());
        is_answer.then(|| Attempt { cells: self.cells, extracted, ..Attempt::default() })
    }
}

/// Whether a push along a row or a column turns `before` into `after`. The width is not known, so it
/// may be any that fits the number of cells.
fn is_one_move(before: &[u16], after: &[u16]) -> bool {
    let blank = |cells: &[u16]| cells.iter().position(|&cell| cell == 0);
    let Some((from, to)) = blank(before).zip(blank(after)) else { return false };
    let pushed_by = |stride: usize| {
        let (mut cells, mut blank) = (before.to_vec(), from);
        while blank != to {
            let next = if from < to { blank + stride } else { blank - stride };
            cells.swap(blank, next);
            blank = next;
        }
        cells
    };
    let fits = |&stride: &usize| {
        from.abs_diff(to).is_multiple_of(stride) && before.len().is_multiple_of(stride)
    };
    (1..before.len()).filter(fits).any(|stride| pushed_by(stride) == after)
}
