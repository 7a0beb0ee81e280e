//! Measuring a heuristic against the true distances.
//!
//! Each board is judged from its own value and its neighbours' values. These are recomputed rather
//! than stored, so memory use does not grow with the number of boards.

mod estimates;
mod report;

use std::ops::Range;

pub use estimates::Estimates;
pub use report::{Audit, AuditLevel, Counterexample, Valued};

use crate::error::{Error, Result, counted};
use crate::puzzle::{Board, Direction, Move, Packed};
use crate::search::Heuristic;
use crate::solver::Solver;
use crate::table::Table;

/// The number of boards judged at a time: few enough to stay in the cache with their neighbours.
const CHUNK: usize = 256;
/// The number of boards in one batch of [`Auditor::batches`].
const BATCH: usize = 1 << 13;
/// Up to this many boards, [`Auditor::batches`] stores the values instead of recomputing them.
const MAX_KEPT: usize = 1 << 18;
/// The split into parts does not depend on the thread count, so sums are always rounded the same.
const MAX_PARTS: usize = 1 << 10;

impl Solver {
    /// Prepares to measure heuristics for `goal`. That needs a full table.
    ///
    /// ```
    /// use slidebase::{Board, Solver};
    ///
    /// let goal: Board = "12345678.".parse()?;
    /// let wrong_cells = |board: &Board| {
    ///     board.cells().iter().zip(goal.cells()).filter(|(own, right)| own != right).count() as f64
    /// };
    /// let audit = Solver::new().audit(&goal)?.function(wrong_cells)?;
    /// // It counts the blank too.
    /// let first = audit.overestimate.expect("not admissible").at;
    /// assert_eq!((first.value, first.distance), (2.0, 1));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn audit(&self, goal: &Board) -> Result<Auditor<'_>> {
        let table = self.table(goal.shape())?;
        Ok(Auditor { solver: self, table, goal: *goal })
    }
}

/// Measures heuristics for one goal, with the metric, the threads and the monitor of its [`Solver`].
#[derive(Debug)]
#[must_use]
pub struct Auditor<'a> {
    solver: &'a Solver,
    table: &'a Table,
    goal: Board,
}

