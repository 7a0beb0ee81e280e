//! Playing somebody's answer on a board. This needs no table and no search.

use super::{Attempt, Board, Claim, Metric, Move, Play, Target, TileNames};

/// The result of playing an attempt, up to its first illegal move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replay {
    /// The board where play stopped.
    pub end: Board,
    /// The number of moves that were played.
    pub length: usize,
    pub claim: Claim,
    /// The index of the first play or board that is illegal, or that makes the attempt unreadable.
    pub illegal: Option<u32>,
}

impl Attempt {
    #[inline]
    pub(crate) fn replay(&self, start: &Board, metric: Metric) -> Replay {
        self.replay_with(start, metric, |play| play)
    }

    /// The moves that [`replay`](Self::replay) plays, one for each that it counts.
    pub(crate) fn legal_moves(&self, start: &Board, metric: Metric) -> Vec<Move> {
        let (mut moves, mut before) = (Vec::<Move>::new(), *start);
        let record = |replay: &Replay| {
            let pushed = before.push_of(before.cells()[replay.end.blank()]);
            before = replay.end;
            match (pushed, metric) {
                (None, _) => {}
                (Some(step), Metric::Stm) => moves.resize(replay.length, step.direction().into()),
                (Some(step), Metric::Mtm) => {
                    // A slide that only lengthens the last push leaves the count as it was.
                    let begun = moves.drain(replay.length - 1..).map(Move::tiles).sum::<usize>();
                    moves.push(Move::new(step.direction(), (begun + step.tiles()) as u8));
                }
            }
        };
        let replay = self.replay_rest(start, (*start, 0), metric, |play| play, record);
        moves.truncate(replay.length);
        moves
    }

    /// Plays what `change` makes of each play.
    #[inline]
    fn replay_with(&self, start: &Board, metric: Metric, change: impl Fn(Play) -> Play) -> Replay {
        let single_step = |&play: &Play| match change(play) {
            Play::Push(step) if step.tiles() == 1 => Some(step.direction()),
            _ => None,
        };
        // Most answers are all single steps, and this plays them without copying the board each time.
        let played = start.slide(self.plays.iter().map_while(single_step));
        self.replay_rest(start, played, metric, change, |_| {})
    }

    /// Goes on from the board `end`, to which the first `length` plays have led. It calls `watch` after
    /// each further play or board.
    #[inline]
    fn replay_rest(
        &self,
        start: &Board,
        (end, length): (Board, usize),
        metric: Metric,
        change: impl Fn(Play) -> Play,
        mut watch: impl FnMut(&Replay),
    ) -> Replay {
        let (mut replay, names) =
            (Replay { end, length, claim: self.claim, illegal: None }, &self.names);
        // No push on this board has so many tiles, so `U14` is written in some other notation.
        let side = start.shape().rows().max(start.shape().cols());
        let is_no_move =
            |at: &usize| matches!(self.plays[*at], Play::Push(step) if step.tiles() >= side);
        if let Some(at) = (length..self.plays.len()).find(is_no_move) {
            return Replay {
                end: *start,
                length: 0,
                claim: Claim::Unreadable,
                illegal: Some(at as u32),
            };
        }
        let illegal = if self.cells.is_empty() {
            (length..self.plays.len()).find(|&at| {
                let is_legal = replay.try_play(change(self.plays[at]), names, metric);
                watch(&replay);
                !is_legal
            })
        } else {
            let mut boards = self.cells.chunks(start.cells().len()).enumerate();
            boards.position(|(at, cells)| {
                let restates_start = at == 0 && shows(cells, start, names);
                let is_legal = restates_start || replay.try_move_to(cells, names, metric);
                watch(&replay);
                !is_legal
            })
        };
        replay.illegal = illegal.map(|at| at as u32);
        if replay.claim == Claim::Unreadable {
            (replay.end, replay.length) = (*start, 0);
        }
        replay
    }

    /// Whether these moves would reach `goal` if each letter meant the opposite direction.
    pub(crate) fn solves_reversed(&self, start: &Board, goal: &Target, metric: Metric) -> bool {
        let reverse = |play| match play {
            Play::Push(step) => Play::Push(step.reversed()),
            tile => tile,
        };
        self.cells.is_empty() && self.replay_with(start, metric, reverse).solves(goal)
    }
}

/// Whether `cells` are those of `board`, as they are written.
fn shows(cells: &[u16], board: &Board, names: &TileNames) -> bool {
    let written = board.cells().iter().map(|&tile| if tile == 0 { 0 } else { names.name(tile) });
    written.eq(cells.iter().copied())
}

impl Replay {
    #[inline]
    pub fn solves(&self, goal: &Target) -> bool {
        self.is_legal() && goal.matches(&self.end)
    }

    /// Whether the answer is moves, and all of them were played.
    #[inline]
    pub fn is_legal(&self) -> bool {
        self.claim == Claim::Moves && self.illegal.is_none()
    }

    /// Plays a push, and returns whether all of it was legal. Under `stm` each tile is a move of its
    /// own, so the legal part of an illegal push is played.
    fn try_push(&mut self, step: Move, metric: Metric) -> bool {
        let (next, tiles) = self.end.slide(std::iter::repeat_n(step.direction(), step.tiles()));
        let is_legal = tiles == step.tiles();
        match metric {
            Metric::Stm => (self.end, self.length) = (next, self.length + tiles),
            Metric::Mtm if is_legal => (self.end, self.length) = (next, self.length + 1),
            Metric::Mtm => {}
        }
        is_legal
    }

    fn try_play(&mut self, play: Play, names: &TileNames, metric: Metric) -> bool {
        let (name, direction) = match play {
            Play::Push(step) => return self.try_push(step, metric),
            Play::Tile(name) => (name, None),
            Play::Slide(name, way) | Play::Follow(name, way) => (name, Some(way.opposite())),
        };
        let (board, tiles) = (self.end, self.end.cells().len() as u8);
        let is_named = |tile: &u8| (1..tiles).contains(tile) && names.name(*tile) == name;
        let named =
            names.tile(name).into_iter().flat_map(|first| (first..tiles).take_while(is_named));
        let mut steps = named.filter_map(|tile| board.push_of(tile)).filter(|step| {
            step.tiles() <= metric.max_push() && direction.is_none_or(|way| way == step.direction())
        });
        let step = steps.next();
        // Equal tiles can make a move ambiguous.
        if steps.next().is_some() {
            self.claim = Claim::Unreadable;
            return false;
        }
        let is_legal = step.is_some_and(|step| self.try_push(step, metric));
        if is_legal && metric == Metric::Mtm && matches!(play, Play::Follow(..)) {
            self.length -= 1;
        }
        is_legal
    }

    /// Plays the one move that leads to the board with these cells, if there is such a move.
    fn try_move_to(&mut self, cells: &[u16], names: &TileNames, metric: Metric) -> bool {
        let blank = cells.iter().position(|&tile| tile == 0);
        let step = blank.and_then(|blank| self.end.push_of(self.end.cells()[blank]));
        let leads_there = |step: &Move| {
            step.tiles() <= metric.max_push()
                && self.end.play(*step).is_some_and(|next| shows(cells, &next, names))
        };
        step.filter(leads_there).is_some_and(|step| self.try_push(step, metric))
    }
}
