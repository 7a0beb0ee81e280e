//! What follows from distances: paths, grades and samples. A* stands apart, and uses no table.

mod astar;
mod difficulty;
mod grade;
mod paths;
mod sample;
mod shuffle;
mod walk;

pub use astar::astar;
pub use difficulty::Difficulty;
pub use grade::{Attempt, Grade, Verdict};
pub(crate) use grade::{Claim, Play};
pub use paths::{Order, Solutions};
pub use sample::{Sample, Samples};
pub(crate) use walk::Paths;