impl Auditor<'_> {
    /// Audits a built-in heuristic on every solvable board.
    pub fn heuristic(&self, heuristic: Heuristic) -> Result<Audit> {
        self.function(|board| heuristic.value(board, &self.goal).into())
    }

    /// Audits `estimate` on every solvable board. It is called several times for each board.
    pub fn function(&self, estimate: impl Fn(&Board) -> f64 + Sync) -> Result<Audit> {
        self.in_parts(self.len(), |numbers, audit| {
            let boards = self.with_neighbours(self.boards(numbers));
            self.judge_all(&boards, boards.all.iter().map(|board| (board, estimate(board))), audit)
        })
    }

    /// Audits a function that takes thousands of boards at a time, such as a neural network.
    /// `estimate` is called on this thread, and must return one value for each board. For up to 9
    /// cells, it gets each board only once.
    pub fn batches<E: From<Error>>(
        &self,
        mut estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<Audit, E> {
        let (mut audit, mut kept) = (Audit::default(), Estimates::default());
        let keeps = self.len() <= MAX_KEPT;
        self.solver.monitor.begin(self.len());
        for numbers in pieces(0..self.len(), BATCH) {
            self.solver.monitor.check()?;
            let boards = self.boards(numbers.clone());
            if keeps {
                let boards: Vec<_> = boards.collect();
                for (board, value) in zip_values(&boards, estimate(&boards)?)? {
                    kept.insert(board, value)?;
                }
            } else {
                let boards = self.with_neighbours(boards);
                let values = zip_values(&boards.all, estimate(&boards.all)?)?;
                self.judge_all(&boards, values, &mut audit)?;
                self.solver.monitor.advance(numbers.len());
            }
        }
        Ok(if keeps { self.estimates(&kept)? } else { audit.out_of(self.len()) })
    }

    /// Audits precomputed values, which need not cover every board. Unsolvable boards are ignored.
    pub fn values(&self, values: impl IntoIterator<Item = (Board, f64)>) -> Result<Audit> {
        let mut estimates = Estimates::default();
        values.into_iter().try_for_each(|(board, value)| estimates.insert(&board, value))?;
        self.estimates(&estimates)
    }

    /// Like [`values`](Self::values), for values that have been checked one by one already.
    #[doc(hidden)] // For the front ends, whose errors name the row.
    pub fn estimates(&self, estimates: &Estimates) -> Result<Audit> {
        let solvable = estimates.reaching(&self.goal)?;
        self.in_parts(solvable.len(), |rows, audit| {
            let boards = self.with_neighbours(solvable[rows].iter().map(|&board| board.into()));
            let values: Vec<_> = boards.all.iter().map(|board| estimates.get(board)).collect();
            self.judge(&boards, &values, audit)
        })
    }

    /// The number of solvable boards.
    fn len(&self) -> usize {
        self.table.layout().section_len()
    }

    /// The solvable boards with these numbers. They come in the table's order, which is the
    /// quickest to look up.
    fn boards(&self, numbers: Range<usize>) -> impl Iterator<Item = Board> {
        let layout = self.table.layout();
        let (section, symmetry) = layout.section_for(&self.goal);
        let mut names = vec![0];
        names.extend(symmetry.board(&self.goal).cells().iter().filter(|&&tile| tile > 0));
        numbers.map(move |number| {
            let stored = layout.board_at(section, number);
            let renamed = |cell| names[usize::from(stored.cells()[cell])];
            symmetry.inverse().packed(Packed::from_fn(layout.shape, renamed)).into()
        })
    }

    fn with_neighbours(&self, boards: impl Iterator<Item = Board>) -> Neighbourhoods {
        let most = boards.size_hint().0;
        let (mut all, mut spans) = (Vec::with_capacity(5 * most), Vec::with_capacity(most));
        for board in boards {
            let first = all.len();
            all.push(board);
            for direction in Direction::ALL {
                let pushes = 1..=self.solver.metric.max_push() as u8;
                all.extend(pushes.map_while(|tiles| board.play(Move::new(direction, tiles))));
            }
            spans.push(first..all.len());
        }
        Neighbourhoods { all, spans }
    }

    /// Judges boards that all have values.
    fn judge_all<'b>(
        &self,
        boards: &Neighbourhoods,
        values: impl Iterator<Item = (&'b Board, f64)>,
        audit: &mut Audit,
    ) -> Result<()> {
        let values = values.map(|(board, value)| finite(board, value).map(Some));
        self.judge(boards, &values.collect::<Result<Vec<_>>>()?, audit)
    }

    fn judge(
        &self,
        boards: &Neighbourhoods,
        values: &[Option<f64>],
        audit: &mut Audit,
    ) -> Result<()> {
        let distances = self.table.distances(&boards.all, &[self.goal])?;
        let mut valued = Vec::new();
        for span in &boards.spans {
            valued.clear();
            valued.extend(
                span.clone().filter_map(|at| Some((&boards.all[at], values[at]?, distances[at]?))),
            );
            if let [own, neighbours @ ..] = &valued[..] {
                audit.count(*own, neighbours, valued.len() == span.len());
            }
        }
        Ok(())
    }

    /// Calls `job` for each chunk of `0..len` on all threads, and merges the audits.
    fn in_parts(
        &self,
        len: usize,
        job: impl Fn(Range<usize>, &mut Audit) -> Result<()> + Sync,
    ) -> Result<Audit> {
        let parts: Vec<_> = pieces(0..len, len.div_ceil(MAX_PARTS).max(BATCH)).collect();
        self.solver.monitor.begin(len);
        let (audits, outcome) = self.solver.each_until_error(parts.len(), |at| {
            let part = &parts[at];
            let mut audit = Audit::default();
            for chunk in pieces(part.clone(), CHUNK) {
                self.solver.monitor.check()?;
                job(chunk, &mut audit)?;
            }
            self.solver.monitor.advance(part.len());
            Ok(audit)
        });
        outcome?;
        Ok(audits.into_iter().fold(Audit::default(), Audit::join).out_of(self.len()))
    }
}

/// Some boards, each followed by its neighbours.
struct Neighbourhoods {
    all: Vec<Board>,
    spans: Vec<Range<usize>>,
}

fn pieces(whole: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    whole.clone().step_by(len).map(move |first| first..whole.end.min(first + len))
}

fn zip_values(boards: &[Board], values: Vec<f64>) -> Result<impl Iterator<Item = (&Board, f64)>> {
    if values.len() != boards.len() {
        let (boards, values) = (boards.len(), counted(values.len(), "value"));
        return Err(Error::input(format!("the heuristic returned {values} for {boards} boards")));
    }
    Ok(boards.iter().zip(values))
}

#[inline]
fn finite(board: &Board, value: f64) -> Result<f64> {
    if !value.is_finite() {
        return Err(Error::input(format!("the value of {board} is {value}, not a finite number")));
    }
    Ok(value)
}
