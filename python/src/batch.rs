//! Many pairs at once: chunk by chunk through the vector kernel, without the GIL.

use pyo3::prelude::*;
use slidebase::{Board, Direction, ErrorKind, Parser, Shape, Table};

use crate::error::{Failure, Result};
use crate::rows::{self, Role, Rows};
use crate::text;

/// Pairs at a time: few enough that their packed cells stay in the cache.
const CHUNK: usize = 2048;

/// At least one start, with one goal for each or one for all.
pub struct Batch<'a, 'py> {
    starts: &'a Bound<'py, PyAny>,
    goals: &'a Bound<'py, PyAny>,
    one_goal: bool,
    pub len: usize,
    /// The first start, whose shape is that of all boards.
    pub first: Board,
}

impl<'a, 'py> Batch<'a, 'py> {
    /// `None` if there are no pairs.
    pub fn new(
        parser: Parser,
        starts: &'a Bound<'py, PyAny>,
        goals: &'a Bound<'py, PyAny>,
    ) -> Result<Option<Self>> {
        let (len, goal_count) = (starts.len()?, goals.len()?);
        if goal_count != 1 && goal_count != len {
            return Err(Failure::input(format!(
                "starts has {len} boards but goals has {goal_count}: give one goal, or one for \
                 each start"
            )));
        }
        if len == 0 {
            return Ok(None);
        }
        let one_goal = goal_count == 1;
        let first = read_row(parser, starts, goals, 0, one_goal)?;
        Ok(Some(Self { starts, goals, one_goal, len, first }))
    }

    pub fn distances(&self, table: &Table, out: &mut [i8]) -> Result<()> {
        let shape = self.first.shape();
        self.run(out, |starts, goals, out| table.packed_distances(shape, starts, goals, out))
    }

    /// For each pair and each of the blank's `directions`, whether that leads closer to the goal.
    pub fn best_moves(
        &self,
        table: &Table,
        directions: [Direction; 4],
        out: &mut [[bool; 4]],
    ) -> Result<()> {
        let shape = self.first.shape();
        let targets = directions.map(|direction| blank_targets(shape, direction));
        let (mut here, mut there, mut blanks, mut moved) = (vec![], vec![], vec![], vec![]);
        self.run(out, |starts, goals, out| {
            here.resize(out.len(), 0);
            there.resize(out.len(), 0);
            table.packed_distances(shape, starts, goals, &mut here)?;
            blanks.clear();
            blanks.extend(starts.chunks_exact(shape.cells()).map(blank_of));
            for (column, targets) in targets.iter().enumerate() {
                starts.clone_into(&mut moved);
                for (board, &blank) in moved.chunks_exact_mut(shape.cells()).zip(&blanks) {
                    board.swap(blank, targets[blank]);
                }
                table.packed_distances(shape, &moved, goals, &mut there)?;
                for (mask, (there, here)) in out.iter_mut().zip(there.iter().zip(&here)) {
                    mask[column] = there < here;
                }
            }
            Ok(())
        })
    }

    /// Has `answer(starts, goals, out)` fill each chunk of `out`, with the GIL released.
    fn run<T: Send>(
        &self,
        out: &mut [T],
        mut answer: impl FnMut(&[u8], &[u8], &mut [T]) -> slidebase::Result<()> + Send,
    ) -> Result<()> {
        let (shape, one_goal) = (self.first.shape(), self.one_goal);
        let mut each_chunk = |starts: &dyn Rows, goals: &dyn Rows| {
            let (mut start_buffer, mut goal_buffer) = (Vec::new(), Vec::new());
            for (first, out) in (0..).step_by(CHUNK).zip(out.chunks_mut(CHUNK)) {
                let rows = first..first + out.len();
                let starts = starts.cells(rows.clone(), &mut start_buffer);
                let goals = goals.cells(if one_goal { 0..1 } else { rows }, &mut goal_buffer);
                answer(starts, goals, out).map_err(|error| {
                    let bad = [starts, goals].into_iter().flat_map(|side| first_bad(shape, side));
                    (error, bad.min().map(|row| first + row))
                })?;
            }
            Ok(())
        };
        let outcome = rows::lend(self.starts, shape, Role::Start, &mut |starts| {
            rows::lend(self.goals, shape, Role::Goal, &mut |goals| {
                Ok(self.starts.py().detach(|| each_chunk(starts, goals)))
            })
        })?;
        outcome.or_else(|(error, row): (slidebase::Error, _)| {
            // The kernel saw only bytes: the caller's own values make the better message.
            if let (ErrorKind::Input, Some(row)) = (error.kind(), row) {
                read_row(Parser::default().shape(shape), self.starts, self.goals, row, one_goal)?;
            }
            Err(error.into())
        })
    }
}

/// The start in `row`, if both it and its goal are valid.
fn read_row(
    parser: Parser,
    starts: &Bound<PyAny>,
    goals: &Bound<PyAny>,
    row: usize,
    one_goal: bool,
) -> Result<Board> {
    let goal = goals.get_item(if one_goal { 0 } else { row })?;
    let pair = text::pair(parser, &starts.get_item(row)?, &goal);
    pair.map(|(start, _)| start).map_err(|failure| failure.after(&format!("row {row}, ")))
}

fn first_bad(shape: Shape, cells: &[u8]) -> Option<usize> {
    cells.chunks(shape.cells()).position(|board| Board::new(shape, board).is_err())
}

/// Without a branch, which would be mispredicted on every board.
fn blank_of(board: &[u8]) -> usize {
    board.iter().enumerate().fold(0, |blank, (cell, &tile)| if tile == 0 { cell } else { blank })
}

/// From each cell, where the blank goes. At the edge it stays, which is never closer.
fn blank_targets(shape: Shape, direction: Direction) -> Vec<usize> {
    let (cells, cols) = (shape.cells(), shape.cols());
    let target = |cell: usize| match direction {
        Direction::Up if cell >= cols => cell - cols,
        Direction::Down if cell + cols < cells => cell + cols,
        Direction::Left if !cell.is_multiple_of(cols) => cell - 1,
        Direction::Right if !(cell + 1).is_multiple_of(cols) => cell + 1,
        _ => cell,
    };
    (0..cells).map(target).collect()
}
