//! Boards and solutions as pictures: the same frames, in text and in SVG.

mod frame;
mod sheet;
mod svg;
mod text;

pub use sheet::Sheet;
pub use text::Screen;
pub(crate) use text::draw;
