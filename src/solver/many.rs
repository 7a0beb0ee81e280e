//! Many questions at once: lookups through the vector kernel, and searches on all threads.

use super::{Engine, Solver};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Distance, Shape};
use crate::sys::threads;
use crate::table::{PackedPairs, goal_stride};

impl Solver {
    /// The distance of each start from its goal. If there is only one goal, it serves every start.
    ///
    /// An error names the first row that fails, counted from 0.
    pub fn distances(&self, starts: &[Board], goals: &[Board]) -> Result<Vec<Distance>> {
        let solver = self.for_one_run();
        let shape = starts.first().map(Board::shape).unwrap_or_default();
        if starts.iter().all(|start| start.shape() == shape)
            && let Engine::Lookup(table) = solver.engine(shape)?
        {
            return Ok(table.distances(starts, goals)?.into_iter().map(Distance::from).collect());
        }
        solver.each(starts, goals, |_, start, goal| solver.distance(start, goal))
    }

    /// Like [`distances`](Self::distances), for boards of one shape whose cells lie side by side,
    /// with `0` for the blank. Every board is validated.
    ///
    /// It calls `found` with each distance in order. So after an error, the number of calls is the
    /// index of the row that failed.
    ///
    /// ```
    /// use slidebase::{Distance, Shape, Solver};
    ///
    /// let starts = [1, 2, 3, 4, 5, 6, 7, 0, 8, 1, 2, 3, 4, 5, 6, 0, 7, 8];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let mut found = Vec::new();
    /// Solver::new().packed_distances(Shape::new(3, 3)?, &starts, &goal, |d| found.push(d))?;
    /// assert_eq!(found, [Distance::Exact(1), Distance::Exact(2)]);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    #[inline]
    pub fn packed_distances(
        &self,
        shape: Shape,
        starts: &[u8],
        goals: &[u8],
        mut found: impl FnMut(Distance),
    ) -> Result<()> {
        let pairs = PackedPairs::new(shape, starts, goals, starts.len() / shape.cells())?;
        if let Engine::Lookup(table) = self.engine(shape)? {
            let answered = table.scan_packed(pairs, &mut |entries| {
                entries.iter().for_each(|&entry| found(Distance::from_entry(entry)));
            })?;
            return pairs.check_row(answered);
        }
        let solver = self.for_one_run();
        let (distances, outcome) = threads::map_indexes(self.threads, pairs.len(), |row| {
            self.cancel.check()?;
            pairs.get(row).and_then(|(start, goal)| solver.distance(&start, &goal))
        });
        distances.into_iter().for_each(found);
        outcome
    }

    /// Calls `answer(row, start, goal)` for each start and its goal, on this solver's threads. If
    /// there is only one goal, it serves every start.
    ///
    /// An error names the first row that fails, counted from 0.
    pub fn each<T: Send>(
        &self,
        starts: &[Board],
        goals: &[Board],
        answer: impl Fn(usize, &Board, &Board) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let stride = goal_stride(starts.len(), goals.len())?;
        let (answers, outcome) = threads::map_indexes(self.threads, starts.len(), |row| {
            self.cancel.check()?;
            answer(row, &starts[row], &goals[row * stride])
        });
        outcome.map_err(|error: Error| error.within(format_args!("row {}", answers.len())))?;
        Ok(answers)
    }
}
