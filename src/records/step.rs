//! What the readers of all formats have in common.

use super::{Chunk, Cursor, Settings};
use crate::puzzle::Shape;

/// What a reader took from the input.
pub(crate) enum Step {
    Record,
    Header,
    /// An empty line, a comment or the like.
    Skipped,
}

/// A format's first step.
pub(super) trait ReadSimple {
    /// The shape of the boards, if the reader's state allows simple records.
    fn settled_shape(&self) -> Option<Shape>;

    /// Takes a record only if the format's `next` would take it in the same way. It may leave the
    /// cursor and the chunk's spans anywhere if it fails.
    fn read_simple<'a>(
        &self,
        shape: Shape,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Option<()>;
}
