//! Long searches on 5x5, with partitions that are chosen for the board.
//!
//! The file's databases, turned and mirrored, can divide a goal in many ways. Which ways give high
//! estimates depends on the start. So once a search has proved long, every way is tried on a sample
//! of the boards that it is about to meet, and those that would prune most become its views. A pass
//! then examines about a third as many boards.

use super::file::{FileTables, PINWHEEL_HOMES};
use super::lens::{self, Lens};
use super::partition::{Covers, Pattern, covers};
use super::search::{Proving, Question};
use super::views::Views;
use super::width::Wide;
use crate::error::Result;
use crate::search::pattern::deepening::{SearchNode, sample_frontier};
use crate::search::pattern::entries::Entries;
use crate::search::pattern::search::PatternSearch;
use crate::search::short::{Aim, Shortener};
use crate::search::{Budget, Proof, Want};

/// After a pass of this many boards, the choice pays for itself in the next one.
const LONG_PASS: u64 = 500_000;
/// The passes become shorter, but beams still need several million boards to find a shortest solution.
const FULL_BEAMS: u64 = 12_000_000;
/// A search this long can afford a closer look at which end is cheaper.
const TELLING_FRONTIER: usize = 100_000;
const VIEWS: usize = 4;
/// The boards to try the partitions on. More lead to a slightly better choice, and each takes about
/// half a millisecond.
const SAMPLE_LEN: usize = 200;
/// Two more moves in a board's estimate divide the work below it by about this much.
const GAIN: u64 = 3;

/// A search that begins with the pinwheels, and chooses other partitions if it takes long.
pub(super) struct ChoosingSearch<'a> {
    pub pinwheels: Question<'a, Wide>,
    pub tables: &'a FileTables,
    pub entries: Entries<'a>,
}

impl PatternSearch for ChoosingSearch<'_> {
    fn prove(&self, want: Want, stop_at: u32, budget: &mut Budget) -> Result<Proof> {
        // The effort has no say in this, so that more of it never gives a worse answer.
        let long_pass = if self.tables.homes.len() > PINWHEEL_HOMES { LONG_PASS } else { u64::MAX };
        let mut proving = Proving::new(&self.pinwheels, want, stop_at);
        if let Some(proof) = proving.run_until(&self.pinwheels, long_pass, budget)? {
            return Ok(proof);
        }
        // Trying every database reads most of the file anyway.
        let (entries, bound) = (self.entries.checked(), proving.lower.saturating_add(2));
        let views =
            [self.choose(0, entries, bound, budget)?, self.choose(1, entries, bound, budget)?];
        (proving.full_beams, proving.telling_frontier) = (FULL_BEAMS, TELLING_FRONTIER);
        proving.finish(&Question::with_views(self.pinwheels.boards, views)?, budget)
    }

    fn shorten(&self, shortener: &mut Shortener, aim: Aim, budget: &mut Budget) -> Result<()> {
        self.pinwheels.shorten(shortener, aim, budget)
    }
}

impl<'a> ChoosingSearch<'a> {
    /// The views for passes up to about `bound`, from the start (0) or from the goal (1).
    fn choose(
        &self,
        end: usize,
        entries: Entries<'a>,
        bound: u8,
        budget: &mut Budget,
    ) -> Result<Views<'a, Wide>> {
        let (Question { boards, views, roots }, tables) = (&self.pinwheels, self.tables);
        let goal = boards[1 - end];
        let Covers { patterns, partitions } = covers(tables.homes, tables.classes(), goal.blank());
        let lens = |own: &Pattern| Lens::new(goal, own.symmetry, tables.table(own.home, entries));
        let lenses = Vec::from_iter(patterns.iter().map(lens));

        let mut lengths = Vec::new();
        for node in sample_frontier(&views[end], roots[end], (bound, SAMPLE_LEN), budget)? {
            let values = lens::values(lenses.iter().map(|lens| (lens, node.cells())))?;
            let length = |partition: &[usize; 4]| {
                partition.iter().fold(node.moves().into(), |sum, &at| sum + u32::from(values[at]))
            };
            lengths.push(partitions.iter().map(length).collect());
        }
        let view = |at: usize| partitions[at].map(|pattern| lenses[pattern]).into();
        Ok(Views::new(goal.shape(), best_partitions(&lengths).map(view).into()))
    }
}

/// The partitions that together leave the least work. `lengths` has, by board and partition, the lower
/// bound for a solution through that board. Each is picked in turn as the best companion of the
/// others, twice over. It uses whole numbers, so that every machine picks the same.
fn best_partitions(lengths: &[Vec<u32>]) -> [usize; VIEWS] {
    let longest = lengths.iter().flatten().copied().max().unwrap_or(0);
    let work = |length: u32| GAIN.pow(((longest - length) / 2).min(20));
    let mut chosen = [None; VIEWS];
    for view in (0..VIEWS).cycle().take(2 * VIEWS) {
        chosen[view] = None;
        let mut totals = vec![0; lengths.first().map_or(0, Vec::len)];
        for own in lengths {
            let known = chosen.iter().flatten().map(|&at: &usize| own[at]).max().unwrap_or(0);
            totals
                .iter_mut()
                .zip(own)
                .for_each(|(total, &length)| *total += work(length.max(known)));
        }
        chosen[view] = (0..totals.len()).min_by_key(|&at| totals[at]);
    }
    chosen.map(Option::unwrap_or_default)
}

#[test]
fn the_best_partitions_are_those_that_prune_different_boards() {
    // The first is the best alone, but the others prune each of its boards better.
    let board = |best: usize| {
        Vec::from_iter((0..6).map(|at| {
            if at == best {
                96
            } else if at == 0 {
                92
            } else {
                90
            }
        }))
    };
    let mut chosen = best_partitions(&[1, 2, 4, 5].map(board));
    chosen.sort();
    assert_eq!(chosen, [1, 2, 4, 5]);
}
