//! A tablebase for sliding-tile puzzles: the fewest moves between any two boards, in one lookup.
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
//! # Solutions and grades
//!
//! A [`Move`] says where the **blank** goes.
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
//! [`Table`], and 4x4 it searches exactly, fastest with a [`PatternTable`]. On larger boards it
//! proves what it can within an [`Effort`], and a [`Distance`] says what that is.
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
//! does. [`request`] has the options and the replies that all front ends share.
//!
//! # Features
//!
//! `cli` and `serve` build that program. For the library alone, set `default-features = false`.

// WebAssembly has no batches and no files, and so no use for the parts that only they call.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod answer;
mod audit;
#[cfg(not(target_family = "wasm"))]
pub mod batch;
mod error;
mod grade;
mod notation;
mod picture;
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

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use audit::{Audit, AuditLevel, Auditor, Counterexample, Estimates, Heuristic, Valued};
pub use error::{Error, ErrorKind, Result, Setting};
pub use grade::{Assessment, Grade, Requirement, Verdict};
pub use notation::{BoardStyle, Convention, Given, Goal, MoveStyle, Notation, Parser};
pub use picture::Sheet;
pub use puzzle::{Attempt, Board, Difficulty, Direction, Distance, Metric, Move, Order, Shape};
pub use sample::{Sample, Samples};
pub use search::pattern::PatternTable;
pub use search::{Cancel, Effort, astar};
pub use solver::{Catalog, Routes, Solution, Solver};
pub use store::Work;
pub use table::{Solutions, Table};
