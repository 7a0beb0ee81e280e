//! The pattern database file for the 15-puzzle. `docs/file-format.md` describes it byte by byte.

use std::fmt;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::classes::{CellSet, Class};
use super::database::{BLOCK, PatternDb, PatternLayout, home};
use super::generate::generate;
use super::proof;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Metric, Shape};
use crate::store::header::{
    Blocks, Checksums, FileKind, HEADER_LEN, HeaderFields, PATTERNS_MAGIC, unsupported_header,
};
use crate::store::{Bytes, Store, Work};
use crate::sys;

const KIND: FileKind = FileKind { magic: PATTERNS_MAGIC, version: 1 };
const ONE_BIT_ENTRIES: u8 = 1;
/// Writing in pieces of this size lets the kernel cache and map the file in huge pages, which
/// avoids most page faults.
const HUGE_PAGE: usize = 2 << 20;
/// After this many uses, most blocks have been checked. The rest are then checked all at once, so
/// that later searches need no guard.
const USES_BEFORE_FULL_CHECK: u64 = 1000;
const TOP_HALF: CellSet = 0x00FF;
/// Every goal can be mirrored so that its blank is in one of these cells.
const GOAL_CELLS: [usize; 4] = [8, 9, 12, 13];

/// The file that makes 4x4 searches under [`Metric::Stm`] fast, for every goal.
///
/// It holds *pattern tables* (additive pattern databases): for each half of the goal, the number of
/// moves that the tiles of that half need to get home. A [`Solver`](crate::Solver) finds it at
/// [`PatternTable::cache_path`], or takes it from
/// [`Catalog::with_file`](crate::Catalog::with_file). A clone shares the mapping.
#[derive(Clone)]
pub struct PatternTable(Arc<PatternFile>);

struct PatternFile {
    store: Store,
    halves: Halves,
    digest: u64,
    uses: AtomicU64,
}

/// The layouts for the top half of a goal (8 tiles) and the bottom half (7 tiles and the blank).
struct Halves {
    top: Box<PatternLayout>,
    bottom: Box<PatternLayout>,
}

impl Halves {
    fn new() -> Self {
        let [top, bottom] = [8, 7].map(|tiles| PatternLayout::new(PatternTable::SHAPE, tiles));
        Self { top, bottom }
    }

    /// The file's patterns in order: the top half, then the bottom half for each of [`GOAL_CELLS`].
    fn patterns(&self) -> impl Iterator<Item = (&PatternLayout, Class)> {
        let bottom = GOAL_CELLS.map(|blank| (&*self.bottom, home(!TOP_HALF, blank)));
        std::iter::once((&*self.top, home(TOP_HALF, GOAL_CELLS[0]))).chain(bottom)
    }

    fn blocks(&self) -> Blocks {
        Blocks::new(HEADER_LEN, self.patterns().map(|(layout, _)| layout.table_len()).sum(), BLOCK)
    }

    fn entries(&self) -> usize {
        self.patterns().map(|(layout, _)| layout.ranks() * layout.classes.count).sum()
    }
}

fn fields(digest: u64, index_checksum: u32) -> HeaderFields {
    let goal_cells = GOAL_CELLS.iter().map(|cell| 1 << cell).sum();
    HeaderFields {
        rows: 4,
        cols: 4,
        metric: 0,
        encoding: ONE_BIT_ENTRIES,
        goal_cells,
        digest,
        index_checksum,
    }
}

impl PatternTable {
    pub(crate) const SHAPE: Shape = Shape::FIFTEEN;

    /// Whether this file applies to `shape` and `metric`: only 4x4 under `stm`.
    pub fn serves(shape: Shape, metric: Metric) -> bool {
        (shape, metric) == (Self::SHAPE, Metric::Stm)
    }

    /// Generates the file at `path`, and opens it. As with
    /// [`Table::generate`](crate::Table::generate), the file is replaced atomically.
    #[cfg(not(target_family = "wasm"))]
    pub fn generate(path: impl AsRef<Path>, work: &Work) -> Result<Self> {
        let halves = Halves::new();
        let len = halves.blocks().file_len() as u64;
        sys::replace::file(path.as_ref(), len, |file| {
            work.run(|| Ok(write(file, &halves, work)?))
        })?;
        Self::open(path)
    }

