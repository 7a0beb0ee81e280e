//! Finding the last mark: a box, a tag, a JSON key or a label.

use std::ops::Range;

use super::lines::Line;
use super::marker::closing_tag;
use super::phrases::is_move_word;
use super::text::{is_emphasis, is_number, len_to_closing, split_sentence, words};
use crate::notation::{AnswerKind, MoveSyntax, is_among};

const BOXES: [&str; 3] = ["\\boxed{", "\\boxed {", "\\fbox{"];
const TAGS: [&str; 9] = [
    "<answer>",
    "<final_answer>",
    "<solution>",
    "<moves>",
    "<actions>",
    "<action>",
    "<move>",
    "<|begin_of_box|>",
    "[answer]",
];

/// The word that a label ends in, for each kind of answer.
const NAMES_OF_MOVES: [&str; 6] = ["answer", "solution", "moves", "actions", "path", "sequence"];
const NAMES_OF_DISTANCE: [&str; 4] = ["answer", "distance", "length", "moves"];
/// These may take the place of a colon.
const VERBS: [&str; 5] = ["is", "are", "would be", "should be", "will be"];
/// These may stand after a name.
const OBJECTS: [&str; 3] = ["to the puzzle", "to this puzzle", "for this puzzle"];

/// The words that may stand before a name, back to one of the [`OPENERS`] or to a punctuation mark.
const QUALIFIERS: &str = "best complete correct corrected fewest final full list minimal minimum \
                          move number of optimal path revised right sequence shortest solution \
                          total updated";
const OPENERS: &str = "a hence my our so the therefore thus";
/// Any of these in a label's clause puts the answer in doubt. `t` is the end of `don't`.
const DOUBTS: &str = "maybe never no not perhaps t whether";
/// So does any of these in its sentence.
const CONDITIONS: &str = "backwards if suppose unless";

/// How far the words around a name are looked at. The limit keeps the running time linear.
const CONTEXT_LEN: usize = 80;

/// Something that marks an answer.
pub(super) struct Mark {
    /// Where it begins in the reply.
    pub start: usize,
    pub place: Place,
}

