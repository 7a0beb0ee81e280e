//! What a sentence does: label an answer, deny that there is one, or take one back.

use super::tokens::{Kind, Token, has};
use super::vocabulary::Role;

/// What the words before a colon, or before `is`, make of what follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    /// It is the answer: `Final answer`.
    Final,
    /// It is the answer if it is moves: `BFS found a path of 3 moves`.
    Moves,
    /// The same, and a number is the distance: `Shortest path`.
    Either,
    /// The same, even where numbers are tiles: `Minimum number of moves`.
    Count,
    /// It is one move of several: `Move`, `Then`.
    Step,
    /// They say nothing of it: `Here you go`.
    Neutral,
    /// It is something else: `Possible moves`, `First attempt`.
    Aside,
}

impl Label {
    /// Whether moves after it are marked as the answer.
    pub fn is_mark(self) -> bool {
        matches!(self, Self::Final | Self::Moves | Self::Either | Self::Count)
    }

    pub fn of(head: &[Token]) -> Self {
        let says = |word| head.iter().any(|token| token.word == word);
        let names_moves = has(head, Role::Whole) || has(head, Role::Moves);
        let is_choice = has(head, Role::Choice) && !has(head, Role::Whole);
        match head {
            [only] if matches!(only.word, "move" | "action" | "direction") => Self::Step,
            [only] if only.is(Role::Lead) && only.word != "so" => Self::Step,
            _ if is_choice || has(head, Role::Aside) || has(head, Role::Hedge) => Self::Aside,
            _ if says("answer") => Self::Final,
            _ if names_moves && says("final") => Self::Final,
            _ if has(head, Role::Count) && is_only_label(head) => Self::Count,
            _ if names_moves && is_only_label(head) => Self::Either,
            _ if names_moves => Self::Moves,
            _ if says("can") => Self::Aside,
            _ => Self::Neutral,
        }
    }
}

/// Whether there are only the words of a label, as in a heading.
pub(super) fn is_only_label(tokens: &[Token]) -> bool {
    let roles = [Role::Whole, Role::Moves, Role::Count, Role::Filler, Role::Link];
    tokens.iter().all(|token| roles.iter().any(|&role| token.is(role)))
}

/// The number that `tokens` are: `22`, `22 moves`.
pub(super) fn count(tokens: &[Token]) -> Option<u32> {
    let [Token { kind: Kind::Number(count), .. }, rest @ ..] = tokens else { return None };
    match rest {
        [] => Some(*count),
        [noun] if noun.is(Role::Moves) || noun.word == "move" => Some(*count),
        // The next key of an object.
        [_, key, Token { kind: Kind::Colon, .. }, ..] if key.is_set_off => Some(*count),
        _ => None,
    }
}

/// Each token with those after it, and the three before it.
fn places<'a, 'b>(
    sentence: &'b [Token<'a>],
) -> impl Iterator<Item = (&'b [Token<'a>], &'a str, &'b [Token<'a>])> {
    let place =
        |at: usize| (&sentence[at.saturating_sub(3)..at], sentence[at].word, &sentence[at + 1..]);
    (0..sentence.len()).map(place)
}

/// Whether the sentence plainly says that this puzzle has a solution, or that it has none.
pub(super) fn solvability(sentence: &[Token]) -> Option<bool> {
    if has(sentence, Role::Hedge) || has(sentence, Role::General) {
        return None;
    }
    let said = places(sentence).filter_map(|(before, word, after)| {
        let (is_denied, previous) = (has(before, Role::Not), before.last().map(|token| token.word));
        let is_limited = after.iter().take(3).take_while(|token| token.kind == Kind::Word);
        let is_limited = is_limited.into_iter().any(|token| token.is(Role::Limit));
        let is_all = after.is_empty() && before.last().is_none_or(|last| last.kind == Kind::Colon);
        let is_solvable = match word {
            "unsolvable" | "insolvable" | "insoluble" | "unreachable" => is_denied,
            "solvable" | "reachable" => !is_denied,
            "solution" | "solutions" if previous == Some("no") => false,
            "solution" if is_denied && before.iter().any(|token| token.word == "have") => false,
            "solved" | "reached" if is_denied && previous == Some("be") => false,
            "solve" | "reach" if before.iter().any(|token| token.word == "impossible") => false,
            "impossible" if is_all || after.is_empty() && previous == Some("is") => false,
            _ => return None,
        };
        (is_solvable || !is_limited).then_some(is_solvable)
    });
    said.last()
}

/// Whether the sentence takes back what came before it, or gives up.
pub(super) fn retracts(sentence: &[Token]) -> bool {
    let is_speaker = |token: &Token| {
        matches!(token.word, "that" | "this" | "it" | "i" | "which" | "was")
            || token.is(Role::Whole)
    };
    let retracts = |(before, word, after): (&[Token], &str, &[Token])| {
        let (is_denied, is_ours) = (has(before, Role::Not), before.iter().any(is_speaker));
        let previous = before.last().map_or("", |token| token.word);
        let next = after.first().map_or("", |token| token.word);
        match word {
            "oops" | "scratch" | "disregard" | "❌" | "✗" => true,
            "mistake" | "error" => matches!(previous, "a" | "an" | "my"),
            "wrong" | "incorrect" | "illegal" | "invalid" | "fails" | "failed" => {
                !is_denied && previous != "the" && (is_ours || before.is_empty())
            }
            "right" | "correct" | "work" | "solve" | "reach" | "help" => is_denied,
            "find" | "determine" => {
                is_denied && !after.iter().take(3).any(|token| token.is(Role::Limit))
            }
            "again" => previous == "try",
            "give" => previous == "i" && next == "up",
            "start" => next == "over",
            _ => false,
        }
    };
    !sentence.iter().any(|token| token.word == "if") && places(sentence).any(retracts)
}
