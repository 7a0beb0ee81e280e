//! The words of a list of moves: `RDL`, `R2`, `left`, the tile `12`, or `5 up`.

use super::syntax::{LETTERS, MoveSyntax, WORDS};
use crate::puzzle::{Direction, Move, Play};

pub(super) fn words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(|byte| b" \t\r\n,;[]()\"'".contains(byte)).filter(|word| !word.is_empty())
}

/// The runs of letters and digits in `text`: the words of a sentence, as opposed to a list of moves.
pub(crate) fn alphanumeric_words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `word` is in `list`, whose words are separated by spaces. Letter case is ignored.
pub(crate) fn is_among(word: impl AsRef<[u8]>, list: &str) -> bool {
    let mut known = list.as_bytes().split(|&byte| byte == b' ');
    known.any(|known| known.eq_ignore_ascii_case(word.as_ref()))
}

/// Where `word` begins in `text`, of which it must be a part.
pub(crate) fn offset_of(word: &[u8], text: &[u8]) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

/// Replaces `plays` with the moves of `text`. The error is the first word that is not understood.
pub(super) fn read_moves<'a>(
    text: &'a [u8],
    syntax: MoveSyntax,
    plays: &mut Vec<Play>,
) -> Result<(), &'a [u8]> {
    // This goes first, because a tile's letter may also be a direction, as in `D left`.
    let Err(not_a_slide) = read_slides(text, syntax, plays) else { return Ok(()) };
    let has_slides = !plays.is_empty();
    plays.clear();
    match words(text).find(|word| !read_word(word, syntax, plays)) {
        Some(word) => Err(if has_slides { not_a_slide } else { word }),
        None => Ok(()),
    }
}

/// Reads moves that each name a tile and where that tile goes: `5 up`, or the push `5, 6 and 7 left`.
/// They mean the same under every convention.
fn read_slides<'a>(
    text: &'a [u8],
    syntax: MoveSyntax,
    plays: &mut Vec<Play>,
) -> Result<(), &'a [u8]> {
    plays.clear();
    let (mut words, mut tiles) = (words(text), Vec::new());
    while let Some(first) = words.next() {
        tiles.clear();
        tiles.push(tile_named(first, syntax).ok_or(first)?);
        let (mut last, mut has_and) = (first, false);
        let direction = loop {
            last = words.next().ok_or(last)?;
            match (direction_named(last), tile_named(last, syntax)) {
                (Some(direction), _) if has_and == (tiles.len() > 1) => break direction,
                (_, Some(tile)) => tiles.push(tile),
                _ if last.eq_ignore_ascii_case(b"and") => has_and = true,
                _ => return Err(last),
            }
        };
        plays.push(Play::Slide(tiles[0], direction));
        plays.extend(tiles[1..].iter().map(|&tile| Play::Follow(tile, direction)));
    }
    Ok(())
}

pub(crate) fn direction_named(word: &[u8]) -> Option<Direction> {
    WORDS.iter().position(|name| name.eq_ignore_ascii_case(word)).map(|at| Direction::ALL[at])
}

/// The name of the tile that `word` stands for.
pub(crate) fn tile_named(word: &[u8], syntax: MoveSyntax) -> Option<u16> {
    match (word, syntax.letters) {
        ([letter], Some(letters)) => {
            let letter = letter.to_ascii_lowercase();
            letters.place(letter).map(|_| letter.into())
        }
        // `007` may be three tiles that were run together.
        ([b'0', _, _, ..], _) => None,
        _ => syntax.tile(whole_number(word)?),
    }
}

/// Appends the moves of a word such as `RDL`, `R2`, `left` or the tile `12`. Returns `false` if the
/// word is invalid, possibly after appending some moves.
pub(crate) fn read_word(mut word: &[u8], syntax: MoveSyntax, plays: &mut Vec<Play>) -> bool {
    if syntax.names_tiles() {
        // Unlike numbers, letters need nothing between them.
        let len = if syntax.letters.is_some() { 1 } else { word.len().max(1) };
        for name in word.chunks(len) {
            let Some(tile) = tile_named(name, syntax) else { return false };
            plays.push(Play::Tile(tile));
        }
        return true;
    }
    while let Some(&first) = word.first() {
        let Some(direction) = LETTERS[usize::from(first)] else { return false };
        let name = WORDS[direction as usize];
        let is_name = word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let rest = &word[if is_name { name.len() } else { 1 }..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let tiles = whole_number(&rest[..digits]).unwrap_or(1).min(255) as u8;
        if tiles == 0 {
            return false;
        }
        plays.push(Play::Push(Move::new(syntax.convention.turn(direction), tiles)));
        word = &rest[digits..];
    }
    true
}

/// Parses a string of digits, saturating at `u32::MAX`.
pub(super) fn whole_number(text: &[u8]) -> Option<u32> {
    let add =
        |value: u32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    let is_number = !text.is_empty() && text.iter().all(u8::is_ascii_digit);
    is_number.then(|| text.iter().fold(0, add))
}
