//! An answer that is a sequence of boards, as some solvers print.

use crate::notation::moves::plain::whole_number;
use crate::puzzle::Attempt;

/// Parses a line that holds only cells, with `0` for the blank. A border (`+---+`) has no cells.
pub(super) fn cells(line: &str) -> Option<Vec<u8>> {
    let line = line.trim();
    if line.is_empty() || line.bytes().all(|byte| b"-=+|: ".contains(&byte)) {
        return (!line.is_empty()).then(Vec::new);
    }
    // In a table row such as `| 1 | | 2 |`, an empty cell is the blank.
    let table_row = line.strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    let mut words = Vec::new();
    for part in table_row.unwrap_or(line).split('|') {
        let count = words.len();
        words.extend(part.split(|c| " \t,;/[]()'\"*".contains(c)).filter(|word| !word.is_empty()));
        if table_row.is_some() && words.len() == count {
            words.push("0");
        }
    }
    let cell = |word: &[u8]| match word {
        b"_" | b"__" | b"." | b"x" | b"-" | b"none" => Some(0),
        _ => whole_number(word).filter(|&tile| tile < 100).map(|tile| tile as u8),
    };
    match words[..] {
        [compact] if (6..=10).contains(&compact.len()) => {
            compact.as_bytes().chunks(1).map(cell).collect()
        }
        _ => words.iter().map(|word| cell(word.as_bytes())).collect(),
    }
}

/// Consecutive boards, with at most captions between them.
#[derive(Default)]
pub(super) struct BoardSequence {
    cells: Vec<u8>,
    text: String,
    /// The number of cells before the first caption that names the goal.
    goal_at: Option<usize>,
}

impl BoardSequence {
    pub fn add(&mut self, cells: &[u8], text: &str) {
        // A lone number is the size of the next board.
        if cells.len() > 1 {
            self.cells.extend_from_slice(cells);
            if !self.text.is_empty() {
                self.text.push('\n');
            }
            self.text.push_str(text.trim());
        }
    }

    pub fn caption_goal(&mut self) {
        if !self.cells.is_empty() {
            self.goal_at.get_or_insert(self.cells.len());
        }
    }

    /// Ends the sequence, and returns it if it has at least two boards. A start and a captioned
    /// goal at its beginning only restate the question, and are dropped.
    pub fn take(&mut self) -> Option<Attempt> {
        let Self { mut cells, text, goal_at } = std::mem::take(self);
        let size = usize::from(*cells.iter().max()?) + 1;
        if goal_at == Some(size) {
            cells.drain(..cells.len().min(2 * size));
        }
        let is_answer = size >= 4 && cells.len() >= 2 * size;
        is_answer.then(|| Attempt { cells, extracted: Some(text), ..Attempt::default() })
    }
}
