//! Iterative deepening to a partial goal. Its estimate is the greatest of some tables' entries, and of
//! the Manhattan distance of each tile from its nearest home.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Continue};

use xxhash_rust::xxh3::xxh3_128;

use super::cache::{GoalTable, LabelTables};
use super::choice::{label_sets, uses_one_table};
use super::visited::Visited;
use crate::error::Result;
use crate::puzzle::{Board, CellSet, Direction, Metric, Move, PartialGoal, cells_of};
use crate::search::state::SearchState;
use crate::search::{Budget, Proof, Want};
use crate::sys::cpu::with_best_instructions;

/// A search takes larger tables once it has visited about as many boards as it costs to build them.
/// That must not depend on whether they are ready, or answers with a limited effort would vary.
struct Stage {
    after_boards: u64,
    max_len: u32,
    max_tables: usize,
}

/// A start near its goal needs no table.
const BOARDS_BEFORE_TABLES: u64 = 5000;

const STAGES: [Stage; 2] = [
    Stage { after_boards: BOARDS_BEFORE_TABLES, max_len: 1 << 20, max_tables: 6 },
    Stage { after_boards: 4 << 20, max_len: 1 << 23, max_tables: 4 },
];

/// Searches from `start`, which must be able to reach `goal`. It stops early once it has proved that
/// no solution is shorter than `stop_at`. A goal that fits one table takes no effort.
pub(crate) fn search(
    (start, goal): (&Board, &PartialGoal),
    metric: Metric,
    (want, stop_at): (Want, u32),
    tables: &LabelTables,
    budget: &mut Budget,
) -> Result<Proof> {
    let walker = || Walker::new(start, goal, metric);
    if !uses_one_table(goal, budget.limit) {
        return walker().deepen((want, stop_at), &STAGES, tables, budget);
    }
    // Either way the answer is exact, so here it may depend on whether the table is ready.
    let within = |limit| Budget::new(limit, budget.monitor).hiding_bounds();
    let table = match tables.ready_whole(goal, metric) {
        Some(table) => table,
        None => match walker().deepen(
            (want, u32::MAX),
            &[],
            tables,
            &mut within(Some(BOARDS_BEFORE_TABLES)),
        )? {
            Proof::AtLeast(_) => tables.whole(goal, metric, budget.monitor)?,
            shortest => return Ok(shortest),
        },
    };
    if let (Want::Distance, Some(distance)) = (want, table.distance(goal, start.cells())) {
        return Ok(Proof::Shortest { distance: distance.into(), solutions: Vec::new() });
    }
    Walker { tables: vec![table], ..walker() }.deepen(
        (want, u32::MAX),
        &[],
        tables,
        &mut within(None),
    )
}

/// A lower bound that needs no table. It is 0 only at the goal.
pub(crate) fn estimate(start: &Board, goal: &PartialGoal, metric: Metric) -> u32 {
    Walker::new(start, goal, metric).first_bound()
}

/// What a tile with some label adds to a board by being in some cell.
#[derive(Clone, Copy)]
struct Contribution {
    hash: u128,
    /// To the label's nearest home. It is 0 if some tiles with this label need no home.
    steps: u32,
}

/// A depth-first search, with its current board.
struct Walker<'a> {
    goal: &'a PartialGoal,
    metric: Metric,
    /// The label in each cell, and the cells of each label. Neither is kept up for the blank.
    labels: Vec<usize>,
    cells: Vec<CellSet>,
    blank: usize,
    hash: u128,
    manhattan: u32,
    /// The most that one move lowers `manhattan` by.
    max_steps: u32,
    /// By label, and then by cell.
    contributions: Vec<Contribution>,
    tables: Vec<GoalTable>,
    visited: Visited,
    bound: u32,
}

impl<'a> Walker<'a> {
    fn new(start: &Board, goal: &'a PartialGoal, metric: Metric) -> Self {
        let (shape, mut contributions) = (start.shape(), Vec::new());
        for (label, group) in goal.groups().iter().enumerate() {
            let all_go_home = label > 0 && group.homes.count_ones() == u32::from(group.tiles);
            let homes = if all_go_home { group.homes } else { 0 };
            contributions.extend((0..shape.cells()).map(|cell| Contribution {
                hash: xxh3_128(&[label as u8, cell as u8]),
                steps:
                    cells_of(homes).map(|home| shape.steps_between(cell, home)).min().unwrap_or(0)
                        as u32,
            }));
        }
        let mut walker = Self {
            goal,
            metric,
            labels: start.cells().iter().map(|&tile| goal.label(tile)).collect(),
            cells: vec![0; goal.groups().len()],
            blank: start.blank(),
            hash: 0,
            manhattan: 0,
            max_steps: metric.max_push().min(shape.rows().max(shape.cols()) - 1) as u32,
            contributions,
            tables: Vec::new(),
            visited: Visited::new(),
            bound: 0,
        };
        for cell in (0..shape.cells()).filter(|&cell| cell != start.blank()) {
            let own = walker.contribution(walker.labels[cell], cell);
            walker.cells[walker.labels[cell]] |= 1 << cell;
            (walker.hash, walker.manhattan) =
                (walker.hash ^ own.hash, walker.manhattan + own.steps);
        }
        walker
    }