    /// Memory-maps the file, with the same checks as [`Table::open`](crate::Table::open).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(Bytes::map(path.as_ref())?)
    }

    pub(crate) fn from_bytes(bytes: Bytes) -> Result<Self> {
        bytes.prefer_huge_pages();
        let halves = Halves::new();
        let digest = read(bytes.all(), &halves).map_err(|error| bytes.with_path(error))?;
        Ok(Self(Arc::new(PatternFile {
            store: Store::new(bytes, halves.blocks()),
            halves,
            digest,
            uses: 0.into(),
        })))
    }

    /// Opens the file in the cache folder.
    pub(crate) fn load() -> Result<Self> {
        match Self::cache_path().filter(|path| path.exists()) {
            Some(path) => Self::open(path),
            None => Err(Error::new(ErrorKind::MissingTable, "there is no 4x4 file yet")),
        }
    }

    /// Where a solver looks for the file: in the same folder as
    /// [`Table::cache_path`](crate::Table::cache_path).
    pub fn cache_path() -> Option<PathBuf> {
        Some(sys::cache_folder()?.join(format!("4x4-stm.patterns.v{}.slidebase", KIND.version)))
    }

    /// The file that it is mapped from.
    pub fn path(&self) -> Option<&Path> {
        self.0.store.bytes.path()
    }

    /// A hash of the entries: the same wherever the file was made.
    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    /// Checks every checksum, then proves every entry right. Returns the number of entries.
    pub fn verify(&self, work: &Work) -> Result<u64> {
        let PatternFile { store, halves, digest, .. } = &*self.0;
        let (mut done, total) = (0, halves.entries());
        let mut found = |count| {
            done += count;
            work.report(done, total);
        };
        let prove = |mut rest: &[u8]| {
            halves.patterns().enumerate().try_for_each(|(number, (layout, home))| {
                let entries = rest.split_off(..layout.table_len()).expect("the length was checked");
                proof::prove(layout, home, entries, &mut found).map_err(|cause| {
                    store.corrupt(&format!("the table is wrong: in pattern {number}, {cause}"))
                })
            })
        };
        work.run(|| store.verify(*digest, prove))?;
        Ok(total as u64)
    }

    /// The tables for a goal with its blank in one of the [`GOAL_CELLS`].
    pub(super) fn tables(&self, blank: usize) -> [PatternDb<'_>; 2] {
        let Halves { top, bottom } = &self.0.halves;
        if self.0.uses.fetch_add(1, Relaxed) == USES_BEFORE_FULL_CHECK {
            self.0.store.check_remaining_blocks();
        }
        let (bytes, guard) = self.0.store.entries();
        let earlier = GOAL_CELLS.iter().take_while(|&&cell| cell != blank).count();
        let first = top.table_len() + earlier * bottom.table_len();
        [
            PatternDb { layout: top, home: home(TOP_HALF, blank), bytes, first: 0, guard },
            PatternDb { layout: bottom, home: home(!TOP_HALF, blank), bytes, first, guard },
        ]
    }

    pub(super) fn with_path(&self, error: Error) -> Error {
        self.0.store.bytes.with_path(error)
    }
}

/// Checks the length of `file` and everything before its entries, and returns its digest.
fn read(file: &[u8], halves: &Halves) -> Result<u64> {
    let own = KIND.read(file)?;
    if own != fields(own.digest, own.index_checksum) {
        return Err(unsupported_header());
    }
    halves.blocks().check(file, &own)?;
    Ok(own.digest)
}

/// Generates the file, with one pattern in memory at a time. The header is written last, so an
/// unfinished file is never valid.
fn write(file: &mut (impl Write + Seek), halves: &Halves, work: &Work) -> io::Result<()> {
    let (blocks, total) = (halves.blocks(), halves.entries());
    let mut sums = Checksums::new(blocks);
    let mut done = 0;
    let mut unwritten = vec![0; blocks.entries_start];
    for (layout, home) in halves.patterns() {
        let table = generate(layout, home, |found| {
            done += found;
            work.report(done, total);
        });
        table?.write(|piece| {
            sums.update(piece);
            unwritten.extend_from_slice(piece);
            let whole_pages = unwritten.len() / HUGE_PAGE * HUGE_PAGE;
            file.write_all(unwritten.drain(..whole_pages).as_slice())
        })?;
    }
    file.write_all(&unwritten)?;
    let mut front = vec![0; HEADER_LEN];
    let digest = sums.finish(&mut front);
    front.resize(blocks.entries_start, 0);
    KIND.write(fields(digest, 0), &mut front);
    file.rewind()?;
    file.write_all(&front)
}

impl fmt::Debug for PatternTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternTable").field("path", &self.path()).finish_non_exhaustive()
    }
}
