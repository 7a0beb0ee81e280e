//! What is written on a board's tiles, where that is not simply 1, 2, 3 and so on.

use std::sync::Arc;

/// What somebody wrote on the tiles. A [`Board`](super::Board) numbers those tiles from 1 in
/// ascending order, which changes no distance.
///
/// A tile's *name* is its number, or the ASCII code of its letter in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum TileNames {
    /// Each tile is named by its own number.
    #[default]
    Usual,
    /// Other numbers, such as 14, 21 and 33, in ascending order.
    Numbers(Arc<[u16]>),
    Letters {
        letters: LetterSet,
        /// Those that are written in upper case.
        capitals: LetterSet,
    },
    /// Some tiles are equal. Those are numbered in the start's reading order.
    Repeated {
        /// In ascending order.
        names: Arc<[u16]>,
        /// If the names are letters: those that are written in upper case.
        capitals: Option<LetterSet>,
    },
}

/// Some of the letters from `a` to `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LetterSet(u32);

impl LetterSet {
    pub const EMPTY: Self = Self(0);

    /// Takes ASCII letters in either case.
    pub fn of(letters: impl Iterator<Item = u8>) -> Self {
        Self(letters.fold(0, |set, letter| set | 1 << (letter.to_ascii_lowercase() - b'a')))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The place of a lower-case letter among these in alphabetical order, counted from 1.
    pub fn place(self, letter: u8) -> Option<u8> {
        let bit = letter.is_ascii_lowercase().then(|| 1 << (letter - b'a'))?;
        (self.0 & bit != 0).then(|| 1 + (self.0 & (bit - 1)).count_ones() as u8)
    }

    fn iter(self) -> impl Iterator<Item = u8> {
        (b'a'..=b'z').filter(move |letter| self.0 >> (letter - b'a') & 1 == 1)
    }
}

impl TileNames {
    /// Takes the numbers in any order, and ignores repeats.
    pub fn of_numbers(numbers: impl Iterator<Item = u16>) -> Self {
        let mut sorted = Vec::new();
        for number in numbers {
            if let Err(at) = sorted.binary_search(&number) {
                sorted.insert(at, number);
            }
        }
        let are_usual = sorted.iter().copied().eq(1..=sorted.len() as u16);
        if are_usual { Self::Usual } else { Self::Numbers(sorted.into()) }
    }

    #[inline]
    pub fn are_usual(&self) -> bool {
        matches!(self, Self::Usual)
    }

    #[inline]
    pub fn has_repeats(&self) -> bool {
        matches!(self, Self::Repeated { .. })
    }

    /// The letters on the tiles, if they have letters.
    #[inline]
    pub fn letters(&self) -> Option<LetterSet> {
        match self {
            Self::Letters { letters, .. } => Some(*letters),
            Self::Repeated { names, capitals: Some(_) } => {
                Some(LetterSet::of(names.iter().map(|&name| name as u8)))
            }
            _ => None,
        }
    }

    /// The name of `tile`, which must not be the blank.
    #[inline]
    pub fn name(&self, tile: u8) -> u16 {
        let at = usize::from(tile) - 1;
        match self {
            Self::Usual => tile.into(),
            Self::Numbers(names) | Self::Repeated { names, .. } => names[at],
            Self::Letters { letters, .. } => {
                letters.iter().nth(at).expect("each tile has a letter").into()
            }
        }
    }

    /// The first tile with this name, if there can be one.
    #[inline]
    pub fn tile(&self, name: u16) -> Option<u8> {
        match self {
            Self::Usual => name.try_into().ok(),
            Self::Numbers(names) | Self::Repeated { names, .. } => {
                let at = names.partition_point(|&own| own < name);
                (names.get(at) == Some(&name)).then_some(at as u8 + 1)
            }
            Self::Letters { letters, .. } => letters.place(name.try_into().ok()?),
        }
    }

    /// A name as it is written.
    pub fn spell(&self, name: u16) -> String {
        let (Self::Letters { capitals, .. } | Self::Repeated { capitals: Some(capitals), .. }) =
            self
        else {
            return name.to_string();
        };
        let letter = name as u8;
        let is_capital = capitals.place(letter).is_some();
        char::from(if is_capital { letter.to_ascii_uppercase() } else { letter }).into()
    }

    /// What is written on `tile`, which must not be the blank.
    pub fn text(&self, tile: u8) -> String {
        self.spell(self.name(tile))
    }

    /// What is written on `tile`, if tiles repeat and that is one letter or a digit other than 0.
    #[inline]
    pub fn repeated_symbol(&self, tile: u8) -> Option<u8> {
        let Self::Repeated { names, capitals } = self else { return None };
        let name = u8::try_from(names[usize::from(tile) - 1]).ok()?;
        match capitals {
            Some(capitals) if capitals.place(name).is_some() => Some(name.to_ascii_uppercase()),
            Some(_) => Some(name),
            None => (1..=9).contains(&name).then(|| b'0' + name),
        }
    }

    /// The largest number on a tile, if the tiles have other numbers than the usual ones.
    pub fn largest(&self) -> Option<u16> {
        match self {
            Self::Numbers(names) | Self::Repeated { names, capitals: None } => {
                names.last().copied()
            }
            _ => None,
        }
    }
}
