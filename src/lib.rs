//! A tablebase for sliding-tile puzzles: the fewest moves between any two boards, in one lookup.
//!
//! ```
//! use slidebase::{Board, Table};
//!
//! let table = Table::builtin();
//! let start: Board = "13524678.".parse()?;
//! let goal: Board = "4 6 7/5 8 1/2 3 0".parse()?;
//! assert_eq!(table.distance(&start, &goal)?, Some(22));
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! # Solutions and grades
//!
//! A table knows every shortest path. A [`Move`] says where the **blank** goes.
//!
//! ```
//! use slidebase::{Attempt, Convention, MoveStyle, Parser, Table, Verdict};
//!
//! let table = Table::builtin();
//! let (start, goal) = Parser::default().pair("1,2,5,3,4,0,6,7,8", "first")?;
//!
//! let style = MoveStyle::default();
//! let moves = table.solve(&start, &goal, style.order())?.expect("solvable");
//! assert_eq!(style.format(&start, &moves), "ULL");
//!
//! let attempt = Attempt::parse("up, down, up, left, left", Convention::Blank);
//! assert_eq!(table.check(&start, &goal, &attempt)?.verdict, Verdict::Suboptimal);
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! # Other shapes
//!
//! [`Table::load`] builds a table of up to 10 cells in milliseconds. One of 12 cells is made once
//! by [`Table::generate`], and mapped by [`Table::open`].
//!
//! ```
//! use slidebase::{Metric, Parser, Sample, Table};
//!
//! let goal = Parser::default().goal("[[1,2,3],[4,5,0]]")?;
//! let table = Table::load(goal.shape(), Metric::Stm)?;
//! for pair in table.sample(&Sample::towards(goal).distance(12).count(3).seed(7))? {
//!     let (start, goal) = pair?;
//!     assert_eq!(table.distance(&start, &goal)?, Some(12));
//! }
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! # Millions of questions
//!
//! [`Table::distances`] answers slices of boards with vector instructions. The [`batch`] module
//! does so for files and streams, as the `slidebase` program does.
//!
//! # Features
//!
//! `cli` and `serve` build that program. For the library alone, set `default-features = false`.

#[cfg(not(target_family = "wasm"))]
pub mod batch;
mod error;
mod notation;
mod picture;
mod puzzle;
pub mod request;
mod search;
mod solver;
mod store;
mod sys;
mod table;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use error::{Error, ErrorKind, Result, Setting};
pub use notation::*;
pub use picture::*;
pub use puzzle::{Board, Direction, Metric, Move, Order, Shape};
pub use search::pattern::PatternTable;
pub use search::{Cancel, Effort, astar};
pub use solver::*;
pub use store::Work;
pub use table::{Solutions, Table};
