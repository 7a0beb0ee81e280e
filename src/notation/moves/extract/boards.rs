//! An answer that is a sequence of boards, as some solvers print.

use crate::notation::moves::plain::whole_number;
use crate::puzzle::Attempt;

/// The cells of a line that holds nothing else, `0` for the blank. A rule has none.
pub(super) fn cells(line: &str) -> Option<Vec<u8>> {
    let line = line.trim();
    if line.is_empty() || line.bytes().all(|byte| b"-=+|: ".contains(&byte)) {
        return (!line.is_empty()).then(Vec::new);
    }
    // Between a table's bars, the blank may be just that.
    let holes = line.strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    let mut words = Vec::new();
    for part in holes.unwrap_or(line).split('|') {
        let count = words.len();
        words.extend(part.split(|c| " \t,;/[]()'\"*".contains(c)).filter(|word| !word.is_empty()));
        words.extend((holes.is_some() && words.len() == count).then_some("0"));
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

/// Boards with nothing but captions between them.
#[derive(Default)]
pub(super) struct Boards {
    cells: Vec<u8>,
    text: String,
    /// The number of cells before the first caption that names the goal.
    goal_at: Option<usize>,
}

impl Boards {
    pub fn add(&mut self, cells: &[u8], text: &str) {
        // A lone number is the size of the next board.
        if cells.len() > 1 {
            self.cells.extend_from_slice(cells);
            self.text.extend((!self.text.is_empty()).then_some('\n'));
            self.text.push_str(text.trim());
        }
    }

    pub fn caption_goal(&mut self) {
        if !self.cells.is_empty() {
            self.goal_at.get_or_insert(self.cells.len());
        }
    }

    /// Ends the sequence. It is an answer if it has two boards, and does not restate the question.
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
