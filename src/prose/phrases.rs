//! The moves on one line: a plain answer, or fixed phrases such as `Slide tile 5 up.`

use crate::notation::{Convention, MoveSyntax, direction_named, is_among, read_word, tile_named};
use crate::puzzle::{Attempt, Claim, Play};

const VERBS: &str = "go move push shift slide";
const SWAPS: &str = "exchange swap";
/// Words that put moves in order.
const LINKS: &str = "finally first next then";
/// Words that add nothing to a phrase.
const FILLERS: &str = "and cell space spot square the to with";
const BLANKS: &str = "blank empty gap";

/// Reads a text that holds nothing but an answer.
pub(super) fn read(text: &str, syntax: MoveSyntax) -> Option<Attempt> {
    // A colon ends a label, which may say anything about the moves after it.
    if text.contains([':', '?']) || text.contains("..") {
        return None;
    }
    let plain = with_plain_separators(text);
    let mut attempt = Attempt::of_text(plain.as_bytes(), syntax);
    if attempt.claim == Claim::Unreadable {
        attempt = Attempt { plays: read_phrases(&plain, syntax)?, ..Attempt::default() };
    }
    let extracted = Some(text.trim_end_matches(['.', ',']).into());
    (attempt.claim != Claim::Moves || !attempt.is_empty())
        .then_some(Attempt { extracted, ..attempt })
}

/// Replaces what stands between moves in `D -> R`, `D-R` and `Down. Right.` with spaces.
fn with_plain_separators(text: &str) -> String {
    let mut chars = text.chars().peekable();
    let mut plain = String::with_capacity(text.len());
    while let Some(c) = chars.next() {
        let is_separator = match c {
            '→' => true,
            '-' | '=' if chars.next_if_eq(&'>').is_some() => true,
            '-' => plain.ends_with(char::is_alphabetic),
            '.' | '!' => chars.peek().is_none_or(|next| next.is_whitespace()),
            _ => false,
        };
        plain.push(if is_separator { ' ' } else { c });
    }
    plain
}

fn read_phrases(text: &str, mut syntax: MoveSyntax) -> Option<Vec<Play>> {
    let words = || text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let is_skipped = |word: &&str| [VERBS, LINKS, FILLERS].iter().any(|it| is_among(word, it));
    let mut kept = words().filter(|word| !is_skipped(word)).peekable();
    // `Move 5` may be a tile, or the heading of the fifth move.
    let has_verb = words().any(|word| is_among(word, VERBS));

    let mut plays = Vec::new();
    while let Some(word) = kept.next() {
        let own = syntax;
        let tile = |word: &str| tile_named(word.as_bytes(), own);
        let direction = |word: &&str| direction_named(word.as_bytes());
        if is_among(word, SWAPS) {
            let mut things = kept.by_ref().filter(|word| !is_among(word, "tile"));
            let things = [things.next()?, things.next()?];
            let blank = things.iter().position(|word| is_among(word, BLANKS))?;
            plays.push(Play::Tile(tile(things[1 - blank])?));
            kept.next_if(|word| blank == 1 && is_among(word, "tile"));
        } else if is_among(word, "into") {
            kept.next().filter(|word| is_among(word, BLANKS))?;
        } else if is_among(word, BLANKS) {
            // `blank tile` is the blank too. What is named holds for the rest of the line.
            kept.next_if(|word| is_among(word, "tile"));
            kept.peek().and_then(direction)?;
            syntax.convention = Convention::Blank;
        } else if is_among(word, "tile") && kept.peek().and_then(direction).is_some() {
            syntax.convention = Convention::Tile;
        } else if is_among(word, "tile") {
            let name = tile(kept.next()?)?;
            let way = kept.next_if(|word| direction(word).is_some()).as_ref().and_then(direction);
            plays.push(way.map_or(Play::Tile(name), |way| Play::Slide(name, way)));
        } else if let Some((name, way)) = tile(word).zip(kept.peek().and_then(direction)) {
            kept.next();
            plays.push(Play::Slide(name, way));
        } else if has_verb && syntax.names_tiles()
            || !read_word(word.as_bytes(), syntax, &mut plays)
        {
            return None;
        }
    }
    Some(plays)
}

/// Whether a phrase, or a plain list of moves, can begin with `word`.
pub(super) fn is_move_word(word: &str, syntax: MoveSyntax) -> bool {
    [VERBS, SWAPS, LINKS].iter().any(|list| is_among(word, list))
        || direction_named(word.as_bytes()).is_some()
        || read_word(word.as_bytes(), syntax, &mut Vec::new())
}
