//! Reading a range of distances.

use std::str::FromStr;

use super::moves::UNSOLVABLE;
use crate::error::{Error, Result, quote};
use crate::solver::Difficulty;

impl FromStr for Difficulty {
    type Err = Error;

    /// Reads `D`, `A..B` with both ends, `A..`, `..B`, and `unsolvable` or `-1`.
    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case(UNSOLVABLE) || text == "-1" {
            return Ok(Self::UNSOLVABLE);
        }
        let end = |end: &str, open| if end.is_empty() { Ok(open) } else { end.parse() };
        match text
            .split_once("..")
            .map_or_else(|| (text.parse(), text.parse()), |(a, b)| (end(a, 0), end(b, u32::MAX)))
        {
            (Ok(least), Ok(most)) => Ok((least..=most).into()),
            _ => Err(Error::input(format!(
                "{} is not a distance: write D, A..B or unsolvable",
                quote(text)
            ))),
        }
    }
}
