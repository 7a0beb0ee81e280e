//! Parsing and formatting moves.

mod denial;
mod kind;
mod plain;
mod style;
mod syntax;
mod words;

pub use kind::AnswerKind;
pub use style::MoveStyle;
pub use syntax::Convention;
pub(crate) use syntax::{MoveSyntax, UNSOLVABLE};
pub(crate) use words::{
    alphanumeric_words, direction_named, is_among, offset_of, read_word, tile_named,
};
