//! How a file separates its answers.
//!
//! An empty line is the solution of a solved board, or a skipped question; but some judges want one
//! between each two answers. The number of questions tells which it is. No answer's worth does.

use super::page::{Answer, Page, Pages};
use crate::error::Result;

/// The most bytes that are looked at to settle it.
const HEAD: usize = 4 << 20;

/// What the layout depends on.
#[derive(Clone, Copy, Default)]
pub(in crate::batch) struct Questions {
    pub count: usize,
    /// Whether the last start is its goal, so that its answer is an empty line.
    pub ends_solved: bool,
}

/// Reads until each line is plainly one answer, and gives what is left.
pub(super) fn head(mut unread: Pages, is_prose: bool) -> Result<(Page, Option<Pages>)> {
    let mut head = Page::default();
    while let Some(page) = unread.next(0)? {
        let is_single_spaced = page.first_even_text().is_some();
        head.append(page);
        if is_single_spaced && !is_prose || head.bytes.len() > HEAD {
            return Ok((head, Some(unread)));
        }
    }
    Ok((head, None))
}

/// Makes answers of the lines of `head`.
pub(super) fn settle(
    mut head: Page,
    mut unread: Option<Pages>,
    is_prose: bool,
    questions: impl FnOnce() -> Result<Questions>,
) -> Result<(Page, Option<Pages>)> {
    // The lines up to the last that is not empty.
    let used =
        head.answers.iter().rposition(|answer| !head.is_empty(answer)).map_or(0, |at| at + 1);
    let alternates = used > 1 && head.first_even_text().is_none();
    if let Some(unread) = &mut unread {
        unread.is_double_spaced = alternates;
        if alternates {
            head.drop_even_lines();
        }
    } else if alternates || is_prose && used > 1 {
        let Questions { count, ends_solved } = questions()?;
        let is_too_long = used > count;
        if is_prose && count == 1 {
            head.answers = vec![joined(&head.answers[..used])];
        } else if alternates && (is_too_long || ends_solved && head.answers.len() + 1 >= 2 * count)
        {
            head.drop_even_lines();
        } else if is_prose && is_too_long {
            head.answers =
                Some(paragraphs(&head)).filter(|all| all.len() == count).unwrap_or(head.answers);
        }
    }
    Ok((head, unread))
}

fn paragraphs(page: &Page) -> Vec<Answer> {
    let paragraphs = page.answers.split(|answer| page.is_empty(answer));
    paragraphs.filter(|lines| !lines.is_empty()).map(joined).collect()
}

fn joined(lines: &[Answer]) -> Answer {
    Answer { span: lines[0].span.start..lines[lines.len() - 1].span.end, line: lines[0].line }
}
