//! Tokenizing a line into words and punctuation, ignoring Markdown, LaTeX, quotes and brackets.

use super::ReplyText;
use super::vocabulary::{Cue, Cues};
use crate::notation::moves::plain::whole_number;
use crate::notation::moves::{LETTERS, WORDS};
use crate::puzzle::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    Number(u32),
    /// The number of a list's item: `2.`, `Step 2:`, `| 2 |`.
    Item(u32),
    /// `:` or `=`.
    Colon,
    Comma,
    /// `->`, or a hyphen between two words.
    Arrow,
    /// A dash between spaces, or a table's bar.
    Dash,
    Open,
    Close,
    Stop,
    Question,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    /// In lower case.
    pub word: &'a str,
    /// The byte offset in its line.
    pub at: usize,
    /// Whether it directly follows emphasis, a quote or a bracket, as in `**R**`.
    pub is_set_off: bool,
    pub is_capital: bool,
    cues: Cues,
}

impl Token<'_> {
    pub fn is(&self, cue: Cue) -> bool {
        self.cues.has(cue)
    }

    /// The direction that it spells out, as `left` and `upwards` do.
    pub fn direction(&self) -> Option<Direction> {
        let word = self.word.trim_end_matches("wards").trim_end_matches("ward");
        WORDS.iter().position(|name| *name == word.as_bytes()).map(|at| Direction::ALL[at])
    }

    /// Whether it is move letters in upper case: `R`, `DRDR`, `R2`.
    pub fn is_notation(&self) -> bool {
        let fits = |byte: u8| LETTERS[usize::from(byte)].is_some() || byte.is_ascii_digit();
        self.kind == TokenKind::Word && self.is_capital && self.word.bytes().all(fits)
    }
}

pub(super) fn has(tokens: &[Token], cue: Cue) -> bool {
    tokens.iter().any(|token| token.is(cue))
}

pub(super) fn tokens(line: ReplyText<'_>) -> Vec<Token<'_>> {
    let (mut tokens, mut at, mut is_set_off) = (Vec::new(), 0, false);
    // Arrows are moves only if the line has `↑`, `↓` or `←`. An arrow on a line of its own just
    // leads from one board to the next.
    let arrows_are_moves =
        line.lower.contains(['↑', '↓', '←']) && line.lower.chars().nth(1).is_some();
    while let Some(first) = line.lower[at..].chars().next() {
        let (kind, len) = lex(&line.lower[..at], &line.lower[at..], first);
        let (kind, word) =
            match (kind, ["↑", "↓", "←", "→"].iter().position(|a| a.starts_with(first))) {
                (_, Some(way)) if arrows_are_moves => {
                    (Some(TokenKind::Word), ["u", "d", "l", "r"][way])
                }
                _ => (kind, &line.lower[at..at + len]),
            };
        if let Some(kind) = kind {
            let is_capital = !line.text[at..at + len].bytes().any(|byte| byte.is_ascii_lowercase());
            tokens.push(Token { kind, word, at, is_set_off, is_capital, cues: Cues::of(word) });
        }
        is_set_off = kind.is_none() && !first.is_whitespace() && first != '_';
        at += len;
    }
    with_items(&tokens)
}

/// Returns the kind and byte length of the first token of `rest`. Ignored text has no kind.
fn lex(before: &str, rest: &str, first: char) -> (Option<TokenKind>, usize) {
    let run = |text: &str, fits: fn(char) -> bool| text.find(|c| !fits(c)).unwrap_or(text.len());
    let (after, follows_word) =
        (&rest[first.len_utf8()..], before.ends_with(char::is_alphanumeric));
    let kind = match first {
        _ if first.is_alphanumeric() => {
            let mut len = run(rest, char::is_alphanumeric);
            if rest[len..].starts_with("'t") {
                len += 2;
            }
            let number = whole_number(&rest.as_bytes()[..len]);
            return (Some(number.map_or(TokenKind::Word, TokenKind::Number)), len);
        }
        '\\' => {
            let name = &after[..run(after, |c| c.is_ascii_alphabetic())];
            let kind = match name {
                "to" | "rightarrow" | "longrightarrow" => Some(TokenKind::Arrow),
                "dots" | "ldots" | "cdots" | "times" => Some(TokenKind::Other),
                _ => None,
            };
            let escaped = usize::from(after.starts_with(['(', ')', ',', ';', '!', ':']));
            return (kind, 1 + name.len() + escaped);
        }
        '-' | '=' if after.trim_start_matches('-').starts_with('>') => {
            return (Some(TokenKind::Arrow), 2 + run(after, |c| c == '-'));
        }
        '-' if !follows_word && after.starts_with('1') && run(after, char::is_numeric) == 1 => {
            return (Some(TokenKind::Word), 2);
        }
        '-' if follows_word && after.starts_with(char::is_alphanumeric) => TokenKind::Arrow,
        '-' => return (Some(TokenKind::Dash), run(rest, |c| c == '-')),
        '.' if after.starts_with('.') => return (Some(TokenKind::Other), run(rest, |c| c == '.')),
        '.' if after.starts_with(char::is_alphanumeric) => TokenKind::Other,
        '.' | '!' => TokenKind::Stop,
        '?' => TokenKind::Question,
        ':' | '=' => TokenKind::Colon,
        ',' | ';' => TokenKind::Comma,
        '→' | '⇒' | '⟶' | '➡' | '>' => TokenKind::Arrow,
        '|' | '•' => TokenKind::Dash,
        '(' => TokenKind::Open,
        ')' => TokenKind::Close,
        '/' | '+' | '<' | '^' | '%' | '…' | '×' | '❌' | '✗' => TokenKind::Other,
        _ if first.is_control() && !first.is_whitespace() => TokenKind::Other,
        _ => return (None, first.len_utf8()),
    };
    (Some(kind), first.len_utf8())
}

/// Merges each list marker, such as `Step 2:`, into one `Item` token.
fn with_items<'a>(mut rest: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut tokens = Vec::<Token>::with_capacity(rest.len());
    while let Some(&first) = rest.first() {
        let (token, len) = match item(tokens.last(), rest) {
            Some((number, len)) => (Token { kind: TokenKind::Item(number), ..first }, len),
            None => (first, 1),
        };
        // `1. Step 1: ...` is one item.
        if !matches!(token.kind, TokenKind::Item(_))
            || tokens.last().is_none_or(|last| last.kind != token.kind)
        {
            tokens.push(token);
        }
        rest = &rest[len..];
    }
    tokens
}

