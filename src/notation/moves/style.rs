//! Writing moves.

use super::syntax::{Convention, LETTERS, UNSOLVABLE};
use crate::error::{Error, Result, quote};
use crate::puzzle::{Board, Direction, Move, Order, Shape, SmallBoard};

/// How to write moves, and which of several shortest solutions to prefer. The default is
/// [`Convention::Blank`] with the order `DLRU`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveStyle {
    pub(crate) convention: Convention,
    pub(crate) order: Order,
    /// The letter to print, indexed by the blank's direction.
    letters: [u8; 4],
    runs: bool,
}

impl Default for MoveStyle {
    fn default() -> Self {
        Self {
            convention: Convention::Blank,
            order: Order::default(),
            letters: *b"UDLR",
            runs: false,
        }
    }
}

impl MoveStyle {
    /// When several solutions are shortest, moves are preferred in `order`, such as `DLRU`. Write
    /// it in lower case for lower-case output. Under [`Convention::Number`] its letters are the
    /// blank's directions.
    pub fn new(convention: Convention, order: &str) -> Result<Self> {
        let invalid = || {
            Error::input(format!("{} is not an order: write U, D, L and R once each", quote(order)))
        };
        let written = <[u8; 4]>::try_from(order.as_bytes()).map_err(|_| invalid())?;
        let (mut directions, mut letters) = (Direction::ALL, [0; 4]);
        for (direction, letter) in directions.iter_mut().zip(written) {
            *direction = convention.turn(LETTERS[usize::from(letter)].ok_or_else(invalid)?);
            letters[*direction as usize] = letter;
        }
        let order = Order::new(directions).map_err(|_| invalid())?;
        Ok(Self { convention, order, letters, runs: false })
    }

    /// Whether to write equal letters in a row as a letter and a count: `R2D3L` for `RRDDDL`. It
    /// changes nothing under [`Convention::Number`].
    pub fn runs(self, runs: bool) -> Self {
        Self { runs, ..self }
    }

    /// The preferred order of moves, as directions of the blank. Pass it to a table to get
    /// solutions sorted by their written letters.
    pub fn order(&self) -> Order {
        self.order
    }

    /// The order for solving a board of this shape. Above 16 cells it is required only on request.
    #[doc(hidden)] // For the front ends.
    pub fn order_for(&self, shape: Shape) -> Order {
        self.order.for_shape(shape)
    }

    /// `moves`, played from `start`, as text.
    pub fn format(&self, start: &Board, moves: &[Move]) -> String {
        self.text(&(*start).into(), moves)
    }

    /// Like [`format`](Self::format), with the tiles named as they were written.
    pub(crate) fn text(&self, start: &SmallBoard, moves: &[Move]) -> String {
        let mut text = Vec::with_capacity(moves.len());
        self.write(start, moves, &mut text);
        String::from_utf8(text).expect("moves are written in ASCII")
    }

    /// Writes `moves`, or `unsolvable` for `None`.
    #[inline]
    pub(crate) fn write_solution(
        &self,
        start: &SmallBoard,
        moves: Option<&[Move]>,
        out: &mut Vec<u8>,
    ) {
        match moves {
            Some(moves) => self.write(start, moves, out),
            None => out.extend_from_slice(UNSOLVABLE.as_bytes()),
        }
    }

    fn write(&self, start: &SmallBoard, moves: &[Move], out: &mut Vec<u8>) {
        let letter = |step: &Move| self.letters[step.direction() as usize];
        if self.convention == Convention::Number {
            let tiles = moves.iter().scan(start.to_board(), |board, &step| {
                let next = board.play(step)?;
                Some(std::mem::replace(board, next).cells()[next.blank()])
            });
            for (at, tile) in tiles.enumerate() {
                if at > 0 {
                    out.push(b' ');
                }
                let names = start.names();
                match names.name(tile) {
                    digit @ 0..10 => out.push(b'0' + digit as u8),
                    letter if names.letters().is_some() => out.extend(names.spell(letter).bytes()),
                    name => out.extend_from_slice(itoa::Buffer::new().format(name).as_bytes()),
                }
            }
        } else {
            let (first, mut has_push) = (out.len(), false);
            out.extend(moves.iter().map(|step| {
                has_push |= step.tiles() > 1;
                letter(step)
            }));
            if !has_push && !self.runs {
                return;
            }
            out.truncate(first);
            for run in moves.chunk_by(|a, b| self.runs && a.direction() == b.direction()) {
                out.push(letter(&run[0]));
                match run.iter().map(|step| step.tiles()).sum() {
                    1 => {}
                    tiles => {
                        out.extend_from_slice(itoa::Buffer::new().format::<usize>(tiles).as_bytes())
                    }
                }
            }
        }
    }
}
