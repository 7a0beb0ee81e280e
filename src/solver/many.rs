//! Many questions at once: lookups through the vector kernel, and searches on all threads.

use super::Solver;
use crate::error::Result;
use crate::puzzle::{Board, Distance, Move, Order, Shape};
use crate::sys::threads;
use crate::table::{Need, PackedPairs, goal_stride};

impl Solver {
    /// The distance of each start from its goal. If there is only one goal, it serves every start.
    ///
    /// An error names the first row that fails, counted from 0.
    pub fn distances(&self, starts: &[Board], goals: &[Board]) -> Result<Vec<Distance>> {
        let solver = self.for_one_run();
        let shape = starts.first().map(Board::shape).unwrap_or_default();
        if starts.iter().all(|start| start.shape() == shape)
            && let Some(table) = solver.find_table(shape)?
        {
            return Ok(table.distances(starts, goals)?.into_iter().map(Distance::from).collect());
        }
        let stride = goal_stride(starts.len(), goals.len())?;
        solver.each(starts.len(), |row| solver.distance(&starts[row], &goals[row * stride]))
    }

    /// Like [`distances`](Self::distances), for boards of one shape whose cells lie side by side,
    /// with `0` for the blank. Every board is validated.
    ///
    /// Each distance goes through `convert`, and is appended to `out`. After an error, the number that
    /// were appended is the index of the row that failed.
    ///
    /// ```
    /// use slidebase::{Distance, Shape, Solver};
    ///
    /// let starts = [1, 2, 3, 4, 5, 6, 7, 0, 8, 1, 2, 3, 4, 5, 6, 0, 7, 8];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let (shape, mut found) = (Shape::new(3, 3)?, Vec::new());
    /// Solver::new().packed_distances(shape, &starts, &goal, &mut found, Distance::lower)?;
    /// assert_eq!(found, [1, 2]);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn packed_distances<T>(
        &self,
        shape: Shape,
        starts: &[u8],
        goals: &[u8],
        out: &mut Vec<T>,
        convert: impl Fn(Distance) -> T,
    ) -> Result<()> {
        let pairs = PackedPairs::new(shape, starts, goals, starts.len() / shape.cells())?;
        if let Some(table) = self.find_table(shape)? {
            let answered = table.scan_packed(pairs, &mut |entries| {
                out.extend(entries.iter().map(|&entry| convert(Distance::from_entry(entry))));
            })?;
            return pairs.check_row(answered);
        }
        let (distances, outcome) =
            self.search_each(pairs, |solver, start, goal| solver.distance(start, goal));
        out.extend(distances.into_iter().map(convert));
        outcome
    }

    /// Like [`packed_distances`](Self::packed_distances), for solutions. It calls `found` with each
    /// start in order, and its moves as [`solve`](Self::solve) gives them.
    #[doc(hidden)] // For the Python package.
    pub fn packed_solutions(
        &self,
        shape: Shape,
        starts: &[u8],
        goals: &[u8],
        order: Order,
        mut found: impl FnMut(&Board, Option<&[Move]>),
    ) -> Result<()> {
        let mut pairs = PackedPairs::new(shape, starts, goals, starts.len() / shape.cells())?;
        if let Some(table) = self.find_table(shape)? {
            while let front @ [_, ..] = &pairs.valid_front()[..] {
                let solved = table.look_up(front.iter().copied(), Need::Solution, order)?;
                for (at, &[start, _]) in front.iter().enumerate() {
                    found(&start.into(), solved.moves(at));
                }
                pairs = pairs.skip(front.len());
            }
            return pairs.check_row(0);
        }
        let (solutions, outcome) = self.search_each(pairs, |solver, start, goal| {
            Ok((*start, solver.solve(start, goal, order)?.moves))
        });
        solutions.iter().for_each(|(start, moves)| found(start, moves.as_deref()));
        outcome
    }

    /// Calls `answer` with each row from 0 to `len`, on this solver's threads. An error names the
    /// first row that fails.
    #[doc(hidden)] // For the front ends.
    pub fn each<T: Send>(
        &self,
        len: usize,
        answer: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (answers, outcome) = self.each_until_error(len, answer);
        outcome.map_err(|error| error.within(format_args!("row {}", answers.len())))?;
        Ok(answers)
    }

    /// Like [`each`](Self::each), but also returns the answers before the first row that fails.
    pub(crate) fn each_until_error<T: Send>(
        &self,
        len: usize,
        answer: impl Fn(usize) -> Result<T> + Sync,
    ) -> (Vec<T>, Result<()>) {
        threads::map_indexes(self.threads, len, |row| {
            self.monitor.check().and_then(|()| answer(row))
        })
    }

    fn search_each<T: Send>(
        &self,
        pairs: PackedPairs,
        search: impl Fn(&Self, &Board, &Board) -> Result<T> + Sync,
    ) -> (Vec<T>, Result<()>) {
        let solver = self.for_one_run();
        self.each_until_error(pairs.len(), |row| {
            pairs.get(row).and_then(|(start, goal)| search(&solver, &start, &goal))
        })
    }
}
