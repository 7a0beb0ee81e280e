//! Classifying a sentence: it may label an answer, deny that there is one, or retract one.

use super::tokens::{Token, TokenKind, has};
use super::vocabulary::Cue;

/// What the words before a colon, or before `is`, say about the text that follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    /// It is the answer: `Final answer`.
    Final,
    /// It is the answer if it is moves: `BFS found a path of 3 moves`.
    Moves,
    /// Moves after it are the answer, and a number is the distance: `Shortest path`.
    Either,
    /// A number after it is the distance, and never a tile: `Minimum number of moves`.
    Count,
    /// It is one move of several: `Move`, `Then`.
    Step,
    /// The words say nothing about it: `Here you go`.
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
        let names_moves = has(head, Cue::Whole) || has(head, Cue::Moves);
        let is_choice = has(head, Cue::Choice) && !has(head, Cue::Whole);
        match head {
            [only] if matches!(only.word, "move" | "action" | "direction") => Self::Step,
            [only] if only.is(Cue::Lead) && only.word != "so" => Self::Step,
            _ if is_choice || has(head, Cue::Aside) || has(head, Cue::Hedge) => Self::Aside,
            _ if says("answer") => Self::Final,
            _ if names_moves && says("final") => Self::Final,
            _ if has(head, Cue::Count) && is_only_label(head) => Self::Count,
            _ if names_moves && is_only_label(head) => Self::Either,
            _ if names_moves => Self::Moves,
            _ if says("can") => Self::Aside,
            _ => Self::Neutral,
        }
    }
}

/// Whether every token is a label word, as in the heading `Final answer`.
pub(super) fn is_only_label(tokens: &[Token]) -> bool {
    let cues = [Cue::Whole, Cue::Moves, Cue::Count, Cue::Filler, Cue::Link];
    tokens.iter().all(|token| cues.iter().any(|&cue| token.is(cue)))
}

/// Parses a move count: `22` or `22 moves`.
pub(super) fn count(tokens: &[Token]) -> Option<u32> {
    let [Token { kind: TokenKind::Number(count), .. }, rest @ ..] = tokens else { return None };
    match rest {
        [] => Some(*count),
        [noun] if noun.is(Cue::Moves) || noun.word == "move" => Some(*count),
        // The next key of an object.
        [_, key, Token { kind: TokenKind::Colon, .. }, ..] if key.is_set_off => Some(*count),
        _ => None,
    }
}

/// For each token, yields up to three tokens before it, its word, and all tokens after it.
fn words_in_context<'a, 'b>(
    sentence: &'b [Token<'a>],
) -> impl Iterator<Item = (&'b [Token<'a>], &'a str, &'b [Token<'a>])> {
    let context =
        |at: usize| (&sentence[at.saturating_sub(3)..at], sentence[at].word, &sentence[at + 1..]);
    (0..sentence.len()).map(context)
}

/// `Some(true)` if the sentence states that this puzzle is solvable, `Some(false)` if it states
/// that it is not, and otherwise `None`.
pub(super) fn solvability(sentence: &[Token]) -> Option<bool> {
    if has(sentence, Cue::Hedge) || has(sentence, Cue::General) {
        return None;
    }
    let said = words_in_context(sentence).filter_map(|(before, word, after)| {
        let (is_denied, previous) = (has(before, Cue::Not), before.last().map(|token| token.word));
        let is_limited = after.iter().take(3).take_while(|token| token.kind == TokenKind::Word);
        let is_limited = is_limited.into_iter().any(|token| token.is(Cue::Limit));
        let is_all =
            after.is_empty() && before.last().is_none_or(|last| last.kind == TokenKind::Colon);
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

/// Whether the sentence retracts an earlier answer (`No, that is wrong`) or gives up.
pub(super) fn retracts(sentence: &[Token]) -> bool {
    let is_speaker = |token: &Token| {
        matches!(token.word, "that" | "this" | "it" | "i" | "which" | "was") || token.is(Cue::Whole)
    };
    let retracts = |(before, word, after): (&[Token], &str, &[Token])| {
        let (is_denied, is_ours) = (has(before, Cue::Not), before.iter().any(is_speaker));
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
                is_denied && !after.iter().take(3).any(|token| token.is(Cue::Limit))
            }
            "again" => previous == "try",
            "give" => previous == "i" && next == "up",
            "start" => next == "over",
            _ => false,
        }
    };
    !sentence.iter().any(|token| token.word == "if") && words_in_context(sentence).any(retracts)
}
