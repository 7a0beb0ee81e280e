//! Taking the final answer out of prose, or out of a program's output.
//!
//! It follows the rule in `docs/grading.md`, and does not try to understand English:
//!
//! 1. The answer is the last marked one.
//! 2. With no mark, it is the last list.
//! 3. Otherwise the reply is unreadable. So is a marked answer that is not understood.
//!
//! Nothing here sees the question's boards, so it cannot favour an answer that would score well.
//!
//! | File | Job |
//! |---|---|
//! | `marks`, `marked` | Find the last mark, and read the answer that it marks |
//! | `reader` | Goes through the lines, and finds the last list |
//! | `list`, `boards` | Join lines into a list of moves, or into a sequence of boards |
//! | `lines`, `phrases` | Classify one line, and read its moves |
//! | `text` | Line ends, reasoning, brackets and decoration |
//! | `marker` | The user's own marker, which takes the place of the rule |

mod boards;
mod lines;
mod list;
mod marked;
mod marker;
mod marks;
mod phrases;
mod reader;
mod text;

pub(crate) use marker::after_marker;

use crate::error::Result;
use crate::monitor::Monitor;
use crate::notation::{AnswerKind, Convention, MoveSyntax};
use crate::puzzle::{Attempt, Claim};
use reader::Reader;

impl Attempt {
    /// Takes the final moves out of a reply, such as a language model's or a program's.
    ///
    /// The answer is the last marked one, as in `\boxed{DR}`, `<answer>DR</answer>`, `"moves": "DR"`
    /// or `The answer is DR.` With no mark, it is the last list of moves or of boards. Any other
    /// reply is unreadable. The time and the memory are linear in the reply's length.
    ///
    /// ```
    /// use slidebase::{Attempt, Convention};
    ///
    /// let reply = "Answer: L\nNo, that's wrong. The right answer is **D, R**.";
    /// assert_eq!(Attempt::extract(reply, Convention::Blank).extracted(), Some("D, R"));
    /// ```
    pub fn extract(reply: &str, convention: Convention) -> Self {
        let attempt = extract(reply, convention.into(), AnswerKind::Moves, &Monitor::new());
        let mut attempt = attempt.expect("nothing can cancel it");
        AnswerKind::Moves.enforce(&mut attempt);
        attempt
    }
}

/// Finds the final answer. The `expected` kind decides which labels and which lists count.
pub(crate) fn extract(
    reply: &str,
    syntax: MoveSyntax,
    expected: AnswerKind,
    monitor: &Monitor,
) -> Result<Attempt> {
    let whole = text::normalized(reply);
    let Some(reply) = text::without_reasoning(text::without_end_tokens(&whole)) else {
        return Ok(Attempt::unreadable("the reply ends inside its reasoning"));
    };
    // An empty reply solves a board that is solved already, but one that only reasons has no answer.
    if reply.trim().is_empty() && !whole.trim().is_empty() {
        return Ok(Attempt::unreadable("the reply has nothing but reasoning or an end token"));
    }
    // One word holds no mark. Not looking for one makes such replies twice as fast.
    if reply.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ok(as_plain_answer(&reply, syntax));
    }
    let reader = Reader { reply: &reply, first_line: 1, syntax, expected, monitor };
    if let Some(mark) = marks::last(&reply, syntax, expected) {
        return marked::read(&reader, mark);
    }
    Ok(reader.last_list()?.unwrap_or_else(|| as_plain_answer(&reply, syntax)))
}

/// A reply that `check` reads without `--extract`, such as `Guess: DR`, needs no mark.
fn as_plain_answer(reply: &str, syntax: MoveSyntax) -> Attempt {
    let attempt = Attempt::of_text(reply.as_bytes(), syntax);
    if attempt.claim == Claim::Unreadable {
        return Attempt::unreadable("the reply has no marked answer, and no list of moves");
    }
    Attempt { extracted: Some(reply.trim().into()), ..attempt }
}
