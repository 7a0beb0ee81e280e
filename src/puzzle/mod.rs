//! The puzzle itself. Nothing here knows of tables or of text.

mod board;
mod moves;
mod packed;
pub(crate) mod rank;
mod shape;
mod symmetry;

pub use board::Board;
pub use moves::{Direction, Metric, Move, Order};
pub(crate) use packed::Packed;
pub use shape::Shape;
pub(crate) use shape::{MAX_CELLS, MAX_SIDE};
pub(crate) use symmetry::Symmetry;
