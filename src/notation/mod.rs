//! Boards and moves, from and to text. Nothing here knows of tables.

mod board;
mod cells;
mod difficulty;
mod goal;
mod moves;
mod parser;
mod style;
mod unicode;

pub(crate) use board::{Line, one_cell, read_value};
pub(crate) use cells::{Cells, compact, is_blank_symbol};
pub use goal::Goal;
pub use moves::{Convention, MoveStyle};
pub use parser::Parser;
pub use style::{BoardStyle, Notation};
pub(crate) use unicode::to_ascii;
