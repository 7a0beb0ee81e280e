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
    /// There is no table for this shape and metric.
    MissingTable,
    /// A table file is damaged, is not a table, or is too new.
    BadTable,
    /// A search needs more effort or memory than it is allowed.
    Limit,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The work was [cancelled](crate::Monitor::cancel).
    Cancelled,
}

/// A setting that an error names. Each front end has its own words for one, such as a flag or a
/// keyword. It displays as the flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting<'a> {
    /// The flag's name without the leading dashes, such as `start-column`.
    pub name: &'a str,
    /// The value to give it, where the error knows one.
    pub value: Option<&'a str>,
}

impl fmt::Display for Setting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name)?;
        self.value.map_or(Ok(()), |value| write!(f, " {value}"))
    }
}

/// A failure. It displays as `place: cause`, followed by a hint on how to fix it if there is one.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    /// The setting whose value is invalid.
    subject: Option<String>,
    cause: String,
    /// See [`Error::hint`].
    hint: String,
    /// The subject, the cause and the hint together.
    message: String,
    place: Option<String>,
    line: Option<u64>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        let (message, hint) = (cause.clone(), String::new());
        Self(Box::new(Details {
            kind,
            subject: None,
            cause,
            hint,
            message,
            place: None,
            line: None,
        }))
    }

    pub(crate) fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn bad_table(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadTable, cause)
    }

    /// Names the file, argument or row that the error is in, unless one is named already.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.place.get_or_insert_with(|| place.to_string());
        self
    }

    pub(crate) fn map_place(mut self, change: impl FnOnce(String) -> String) -> Self {
        self.0.place = self.0.place.take().map(change);
        self
    }

    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Rewrites the cause and keeps the place.
    pub(crate) fn map_cause(mut self, change: impl FnOnce(&str) -> String) -> Self {
        self.0.cause = change(&self.0.cause);
        self.compose()
    }

    /// Adds how to fix the error. `{name}` and `{name=value}` stand for a [`Setting`], so a hint must
    /// never contain a user's text. A colon goes before it, unless it begins with `,`, `;` or a space.
    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = hint.into();
        self.compose()
    }

    /// Like [`hint`](Self::hint), but keeps any hint that the error has.
    pub(crate) fn add_hint(mut self, more: impl AsRef<str>) -> Self {
        self.0.hint += more.as_ref();
        self.compose()
    }

    /// Says which setting's value is invalid.
    pub(crate) fn about_setting(mut self, name: &str) -> Self {
        self.0.subject = Some(name.into());
        self.compose()
    }

    fn compose(mut self) -> Self {
        self.0.message = self.message_with(|setting| setting.to_string());
        self
    }

    /// Says which part of a question is invalid: `start` or `goal`.
    pub(crate) fn about(self, part: &str) -> Self {
        self.map_cause(|cause| format!("{part}: {cause}"))
    }

    /// The cause and the hint, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The cause alone, which names no setting.
    #[doc(hidden)] // For the front ends.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether only one question is at fault, so that others can still be answered. A damaged table,
    /// for example, is no question's fault.
    pub(crate) fn is_about_question(&self) -> bool {
        matches!(self.kind(), ErrorKind::Input | ErrorKind::Limit)
    }

    pub(crate) fn has_hint(&self) -> bool {
        !self.0.hint.is_empty()
    }

    /// The settings that the hint names.
    #[doc(hidden)] // For the front ends.
    pub fn settings(&self) -> impl Iterator<Item = Setting<'_>> {
        self.hint_pieces().filter_map(|(_, setting)| setting)
    }

    /// The same error, with each setting written by `name` instead of as a flag.
    ///
    /// ```
    /// let error = slidebase::request::Options::default().set("effort", "lots").unwrap_err();
    /// assert!(error.to_string().starts_with("--effort: "));
    /// let error = error.worded(|setting| format!("`{}`", setting.name));
    /// assert!(error.to_string().starts_with("`effort`: "));
    /// ```
    #[doc(hidden)] // For the front ends.
    #[must_use]
    pub fn worded(mut self, name: impl Fn(Setting) -> String) -> Self {
        self.0.message = self.message_with(name);
        self
    }

    fn message_with(&self, name: impl Fn(Setting) -> String) -> String {
        let Details { subject, cause, hint, .. } = &*self.0;
        let subject = subject.as_deref().map(|own| name(Setting { name: own, value: None }) + ": ");
        let mut message = subject.unwrap_or_default() + cause;
        if !cause.is_empty() && !hint.is_empty() && !hint.starts_with([',', ';', ' ']) {
            message += ": ";
        }
        for (text, setting) in self.hint_pieces() {
            message += text;
            message.extend(setting.map(&name));
        }
        message
    }

    /// The hint, as pieces of text with the setting after each.
    fn hint_pieces(&self) -> impl Iterator<Item = (&str, Option<Setting<'_>>)> {
        self.0.hint.split('}').map(|piece| match piece.split_once('{') {
            Some((text, setting)) => {
                let parts = setting.split_once('=');
                let (name, value) =
                    parts.map_or((setting, None), |(name, value)| (name, Some(value)));
                (text, Some(Setting { name, value }))
            }
            None => (piece, None),
        })
    }

    /// What went wrong, in broad terms.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of input that the error is in, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.place, self.0.line) {
            (Some(place), Some(line)) => write!(f, "{place}:{line}: ")?,
            (Some(place), None) => write!(f, "{place}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    /// The same as it displays, so that an error which ends `main` is readable.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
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
    const MAX_CHARS: usize = 40;
    let text = text.as_ref();
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * MAX_CHARS + 4)]);
    let mut quoted = String::from("`");
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == MAX_CHARS => return quoted + "...`",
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

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}

/// Finds `text` among named choices, in any letter case.
pub(crate) fn choose<T: Copy>(what: &str, text: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        Error::input(format!("{} is not {what}: use one of {}", quote(text), names.join(", ")))
    })
}
