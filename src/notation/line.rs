//! Classifying lines as content or as layout, such as comments and table borders.

use super::goal_name::GoalName;
use super::unicode::to_ascii;

/// The kind of a line, determined before its cells are parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line<'a> {
    /// Nothing but white space.
    Empty,
    /// Nothing but a comment.
    Comment,
    /// `-----`, `+---+`, a Markdown fence, or the lone bracket of a list that spans lines.
    Ruled,
    /// `/////`, which separates questions: a start and its goal cannot be on opposite sides.
    Divider,
    /// The text before any comment.
    Content(&'a [u8]),
}

impl<'a> Line<'a> {
    #[inline]
    pub fn of(line: &'a [u8]) -> Self {
        let comment = memchr::memchr(b'#', line).filter(|&at| is_comment(&line[at..]));
        let line = &line[..comment.unwrap_or(line.len())];
        if line.iter().any(u8::is_ascii_digit) {
            return Self::Content(line);
        }
        let plain = to_ascii(line);
        let plain = plain.trim_ascii();
        let marks = plain.iter().filter(|byte| b"-=/".contains(byte)).count();
        match plain {
            b"" if comment.is_some() => Self::Comment,
            b"" => Self::Empty,
            b"[" | b"]" | b"]," => Self::Ruled,
            _ if is_fence(plain) => Self::Ruled,
            _ if marks >= 3 && plain.iter().all(|&byte| byte == b'/') => Self::Divider,
            _ if marks >= 3 && plain.iter().all(|byte| b"-=+|: \t".contains(byte)) => Self::Ruled,
            _ => Self::Content(line),
        }
    }
}

/// Whether the line opens or closes a block of code in Markdown.
pub(crate) fn is_fence(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let Some(&mark @ (b'`' | b'~')) = line.first() else { return false };
    let (fence, language) = line.split_at(line.iter().take_while(|&&byte| byte == mark).count());
    fence.len() >= 3 && language.trim_ascii().iter().all(u8::is_ascii_alphabetic)
}

/// Whether `text`, which begins with `#`, is a comment. A spreadsheet error such as `#N/A` or `#####`
/// is not: it means that a board is missing, so it must not be skipped.
#[inline]
pub(crate) fn is_comment(text: &[u8]) -> bool {
    // Most comments can be told by their first character.
    matches!(text.get(1), Some(b' ' | b'a'..=b'z')) || !is_spreadsheet_error(text)
}

/// These errors are localized (`#NULL!`, `#¿NOMBRE?`, `#Н/Д`), so they are matched by pattern.
fn is_spreadsheet_error(text: &[u8]) -> bool {
    const UNPUNCTUATED: [&str; 4] = ["NV", "YOK", "BRAK", "GETTING_DATA"];
    let len = text.iter().position(|byte| b" \t,;\"|".contains(byte)).unwrap_or(text.len());
    let (word, rest) = (String::from_utf8_lossy(&text[1..len]), text[len..].trim_ascii());
    let fills_field = rest.is_empty() || text[len] != b' ';
    if word.chars().all(|c| c == '#') {
        // A long run of `#` is a comment banner, except that a date before 1900 is saved as 255.
        return fills_field && matches!(len, 2..=24 | 255);
    }
    let is_prose = !fills_field
        && rest[0].is_ascii_alphabetic()
        && GoalName::parse_at_line_end(rest).is_none();
    let is_upper_case = word.contains(char::is_alphabetic) && !word.contains(char::is_lowercase);
    let matches_pattern = word.ends_with(['!', '?'])
        || word.contains(|c: char| c == '/' || c.is_uppercase() && !c.is_ascii())
        || UNPUNCTUATED.contains(&&*word);
    is_upper_case && matches_pattern && !is_prose
}
