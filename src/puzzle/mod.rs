//! The puzzle itself: shapes, boards and moves. This module does not depend on tables or notation.

mod attempt;
mod board;
pub(crate) mod difficulty;
mod distance;
mod moves;
mod names;
mod packed;
mod partial;
pub(crate) mod rank;
mod replay;
mod shape;
mod small;
mod symmetry;
mod target;
mod tiles;

pub use attempt::Attempt;
pub(crate) use attempt::{Claim, Play};
pub use board::Board;
pub use difficulty::Difficulty;
pub use distance::Distance;
pub use moves::{Direction, Metric, Move, Order};
pub(crate) use names::{LetterSet, TileNames};
pub(crate) use packed::Packed;
pub use partial::PartialGoal;
pub(crate) use partial::{CellSet, LabelGroup, cells_of};
pub(crate) use replay::Replay;
pub use shape::Shape;
pub(crate) use shape::{MAX_CELLS, MAX_SIDE};
pub(crate) use small::{Pair, SmallBoard, SmallGoal};
pub(crate) use symmetry::Symmetry;
pub use target::Target;
pub(crate) use tiles::{Tile, Tiles};
