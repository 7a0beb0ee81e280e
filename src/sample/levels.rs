//! Lists every board near a goal by breadth-first search, for when there is no table.

use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::{Board, Direction, Metric};

/// The boards at each distance up to `farthest`, in lexicographic order. The list ends before the
/// first distance that has more than `max` boards.
pub(super) fn bfs_levels(
    goal: &Board,
    metric: Metric,
    farthest: u32,
    max: usize,
    monitor: &Monitor,
) -> Result<Vec<Vec<Board>>> {
    let mut levels = vec![vec![*goal]];
    while levels.len() <= farthest as usize {
        monitor.check()?;
        let inner = &levels[levels.len().saturating_sub(2)..];
        let mut level: Vec<_> = (inner[inner.len() - 1].iter())
            .flat_map(|&board| neighbours(board, metric))
            .filter(|board| inner.iter().all(|level| level.binary_search(board).is_err()))
            .collect();
        level.sort_unstable();
        level.dedup();
        if level.len() > max {
            break;
        }
        levels.push(level);
    }
    Ok(levels)
}

fn neighbours(board: Board, metric: Metric) -> impl Iterator<Item = Board> {
    Direction::ALL.into_iter().flat_map(move |direction| {
        let pushes = std::iter::successors(Some(board), move |board| board.play(direction));
        pushes.skip(1).take(metric.max_push())
    })
}
