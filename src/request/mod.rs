//! What all front ends share: a request's options by name, and a reply's fields.
//!
//! ```
//! use slidebase::Solver;
//! use slidebase::request::Options;
//!
//! let mut options = Options::default();
//! options.set("convention", "tile")?;
//! options.set("fields", "distance,solution")?;
//!
//! let solver = options.solver(&Solver::new());
//! let (start, goal) = options.parser(&solver).pair("125340678", "first")?;
//! let reply = options.solve(&solver, &start, &goal)?;
//! assert_eq!(serde_json::to_string(&reply).unwrap(), r#"{"distance":3,"solution":"DRR"}"#);
//! # Ok::<(), slidebase::Error>(())
//! ```

mod answer;
#[cfg(not(target_family = "wasm"))]
mod batch;
mod choice;
mod facts;
mod format;
mod options;
mod reply;
mod sample;

pub(crate) use choice::{Command, Need};
pub(crate) use facts::{Facts, Finding, Graded, Item, Solved};
pub use format::Format;
pub use options::Options;
pub use reply::{Field, Reply, Value};
