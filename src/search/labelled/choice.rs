//! Choosing the labels that each table follows.

use super::table::{self, TableKey};
use crate::puzzle::{Metric, PartialGoal, cells_of};

/// The most entries in a table of all labels.
const MAX_WHOLE_LEN: u32 = 4 << 20;
/// Every goal of up to this many cells has fewer.
const ALWAYS_WHOLE_CELLS: usize = 10;

/// Whether one table holds the distance of every board, so that no search is needed.
pub(crate) fn fits_one_table(goal: &PartialGoal) -> bool {
    fits(goal, &all_labels(goal), MAX_WHOLE_LEN)
}

/// Whether that table is built under this `limit` on the effort. As for an ordinary goal, a small shape
/// always has its table, and an effort of 0 builds no other.
pub(crate) fn uses_one_table(goal: &PartialGoal, limit: Option<u64>) -> bool {
    fits_one_table(goal) && (goal.shape().cells() <= ALWAYS_WHOLE_CELLS || limit != Some(0))
}

/// The labels that a table follows to tell all apart. The largest group is simply what is left.
pub(super) fn all_labels(goal: &PartialGoal) -> Vec<usize> {
    let labels = 1..goal.groups().len();
    let largest = labels.clone().max_by_key(|&label| goal.groups()[label].tiles);
    labels.filter(|&label| Some(label) != largest).collect()
}

/// Sets of labels whose tables have at most `max_len` entries. Tiles that end side by side get most
/// in each other's way, so the sets run along the goal's rows, and then along its columns.
pub(super) fn label_sets(goal: &PartialGoal, max_len: u32) -> Vec<Vec<usize>> {
    if fits(goal, &all_labels(goal), max_len) {
        return vec![all_labels(goal)];
    }
    let (groups, cols) = (goal.groups(), goal.shape().cols());
    let is_useful = |&label: &usize| groups[label].homes != 0 && fits(goal, &[label], max_len);
    let by_rows = Vec::from_iter((1..groups.len()).filter(is_useful));
    let mut by_columns = by_rows.clone();
    by_columns.sort_by_key(|&label| cells_of(groups[label].homes).map(|cell| cell % cols).min());

    let mut sets = Vec::new();
    for labels in [by_rows, by_columns] {
        let (mut first, mut end) = (0, 0);
        while end < labels.len() {
            while end < labels.len() && fits(goal, &labels[first..=end], max_len) {
                end += 1;
            }
            // The last set is filled up with labels of the one before.
            while first > 0 && fits(goal, &labels[first - 1..end], max_len) {
                first -= 1;
            }
            let mut set = labels[first..end].to_vec();
            set.sort_unstable();
            if !sets.contains(&set) {
                sets.push(set);
            }
            first = end;
        }
    }
    sets
}

fn fits(goal: &PartialGoal, labels: &[usize], max_len: u32) -> bool {
    let sizes = labels.iter().map(|&label| goal.groups()[label].tiles);
    table::len(goal.shape(), sizes).is_some_and(|len| len <= max_len)
}

pub(super) fn key(goal: &PartialGoal, labels: &[usize], metric: Metric) -> TableKey {
    let ((_, open), blank_home) = (goal.example(), goal.groups()[0].homes);
    TableKey {
        shape: goal.shape(),
        metric,
        groups: labels.iter().map(|&label| goal.groups()[label]).collect(),
        open,
        blank_homes: if blank_home == 0 { open } else { blank_home },
    }
}
