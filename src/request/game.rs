//! A game whose moves are text, and which can be saved.

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result, quote};
use crate::game::{Game, Progress};
use crate::grade::why_not_played;
use crate::notation::{BoardStyle, Convention, Given, MoveStyle, Notation, Parser, Question};
use crate::options::Options;
use crate::puzzle::{Attempt, Board, Claim, Move, SmallBoard};
use crate::solver::Solver;

/// The names of a saved game's fields.
const SAVED: [&str; 10] = [
    "version",
    "start",
    "goal",
    "metric",
    "convention",
    "effort",
    "moves",
    "solution",
    "lower",
    "checksum",
];
const VERSION: &str = "1";

/// A [`Game`] that reads and writes moves as some options say, and names tiles as they were written.
#[derive(Clone, Debug)]
pub struct TextGame {
    /// The game itself.
    pub game: Game,
    question: Question,
    options: Options,
    style: MoveStyle,
}

impl TextGame {
    /// Begins a game. `base` has the tables.
    pub fn new(question: Question, options: &Options, base: &Solver) -> Result<Self> {
        let solver = options.solver(base);
        let options = Options { metric: Some(solver.metric), ..options.clone() };
        options.convention.check_fit(&question.names)?;
        let game = solver.game(&question.start, &question.goal)?;
        Ok(Self { game, question, style: options.move_style()?, options })
    }

    /// The board as rows in JSON.
    pub fn board(&self) -> String {
        self.format_board(self.game.board(), Notation::List)
    }

    /// Each move that has been played.
    pub fn moves(&self) -> Vec<String> {
        let moves = self.game.moves();
        let boards = self.question.start.along(moves);
        boards.zip(moves).map(|(board, &step)| self.format_move(&board, step)).collect()
    }

    /// Each move that can be played now.
    pub fn legal_moves(&self) -> Vec<String> {
        let moves = self.game.legal_moves().into_iter();
        moves.map(|step| self.format_move(self.game.board(), step)).collect()
    }

    /// See [`Game::hint`].
    pub fn hint(&mut self) -> Result<Option<String>> {
        Ok(self.game.hint()?.map(|step| self.format_move(self.game.board(), step)))
    }

    /// Plays one or more moves. If any is unreadable or illegal, it plays none.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let (convention, text) = (self.options.convention, text.trim());
        let is_number = text.starts_with(|first: char| first.is_ascii_digit());
        let moves = self.read_moves(text, convention).map_err(|error| {
            if is_number && !text.contains(char::is_alphabetic) && convention != Convention::Number
            {
                let cause = format!("{} is not a move: moves are U, D, L and R", quote(text));
                return Error::input(cause)
                    .hint("to name tiles, begin the game with {convention=number}");
            }
            error
        })?;
        if moves.is_empty() {
            return Err(Error::input("there is no move to play"));
        }
        moves.into_iter().try_for_each(|step| self.game.play(step))
    }

    /// See [`Game::undo`].
    pub fn undo(&mut self) -> Option<String> {
        self.game.undo().map(|step| self.format_move(self.game.board(), step))
    }

    /// Whether the next hint or distance takes a search.
    pub fn needs_search(&self) -> bool {
        self.game.needs_search()
    }

    /// Makes that search now, with the tables, the threads and the monitor of `base`.
    pub fn search(&mut self, base: &Solver) -> Result<()> {
        if self.needs_search() { self.game.search_with(&self.options.solver(base)) } else { Ok(()) }
    }

    fn format_board(&self, board: &Board, notation: Notation) -> String {
        BoardStyle::from(notation).format_named(board, &self.question.names)
    }

    fn format_move(&self, board: &Board, step: Move) -> String {
        self.style.text(&SmallBoard::new(*board, self.question.names.clone()), &[step])
    }

    /// Reads moves that are to be played on the current board.
    fn read_moves(&self, text: &str, convention: Convention) -> Result<Vec<Move>> {
        let (board, metric) = (self.game.board(), self.options.metric.unwrap_or_default());
        let attempt = Attempt::parse_any(text, convention, &self.question.names);
        match why_not_played(&attempt, &attempt.replay(board, metric)) {
            Some(reason) => Err(Error::input(reason)),
            None if attempt.claim == Claim::Moves => Ok(attempt.legal_moves(board, metric)),
            None => Err(Error::input(format!("{} is not a move", quote(text)))),
        }
    }
}

/// Saving and restoring. Saved moves always say where the blank goes.
impl TextGame {
    /// The names and the values of the fields that [`restore`](Self::restore) needs.
    pub fn save(&self) -> Vec<(&'static str, String)> {
        let Progress { solution, lower } = self.game.progress();
        let Question { start, goal, .. } = &self.question;
        let mut values = vec![
            VERSION.into(),
            self.format_board(start, Notation::Rows),
            BoardStyle::from(Notation::Rows).format_goal(goal, &self.question.names),
            self.options.metric.unwrap_or_default().to_string(),
            self.options.convention.to_string(),
            self.options.effort.map(|effort| effort.to_string()).unwrap_or_default(),
            MoveStyle::default().format(start, self.game.moves()),
            MoveStyle::default().format(self.game.board(), &solution),
            lower.map(|lower| lower.to_string()).unwrap_or_default(),
        ];
        values.push(checksum(&values));
        SAVED.into_iter().zip(values).collect()
    }

    /// Restores a game. `field` returns the saved text with a given name, if there is one.
    pub fn restore(field: impl Fn(&str) -> Option<String>, base: &Solver) -> Result<Self> {
        let damaged = |cause: &str| Error::input(format!("the saved game is damaged: {cause}"));
        if let Some(version) = field("version").filter(|version| version != VERSION) {
            let version = quote(version);
            return Err(Error::input(format!(
                "the saved game has version {version}, but this slidebase reads version {VERSION}"
            )));
        }
        let mut values = SAVED.map(|_| String::new());
        for (value, name) in values.iter_mut().zip(SAVED) {
            *value =
                field(name).ok_or_else(|| damaged(&format!("it has no text named `{name}`")))?;
        }
        // Only a search could check the lower bound, so we rely on the checksum for that.
        let [content @ .., saved_checksum] = &values;
        if checksum(content) != *saved_checksum {
            return Err(damaged("it does not match its checksum"));
        }
        Self::from_values(content, base).map_err(|error| damaged(error.cause()))
    }

    fn from_values(values: &[String; 9], base: &Solver) -> Result<Self> {
        let [_, start, goal, metric, convention, effort, moves, solution, lower] = values;
        let mut options = Options::default();
        for (name, value) in [("metric", metric), ("convention", convention), ("effort", effort)] {
            if !value.is_empty() {
                options.set(name, value)?;
            }
        }
        let question = Question::read(&Parser::default(), Given::Text(start), Given::Text(goal))?;
        let mut restored = Self::new(question, &options, base)?;
        for step in restored.read_moves(moves, Convention::Blank)? {
            restored.game.play(step)?;
        }
        let solution = restored.read_moves(solution, Convention::Blank)?;
        restored.game.resume(Progress { solution, lower: lower.parse().ok() })?;
        Ok(restored)
    }
}

fn checksum(values: &[String]) -> String {
    format!("{:016x}", xxh3_64(values.join("\n").as_bytes()))
}
