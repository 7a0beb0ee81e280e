//! Parsing and formatting boards and moves. This module does not depend on tables.

mod board;
mod bytes;
mod cells;
mod difficulty;
mod goal;
mod goal_name;
mod implicit_blank;
mod line;
mod loose;
mod moves;
mod parser;
mod question;
mod rewrite;
mod scan;
pub(crate) mod simple;
mod size;
mod style;
mod tiles;
mod unicode;
mod value;

pub(crate) use bytes::cell_spans;
pub(crate) use cells::Cells;
pub use goal::Goal;
pub(crate) use line::{Line, is_comment, is_fence};
pub(crate) use loose::Half;
pub use moves::{AnswerKind, Convention, MoveStyle};
pub(crate) use moves::{
    MoveSyntax, alphanumeric_words, direction_named, is_among, offset_of, read_word, tile_named,
};
pub use parser::Parser;
pub use question::Question;
pub(crate) use size::{read_size, unsettled_size};
pub use style::{BoardStyle, Notation};
pub(crate) use unicode::{look_alike, to_ascii};
pub use value::Given;
pub(crate) use value::{read_cell, read_spread_board, read_value};
