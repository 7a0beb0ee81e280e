//! Parsing a plain answer, such as `RDL` or `Moves: up, left`, with no prose around it.

use std::cmp::max_by_key;

use super::denial::denies_solution;
use super::kind::AnswerKind;
use super::syntax::{Convention, LETTERS, MoveSyntax, UNSOLVABLE};
use super::words::{is_among, offset_of, read_moves, read_word, whole_number, words};
use crate::error::quote;
use crate::notation::to_ascii;
use crate::puzzle::{Attempt, Board, Claim, Play, Replay, TileNames};

/// The words allowed in a label of several words, such as `Final answer:`.
const LABELS: &str = "action actions answer best directions final move moves my optimal output \
                      path plan result route sequence shortest solution steps the tiles";
/// Words that negate what follows, and so must not be stripped as a label.
const NEGATIONS: &str = "no not never wrong incorrect unsolvable impossible";

impl Attempt {
    /// Parses moves: letters in either case (`RDL`), counts (`R2`), words (`up, left`), tile numbers,
    /// or tiles with their directions (`5 up, 8 left`). They may be a string or a list, with an
    /// optional label (`Moves:`), number of moves and full stop. `unsolvable`, `-1` and a sentence
    /// such as `This puzzle is not solvable.` claim that there is no solution.
    ///
    /// Nothing is ever skipped: if any part is not understood, the whole attempt is unreadable. So is
    /// a lone number, unless it names a tile. For that, see [`Attempt::distance`].
    pub fn parse(text: &str, convention: Convention) -> Self {
        Self::parse_for(text, convention, &TileNames::Usual)
    }

    /// Like [`Attempt::parse`], where the tiles have these `names`.
    pub(crate) fn parse_for(text: &str, convention: Convention, names: &TileNames) -> Self {
        let mut attempt = Self::parse_any(text, convention, names);
        AnswerKind::Moves.enforce(&mut attempt);
        attempt
    }

    /// The same, but the answer may also be a distance.
    pub(crate) fn parse_any(text: &str, convention: Convention, names: &TileNames) -> Self {
        let attempt = Self::of_text(text.as_bytes(), MoveSyntax::new(convention, names));
        Self { names: names.clone(), ..attempt }
    }

    /// Parses an answer of any kind, which may be a distance.
    pub(crate) fn of_text(text: &[u8], syntax: MoveSyntax) -> Self {
        let mut attempt = Self::default();
        attempt.read(text, syntax);
        attempt
    }

    /// Like [`Attempt::of_text`], but into `self`, to reuse its allocations.
    #[inline]
    pub(crate) fn read(&mut self, text: &[u8], syntax: MoveSyntax) {
        self.clear();
        let letters = text.iter().map_while(|&byte| LETTERS[usize::from(byte)]);
        self.plays.extend(letters.map(|letter| Play::Push(syntax.convention.turn(letter).into())));
        if self.plays.len() < text.len() || syntax.names_tiles() {
            self.plays.clear();
            self.read_words(&to_ascii(text), syntax);
        }
        if self.claim == Claim::Unreadable && denies_solution(&to_ascii(text)) {
            *self = Self { claim: Claim::Unsolvable, ..Self::default() };
        }
    }

    fn read_words(&mut self, text: &[u8], syntax: MoveSyntax) {
        let answer = without_full_stop(without_label(text).trim_ascii());
        // A column of numbers with a gap in it is often saved as floats.
        let number = answer.strip_suffix(b".0").unwrap_or(answer);
        if let Some(distance) = whole_number(number).filter(|_| !syntax.names_tiles()) {
            self.claim = Claim::Distance(distance);
            return;
        }
        let mut words = words(answer);
        let is_claim = |word: &[u8]| {
            word.eq_ignore_ascii_case(UNSOLVABLE.as_bytes()) || matches!(word, b"-1" | b"-1.0")
        };
        if words.next().is_some_and(is_claim) {
            self.claim = Claim::Unsolvable;
            if let Some(word) = words.next() {
                *self = Self::unreadable(format!(
                    "{} follows the claim that there is no way",
                    quote(word)
                ));
            }
        } else if let Err(flaw) = self.read_counted_moves(answer, syntax) {
            *self = Self::unreadable(match flaw {
                Flaw::Length(length) => format!("it says {length} moves, but lists another number"),
                Flaw::Word(word) => {
                    let before = &text[..offset_of(word, text)];
                    let place = String::from_utf8_lossy(before).chars().count() + 1;
                    let what = if syntax.names_tiles() { "a tile" } else { "a move" };
                    format!("{} at character {place} is not {what}", quote(word))
                }
            });
        }
    }

