//! What a draw of up to 12 cells chooses from.
//!
//! A seed must give the same boards in every release, with or without a table, so the draw is
//! defined by the boards and not by their storage: number the *candidates* in lexicographic order,
//! visit them in a shuffled order, and keep those in range. The candidates are all boards, or,
//! where few of them are in range, just those.

use std::ops::RangeInclusive;

use super::numbered::{Filter, Numbered, Pool};
use super::rings::rings;
use super::{Difficulty, Kind, Part, Sample, Source};
use crate::error::{Error, Result};
use crate::puzzle::Board;
use crate::puzzle::rank::{self, FACTORIAL};
use crate::solver::Solver;
use crate::table::Table;

/// "Few" is under one board in 16, and at most 2^20 boards.
const FEW_SHARE: u64 = 16;
const FEW_AT_MOST: u64 = 1 << 20;
/// Without a table, the most boards of one distance to list.
const MOST_LISTED: usize = 1 << 18;

/// The draws of a sample of up to 12 cells.
pub(super) fn parts(solver: &Solver, sample: &Sample) -> Result<Vec<Part>> {
    // A random goal is one of these, with its tiles renamed.
    let goals = match sample.goal {
        Some(goal) => vec![goal],
        None => (0..sample.shape.cells()).map(|at| Board::ordered(sample.shape, at)).collect(),
    };
    if let Some(solvable) = sample.plain() {
        let half = FACTORIAL[sample.shape.cells()] as u64 / 2;
        let pools = goals.iter().map(|goal| Pool::all(goal, half, None)).collect();
        return Ok(vec![part(sample, pools, Filter::Parity { solvable })?]);
    }
    let table = solver.engine(sample.shape)?.table();
    let censuses = goals.iter().map(|goal| Census::new(solver, table, goal, &sample.difficulty));
    let censuses = censuses.collect::<Result<Vec<_>>>()?;
    let greatest = censuses.iter().map(Census::greatest).max().unwrap_or(0);
    let range = sample.difficulty.distances(greatest).unwrap_or(0..=0);
    if range.is_empty() {
        let least = range.start();
        let cause = format!("no board is {least} moves from this goal: the maximum is {greatest}");
        return Err(Error::input(cause));
    }
    let difficulties = match sample.each && sample.difficulty != Difficulty::MAX {
        true => range.map(Difficulty::from).collect(),
        false => vec![sample.difficulty.clone()],
    };
    let filter = table.cloned().map_or(Filter::Parity { solvable: true }, Filter::Table);
    let part = |difficulty| {
        solver.cancel.check()?;
        let pools = censuses.iter().map(|census| census.pool(difficulty));
        part(sample, pools.collect::<Result<_>>()?, filter.clone())
    };
    difficulties.iter().map(part).collect()
}

fn part(sample: &Sample, pools: Vec<Pool>, filter: Filter) -> Result<Part> {
    let numbered = Numbered::new(sample, pools, filter);
    let count = sample.count_among(numbered.wanted())?;
    Ok(Part::new(Source::Numbered(numbered), count))
}

/// The boards around one goal, by distance.
struct Census<'a> {
    goal: Board,
    counts: Vec<u64>,
    boards: Boards<'a>,
}

enum Boards<'a> {
    InTable(&'a Table),
    /// Their ranks, as far out as was asked.
    Ranks(Vec<Vec<u32>>),
}

impl<'a> Census<'a> {
    fn new(
        solver: &Solver,
        table: Option<&'a Table>,
        goal: &Board,
        difficulty: &Difficulty,
    ) -> Result<Self> {
        if let Some(table) = table {
            let counts = table.distribution(goal)?;
            return Ok(Self { goal: *goal, counts, boards: Boards::InTable(table) });
        }
        if let Kind::Range(range) = &difficulty.0
            && *range.end() < u8::MAX.into()
            && let rings = rings(goal, solver.metric, *range.end(), MOST_LISTED, &solver.cancel)?
            && rings.len() > *range.end() as usize
            && rings.iter().map(Vec::len).sum::<usize>() <= FEW_AT_MOST as usize
        {
            let counts = rings.iter().map(|ring| ring.len() as u64).collect();
            let ranks = rings.iter().map(|ring| ring.iter().map(rank_of).collect()).collect();
            return Ok(Self { goal: *goal, counts, boards: Boards::Ranks(ranks) });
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
        if wanted * FEW_SHARE >= all || wanted > FEW_AT_MOST {
            return Ok(Pool::all(&self.goal, wanted, Some(range)));
        }
        let mut ranks = match &self.boards {
            Boards::InTable(table) => ranks_in_table(table, &self.goal, range.clone())?,
            Boards::Ranks(ranks) => {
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

/// Gives tile `t` of `board` the name of the `t`th tile of `names`.
fn rename(board: &Board, names: &Board) -> Board {
    Board::from_fn(board.shape(), |cell| match usize::from(board.cells()[cell]) {
        0 => 0,
        tile => names.cells()[tile - usize::from(tile <= names.blank())],
    })
}

fn rank_of(board: &Board) -> u32 {
    rank::rank(board.cells()) as u32
}
