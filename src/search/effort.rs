//! A limit on a search, as users write it.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quote};

const UNITS: [(char, u64); 4] =
    [('T', 1_000_000_000_000), ('G', 1_000_000_000), ('M', 1_000_000), ('K', 1000)];

/// The maximum number of boards that the search for one question may examine.
///
/// It is a count and not a time, so with a limit and the same table files, answers are the same on
/// every machine and for every number of threads. Make one from a `u64`, or parse `500K`, `2G` or
/// `unlimited`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effort(u64);

impl Effort {
    /// No limit: search until the answer is proved.
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// The number of boards.
    pub fn boards(self) -> u64 {
        self.0
    }
}

impl From<u64> for Effort {
    fn from(boards: u64) -> Self {
        Self(boards)
    }
}

impl FromStr for Effort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("unlimited") {
            return Ok(Self::UNLIMITED);
        }
        let with_unit = UNITS.into_iter().find_map(|(letter, unit)| {
            Some((text.strip_suffix([letter, letter.to_ascii_lowercase()])?, unit))
        });
        let (digits, unit) = with_unit.unwrap_or((text, 1));
        let boards = digits.parse::<u64>().ok().and_then(|count| count.checked_mul(unit));
        boards.map(Self).ok_or_else(|| {
            Error::input(format!("{} is not an effort", quote(text)))
                .hint("write a whole number of boards, such as 500K, 30M or 2G, or `unlimited`")
        })
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match UNITS.into_iter().find(|&(_, unit)| self.0 > 0 && self.0.is_multiple_of(unit)) {
            Some((letter, unit)) => write!(f, "{}{letter}", self.0 / unit),
            None if *self == Self::UNLIMITED => f.write_str("unlimited"),
            None => self.0.fmt(f),
        }
    }
}
