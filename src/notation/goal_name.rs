//! The goals that have a name.

use crate::puzzle::{Board, Direction, MAX_CELLS, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GoalName {
    Last,
    First,
    Spiral,
}

impl GoalName {
    /// Parses a goal's name. Only closing quotes, brackets and spaces may follow it, as in
    /// `last"]`.
    pub(super) fn parse_at_line_end(text: &[u8]) -> Option<Self> {
        let names = [
            ("last", Self::Last),
            ("first", Self::First),
            ("spiral", Self::Spiral),
            ("snail", Self::Spiral),
        ];
        names.into_iter().find_map(|(name, named)| {
            let (word, rest) = text.split_at_checked(name.len())?;
            let ends_line = || rest.len() < 8 && rest.iter().all(|byte| b"\"')] ".contains(byte));
            (word.eq_ignore_ascii_case(name.as_bytes()) && ends_line()).then_some(named)
        })
    }

    pub fn board(self, shape: Shape) -> Board {
        match self {
            Self::Last => Board::ordered(shape, shape.cells() - 1),
            Self::First => Board::ordered(shape, 0),
            Self::Spiral => spiral(shape),
        }
    }
}

/// The tiles clockwise from the top left corner inwards, and the blank where they end.
fn spiral(shape: Shape) -> Board {
    let (mut cells, mut cell, mut turns) = ([0; MAX_CELLS], 0, 0);
    let clockwise = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    for tile in 1..shape.cells() as u8 {
        cells[cell] = tile;
        cell = loop {
            match shape.neighbour(cell, clockwise[turns % 4]) {
                Some(next) if cells[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    Board::from_fn(shape, |cell| cells[cell])
}