/// Where a mark's answer is.
pub(super) enum Place {
    /// In this range, between braces or tags.
    Inside(Range<usize>),
    /// In the JSON value at this offset.
    Value(usize),
    /// In the list at this offset.
    After(usize),
    /// It is not certain, for this reason.
    Unclear(&'static str),
}

/// The last mark in `reply`.
pub(super) fn last(reply: &str, syntax: MoveSyntax, expected: AnswerKind) -> Option<Mark> {
    let lower = reply.to_ascii_lowercase();
    let names: &[_] = match expected {
        AnswerKind::Moves => &NAMES_OF_MOVES,
        AnswerKind::Distance => &NAMES_OF_DISTANCE,
    };
    // Setting up a search from the end takes longer than reading a short reply. `contains` does not.
    let is_present = |text: &&&str| lower.contains(**text);
    let labels = names.iter().filter(is_present).filter_map(|name| {
        lower
            .rmatch_indices(name)
            .find_map(|(start, _)| label(&lower, start, name, syntax, expected))
    });
    let openings = BOXES.iter().chain(&TAGS).filter(is_present);
    let enclosures = openings.filter_map(|opening| enclosure(&lower, opening, syntax));
    labels.chain(enclosures).max_by_key(|mark| mark.start)
}

/// The last box or tag that begins with `opening`.
fn enclosure(reply: &str, opening: &str, syntax: MoveSyntax) -> Option<Mark> {
    let start = reply.rfind(opening)?;
    let place = match inside(reply, start, opening) {
        None => Place::Unclear("is never closed"),
        Some(inside) if has_rival(reply, start, opening, &reply[inside.clone()], syntax) => {
            Place::Unclear("is one of several")
        }
        Some(inside) => Place::Inside(inside),
    };
    Some(Mark { start, place })
}

/// What the box or tag at `start` holds. A tag need not be closed, since the closing tag is often
/// the model's stop sequence.
fn inside(reply: &str, start: usize, opening: &str) -> Option<Range<usize>> {
    let from = start + opening.len();
    let len = match closing_tag(opening) {
        Some(closing) => reply[from..].find(&closing).unwrap_or(reply.len() - from),
        None => len_to_closing(&reply[from..], *b"{}")?,
    };
    Some(from..from + len)
}

/// Whether the box or tag before the one at `start` belongs with it: as another choice, as in
/// `\boxed{R} or \boxed{L}`, or as an earlier move, as in `<move>D</move> ... <move>R</move>`.
fn has_rival(reply: &str, start: usize, opening: &str, answer: &str, syntax: MoveSyntax) -> bool {
    let before = &reply[..start];
    let Some(other) = before.rfind(opening).and_then(|at| inside(before, at, opening)) else {
        return false;
    };
    let between = &before[other.end..];
    if between.is_empty() {
        return false;
    }
    if [&before[other.clone()], answer].iter().all(|text| Line::new(text, syntax).is_one_move()) {
        return true;
    }
    let between =
        between.strip_prefix(&closing_tag(opening).unwrap_or_default()).unwrap_or(between);
    let is_beside = words(between).all(|word| is_among(word, "and or then to rightarrow"));
    is_beside && before[other] != *answer
}

/// The label or JSON key that ends in the `name` at `start`, if there is one.
fn label(
    reply: &str,
    start: usize,
    name: &str,
    syntax: MoveSyntax,
    expected: AnswerKind,
) -> Option<Mark> {
    let end = start + name.len();
    let before = &reply[reply.ceil_char_boundary(start.saturating_sub(CONTEXT_LEN))..start];
    let after = &reply[end..reply.floor_char_boundary(end + CONTEXT_LEN)];
    if before.ends_with(|c: char| c.is_alphanumeric() || c == '/') {
        return None;
    }
    let clause = before.rsplit(|c| "\n.,;:!?([{<>|#".contains(c)).next()?;
    let (link, rest) = Link::at(after, name)?;
    let sentence = before.rsplit(['\n', '.', '!', '?']).next()?;
    // Where moves are numbers, `the sequence` may be that of the tiles on a board.
    let may_be_board = syntax.names_tiles() && name == "sequence" && words(clause).eq(["the"]);
    let is_known = is_known_label(clause)
        && !may_be_board
        && !words(sentence).any(|word| is_among(word, CONDITIONS));
    let from = end + after.len() - rest.len();
    let gives_moves = words(rest).next().is_some_and(|word| is_move_word(word, syntax));
    if expected == AnswerKind::Moves && gives_count(clause, name, rest) {
        return None;
    }
    let place = match link {
        // These are ordinary sentences: `No solution is shorter.` `I have no answer`.
        Link::Verb if !is_known && name != "answer" && !gives_moves => return None,
        Link::LineEnd if !words(clause).all(|word| is_among(word, QUALIFIERS)) => return None,
        _ if !is_known => Place::Unclear("may not be the final answer"),
        Link::Verb if words(first_sentence(rest)).eq(["right"]) => {
            Place::Unclear("may only say that an answer is right")
        }
        Link::Key => Place::Value(from),
        Link::Colon | Link::Verb | Link::LineEnd => Place::After(from),
    };
    Some(Mark { start, place })
}

/// What joins a label to its answer.
enum Link {
    /// `"moves":`
    Key,
    /// `Moves:`, `moves=` or `The moves are:`
    Colon,
    /// `The moves are`
    Verb,
    /// `## Answer`, as a heading
    LineEnd,
}

impl Link {
    /// The link at the front of the text after `name`, and the text after the link.
    fn at<'a>(text: &'a str, name: &str) -> Option<(Self, &'a str)> {
        if let Some(rest) = text.strip_prefix(['"', '\'']) {
            return Some((Self::Key, rest.trim_start().strip_prefix(':')?));
        }
        let is_skipped = |c| is_emphasis(c) || matches!(c, ' ' | '_' | ')' | ']' | '}');
        let rest = text.trim_start_matches(is_skipped);
        // A remark may follow the name, as in `Solution (2 moves):`.
        let remark = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let rest = remark.map_or(rest, |(_, rest)| rest.trim_start_matches(is_skipped));
        let object = OBJECTS.iter().find_map(|object| rest.strip_prefix(object));
        let rest = object.map_or(rest, |rest| rest.trim_start_matches(is_skipped));
        if let Some(rest) = rest.strip_prefix([':', '=']).or(rest.strip_prefix("- ")) {
            return Some((Self::Colon, rest));
        }
        if rest.starts_with('\n') && remark.is_none() {
            return (name == "answer").then_some((Self::LineEnd, rest));
        }
        let after_verb = VERBS.iter().find_map(|verb| rest.strip_prefix(verb))?;
        let is_verb =
            text.starts_with(is_skipped) && !after_verb.starts_with(char::is_alphanumeric);
        let rest = after_verb.trim_start_matches(is_skipped);
        is_verb.then(|| {
            rest.strip_prefix(':').map_or((Self::Verb, after_verb), |it| (Self::Colon, it))
        })
    }
}

/// Whether the words before a name make it the label of a final answer. Those of `legal moves:` and
/// of `if the answer is` do not.
fn is_known_label(clause: &str) -> bool {
    let mut others = words(clause).rev().skip_while(|word| is_among(word, QUALIFIERS));
    let is_opened = match others.next() {
        // `solved in 2 moves:`
        Some(word) if is_number(word) => others.next().is_none_or(|word| is_among(word, "in of")),
        word => word.is_none_or(|word| is_among(word, OPENERS)),
    };
    is_opened && !words(clause).any(|word| is_among(word, DOUBTS))
}

/// Whether a label only gives the number of moves: `Number of moves: two`, `Moves: 2` or `cost_of_path: 2`.
fn gives_count(clause: &str, name: &str, rest: &str) -> bool {
    let mut value = words(first_sentence(rest));
    let is_lone_number = value.next().is_some_and(is_number)
        && value.next().is_none()
        && !rest.trim_start().starts_with('[');
    !is_among(name, "answer solution")
        && (is_lone_number || words(clause).any(|word| word == "number"))
}

fn first_sentence(text: &str) -> &str {
    split_sentence(text.split('\n').next().unwrap_or_default()).0
}
