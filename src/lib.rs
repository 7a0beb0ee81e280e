//! A tablebase for the 8-puzzle and other sliding-tile puzzles: the fewest moves between any two
//! boards, in one lookup. [How it works](how_it_works) follows this example step by step.
//!
//! ```
//! use slidebase::{Board, Distance, Solver};
//!
//! let solver = Solver::new();
//! let start: Board = "13524678.".parse()?;
//! let goal: Board = "4 6 7/5 8 1/2 3 0".parse()?;
//! assert_eq!(solver.distance(&start, &goal)?, Distance::Exact(22));
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! # The main types
//!
//! | Type | What it is for |
//! |---|---|
//! | [`Solver`] | Answers every question. Start here |
//! | [`Board`], [`Shape`] | A position, and its number of rows and columns |
//! | [`Parser`] | Reads a start and a goal in any notation, or a goal by name |
//! | [`Distance`] | The fewest moves, or that the puzzle is unsolvable, or bounds |
//! | [`Solution`], [`Move`] | A distance with its moves. A move says where the **blank** goes |
//! | [`Order`], [`MoveStyle`] | Which of several shortest solutions comes first, and how to write it |
//! | [`Metric`] | What counts as one move |
//! | [`Table`] | The tablebase itself: generate, open and verify a file, or look up in it directly |
//! | [`Error`] | What went wrong, where, and how to fix it |
//!
//! [`more`] lists the other types by topic.
//!
//! # Solutions and grades
//!
//! ```
//! use slidebase::{Attempt, Convention, MoveStyle, Parser, Solver, Verdict};
//!
//! let (solver, style) = (Solver::new(), MoveStyle::default());
//! let (start, goal) = Parser::default().pair("1,2,5,3,4,0,6,7,8", "first")?;
//!
//! let moves = solver.solve(&start, &goal, style.order())?.moves.expect("solvable");
//! assert_eq!(style.format(&start, &moves), "ULL");
//!
//! let attempt = Attempt::parse("up, down, up, left, left", Convention::Blank);
//! assert_eq!(solver.check(&start, &goal, &attempt)?.verdict, Verdict::Suboptimal);
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! # Other shapes
//!
//! A [`Solver`] takes every shape up to 10x10. Up to 12 cells it can look answers up in a full
//! [`Table`], and on larger boards it searches. 4x4 answers are always exact. On other shapes the
//! search may run out of [`Effort`], and can then give bounds instead. A [`PatternTable`] file
//! speeds up 4x4 and 5x5.
//!
//! ```
//! use slidebase::{Distance, Parser, Sample, Solver};
//!
//! let goal = Parser::default().shape("7x7".parse::<slidebase::Shape>()?).goal("last")?;
//! let solver = Solver::new().effort(100_000).approx(true);
//! for pair in solver.sample(&Sample::towards(goal).count(2).seed(7))? {
//!     let (start, goal) = pair?;
//!     assert!(matches!(solver.distance(&start, &goal)?, Distance::Between { .. }));
//! }
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! # Millions of questions
//!
//! [`Solver::distances`] answers slices of boards: lookups with vector instructions, and searches
//! on all cores. The [`batch`] module does so for files and streams, as the `slidebase` program
//! does.
//!
//! # Features
//!
//! `cli` and `serve` build the `slidebase` program. For the library alone, set `default-features = false`.

// WebAssembly has no batches and no files, and so no use for the parts that only they call.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// These modules import each other in one direction only. `docs/architecture.md` gives the order.
mod answer;
mod audit;
#[cfg(not(target_family = "wasm"))]
pub mod batch;
mod error;
mod grade;
mod notation;
mod picture;
mod prose;
mod puzzle;
#[cfg(not(target_family = "wasm"))]
mod records;
pub mod request;
mod sample;
mod search;
mod solver;
mod store;
mod sys;
mod table;

/// One lookup, step by step.
// Rustdoc does not copy image files, so the picture is included here and its link is hidden.
///
#[doc = include_str!("../docs/lookup.svg")]
/// <style>img[src="lookup.svg"] { display: none }</style>
///
#[doc = include_str!("../docs/how-it-works.md")]
#[cfg(doc)]
pub mod how_it_works {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use error::{Error, Result};
pub use more::*;
pub use notation::{MoveStyle, Parser};
pub use puzzle::{Board, Distance, Metric, Move, Order, Shape};
pub use solver::{Solution, Solver};
pub use table::Table;

/// The types for particular tasks. Import them from the crate root, like the main ones.
///
/// | Task | Types |
/// |---|---|
/// | List every shortest solution | [`Routes`], [`Solutions`], [`Direction`] |
/// | Grade an answer | [`Attempt`], [`AnswerKind`], [`Assessment`], [`Grade`], [`Verdict`], [`Requirement`] |
/// | Draw random boards | [`Sample`], [`Samples`], [`Difficulty`] |
/// | Read and write text | [`BoardStyle`], [`Notation`], [`Convention`], [`Goal`], [`Given`] |
/// | Make a picture | [`Sheet`] |
/// | Measure a heuristic | [`Auditor`], [`Heuristic`], [`Estimates`], [`Audit`], [`AuditLevel`], [`Counterexample`], [`Valued`] |
/// | Control a search | [`Effort`], [`Cancel`], [`Monitor`], [`astar`] |
/// | Manage table files | [`Catalog`], [`PatternTable`], [`Work`] |
/// | Handle an error | [`ErrorKind`], [`Setting`] |
pub mod more {
    pub use crate::audit::{
        Audit, AuditLevel, Auditor, Counterexample, Estimates, Heuristic, Valued,
    };
    pub use crate::error::{ErrorKind, Setting};
    pub use crate::grade::{Assessment, Grade, Requirement, Verdict};
    pub use crate::notation::{AnswerKind, BoardStyle, Convention, Given, Goal, Notation};
    pub use crate::picture::Sheet;
    pub use crate::puzzle::{Attempt, Difficulty, Direction};
    pub use crate::sample::{Sample, Samples};
    pub use crate::search::pattern::PatternTable;
    pub use crate::search::{Effort, Monitor, astar};
    pub use crate::solver::{Catalog, Routes};
    pub use crate::store::Work;
    pub use crate::sys::Cancel;
    pub use crate::table::Solutions;
}
