//! The file of the 15-puzzle. `docs/file-format.md` describes it byte by byte.

use std::fmt;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classes::Cells;
use super::generate::Generator;
use super::proof;
use super::table::{BLOCK, Form, Pattern, Table};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::rank::FACTORIAL;
use crate::puzzle::{Metric, Shape};
use crate::store::header::{Checksums, Fields, HEADER_LEN, Kind, PATTERNS_MAGIC, Plan, unknown};
use crate::store::{Bytes, Store, Work};
use crate::sys;

const KIND: Kind = Kind { magic: PATTERNS_MAGIC, version: 1 };
const ONE_BIT_ENTRIES: u8 = 1;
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
    form: Form,
    digest: u64,
}

/// The file's patterns, in order: the top half, and the bottom half less each goal cell.
fn patterns() -> impl Iterator<Item = Pattern> {
    let bottom = GOAL_CELLS.map(|blank| Pattern::of(!TOP_HALF, blank));
    std::iter::once(Pattern::of(TOP_HALF, GOAL_CELLS[0])).chain(bottom)
}

fn form() -> Form {
    Form::new(PatternTable::SHAPE, 7..=8)
}

fn plan(form: &Form) -> Plan {
    Plan::new(HEADER_LEN, patterns().map(|pattern| pattern.table_len(form)).sum(), BLOCK)
}

fn entry_count(form: &Form) -> usize {
    patterns().map(|pattern| FACTORIAL[pattern.tiles()] * form.classes.count(pattern.tiles())).sum()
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
        let form = form();
        let len = plan(&form).file_len() as u64;
        sys::replace::file(path.as_ref(), len, |file| work.run(|| Ok(write(file, &form, work)?)))?;
        Self::open(path)
    }

    /// Memory-maps the file, with the same checks as [`Table::open`](crate::Table::open).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(Bytes::map(path.as_ref())?)
    }

    pub(crate) fn from_bytes(bytes: Bytes) -> Result<Self> {
        let form = form();
        let digest = read(bytes.all(), &form).map_err(|error| bytes.blame(error))?;
        Ok(Self(Arc::new(Shared { store: Store::new(bytes, plan(&form)), form, digest })))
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
        let Shared { store, form, digest } = &*self.0;
        let (mut done, total) = (0, entry_count(form));
        work.run(|| {
            let mut rest = store.verified_entries(*digest)?;
            for (number, pattern) in patterns().enumerate() {
                let entries =
                    rest.split_off(..pattern.table_len(form)).expect("the length was checked");
                let proved = proof::prove(form, pattern, entries, |found| {
                    done += found;
                    work.report(done, total);
                });
                proved.map_err(|fault| {
                    store.fault(&format!("the table is wrong: in pattern {number}, {fault}"))
                })?;
            }
            Ok(total as u64)
        })
    }

    /// The tables for a goal with its blank in one of the [`GOAL_CELLS`].
    pub(super) fn tables(&self, blank: usize) -> [Table<'_>; 2] {
        let Shared { store, form, .. } = &*self.0;
        let (top, bottom) = (Pattern::of(TOP_HALF, blank), Pattern::of(!TOP_HALF, blank));
        let earlier = GOAL_CELLS.iter().take_while(|&&cell| cell != blank).count();
        let first = top.table_len(form) + earlier * bottom.table_len(form);
        [
            Table::new(form, top, store.entries(), 0),
            Table::new(form, bottom, store.entries(), first),
        ]
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        self.0.store.bytes.blame(error)
    }
}

/// Checks the length of `file` and everything before its entries, and returns its digest.
fn read(file: &[u8], form: &Form) -> Result<u64> {
    let own = KIND.read(file)?;
    if own != fields(own.digest, own.index_checksum) {
        return Err(unknown());
    }
    plan(form).check(file, &own)?;
    Ok(own.digest)
}

/// Generates the file, one table in memory at a time. The header comes last, so an unfinished file
/// has none.
fn write(file: &mut (impl Write + Seek), form: &Form, work: &Work) -> io::Result<()> {
    let (plan, total) = (plan(form), entry_count(form));
    let (mut sums, mut done) = (Checksums::new(plan), 0);
    file.seek(SeekFrom::Start(plan.entries_start as u64))?;
    for pattern in patterns() {
        let generator = Generator::run(form, pattern, |found| {
            done += found;
            work.report(done, total);
        });
        generator.write(|piece| {
            sums.update(piece);
            file.write_all(piece)
        })?;
    }
    let mut front = vec![0; HEADER_LEN];
    let digest = sums.finish(&mut front);
    front.resize(plan.entries_start, 0);
    KIND.write(fields(digest, 0), &mut front);
    file.rewind()?;
    file.write_all(&front)
}

impl fmt::Debug for PatternTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternTable").field("path", &self.path()).finish_non_exhaustive()
    }
}