/// If `rest` begins with a list marker, returns its number and its length in tokens.
fn item(before: Option<&Token>, rest: &[Token]) -> Option<(u32, usize)> {
    use TokenKind::{Close, Colon, Comma, Dash, Item, Number, Open, Stop};
    let kind = |at: usize| rest.get(at).map(|token| token.kind);
    let is_first = before.is_none();
    let may_begin = before.is_none_or(|before| {
        matches!(before.kind, Colon | Comma | Stop | Dash | Item(_))
            || before.direction().is_some()
            || before.is_notation()
    });
    let is_named = may_begin && matches!(rest[0].word, "step" | "move");
    let has_text = rest.get(2).is_some_and(|next| next.kind == TokenKind::Word);
    match (rest[0].kind, kind(1), kind(2)) {
        (_, Some(Number(number)), Some(Colon | Stop | Dash | Close)) if is_named => {
            // `Move 5.` is a sentence.
            (rest[0].word == "step" || kind(2) != Some(Stop)).then_some((number, 3))
        }
        (_, Some(Number(number)), None | Some(Open)) if is_named && is_first => Some((number, 2)),
        (_, Some(Number(number)), _) if is_named && rest[0].word == "step" => Some((number, 2)),
        (Dash, Some(Number(number)), Some(Dash)) | (Open, Some(Number(number)), Some(Close))
            if is_first =>
        {
            Some((number, 3))
        }
        (Number(number), Some(Stop | Close | Colon), Some(_)) if is_first => Some((number, 2)),
        (Number(number), Some(Stop | Close), _) if may_begin && has_text => {
            let is_move =
                rest[2].direction().is_some() || rest[2].is_notation() || rest[2].is(Cue::Verb);
            is_move.then_some((number, 2))
        }
        _ => None,
    }
}

/// Splits tokens into sentences at full stops, question marks and list items, but never inside
/// parentheses.
pub(super) fn sentences<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b [Token<'a>]> {
    let mut depth = 0usize;
    tokens.chunk_by(move |token, next| {
        match token.kind {
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        let ends = matches!(token.kind, TokenKind::Stop | TokenKind::Question);
        depth > 0 || !(ends || matches!(next.kind, TokenKind::Item(_)))
    })
}
