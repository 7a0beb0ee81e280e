//! How a file separates its answers.
//!
//! An empty line is the solution of a solved board, or a skipped question. But some judges want an
//! empty line between every two answers. The number of questions decides which it is. The layout
//! never depends on which reading would score better.

use super::page::{AnswerSpan, Page, Pages};
use crate::error::Result;

/// The most bytes that are read to detect the layout.
const MAX_HEAD_LEN: usize = 4 << 20;

/// What the layout may depend on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Questions {
    pub count: usize,
    /// Whether the last start is its goal, so that its answer is an empty line.
    pub ends_solved: bool,
}

/// Reads until it is clear that each line is one answer, or up to the limit. Also returns the rest
/// of the file, unless it has ended.
pub(super) fn read_head(mut unread: Pages, is_prose: bool) -> Result<(Page, Option<Pages>)> {
    let mut head = Page::default();
    while let Some(page) = unread.next(0)? {
        let is_single_spaced = page.first_even_line_with_text().is_some();
        head.append(page);
        if is_single_spaced && !is_prose || head.bytes.len() > MAX_HEAD_LEN {
            return Ok((head, Some(unread)));
        }
    }
    Ok((head, None))
}

/// Groups the lines of `head` into answers, and sets up `unread` to do the same.
pub(super) fn split_answers(
    mut head: Page,
    mut unread: Option<Pages>,
    is_prose: bool,
    questions: impl FnOnce() -> Result<Questions>,
) -> Result<(Page, Option<Pages>)> {
    // The number of lines, without the empty ones at the end.
    let lines =
        head.answers.iter().rposition(|answer| !head.is_empty(answer)).map_or(0, |at| at + 1);
    let even_lines_are_empty = lines > 1 && head.first_even_line_with_text().is_none();
    if let Some(unread) = &mut unread {
        unread.is_double_spaced = even_lines_are_empty;
        if even_lines_are_empty {
            head.drop_even_lines();
        }
    } else if even_lines_are_empty || is_prose && lines > 1 {
        let Questions { count, ends_solved } = questions()?;
        let fits_double_spacing =
            lines > count || ends_solved && head.answers.len() + 1 >= 2 * count;
        if is_prose && count == 1 {
            head.answers = vec![joined(&head.answers[..lines])];
        } else if even_lines_are_empty && fits_double_spacing {
            head.drop_even_lines();
        } else if is_prose
            && lines > count
            && let paragraphs = paragraphs(&head)
            && paragraphs.len() == count
        {
            head.answers = paragraphs;
        }
    }
    Ok((head, unread))
}

fn paragraphs(page: &Page) -> Vec<AnswerSpan> {
    let paragraphs = page.answers.split(|answer| page.is_empty(answer));
    paragraphs.filter(|lines| !lines.is_empty()).map(joined).collect()
}

fn joined(lines: &[AnswerSpan]) -> AnswerSpan {
    AnswerSpan { span: lines[0].span.start..lines[lines.len() - 1].span.end, line: lines[0].line }
}
