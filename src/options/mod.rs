//! The options of a request: one plain value, which every front end fills in, and which the rest of
//! the library reads by reference.

mod attempts;
mod field;
mod format;
mod set;

pub use field::Field;
pub use format::Format;

use crate::error::{Error, Result, Setting};
use crate::notation::{AnswerKind, BoardStyle, Convention, Goal, MoveStyle, Notation, Parser};
use crate::picture::Screen;
use crate::puzzle::{Difficulty, Metric, Shape};
use crate::search::{Effort, Heuristic};
use crate::solver::Solver;

/// The options of a question and its answer. Most are the flag of the same name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The shape of every board.
    pub shape: Option<Shape>,
    /// What counts as one move.
    pub metric: Option<Metric>,
    /// The most boards that one question's search may look at.
    pub effort: Option<Effort>,
    /// Whether to return the best solution found if none is proved shortest.
    pub approx: bool,
    /// What guides A*.
    pub heuristic: Heuristic,
    /// The number of threads; 0 is one for each core.
    pub threads: Option<usize>,
    /// Just these fields, in this order.
    pub fields: Option<Vec<Field>>,
    /// What a written move names.
    pub convention: Convention,
    /// When several solutions are shortest, moves are preferred in this order, such as `DLRU`. That
    /// is the default up to 16 cells. A larger board gets whichever solution is found first.
    pub order: Option<String>,
    /// Whether to write equal letters in a row as a letter and a count, such as `R2`.
    pub runs: bool,
    /// Every shortest solution, or every board in a sample's range.
    pub all: bool,
    /// Whether to take the final answer out of prose.
    pub extract: bool,
    /// The answer is what follows the last occurrence of this text.
    pub answer_marker: Option<String>,
    /// The kind of answer that counts.
    pub expect: AnswerKind,
    /// How to write boards.
    pub notation: Option<Notation>,
    /// How to write the blank.
    pub blank: Option<char>,

    /// The number of boards in a sample. It is also named `n`.
    pub count: Option<u64>,
    /// How far they are from their goal.
    pub distance: Option<Difficulty>,
    /// The seed that draws them.
    pub seed: Option<u64>,
    /// Whether `count` is for each distance.
    pub each: bool,
    /// Boards this many random moves from the goal.
    pub walk: Option<u64>,

    /// One goal for all of a batch.
    pub goal: Option<Goal>,
    /// The format of its output.
    pub format: Option<Format>,
    /// Whether `check` gives only how often each verdict was given.
    pub summary: bool,
    /// Whether to grade as for a class: an absent answer is `missing`, and no error.
    pub gradebook: bool,
    /// The same, but a title above a file's answers is a mistake, as it is in a program's output.
    pub contest: bool,
    /// Whether to mark each bad question in the output, and go on.
    pub keep_going: bool,
    /// Where to draw each solution or answer, if it is to be drawn.
    pub show: Option<Screen>,
    /// Text to put before the name of each added field.
    pub prefix: Option<String>,
    /// The column or key of the start.
    pub start_column: Option<String>,
    /// The column or key of the goal.
    pub goal_column: Option<String>,
    /// The column or key of the moves to check.
    pub moves_column: Option<String>,
    /// How the errors in its rows name a setting. The default is as a flag.
    pub wording: Option<fn(Setting) -> String>,

    /// Whether each grade names its file of answers, because several may answer the same questions.
    pub(crate) names_answer_file: bool,
    /// Whether a distance that the effort does not prove is unknown, instead of an error.
    pub(crate) allows_unproved: bool,
}

impl Options {
    /// A copy of `base`, with the metric, the effort, `approx` and the threads of these options.
    pub fn solver(&self, base: &Solver) -> Solver {
        let mut solver = base.clone().approx(self.approx || base.approx);
        solver.metric = self.metric.unwrap_or(solver.metric);
        solver.effort = self.effort.or(solver.effort);
        solver.threads = self.threads.unwrap_or(solver.threads);
        solver
    }

    /// The parser for this request's boards.
    pub fn parser(&self, solver: &Solver) -> Parser {
        Parser::default().shape(self.shape).fallback(solver.catalog().defaults().0)
    }

    /// How to write its moves.
    pub fn move_style(&self) -> Result<MoveStyle> {
        let style = MoveStyle::new(self.convention, self.order.as_deref().unwrap_or("DLRU"));
        let mut style = style.map_err(|error| error.about_setting("order"))?;
        style.order.is_required = self.order.is_some();
        Ok(style.runs(self.runs))
    }

    /// How to write its boards.
    pub fn board_style(&self) -> Result<BoardStyle> {
        BoardStyle::new(self.notation, self.blank).map_err(|error| error.about_setting("blank"))
    }

    /// Whether verdicts are counted. An absent answer is then `missing`, and an invalid file of answers
    /// does not end the run.
    pub(crate) fn is_gradebook(&self) -> bool {
        self.gradebook || self.summary || self.contest
    }

    /// `error`, with the settings that it names in the front end's words.
    pub(crate) fn reword(&self, error: Error) -> Error {
        match self.wording {
            Some(name) => error.worded(name),
            None => error,
        }
    }
}