    #[inline(always)]
    fn contribution(&self, label: usize, cell: usize) -> Contribution {
        self.contributions[label * self.labels.len() + cell]
    }

    fn is_at_goal(&self) -> bool {
        let cells = std::iter::once(1 << self.blank).chain(self.cells[1..].iter().copied());
        self.goal.groups().iter().zip(cells).all(|(group, cells)| group.homes & !cells == 0)
    }

    fn first_bound(&self) -> u32 {
        let entries =
            self.tables.iter().map(|table| table.estimate(&self.cells, self.blank).into());
        let least = self.manhattan.div_ceil(self.max_steps).max((!self.is_at_goal()).into());
        self.possible_length(entries.fold(least, u32::max))
    }

    /// The first length from `least` on that lets the blank end in its home, if it has one. Under `stm`,
    /// every way there has the same parity.
    fn possible_length(&self, least: u32) -> u32 {
        let Some(home) = cells_of(self.goal.groups()[0].homes).next() else { return least };
        let steps = self.goal.shape().steps_between(self.blank, home) as u32;
        let least = least.max(steps.div_ceil(self.max_steps));
        if self.metric == Metric::Stm { least + (least + steps) % 2 } else { least }
    }

    /// Runs one pass after another.
    fn deepen(
        mut self,
        (want, stop_at): (Want, u32),
        mut stages: &[Stage],
        tables: &LabelTables,
        budget: &mut Budget,
    ) -> Result<Proof> {
        let spent_before = budget.spent;
        let mut state = SearchState::new(want, budget);
        self.bound = self.first_bound();
        while self.bound < stop_at {
            if let [stage, later @ ..] = stages
                && state.budget.spent - spent_before >= stage.after_boards
                && state.budget.left() > 0
            {
                self.take_tables(stage, tables, state.budget)?;
                (self.bound, stages) = (self.bound.max(self.first_bound()), later);
                continue;
            }
            state.budget.report_bounds(self.bound, None);
            self.visited.grow()?;
            let _ = self.explore(None, self.bound, &mut state);
            if state.is_over() {
                break;
            }
            self.bound = self.possible_length(self.bound + 1);
        }
        state.into_proof(self.bound)
    }

    /// Takes the tables whose tiles are farthest from home.
    fn take_tables(&mut self, stage: &Stage, tables: &LabelTables, budget: &Budget) -> Result<()> {
        let own_steps = |label: usize| cells_of(self.cells[label]).map(move |cell| (label, cell));
        let steps = |set: &Vec<usize>| -> u32 {
            let tiles = set.iter().flat_map(|&label| own_steps(label));
            tiles.map(|(label, cell)| self.contribution(label, cell).steps).sum()
        };
        let mut sets = label_sets(self.goal, stage.max_len);
        sets.sort_by_cached_key(|set| Reverse(steps(set)));
        let get = |set| tables.get(self.goal, set, self.metric, budget.monitor);
        self.tables = sets.into_iter().take(stage.max_tables).map(get).collect::<Result<_>>()?;
        Ok(())
    }

    /// Tries every way to the goal in `left` moves. `last` is the direction of the move before.
    fn explore(
        &mut self,
        last: Option<Direction>,
        left: u32,
        state: &mut SearchState,
    ) -> ControlFlow<()> {
        if left == 0 {
            return if self.is_at_goal() { state.record_solution() } else { Continue(()) };
        }
        let (moves, bound) = ((self.bound - left + 1) as u16, self.bound as u16);
        for direction in state.order.directions {
            let lengthens_push = self.metric == Metric::Mtm && last == Some(direction);
            if last == Some(direction.opposite()) || lengthens_push {
                continue;
            }
            let mut tiles = 0;
            while u32::from(tiles) < self.max_steps && self.slide(direction) {
                tiles += 1;
                state.count_board()?;
                if self.may_be_within(left - 1) && !self.visited.rules_out(self.hash, moves, bound)
                {
                    let solutions = state.solutions.len();
                    state.path.push(Move::new(direction, tiles));
                    self.explore(Some(direction), left - 1, state)?;
                    state.path.pop();
                    let has_failed = state.solutions.len() == solutions;
                    self.visited.insert(self.hash, moves, has_failed.then_some(bound));
                }
            }
            for _ in 0..tiles {
                self.slide(direction.opposite());
            }
        }
        Continue(())
    }

    #[inline]
    fn may_be_within(&self, moves: u32) -> bool {
        let is_within =
            |table: &GoalTable| u32::from(table.estimate(&self.cells, self.blank)) <= moves;
        self.manhattan <= moves * self.max_steps
            && with_best_instructions(
                #[inline(always)]
                || self.tables.iter().all(is_within),
            )
    }

    /// Moves the blank one cell. Returns false if it is at that edge.
    #[inline]
    fn slide(&mut self, direction: Direction) -> bool {
        let to = self.blank;
        let Some(from) = self.goal.shape().neighbour(to, direction) else { return false };
        let label = self.labels[from];
        let (before, after) = (self.contribution(label, from), self.contribution(label, to));
        self.hash ^= before.hash ^ after.hash;
        self.manhattan = self.manhattan + after.steps - before.steps;
        self.cells[label] ^= 1 << from | 1 << to;
        (self.labels[to], self.blank) = (label, from);
        true
    }
}
