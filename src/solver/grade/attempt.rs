//! Somebody's answer, and playing it. This needs no table and no search.

use crate::puzzle::{Board, Direction, Metric, Move};

/// Somebody's answer: moves, a distance, the claim that there is no way, or something unreadable.
///
/// Make one from text with [`Attempt::parse`] or [`Attempt::extract`], or collect it from [`Move`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub(crate) claim: Claim,
    pub(crate) plays: Vec<Play>,
    /// The cells of each board, if the answer is a sequence of boards.
    pub(crate) cells: Vec<u8>,
    /// Why it is unreadable.
    pub(crate) flaw: String,
    pub(crate) extracted: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Claim {
    #[default]
    Moves,
    Distance(u32),
    Unsolvable,
    Unreadable,
    Missing,
}

/// One token of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// One move under `mtm`; as many as it has tiles under `stm`.
    Push(Move),
    /// The number of the (farthest) tile that moves.
    Tile(u8),
    /// The same, and where that tile goes.
    Slide(u8, Direction),
}

impl<M: Into<Move>> FromIterator<M> for Attempt {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        let plays = moves.into_iter().map(|step| Play::Push(step.into())).collect();
        Self { plays, ..Self::default() }
    }
}

/// What came of playing an attempt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replay {
    pub end: Board,
    pub length: usize,
    pub claim: Claim,
    /// The first play or board that is not possible.
    pub illegal: Option<u32>,
}

impl Replay {
    pub fn solves(&self, goal: &Board) -> bool {
        self.claim == Claim::Moves && self.illegal.is_none() && self.end == *goal
    }

    /// Makes as much of a push as `metric` counts, and says whether that was all of it.
    fn push(&mut self, step: Move, metric: Metric) -> bool {
        let (next, slid) = self.end.slide(std::iter::repeat_n(step.direction(), step.tiles()));
        match metric {
            Metric::Stm => (self.end, self.length) = (next, self.length + slid),
            Metric::Mtm if slid == step.tiles() => {
                (self.end, self.length) = (next, self.length + 1)
            }
            Metric::Mtm => {}
        }
        slid == step.tiles()
    }

    fn play(&mut self, play: Play, metric: Metric) -> bool {
        let push_of = |tile| self.end.push_of(tile).filter(|step| step.tiles() <= metric.reach());
        let step = match play {
            Play::Push(step) => Some(step),
            Play::Tile(tile) => push_of(tile),
            Play::Slide(tile, way) => {
                push_of(tile).filter(|step| step.direction() == way.opposite())
            }
        };
        step.is_some_and(|step| self.push(step, metric))
    }

    /// Makes the one move that leads to the board with these cells, if there is one.
    fn go_to(&mut self, cells: &[u8], metric: Metric) -> bool {
        let blank = cells.iter().position(|&tile| tile == 0);
        let step = blank.and_then(|blank| self.end.push_of(self.end.cells()[blank]));
        let leads_there = |step: &Move| {
            step.tiles() <= metric.reach()
                && self.end.play(*step).is_some_and(|next| next.cells() == cells)
        };
        step.filter(leads_there).is_some_and(|step| self.push(step, metric))
    }
}

impl Attempt {
    /// The absence of an answer.
    pub fn missing() -> Self {
        Self { claim: Claim::Missing, ..Self::default() }
    }

    /// The text that [`Attempt::extract`] took for the answer.
    pub fn extracted(&self) -> Option<&str> {
        self.extracted.as_deref()
    }

    pub(crate) fn unreadable(flaw: impl Into<String>) -> Self {
        Self { claim: Claim::Unreadable, flaw: flaw.into(), ..Self::default() }
    }

    /// Makes this an empty answer, and keeps its memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.claim = Claim::Moves;
        self.plays.clear();
        self.cells.clear();
        self.flaw.clear();
        self.extracted = None;
    }

    /// Makes this an unreadable answer.
    pub(crate) fn refuse(&mut self, flaw: impl Into<String>) {
        self.plays.clear();
        self.cells.clear();
        (self.claim, self.flaw) = (Claim::Unreadable, flaw.into());
    }

    #[inline]
    pub(crate) fn replay(&self, start: &Board, metric: Metric) -> Replay {
        let single = |play: &Play| match *play {
            Play::Push(step) if step.tiles() == 1 => Some(step.direction()),
            _ => None,
        };
        // Most answers are all single steps, which need no more than this.
        let (end, length) = start.slide(self.plays.iter().map_while(single));
        let mut replay = Replay { end, length, claim: self.claim, illegal: None };
        let illegal = if self.cells.is_empty() {
            (length..self.plays.len()).find(|&at| !replay.play(self.plays[at], metric))
        } else {
            // The start itself may come first.
            let mut boards = self.cells.chunks(start.cells().len()).enumerate();
            boards.position(|(at, cells)| {
                !(at == 0 && cells == start.cells() || replay.go_to(cells, metric))
            })
        };
        replay.illegal = illegal.map(|at| at as u32);
        replay
    }

    /// Whether these moves would reach `goal` under the other direction convention.
    pub(crate) fn solves_reversed(&self, start: &Board, goal: &Board, metric: Metric) -> bool {
        let reverse = |&play| match play {
            Play::Push(step) => {
                Play::Push(Move::new(step.direction().opposite(), step.tiles() as u8))
            }
            tile => tile,
        };
        let plays = self.plays.iter().map(reverse).collect();
        Self { claim: self.claim, plays, ..Self::default() }.replay(start, metric).solves(goal)
    }

    /// Why play stopped at `end`, before the play or the board of this number.
    pub(super) fn why_illegal(&self, at: usize, end: &Board) -> String {
        let number = at + 1;
        let Some(&play) = self.plays.get(at) else {
            return format!("board {number} is not one move from {end}");
        };
        let cause = match play {
            Play::Push(step) => {
                let edge = ["top", "bottom", "left", "right"][step.direction() as usize];
                format!("takes the blank over the {edge} edge of {end}")
            }
            Play::Tile(tile) => format!("names tile {tile}, which cannot move in {end}"),
            Play::Slide(tile, way) => {
                let way = ["up", "down", "left", "right"][way as usize];
                format!("slides tile {tile} {way}, which is not possible in {end}")
            }
        };
        format!("move {number} {cause}")
    }
}
