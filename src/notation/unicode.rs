//! The characters that input methods, word processors and web pages put in place of ASCII.

use std::borrow::Cow;

/// Replaces look-alikes, such as `１` by `1`. Other characters are kept for the parser to reject.
#[inline]
pub(crate) fn to_ascii(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() { text.into() } else { replace(text).into() }
}

#[cold]
fn replace(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            plain.extend_from_slice(look_alike(c).encode_utf8(&mut [0; 4]).as_bytes());
        }
        // A lone 0xA0 is the no-break space of Latin-1 and of Windows' code pages.
        plain.extend_from_slice(if chunk.invalid() == b"\xA0" { b" " } else { chunk.invalid() });
    }
    plain
}

pub(crate) fn look_alike(c: char) -> char {
    match c {
        '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{202F}' | '\u{3000}' | '\u{FEFF}' => ' ',
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(c) - 0xFEE0) as u8),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '\u{2018}' | '\u{2019}' | '\u{201C}' | '\u{201D}' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257F}' => '=',
        _ => c,
    }
}
