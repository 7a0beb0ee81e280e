//! Taking the final answer out of prose, or out of a program's output.
//!
//! Nothing here sees the question, so it cannot favour the candidate that would score best. A reply
//! is read once, line by line. `tokens` splits a line into tokens and sentences, `phrase` parses
//! moves, `sense` classifies the words around them, `scan` collects candidate answers, and `choice`
//! picks the last of the most explicit candidates.

mod boards;
mod choice;
mod phrase;
mod scan;
mod sense;
mod tokens;
mod vocabulary;

use std::ops::Range;

use super::Convention;
use crate::notation::to_ascii;
use crate::puzzle::{Attempt, Claim};
use choice::Rank;
use scan::ReplyScanner;

const REASONING_TAGS: [&str; 3] = ["think", "thinking", "reasoning"];
const ANSWER_TAGS: [&str; 4] = ["answer", "final_answer", "solution", "moves"];
const BOXES: [&str; 2] = ["\\boxed{", "\\fbox{"];

impl Attempt {
    /// Takes the final answer out of a reply, such as a language model's or a program's.
    ///
    /// It recognizes `\boxed{}`, `<answer>` tags, labelled lines, code fences, lists, sentences
    /// such as `Slide 5 up.`, sequences of boards, and a statement that there is no solution. An
    /// ambiguous reply is unreadable. The running time is linear in the reply's length.
    ///
    /// ```
    /// use slidebase::{Attempt, Convention};
    ///
    /// let reply = "Answer: L\nNo, that's wrong. The right answer is **D, R**.";
    /// assert_eq!(Attempt::extract(reply, Convention::Blank).extracted(), Some("D, R"));
    /// ```
    pub fn extract(reply: &str, convention: Convention) -> Self {
        let mut whole = Self::parse(reply, convention);
        if whole.claim != Claim::Unreadable && !reply.contains(':') {
            whole.extracted = Some(reply.trim().into());
            return whole;
        }
        let text = reply.replace('\u{2019}', "'").replace("\r\n", "\n").replace('\r', "\n");
        let text = String::from_utf8_lossy(&to_ascii(text.as_bytes())).into_owned();
        let lower = text.to_ascii_lowercase();
        let found = ReplyText { text: &text, lower: &lower }.answer(convention);
        if found.claim != Claim::Unreadable || whole.claim == Claim::Unreadable {
            return found;
        }
        whole.extracted = text.split_once(':').map(|(_, answer)| answer.trim().into());
        whole
    }
}

/// A part of the reply and its lower-case copy. Byte offsets are the same in both.
#[derive(Clone, Copy)]
struct ReplyText<'a> {
    text: &'a str,
    lower: &'a str,
}

/// An explicit answer marker: `\boxed{...}`, or a pair of tags such as `<answer>...</answer>`.
struct Marker {
    whole: Range<usize>,
    /// `None` if it is never closed.
    inside: Option<Range<usize>>,
}

impl<'a> ReplyText<'a> {
    fn part(self, range: Range<usize>) -> Self {
        Self { text: &self.text[range.clone()], lower: &self.lower[range] }
    }

    fn line_at(self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at]).count() + 1
    }

    fn answer(self, convention: Convention) -> Attempt {
        let read = |scan: &mut ReplyScanner<'a>, range: Range<usize>| {
            scan.read(self.part(range.clone()), self.line_at(range.start));
        };
        let (mut scan, end) = (ReplyScanner::new(convention), self.text.len());
        let Some(from) = self.end_of_reasoning() else {
            return Attempt::unreadable("the reply ends inside its reasoning");
        };
        let Some(Marker { whole, inside }) = self.last_marker(from..end) else {
            read(&mut scan, from..end);
            return scan.finish();
        };
        let line = self.line_at(whole.start);
        let marked = match inside {
            None => Attempt::unreadable(format!("the box on line {line} is never closed")),
            Some(_) if self.has_alternative(from, &whole) => {
                Attempt::unreadable(format!("line {line} gives more than one answer"))
            }
            Some(inside) if self.text[inside.clone()].trim().is_empty() => {
                // An empty marker may be quoted from the prompt, so look for an answer around it.
                read(&mut scan, from..whole.start);
                read(&mut scan, whole.end..end);
                return scan
                    .finish_or(Attempt { extracted: Some(String::new()), ..Attempt::default() });
            }
            Some(inside) => {
                let mut inner = ReplyScanner::new(convention);
                inner.expect(self.part(inside.clone()).text, line);
                read(&mut inner, inside);
                inner.finish()
            }
        };
        scan.choice.offer(Rank::Marked, marked);
        read(&mut scan, whole.end..end);
        scan.finish()
    }

    /// The offset after the last `</think>` or similar tag, or 0. `None` if one is left open.
    fn end_of_reasoning(self) -> Option<usize> {
        let after = |tag: String| self.lower.rfind(&tag).map(|at| at + tag.len());
        let end =
            REASONING_TAGS.iter().filter_map(|name| after(format!("</{name}>"))).max().unwrap_or(0);
        let is_open =
            REASONING_TAGS.iter().any(|name| self.lower[end..].contains(&format!("<{name}>")));
        (!is_open).then_some(end)
    }

    fn last_marker(self, range: Range<usize>) -> Option<Marker> {
        let lower = &self.lower[..range.end];
        let boxes = BOXES.iter().filter_map(|opening| last_box(lower, opening));
        let tags = ANSWER_TAGS.iter().filter_map(|name| last_tag(lower, name));
        let markers = boxes.chain(tags).filter(|marker| marker.whole.start >= range.start);
        markers.max_by_key(|marker| marker.whole.start)
    }

    /// Whether a different answer is marked just before this one: `\boxed{R} or \boxed{L}`.
    fn has_alternative(self, from: usize, whole: &Range<usize>) -> bool {
        self.last_marker(from..whole.start).is_some_and(|other| {
            let between = &self.lower[other.whole.end..whole.start];
            let word = between.trim_matches(|c: char| !c.is_alphabetic());
            let is_beside = word == "or" || matches!(word, "" | "and") && !between.contains('\n');
            let is_closed = other.inside.is_some_and(|inside| inside.end < other.whole.end);
            is_beside && is_closed && self.text[other.whole] != self.text[whole.clone()]
        })
    }
}

fn last_box(text: &str, opening: &str) -> Option<Marker> {
    let start = text.rfind(opening)?;
    let (from, mut depth) = (start + opening.len(), 1);
    let len = text[from..].bytes().position(|byte| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth == 0
    });
    let end = len.map_or(text.len(), |len| from + len + 1);
    Some(Marker { whole: start..end, inside: len.map(|len| from..from + len) })
}

/// An unclosed tag runs to the end of the text, since the closing tag is often a stop sequence.
fn last_tag(text: &str, name: &str) -> Option<Marker> {
    let (opening, closing) = (format!("<{name}>"), format!("</{name}>"));
    let close = text.rfind(&closing);
    let to = close.unwrap_or(text.len());
    let start = text[..to].rfind(&opening)?;
    let end = close.map_or(to, |close| close + closing.len());
    Some(Marker { whole: start..end, inside: Some(start + opening.len()..to) })
}
