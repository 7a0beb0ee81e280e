//! The one error type.

use std::fmt;
use std::io;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in broad terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board, a record or a setting is not valid.
    Input,
    /// No table is at hand for this shape and metric.
    MissingTable,
    /// A table file is damaged, foreign or too new.
    BadTable,
    /// A search would outgrow its memory limit.
    Limit,
    /// Reading or writing failed.
    Io(io::ErrorKind),
}

/// A failure. It displays as `place: cause`, with the cure where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    source: Option<String>,
    line: Option<u64>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), source: None, line: None }))
    }

    pub(crate) fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn bad_table(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadTable, cause)
    }

    /// Names the file, argument or row at fault, unless one is named already.
    pub(crate) fn within(mut self, source: impl fmt::Display) -> Self {
        self.0.source.get_or_insert_with(|| source.to_string());
        self
    }

    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Rewrites the cause and keeps the place.
    pub(crate) fn reword(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.cause = reword(&self.0.cause);
        self
    }

    /// Says which part of a question is at fault.
    pub(crate) fn about(self, part: &str) -> Self {
        self.reword(|cause| format!("{part}: {cause}"))
    }

    /// The cause and the cure, without the place.
    pub fn message(&self) -> &str {
        &self.0.cause
    }

    /// What went wrong, in broad terms.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of input at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.source, self.0.line) {
            (Some(source), Some(line)) => write!(f, "{source}:{line}: ")?,
            (Some(source), None) => write!(f, "{source}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}

/// A short, escaped piece of input, safe to show on a terminal.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    const MOST: usize = 40;
    let text = text.as_ref();
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * MOST + 4)]);
    let mut quoted = String::from("`");
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == MOST => return quoted + "...`",
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + "`"
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// Finds `text` among named choices, in any letter case.
pub(crate) fn choose<T: Copy>(what: &str, text: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        Error::input(format!("{} is not {what}: use one of {}", quote(text), names.join(", ")))
    })
}
