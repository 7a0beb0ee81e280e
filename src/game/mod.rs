//! A puzzle that is being played, with hints that always lead to the goal.
//!
//! A game remembers the best solution that it knows for each board that has been played. After a move
//! off that solution, the move back and the old solution are a solution too. A search can only shorten
//! it, so every hint that is followed leaves fewer moves.

mod known;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use known::{Known, Way};

use crate::error::{Error, Result};
use crate::puzzle::{Board, Distance, Move, Order, Target};
use crate::solver::{Engine, Search, Solver};

/// A puzzle that is being played. Get one from [`Solver::game`].
///
/// Following its hints always reaches the goal, at any [effort](Solver::effort). The first hint or
/// distance takes a search, and so does the next one after each move off the known solution.
///
/// ```
/// use slidebase::{Direction, Distance, Parser, Solver};
///
/// let (start, goal) = Parser::default().pair("123.46758", "last")?;
/// let mut game = Solver::new().game(&start, &goal)?;
/// game.play(Direction::Up)?;
/// assert_eq!(game.distance()?, Distance::Exact(4));
/// while let Some(hint) = game.hint()? {
///     game.play(hint)?;
/// }
/// assert!(game.is_solved() && game.moves().len() == 5);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    solver: Solver,
    goal: Target,
    board: Board,
    moves: Vec<Move>,
    /// It always has the current board, unless the puzzle is unsolvable.
    known: HashMap<Board, Known>,
}

impl Solver {
    /// Begins a game with this solver's settings. It does not search yet.
    pub fn game(&self, start: &Board, goal: &(impl Clone + Into<Target>)) -> Result<Game> {
        let goal = Target::from(goal);
        let (search, mut known) = (Search::new(self, start, &goal)?, HashMap::new());
        if goal.is_reachable_from(start) {
            known.insert(*start, Known::new(search.estimate(), search.first_solution()?, false));
        }
        Ok(Game { solver: self.clone(), goal, board: *start, moves: Vec::new(), known })
    }
}

impl Game {
    /// The board after the moves so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal.
    pub fn goal(&self) -> &Target {
        &self.goal
    }

    /// The moves that have been played, and not undone.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the board is at the goal.
    pub fn is_solved(&self) -> bool {
        self.goal.matches(&self.board)
    }

    /// The moves that can be played now, in the default [`Order`].
    pub fn legal_moves(&self) -> Vec<Move> {
        let pushes = |direction| {
            let all =
                (1..=self.solver.metric.max_push() as u8).map(move |n| Move::new(direction, n));
            all.take_while(|&step| self.board.play(step).is_some())
        };
        Order::default().directions.into_iter().flat_map(pushes).collect()
    }

    /// Plays a move. An illegal one is an error, and changes nothing.
    pub fn play(&mut self, step: impl Into<Move>) -> Result<()> {
        let step = step.into();
        if step.tiles() > self.solver.metric.max_push() {
            return Err(Error::input("a move under stm slides only one tile"));
        }
        let Some(next) = self.board.play(step) else {
            return Err(Error::input(format!("this move takes the blank off {}", self.board)));
        };
        self.go(step, next);
        self.moves.push(step);
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        self.go(step.reversed(), self.board.after(&[step.reversed()]));
        Some(step)
    }

    /// The first move of the best known solution: `None` at the goal, or if the puzzle is unsolvable.
    ///
    /// Playing it lowers the [upper bound](Self::distance) by at least 1. Any other move raises that
    /// by at most 1.
    pub fn hint(&mut self) -> Result<Option<Move>> {
        Ok(self.searched()?.and_then(|known| known.moves().first().copied()))
    }

    /// The moves that are left: exact if that is proved, and otherwise [bounds](Distance::Between).
    pub fn distance(&mut self) -> Result<Distance> {
        let bounds = |known: &Known| Distance::between(known.lower, known.upper);
        Ok(self.searched()?.map_or(Distance::Unsolvable, bounds))
    }

    /// Takes what is known along to the `next` board.
    fn go(&mut self, step: Move, next: Board) {
        let carried = self.known.get(&self.board).map(|known| known.after(step));
        self.board = next;
        let Some(mut carried) = carried else { return };
        let search = Search::new(&self.solver, &next, &self.goal).expect("moves keep the shape");
        carried.lower = carried.lower.max(search.estimate());
        if self.is_solved() {
            carried = Known::new(0, Vec::new(), true);
        }
        self.learn(carried);
    }

    fn learn(&mut self, more: Known) {
        match self.known.entry(self.board) {
            Entry::Occupied(known) => known.into_mut().merge(more),
            Entry::Vacant(place) => drop(place.insert(more)),
        }
    }

    /// What is known about the board, once any search that is due has been made.
    fn searched(&mut self) -> Result<Option<&Known>> {
        if self.needs_search() {
            self.search_with(&self.solver.clone())?;
        }
        Ok(self.known.get(&self.board))
    }

    pub(crate) fn needs_search(&self) -> bool {
        self.known.get(&self.board).is_some_and(|own| !own.is_searched && own.lower < own.upper)
    }

    /// Makes the search that is [due](Self::needs_search), with a solver that has the game's metric.
    pub(crate) fn search_with(&mut self, solver: &Solver) -> Result<()> {
        let (lower, solution) = match solver.engine(&self.board, &self.goal)? {
            Engine::Lookup { table, start, goal } => {
                let moves = table.solve(start, goal, Order::default())?;
                let moves = moves.ok_or_else(|| table.contradiction())?;
                (moves.len() as u32, moves)
            }
            Engine::Search(search) => {
                search.improve(&self.solution(), self.known[&self.board].lower)?
            }
        };
        self.learn(Known::new(lower, solution, true));
        Ok(())
    }

    /// The best known solution. It is empty if the puzzle is unsolvable.
    fn solution(&self) -> Vec<Move> {
        let (mut moves, mut board) = (Vec::new(), self.board);
        while let Some(known) = self.known.get(&board) {
            moves.extend_from_slice(known.moves());
            let Way::Back(step) = known.way else { break };
            board = board.after(&[step]);
        }
        moves
    }
}

/// What a saved game keeps of its current board.
pub(crate) struct Progress {
    pub solution: Vec<Move>,
    /// The lower bound, or `None` if a search is due.
    pub lower: Option<u32>,
}

impl Game {
    pub(crate) fn progress(&self) -> Progress {
        let lower = self.known.get(&self.board).filter(|_| !self.needs_search());
        Progress { solution: self.solution(), lower: lower.map(|known| known.lower) }
    }

    /// Takes the saved progress of the current board, whose moves must be legal.
    pub(crate) fn resume(&mut self, Progress { solution, lower }: Progress) -> Result<()> {
        let Some(known) = self.known.get(&self.board) else { return Ok(()) };
        if !self.goal.matches(&self.board.after(&solution)) {
            return Err(Error::input("its solution does not reach the goal"));
        }
        let upper = known.upper.min(solution.len() as u32);
        if lower.is_some_and(|lower| lower > upper) {
            return Err(Error::input("its lower bound is above the length of a solution"));
        }
        // The saved solution comes first, so that the hints stay the same.
        let replayed = known.clone();
        self.known.insert(self.board, Known::new(lower.unwrap_or(0), solution, lower.is_some()));
        self.learn(replayed);
        Ok(())
    }
}
