//! The sentence that explains a verdict.

use super::{Grade, Verdict};
use crate::notation::BoardStyle;
use crate::puzzle::{Attempt, Board, Claim, Distance, Play, Replay};

impl Grade {
    /// Fills in the [`reason`](Self::reason) of this grade of `attempt`.
    pub(crate) fn explain(&mut self, attempt: &Attempt, replay: &Replay) {
        self.reason = match self.verdict {
            Verdict::Unreadable | Verdict::Illegal => why_not_played(attempt, replay),
            Verdict::Wrong => Some(why_wrong(attempt.claim, self.optimal)),
            Verdict::Unfinished if attempt.claim != Claim::Moves => {
                Some("the effort neither proves nor refutes this distance".into())
            }
            _ => None,
        };
    }
}

/// Why `attempt` is unreadable or illegal, if it is.
pub(crate) fn why_not_played(attempt: &Attempt, replay: &Replay) -> Option<String> {
    match (replay.claim, replay.illegal) {
        (Claim::Unreadable, None) => Some(attempt.flaw.clone()),
        (Claim::Unreadable, Some(at)) => Some(match attempt.plays[at as usize] {
            Play::Push(_) => {
                let shape = replay.end.shape();
                format!("move {} has more tiles than any push on a {shape} board", at + 1)
            }
            Play::Tile(tile) | Play::Slide(tile, _) | Play::Follow(tile, _) => {
                let tile = attempt.names.spell(tile);
                format!("move {} names tile {tile}, but several such tiles could move", at + 1)
            }
        }),
        (_, illegal) => illegal.map(|at| why_illegal(attempt, at as usize, &replay.end)),
    }
}

/// Why the play or the board with index `at` cannot follow the board `end`.
fn why_illegal(attempt: &Attempt, at: usize, end: &Board) -> String {
    let (number, end) = (at + 1, BoardStyle::default().format_named(end, &attempt.names));
    let Some(&play) = attempt.plays.get(at) else {
        return format!("board {number} is not one move from {end}");
    };
    let cause = match play {
        Play::Push(step) => {
            let edge = ["top", "bottom", "left", "right"][step.direction() as usize];
            format!("takes the blank over the {edge} edge of {end}")
        }
        Play::Tile(tile) => {
            format!("names tile {}, which cannot move in {end}", attempt.names.spell(tile))
        }
        Play::Slide(tile, direction) | Play::Follow(tile, direction) => {
            let tile = attempt.names.spell(tile);
            let direction = ["up", "down", "left", "right"][direction as usize];
            format!("slides tile {tile} {direction}, which is not possible in {end}")
        }
    };
    format!("move {number} {cause}")
}

fn why_wrong(claim: Claim, optimal: Distance) -> String {
    let Claim::Distance(claimed) = claim else {
        return "it claims that there is no solution, but there is one".into();
    };
    let truth = match optimal {
        Distance::Unsolvable => "there is no solution".into(),
        Distance::Exact(fewest) => format!("it is {fewest}"),
        _ if optimal.lower() as u32 > claimed => format!("it is at least {}", optimal.lower()),
        _ => format!("it is {}", if claimed % 2 == 0 { "odd" } else { "even" }),
    };
    format!("it claims that the distance is {claimed}, but {truth}")
}