    /// Reads moves that may come with their number.
    fn read_counted_moves<'a>(
        &mut self,
        answer: &'a [u8],
        syntax: MoveSyntax,
    ) -> Result<(), Flaw<'a>> {
        let Err(word) = read_moves(answer, syntax, &mut self.plays) else { return Ok(()) };
        let counted = split_length(answer).filter(|_| !syntax.names_tiles());
        let Some((length, moves)) = counted else { return Err(Flaw::Word(word)) };
        match read_moves(moves, syntax, &mut self.plays) {
            // Of the two readings, the one that got further finds the true mistake.
            Err(other) => Err(Flaw::Word(max_by_key(word, other, |word| offset_of(word, answer)))),
            // `2 moves` alone is a distance.
            Ok(()) if self.plays.is_empty() => {
                self.claim = Claim::Distance(length as u32);
                Ok(())
            }
            Ok(()) if self.has_length(length) => Ok(()),
            Ok(()) => Err(Flaw::Length(length)),
        }
    }
}

/// Why some moves are unreadable.
enum Flaw<'a> {
    /// This word is not understood.
    Word(&'a [u8]),
    /// They are not as many as they say.
    Length(usize),
}

impl Replay {
    /// The fast path for an answer such as `RDL`: plays it without building an [`Attempt`]. Returns
    /// `None` unless the text consists only of move letters.
    #[inline]
    pub(crate) fn from_letters(text: &[u8], convention: Convention, start: &Board) -> Option<Self> {
        let letter =
            |&byte: &u8| LETTERS[usize::from(byte)].map(|direction| convention.turn(direction));
        let (end, length) = start.slide(text.iter().map_while(letter));
        let rest = &text[length..];
        let is_letters = !text.is_empty() && rest.iter().all(|byte| letter(byte).is_some());
        let illegal = (!rest.is_empty()).then_some(length as u32);
        (is_letters && convention != Convention::Number).then_some(Self {
            end,
            length,
            claim: Claim::Moves,
            illegal,
        })
    }
}

/// Splits off the number of moves that stands before or after them: `2 DR` or `DR (2 moves)`.
fn split_length(answer: &[u8]) -> Option<(usize, &[u8])> {
    let without_colon = |word: &'_ [u8]| word.len() - usize::from(word.ends_with(b":"));
    let is_unit = |word: &&[u8]| is_among(&word[..without_colon(word)], "move moves step steps");
    let number = |word: &[u8]| whole_number(&word[..without_colon(word)]).map(|n| n as usize);

    let mut front = words(answer).peekable();
    let first = front.next()?;
    if let Some(length) = number(first) {
        let last = front.next_if(is_unit).unwrap_or(first);
        return Some((length, &answer[offset_of(last, answer) + last.len()..]));
    }
    let mut back = words(answer).rev().peekable();
    back.next_if(is_unit);
    let last = back.next()?;
    Some((number(last)?, &answer[..offset_of(last, answer)]))
}

/// Strips a label: one word (`path_to_goal:`), or several from [`LABELS`] (`Final answer:`). Other
/// phrases are kept, because they may change the meaning, as `No solution:` does.
fn without_label(text: &[u8]) -> &[u8] {
    let Some(colon) = memchr::memchr(b':', text) else { return text };
    let (label, rest) = (&text[..colon], &text[colon + 1..]);
    let is_known = words(label).next().is_some() && words(label).all(|word| is_among(word, LABELS));
    if is_known || is_label_word(label.trim_ascii()) && !rest.trim_ascii().is_empty() {
        rest
    } else {
        text
    }
}

/// Whether `text` can be a one-word label. It must not be a negation, moves, or mistyped moves.
fn is_label_word(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let moves = text.iter().filter(|&&byte| LETTERS[usize::from(byte)].is_some()).count();
    let is_mistyped = 4 * moves > 3 * text.len();
    text.first().is_some_and(is_letter)
        && text.iter().all(|byte| is_letter(byte) || matches!(byte, b'0'..=b'9' | b'_' | b'-'))
        && !(is_mistyped || is_among(text, NEGATIONS))
        && !read_word(text, Convention::Blank.into(), &mut Vec::new())
}

fn without_full_stop(text: &[u8]) -> &[u8] {
    text.strip_suffix(b".").filter(|rest| !rest.is_empty()).unwrap_or(text)
}
