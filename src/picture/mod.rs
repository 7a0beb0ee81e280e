//! Boards and solutions as pictures.

mod text;

pub(crate) use text::draw;
