//! The puzzle itself. Nothing here knows of tables or of text.

mod board;
mod moves;
pub(crate) mod rank;
mod shape;
mod symmetry;

pub use board::Board;
pub use moves::{Direction, Metric, Move};
pub(crate) use shape::MAX_CELLS;
pub use shape::Shape;
pub(crate) use symmetry::Symmetry;
