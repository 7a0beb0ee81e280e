//! The file of the 15-puzzle. `docs/file-format.md` describes it byte by byte.

use std::fmt;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::classes::{Cells, Class};
use super::generate::generate;
use super::proof;
use super::table::{BLOCK, Form, Table, home};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Metric, Shape};
use crate::store::header::{Blocks, Checksums, Fields, HEADER_LEN, Kind, PATTERNS_MAGIC, unknown};
use crate::store::{Bytes, Store, Work};
use crate::sys;

const KIND: Kind = Kind { magic: PATTERNS_MAGIC, version: 1 };
const ONE_BIT_ENTRIES: u8 = 1;
/// A file written in such pieces can be cached and mapped in them, which spares most page faults.
const HUGE_PAGE: usize = 2 << 20;
/// By now searches have checked most blocks. Checking the others spares all later ones the guard.
const MANY_USES: u64 = 1000;
const TOP_HALF: Cells = 0x00FF;
/// Every goal can be mirrored so that its blank is in one of these cells.
const GOAL_CELLS: [usize; 4] = [8, 9, 12, 13];

/// The file that makes 4x4 searches under [`Metric::Stm`] fast, for every goal.
///
/// It holds *pattern tables*: for each half of the goal, the moves that its own tiles need. A
/// [`Solver`](crate::Solver) finds it at [`PatternTable::cache_path`], or takes it from
/// [`Catalog::with_file`](crate::Catalog::with_file). A clone shares the mapping.
#[derive(Clone)]
pub struct PatternTable(Arc<Shared>);

struct Shared {
    store: Store,
    halves: Halves,
    digest: u64,
    uses: AtomicU64,
}

/// The forms of the two halves of a goal.
struct Halves {
    top: Box<Form>,
    bottom: Box<Form>,
}

impl Halves {
    fn new() -> Self {
        let [top, bottom] = [8, 7].map(|tiles| Form::new(PatternTable::SHAPE, tiles));
        Self { top, bottom }
    }

    /// The file's patterns, in order: the top half, and the bottom half less each goal cell.
    fn patterns(&self) -> impl Iterator<Item = (&Form, Class)> {
        let bottom = GOAL_CELLS.map(|blank| (&*self.bottom, home(!TOP_HALF, blank)));
        std::iter::once((&*self.top, home(TOP_HALF, GOAL_CELLS[0]))).chain(bottom)
    }

    fn blocks(&self) -> Blocks {
        Blocks::new(HEADER_LEN, self.patterns().map(|(form, _)| form.table_len()).sum(), BLOCK)
    }

    fn entries(&self) -> usize {
        self.patterns().map(|(form, _)| form.ranks() * form.classes.count).sum()
    }
}

fn fields(digest: u64, index_checksum: u32) -> Fields {
    let goal_cells = GOAL_CELLS.iter().map(|cell| 1 << cell).sum();
    Fields {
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

    /// Whether this is the kind of file for `shape` and `metric`.
    pub fn serves(shape: Shape, metric: Metric) -> bool {
        (shape, metric) == (Self::SHAPE, Metric::Stm)
    }

    /// Generates the file at `path`, and opens it. As with
    /// [`Table::generate`](crate::Table::generate), it appears whole or not at all.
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
        let digest = read(bytes.all(), &halves).map_err(|error| bytes.blame(error))?;
        Ok(Self(Arc::new(Shared {
            store: Store::new(bytes, halves.blocks()),
            halves,
            digest,
            uses: 0.into(),
        })))
    }

    /// The file in the cache folder.
    pub(crate) fn load() -> Result<Self> {
        match Self::cache_path().filter(|path| path.exists()) {
            Some(path) => Self::open(path),
            None => Err(Error::new(ErrorKind::MissingTable, "there is no 4x4 file yet")),
        }
    }

    /// Where a solver looks for it: beside the files of [`Table::cache_path`](crate::Table::cache_path).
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
        let Shared { store, halves, digest, .. } = &*self.0;
        let (mut done, total) = (0, halves.entries());
        let mut found = |count| {
            done += count;
            work.report(done, total);
        };
        let prove = |mut rest: &[u8]| {
            halves.patterns().enumerate().try_for_each(|(number, (form, home))| {
                let entries = rest.split_off(..form.table_len()).expect("the length was checked");
                let wrong = |fault| format!("the table is wrong: in pattern {number}, {fault}");
                proof::prove(form, home, entries, &mut found)
                    .map_err(|fault| store.fault(&wrong(fault)))
            })
        };
        work.run(|| store.verify(*digest, prove))?;
        Ok(total as u64)
    }

    /// The tables for a goal with its blank in one of the [`GOAL_CELLS`].
    pub(super) fn tables(&self, blank: usize) -> [Table<'_>; 2] {
        let Halves { top, bottom } = &self.0.halves;
        if self.0.uses.fetch_add(1, Relaxed) == MANY_USES {
            self.0.store.check_the_rest();
        }
        let (bytes, guard) = self.0.store.entries();
        let earlier = GOAL_CELLS.iter().take_while(|&&cell| cell != blank).count();
        let first = top.table_len() + earlier * bottom.table_len();
        [
            Table { form: top, home: home(TOP_HALF, blank), bytes, first: 0, guard },
            Table { form: bottom, home: home(!TOP_HALF, blank), bytes, first, guard },
        ]
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        self.0.store.bytes.blame(error)
    }
}

/// Checks the length of `file` and everything before its entries, and returns its digest.
fn read(file: &[u8], halves: &Halves) -> Result<u64> {
    let own = KIND.read(file)?;
    if own != fields(own.digest, own.index_checksum) {
        return Err(unknown());
    }
    halves.blocks().check(file, &own)?;
    Ok(own.digest)
}

/// Generates the file, one table in memory at a time. The header comes last, so an unfinished file
/// has none.
fn write(file: &mut (impl Write + Seek), halves: &Halves, work: &Work) -> io::Result<()> {
    let (blocks, total) = (halves.blocks(), halves.entries());
    let (mut sums, mut done) = (Checksums::new(blocks), 0);
    let mut unwritten = vec![0; blocks.entries_start];
    for (form, home) in halves.patterns() {
        let table = generate(form, home, |found| {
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
