//! Looking ahead, without keeping a conversation over a pipe waiting.

use super::layout::Form;
use super::{Doubt, Reading};
use crate::batch::read::Halt;
use crate::puzzle::Shape;

impl<'a> Reading<'a, '_> {
    /// A copy to look ahead with.
    pub(super) fn ahead(&self) -> Self {
        let mut ahead = Self { moves: None, ..*self };
        ahead.state.doubt = Doubt::None;
        ahead
    }

    /// What a look found, or `otherwise` if a stream has not brought that much yet.
    ///
    /// This is for where the lines so far are a whole question, whose writer may await the answer.
    pub(super) fn so_far<T>(&self, found: Result<T, Halt>, otherwise: T) -> Result<T, Halt> {
        match found {
            Err(Halt::Starved) if self.state.length.is_none() => Ok(otherwise),
            found => found,
        }
    }

    /// Takes the next line with content. Unless it `is_due`, a stream is taken as far as it has come.
    pub(super) fn content_if(&mut self, is_due: bool) -> Result<Option<&'a [u8]>, Halt> {
        let ended = self.cursor.ended;
        self.cursor.ended |= !is_due && self.state.length.is_none();
        let content = self.content();
        self.cursor.ended = ended;
        content
    }

    /// Takes what begins with the line `text`, and says whether it is a good board or pair.
    pub(super) fn takes_good(
        &mut self,
        text: &'a [u8],
        shape: Shape,
        form: Form,
    ) -> Result<bool, Halt> {
        self.moves = None;
        match self.item(text, shape, form, true) {
            Err(Halt::Starved) => Err(Halt::Starved),
            item => Ok(item.is_ok_and(|item| item.is_good())),
        }
    }

    /// Whether a good board or pair begins with the line `text`, which was taken last.
    pub(super) fn is_good(&self, text: &'a [u8], shape: Shape, form: Form) -> Result<bool, Halt> {
        self.ahead().takes_good(text, shape, form)
    }
}
