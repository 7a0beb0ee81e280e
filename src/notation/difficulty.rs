//! Parsing a range of distances.

use std::str::FromStr;

use super::moves::UNSOLVABLE;
use crate::error::{Error, Result, quote};
use crate::puzzle::Difficulty;

impl FromStr for Difficulty {
    type Err = Error;

    /// Parses `D`, `A..B` (inclusive), `A..`, `..B`, `max`, `A..max`, and `unsolvable` or `-1`.
    fn from_str(text: &str) -> Result<Self> {
        read(text).ok_or_else(|| {
            Error::input(format!(
                "{} is not a distance: write D, A..B, max, A..max or unsolvable",
                quote(text)
            ))
        })
    }
}

fn read(text: &str) -> Option<Difficulty> {
    let is_max = |word: &str| word.eq_ignore_ascii_case("max");
    let bound =
        |word: &str, default| if word.is_empty() { Some(default) } else { word.parse().ok() };
    Some(match text.split_once("..") {
        Some((low, high)) if is_max(high) => Difficulty::to_max(bound(low, 0)?),
        Some((low, high)) => (bound(low, 0)?..=bound(high, u32::MAX)?).into(),
        None if is_max(text) => Difficulty::MAX,
        None if text.eq_ignore_ascii_case(UNSOLVABLE) || text == "-1" => Difficulty::UNSOLVABLE,
        None => text.parse::<u32>().ok()?.into(),
    })
}
