//! Every board near a goal, found breadth first, where no table lists them.

use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric};
use crate::search::Cancel;

/// The boards at each distance up to `farthest`, in lexicographic order. The list ends before the
/// first distance that has over `most` boards.
pub(super) fn rings(
    goal: &Board,
    metric: Metric,
    farthest: u32,
    most: usize,
    cancel: &Cancel,
) -> Result<Vec<Vec<Board>>> {
    let mut rings = vec![vec![*goal]];
    while rings.len() <= farthest as usize {
        cancel.check()?;
        let inner = &rings[rings.len().saturating_sub(2)..];
        let mut ring: Vec<_> = (inner[inner.len() - 1].iter())
            .flat_map(|&board| neighbours(board, metric))
            .filter(|board| inner.iter().all(|ring| ring.binary_search(board).is_err()))
            .collect();
        ring.sort_unstable();
        ring.dedup();
        if ring.len() > most {
            break;
        }
        rings.push(ring);
    }
    Ok(rings)
}

fn neighbours(board: Board, metric: Metric) -> impl Iterator<Item = Board> {
    Direction::ALL.into_iter().flat_map(move |direction| {
        let pushes = std::iter::successors(Some(board), move |board| board.play(direction));
        pushes.skip(1).take(metric.reach())
    })
}
