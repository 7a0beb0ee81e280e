//! Chooses the candidates for a sample of up to 12 cells.
//!
//! A seed must give the same boards in every release, with or without a table, so the draw is
//! defined by the boards and not by their storage: number the *candidates* in lexicographic order,
//! visit them in a shuffled order, and keep those in range. The candidates are all boards, or,
//! where few of them are in range, just those.

use std::ops::RangeInclusive;

use super::levels::bfs_levels;
use super::numbered::{Numbered, Pool, RangeFilter};
use super::{Difficulty, DifficultyKind, Sample, SamplePart};
use crate::error::{Error, Result};
use crate::puzzle::Board;
use crate::puzzle::rank::{self, FACTORIAL};
use crate::solver::Solver;
use crate::table::Table;

/// "Few" is under one board in 16, and at most 2^20 boards.
const FEW_SHARE: u64 = 16;
const MAX_FEW: u64 = 1 << 20;
/// Without a table, the maximum number of boards to list at one distance.
const MAX_LISTED: usize = 1 << 18;

/// Plans a sample of up to 12 cells.
pub(super) fn parts(solver: &Solver, sample: &Sample) -> Result<Vec<SamplePart>> {
    // A random goal is one of these, with its tiles renamed.
    let goals = match sample.goal {
        Some(goal) => vec![goal],
        None => (0..sample.shape.cells()).map(|at| Board::ordered(sample.shape, at)).collect(),
    };
    if let Some(solvable) = sample.solvability() {
        let half = FACTORIAL[sample.shape.cells()] as u64 / 2;
        let pools = goals.iter().map(|goal| Pool::all(goal, half, None)).collect();
        return Ok(vec![part(sample, pools, RangeFilter::Parity { solvable })?]);
    }
    let table = solver.find_table(sample.shape)?;
    let by_goal =
        goals.iter().map(|goal| BoardsByDistance::new(solver, table, goal, &sample.difficulty));
    let by_goal = by_goal.collect::<Result<Vec<_>>>()?;
    let greatest = by_goal.iter().map(BoardsByDistance::greatest).max().unwrap_or(0);
    let range = sample.difficulty.distances(greatest).unwrap_or(0..=0);
    if range.is_empty() {
        let min = range.start();
        let cause = format!("no board is {min} moves from this goal: the maximum is {greatest}");
        return Err(Error::input(cause));
    }
    let difficulties = if sample.each && sample.difficulty != Difficulty::MAX {
        range.map(Difficulty::from).collect()
    } else {
        vec![sample.difficulty.clone()]
    };
    let filter = table.cloned().map_or(RangeFilter::Parity { solvable: true }, RangeFilter::Table);
    let part = |difficulty| {
        solver.monitor.check()?;
        let pools = by_goal.iter().map(|boards| boards.pool(difficulty));
        part(sample, pools.collect::<Result<_>>()?, filter.clone())
    };
    difficulties.iter().map(part).collect()
}

fn part(sample: &Sample, pools: Vec<Pool>, filter: RangeFilter) -> Result<SamplePart> {
    let numbered = Numbered::new(sample, pools, filter);
    let count = sample.count_among(numbered.wanted())?;
    Ok(SamplePart::new(numbered, count))
}

/// The boards at each distance from one goal, and how many there are.
struct BoardsByDistance<'a> {
    goal: Board,
    counts: Vec<u64>,
    boards: BoardLists<'a>,
}

enum BoardLists<'a> {
    InTable(&'a Table),
    /// The boards' ranks by distance, up to the largest distance requested.
    Ranks(Vec<Vec<u32>>),
}

impl<'a> BoardsByDistance<'a> {
    fn new(
        solver: &Solver,
        table: Option<&'a Table>,
        goal: &Board,
        difficulty: &Difficulty,
    ) -> Result<Self> {
        if let Some(table) = table {
            let counts = table.distribution(goal)?;
            return Ok(Self { goal: *goal, counts, boards: BoardLists::InTable(table) });
        }
        if let DifficultyKind::Range(range) = &difficulty.0
            && *range.end() < u8::MAX.into()
            && let levels =
                bfs_levels(goal, solver.metric, *range.end(), MAX_LISTED, &solver.monitor)?
            && levels.len() > *range.end() as usize
            && levels.iter().map(Vec::len).sum::<usize>() <= MAX_FEW as usize
        {
            let counts = levels.iter().map(|level| level.len() as u64).collect();
            let ranks = levels.iter().map(|level| level.iter().map(rank_of).collect()).collect();
            return Ok(Self { goal: *goal, counts, boards: BoardLists::Ranks(ranks) });
        }
        let missing = solver
            .table(goal.shape())
            .err()
            .unwrap_or_else(|| Error::input("the table file changed during this call; try again"));
        Err(missing.map_cause(|cause| format!("this range needs the full table, and {cause}")))
    }

    fn greatest(&self) -> u32 {
        self.counts.len().saturating_sub(1) as u32
    }

    fn pool(&self, difficulty: &Difficulty) -> Result<Pool> {
        let range = difficulty.distances(self.greatest()).unwrap_or(0..=0);
        let wanted = range.clone().filter_map(|at| self.counts.get(at as usize)).sum::<u64>();
        let all = FACTORIAL[self.goal.shape().cells()] as u64;
        if wanted * FEW_SHARE >= all || wanted > MAX_FEW {
            return Ok(Pool::all(&self.goal, wanted, Some(range)));
        }
        let mut ranks = match &self.boards {
            BoardLists::InTable(table) => ranks_in_table(table, &self.goal, range.clone())?,
            BoardLists::Ranks(ranks) => {
                range.clone().flat_map(|at| &ranks[at as usize]).copied().collect()
            }
        };
        ranks.sort_unstable();
        Ok(Pool::few(&self.goal, ranks, range))
    }
}

fn ranks_in_table(table: &Table, goal: &Board, range: RangeInclusive<u32>) -> Result<Vec<u32>> {
    let layout = table.layout();
    let (section, symmetry) = layout.section_for(goal);
    let first = section * layout.section_len();
    let entries = table.entries().slice(first..first + layout.section_len())?;
    let stored_goal = symmetry.board(goal);
    let offsets = range.flat_map(|distance| memchr::memchr_iter(distance as u8, entries));
    let starts = offsets.map(|offset| rename(&layout.board_at(section, offset), &stored_goal));
    Ok(starts.map(|start| rank_of(&symmetry.inverse().board(&start))).collect())
}

/// Renames each tile `t` of `board` to the `t`th tile of `names`, in reading order.
fn rename(board: &Board, names: &Board) -> Board {
    Board::from_fn(board.shape(), |cell| match usize::from(board.cells()[cell]) {
        0 => 0,
        tile => names.cells()[tile - usize::from(tile <= names.blank())],
    })
}

fn rank_of(board: &Board) -> u32 {
    rank::rank(board.cells()) as u32
}
