//! Taking the final answer out of prose, or out of a program's output.
//!
//! Nothing here sees the question, so it cannot favour the candidate that would score best. A reply
//! is read once, line by line: `tokens` cuts a line into sentences, `phrase` reads moves, `sense`
//! tells what the words around them do, `scan` collects the candidates and `choice` keeps the last
//! of the most explicit.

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
use scan::Scan;

const THOUGHTS: [&str; 3] = ["think", "thinking", "reasoning"];
const TAGS: [&str; 4] = ["answer", "final_answer", "solution", "moves"];
const BOXES: [&str; 2] = ["\\boxed{", "\\fbox{"];

impl Attempt {
    /// Takes the final answer out of a reply, such as a language model's or a program's.
    ///
    /// It knows `\boxed{}`, `<answer>` tags, labelled lines, code fences, lists, sentences such as
    /// `Slide 5 up.`, sequences of boards, and a statement that there is no solution. Where it is
    /// in doubt, the attempt is unreadable. Its time is linear in the reply's length.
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
        let found = Reply { text: &text, lower: &lower }.answer(convention);
        if found.claim != Claim::Unreadable || whole.claim == Claim::Unreadable {
            return found;
        }
        whole.extracted = text.split_once(':').map(|(_, answer)| answer.trim().into());
        whole
    }
}

/// Some text, and the same in lower case.
#[derive(Clone, Copy)]
struct Reply<'a> {
    text: &'a str,
    lower: &'a str,
}

/// A box, or a pair of tags.
struct Marker {
    whole: Range<usize>,
    /// `None` if it is never closed.
    inside: Option<Range<usize>>,
}

impl<'a> Reply<'a> {
    fn part(self, range: Range<usize>) -> Self {
        Self { text: &self.text[range.clone()], lower: &self.lower[range] }
    }

    fn line_at(self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at]).count() + 1
    }

    fn answer(self, convention: Convention) -> Attempt {
        let read = |scan: &mut Scan<'a>, range: Range<usize>| {
            scan.read(self.part(range.clone()), self.line_at(range.start));
        };
        let (mut scan, end) = (Scan::new(convention), self.text.len());
        let Some(from) = self.end_of_thoughts() else {
            return Attempt::unreadable("the reply ends inside its reasoning");
        };
        let Some(Marker { whole, inside }) = self.last_marker(from..end) else {
            read(&mut scan, from..end);
            return scan.finish();
        };
        let line = self.line_at(whole.start);
        let marked = match inside {
            None => Attempt::unreadable(format!("the box on line {line} is never closed")),
            Some(_) if self.has_rival(from, &whole) => {
                Attempt::unreadable(format!("line {line} gives more than one answer"))
            }
            Some(inside) if self.text[inside.clone()].trim().is_empty() => {
                // This may just repeat the instructions.
                read(&mut scan, from..whole.start);
                read(&mut scan, whole.end..end);
                return scan
                    .finish_or(Attempt { extracted: Some(String::new()), ..Attempt::default() });
            }
            Some(inside) => {
                let mut inner = Scan::new(convention);
                inner.expect(self.part(inside.clone()).text, line);
                read(&mut inner, inside);
                inner.finish()
            }
        };
        scan.choice.offer(Rank::Marked, marked);
        read(&mut scan, whole.end..end);
        scan.finish()
    }

    /// Where the reply goes on after any reasoning in tags. `None` if that never ends.
    fn end_of_thoughts(self) -> Option<usize> {
        let after = |tag: String| self.lower.rfind(&tag).map(|at| at + tag.len());
        let end = THOUGHTS.iter().filter_map(|name| after(format!("</{name}>"))).max().unwrap_or(0);
        let is_open = THOUGHTS.iter().any(|name| self.lower[end..].contains(&format!("<{name}>")));
        (!is_open).then_some(end)
    }

    fn last_marker(self, range: Range<usize>) -> Option<Marker> {
        let lower = &self.lower[..range.end];
        let boxes = BOXES.iter().filter_map(|opening| last_box(lower, opening));
        let tags = TAGS.iter().filter_map(|name| last_tag(lower, name));
        let markers = boxes.chain(tags).filter(|marker| marker.whole.start >= range.start);
        markers.max_by_key(|marker| marker.whole.start)
    }

    /// Whether another marker stands just before this one, as in `\boxed{R} or \boxed{L}`.
    fn has_rival(self, from: usize, whole: &Range<usize>) -> bool {
        self.last_marker(from..whole.start).is_some_and(|rival| {
            let between = &self.lower[rival.whole.end..whole.start];
            let word = between.trim_matches(|c: char| !c.is_alphabetic());
            let is_beside = word == "or" || matches!(word, "" | "and") && !between.contains('\n');
            let is_closed = rival.inside.is_some_and(|inside| inside.end < rival.whole.end);
            is_beside && is_closed && self.text[rival.whole] != self.text[whole.clone()]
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

/// A tag that is never closed runs to the end, for generation often stops at the closing one.
fn last_tag(text: &str, name: &str) -> Option<Marker> {
    let (opening, closing) = (format!("<{name}>"), format!("</{name}>"));
    let close = text.rfind(&closing);
    let to = close.unwrap_or(text.len());
    let start = text[..to].rfind(&opening)?;
    let end = close.map_or(to, |close| close + closing.len());
    Some(Marker { whole: start..end, inside: Some(start + opening.len()..to) })
}
