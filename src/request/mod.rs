//! What the command line, the service, Python and JavaScript need beyond the documented interface:
//! options that are set by name, and replies with named fields. Only this example is promised to keep
//! working.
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

mod game;
mod reply;
mod sample;

pub use game::TextGame;
pub use reply::{Reply, Value};

pub use crate::audit::Estimates;
#[cfg(not(target_family = "wasm"))]
pub use crate::batch::reread::Rereadable;
pub use crate::error::Setting;
pub use crate::notation::{AnswerKind, BoardStyle, Given, Question};
pub use crate::options::{Field, Format, Options};
pub use crate::picture::Screen;
pub use crate::sample::Samples;
pub use crate::search::Effort;
