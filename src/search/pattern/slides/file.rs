//! The databases in the files of 4x4 and 5x5.

use std::io;

use super::classes::{Class, Classes};
use super::database::{PatternDb, PatternLayout};
use super::generate::generate;
use super::partition::{BOTTOM_HALF, TOP_HALF, block_home, home};
use super::proof;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::puzzle::Shape;
use crate::search::pattern::entries::Entries;

/// The home of each database, in the file's order. The first is for the patterns that do not hold
/// the goal's blank. Each of the others is for one cell of the blank.
pub(crate) const FIFTEEN_HOMES: &[Class] = &[
    home(TOP_HALF, 8),
    home(BOTTOM_HALF, 8),
    home(BOTTOM_HALF, 9),
    home(BOTTOM_HALF, 12),
    home(BOTTOM_HALF, 13),
];
/// The same for 5x5, and then the databases that only [long searches](super::chosen) use.
pub(crate) const TWENTY_FOUR_HOMES: &[Class] = &[
    block_home(12),
    block_home(0),
    block_home(1),
    block_home(2),
    block_home(5),
    block_home(6),
    block_home(7),
    drawn(b"###o./.##../.#.../...../....."),
    drawn(b"####o/##.../...../...../....."),
    drawn(b"##o../###../#..../...../....."),
    drawn(b"##o../###../.#.../...../....."),
    drawn(b"###o./##.../#..../...../....."),
    drawn(b"##o../####./...../...../....."),
    drawn(b"###o./#.#../#..../...../....."),
    drawn(b"##o../.##../.##../...../....."),
    drawn(b"o##../###../#..../...../....."),
    drawn(b"####o/#..../#..../...../....."),
    drawn(b"o...#/..###/.##../...../....."),
    drawn(b"####o/.#.../.#.../...../....."),
    drawn(b"##o../.#.../.###./...../....."),
    drawn(b"#o.../###../#.#../...../....."),
    drawn(b"o##../###../.#.../...../....."),
    drawn(b"#####/#o.../...../...../....."),
    drawn(b"o..../####./##.../...../....."),
    drawn(b"o##../.##../.##../...../....."),
    drawn(b"o..../.###./.###./...../....."),
    drawn(b"####o/.##../...../...../....."),
    drawn(b"o..##/..###/.#.../...../....."),
    drawn(b"#####/o#.../...../...../....."),
    drawn(b"####o/#.#../...../...../....."),
    drawn(b"###o./.###./...../...../....."),
    drawn(b"o###./.##../.#.../...../....."),
    drawn(b"o###./###../...../...../....."),
];
/// The number of those that the pinwheels use. The first format of the file has no others.
pub(crate) const PINWHEEL_HOMES: usize = 7;

/// The home on 5x5 that has its tiles at each `#`, and the blank in the region of the `o`.
const fn drawn(rows: &[u8; 29]) -> Class {
    let (mut home, mut cell) = (Class { cells: 0, blank: 0 }, 0);
    while cell < 25 {
        match rows[cell + cell / 5] {
            b'#' => home.cells |= 1 << cell,
            b'o' => home.blank = cell,
            _ => {}
        }
        cell += 1;
    }
    home
}

/// The databases of a file, with their layouts.
pub(crate) struct FileTables {
    pub(super) homes: &'static [Class],
    /// By the number of tiles.
    layouts: [Option<Box<PatternLayout>>; 9],
}

/// One database of a file.
struct Part<'a> {
    layout: &'a PatternLayout,
    home: Class,
    /// Its offset within the file's entries.
    first: usize,
}

impl FileTables {
    pub fn new(shape: Shape, homes: &'static [Class]) -> Self {
        let layouts = std::array::from_fn(|tiles| {
            let is_used = homes.iter().any(|home| home.tiles() == tiles);
            is_used.then(|| PatternLayout::new(shape, tiles))
        });
        Self { homes, layouts }
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.homes.iter().scan(0, |end, &home| {
            let layout = self.layouts[home.tiles()].as_deref()?;
            let first = std::mem::replace(end, *end + layout.table_len());
            Some(Part { layout, home, first })
        })
    }

    /// The classes of the first database.
    pub(super) fn classes(&self) -> &Classes {
        &self.parts().next().expect("every file has databases").layout.classes
    }

    pub fn entry_count(&self) -> usize {
        self.parts().map(|part| part.layout.ranks() * part.layout.classes.count).sum()
    }

    /// The database of the pattern with this `home`, which must be one of the file's partition.
    pub fn table<'a>(&'a self, home: Class, all: Entries<'a>) -> PatternDb<'a> {
        let part = self.parts().find(|part| part.home.cells == home.cells);
        let Part { layout, first, .. } = part.expect("the file has every pattern of its partition");
        PatternDb { layout, home, entries: Entries { first, ..all } }
    }

    /// Generates the databases, one in memory at a time.
    pub fn generate(
        &self,
        found: impl Fn(usize),
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.parts()
            .try_for_each(|part| generate(part.layout, part.home, &found)?.write(&mut write))
    }

    /// Checks every entry, and describes the first that is wrong.
    pub fn prove(&self, all: &[u8], monitor: &Monitor) -> Result<()> {
        self.parts().enumerate().try_for_each(|(number, Part { layout, home, first })| {
            monitor.check()?;
            let entries = &all[first..][..layout.table_len()];
            proof::prove(layout, home, entries, |count| monitor.advance(count))
                .map_err(|cause| Error::bad_table(format!("in pattern {number}, {cause}")))
        })
    }
}
