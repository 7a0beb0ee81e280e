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
//! | [`Table`] | The tablebase itself, to look up in directly |
//! | [`Error`] | What went wrong, where, and how to fix it |
//!
//! The other types are for particular tasks.
//!
//! | Task | Start from | Its types |
//! |---|---|---|
//! | List every shortest solution | [`Solver::routes`] | [`Routes`], [`Direction`] |
//! | Solve to a goal with `?` or repeated tiles | [`Parser::question`] | [`Target`], [`PartialGoal`] |
//! | Grade an answer | [`Solver::check`] | [`Attempt`], [`Convention`], [`Grade`], [`Verdict`] |
//! | Show where an answer went wrong | [`Solver::review`] | [`Review`] |
//! | Play, with hints | [`Solver::game`] | [`Game`] |
//! | Draw random boards | [`Solver::sample`] | [`Sample`], [`Difficulty`] |
//! | Write a board | [`Board::format`] | [`Notation`] |
//! | Make a picture | [`Sheet::new`] | |
//! | Measure a heuristic | [`Solver::audit`] | [`Auditor`], [`Heuristic`], [`Audit`] |
//! | Watch or stop long work | [`Solver::monitor`] | [`Monitor`] |
//! | Manage table files | [`Solver::generate`], [`Solver::verify`] | [`Catalog`] |
//! | Confirm a distance without a table | [`astar`] | |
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
//! search may run out of [effort](Solver::effort), and can then give bounds instead. A
//! [generated file](Solver::generate) of pattern tables speeds up 4x4 and 5x5.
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
mod game;
mod grade;
mod monitor;
mod notation;
mod options;
mod picture;
mod prose;
mod puzzle;
#[cfg(not(target_family = "wasm"))]
mod records;
#[doc(hidden)]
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

pub use audit::{Audit, AuditLevel, Auditor, Counterexample, Valued};
pub use error::{Error, ErrorKind, Result};
pub use game::Game;
pub use grade::{Grade, Review, Verdict};
pub use monitor::Monitor;
pub use notation::{Convention, Goal, MoveStyle, Notation, Parser};
pub use picture::Sheet;
pub use puzzle::{
    Attempt, Board, Difficulty, Direction, Distance, Metric, Move, Order, PartialGoal, Shape,
    Target,
};
pub use sample::Sample;
pub use search::{Heuristic, astar};
pub use solver::{Catalog, Routes, Solution, Solver};
pub use table::Table;
