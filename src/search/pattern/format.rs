//! The pattern database files. `docs/file-format.md` describes them byte by byte.

use std::io::{self, Seek, Write};
use std::path::PathBuf;

use super::entries::BLOCK;
use super::{pushes, slides};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::{Metric, Shape};
use crate::store::header::{
    Blocks, Checksums, FileKind, HEADER_LEN, HeaderFields, PATTERNS_MAGIC, unsupported_header,
};
use crate::sys::{self, memory::HUGE_PAGE};

const NEWEST: FileKind = FileKind { magic: PATTERNS_MAGIC, version: 2 };
/// The size of a database of six tiles on 5x5.
const SIX_TILES_LEN: usize = 22_628_160;
const ONE_BIT_ENTRIES: u8 = 1;

/// What the file of one shape and metric holds.
pub(crate) struct Format {
    pub shape: Shape,
    pub metric: Metric,
    version: u32,
    /// A bit for each cell of the goal's blank that has databases of its own.
    goal_cells: u16,
    /// The size of all databases. It is known in advance so that opening a file needs no layouts.
    entries_len: usize,
    /// After this many searches, most blocks have been checked. The rest are then checked
    /// all at once, so that later searches need no guard.
    pub searches_before_full_check: u64,
}

const TWENTY_FOUR: Format = Format {
    shape: Shape::TWENTY_FOUR,
    metric: Metric::Stm,
    version: 2,
    goal_cells: 0x00E7,
    entries_len: slides::TWENTY_FOUR_HOMES.len() * SIX_TILES_LEN,
    // Short searches need only a fifth of this file, and a long one checks all of it.
    searches_before_full_check: u64::MAX,
};

/// The formats that are written.
pub(super) static FORMATS: [Format; 3] = [
    Format {
        shape: Shape::FIFTEEN,
        metric: Metric::Stm,
        version: 1,
        goal_cells: 0x3300,
        entries_len: 178_214_400 + 4 * 17_498_880,
        searches_before_full_check: 250,
    },
    TWENTY_FOUR,
    Format {
        shape: Shape::FIFTEEN,
        metric: Metric::Mtm,
        version: 1,
        goal_cells: 0xFF00,
        entries_len: 8 * 15_765_760,
        searches_before_full_check: 4,
    },
];

/// Those that earlier releases wrote.
pub(super) static OLD_FORMATS: [Format; 1] = [Format {
    version: 1,
    entries_len: slides::PINWHEEL_HOMES * SIX_TILES_LEN,
    searches_before_full_check: 250,
    ..TWENTY_FOUR
}];

impl Format {
    /// The place in [`FORMATS`] of the format for this puzzle, if there is one.
    pub fn number(shape: Shape, metric: Metric) -> Option<usize> {
        FORMATS.iter().position(|format| format.is_for(shape, metric))
    }

    pub fn is_for(&self, shape: Shape, metric: Metric) -> bool {
        (self.shape, self.metric) == (shape, metric)
    }

    /// Where a solver looks for the file: in the same folder as a full table.
    pub fn cache_path(&self) -> Option<PathBuf> {
        let Self { shape, metric, version, .. } = self;
        Some(sys::cache_folder()?.join(format!("{shape}-{metric}.patterns.v{version}.slidebase")))
    }

    /// Checks the length of `file` and everything before its entries. Returns its format and its
    /// digest.
    pub fn read(file: &[u8]) -> Result<(&'static Self, u64)> {
        let (version, own) = NEWEST.read(file)?;
        let fits = |format: &&Self| {
            version == format.version && own == format.fields(own.digest, own.index_checksum)
        };
        let format =
            FORMATS.iter().chain(&OLD_FORMATS).find(fits).ok_or_else(unsupported_header)?;
        format.blocks().check(file, &own)?;
        Ok((format, own.digest))
    }

    pub fn blocks(&self) -> Blocks {
        Blocks::new(HEADER_LEN, self.entries_len, BLOCK)
    }

    fn fields(&self, digest: u64, index_checksum: u32) -> HeaderFields {
        HeaderFields {
            rows: self.shape.rows() as u8,
            cols: self.shape.cols() as u8,
            metric: u8::from(self.metric == Metric::Mtm),
            encoding: ONE_BIT_ENTRIES,
            goal_cells: self.goal_cells,
            digest,
            index_checksum,
        }
    }

    /// Generates the file. The header is written last, so an unfinished file is never valid.
    pub fn write(&self, file: &mut (impl Write + Seek), monitor: &Monitor) -> io::Result<()> {
        let (contents, blocks) = (Contents::new(self), self.blocks());
        let mut sums = Checksums::new(blocks);
        let mut unwritten = vec![0; blocks.entries_start];
        contents.generate(monitor, |piece| {
            sums.update(piece);
            unwritten.extend_from_slice(piece);
            // Writing whole huge pages lets the kernel cache and map the file in them, which avoids most
            // page faults.
            let whole_pages = unwritten.len() / HUGE_PAGE * HUGE_PAGE;
            file.write_all(unwritten.drain(..whole_pages).as_slice())
        })?;
        file.write_all(&unwritten)?;
        let mut front = vec![0; HEADER_LEN];
        let digest = sums.finish(&mut front);
        front.resize(blocks.entries_start, 0);
        FileKind { version: self.version, ..NEWEST }.write(self.fields(digest, 0), &mut front);
        file.rewind()?;
        file.write_all(&front)
    }
}

/// The databases of a format, with their layouts.
pub(super) enum Contents {
    Slides(slides::FileTables),
    Pushes(pushes::FileTables),
}

impl Contents {
    pub fn new(format: &Format) -> Self {
        let of_slides = |homes| Self::Slides(slides::FileTables::new(format.shape, homes));
        match (format.shape, format.metric) {
            (_, Metric::Mtm) => Self::Pushes(pushes::FileTables::new()),
            (Shape::FIFTEEN, Metric::Stm) => of_slides(slides::FIFTEEN_HOMES),
            (_, Metric::Stm) => {
                of_slides(&slides::TWENTY_FOUR_HOMES[..format.entries_len / SIX_TILES_LEN])
            }
        }
    }

    pub fn entry_count(&self) -> usize {
        match self {
            Self::Slides(tables) => tables.entry_count(),
            Self::Pushes(tables) => tables.entry_count(),
        }
    }

    /// Calls `write` with all the entries, piece by piece.
    fn generate(
        &self,
        monitor: &Monitor,
        write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        monitor.begin(self.entry_count());
        let found = |count| monitor.advance(count);
        match self {
            Self::Slides(tables) => tables.generate(found, write),
            Self::Pushes(tables) => tables.generate(found, write),
        }
    }

    /// Checks every entry, and describes the first that is wrong.
    pub fn prove(&self, entries: &[u8], monitor: &Monitor) -> Result<()> {
        monitor.begin(self.entry_count());
        match self {
            Self::Slides(tables) => tables.prove(entries, monitor),
            Self::Pushes(tables) => tables.prove(entries, monitor),
        }
    }
}
