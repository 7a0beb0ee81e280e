//! Boards and solutions as pictures: the same frames, in text and in SVG.

mod frame;
mod sheet;
mod svg;
#[cfg(not(target_family = "wasm"))]
mod text;

pub use sheet::Sheet;
#[cfg(not(target_family = "wasm"))]
pub(crate) use text::draw;
