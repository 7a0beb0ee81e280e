//! The table file. `docs/file-format.md` describes it byte by byte.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use bincode::config::{self, Config};
use xxhash_rust::xxh3::Xxh3Default;

use super::layout::{Layout, MAX_CELLS};
use super::sweep::Sweep;
use crate::error::{Error, Result};
use crate::puzzle::{Metric, Shape};

pub(crate) const MAGIC: [u8; 8] = *b"\x89SLIDEB\n";
pub(crate) const VERSION: u32 = 1;
/// The entries that one checksum covers.
pub(crate) const BLOCK: usize = 1 << 16;
/// Every distance is below this.
pub(crate) const LEVELS: usize = 128;

const FIELDS: Range<usize> = 12..30;
/// Magic, version, fields, and the CRC-32 of those three.
const HEADER_LEN: usize = FIELDS.end + 4;
const PAGE: usize = 4096;
const ONE_BYTE_ENTRIES: u8 = 0;
const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

#[derive(bincode::Encode, bincode::Decode)]
struct Fields {
    rows: u8,
    cols: u8,
    metric: u8,
    encoding: u8,
    goal_cells: u16,
    digest: u64,
    index_checksum: u32,
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<HEADER_LEN>()
}

/// What a file says of itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    /// As generated. The entries follow `layout`, which may be its transpose.
    pub shape: Shape,
    pub metric: Metric,
    pub digest: u64,
    pub layout: Layout,
}

fn goal_cells(layout: Layout) -> u16 {
    (0..layout.sections()).map(|section| 1 << layout.goal_cell(section)).sum()
}

fn checksums_start(layout: Layout) -> usize {
    HEADER_LEN + 4 * LEVELS * layout.sections()
}

pub(crate) fn entries_start(layout: Layout) -> usize {
    (checksums_start(layout) + 4 * layout.entries().div_ceil(BLOCK)).next_multiple_of(PAGE)
}

pub(crate) fn file_len(layout: Layout) -> usize {
    entries_start(layout) + layout.entries()
}

fn u32_at(file: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|i| file[at + i]))
}

/// How many boards of a section lie at `distance`.
pub(crate) fn count(file: &[u8], section: usize, distance: usize) -> u32 {
    u32_at(file, HEADER_LEN + 4 * (section * LEVELS + distance))
}

pub(crate) fn checksum(file: &[u8], layout: Layout, block: usize) -> u32 {
    u32_at(file, checksums_start(layout) + 4 * block)
}

/// Checks the length of `file` and everything before its entries.
pub(crate) fn read(file: &[u8]) -> Result<Header> {
    let again = |cause: &str| Error::bad_table(format!("{cause}: generate the table again"));
    if file.is_empty() {
        return Err(again("the file is empty"));
    }
    if !MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]) {
        return Err(Error::bad_table("not a slidebase table: `slidebase generate` makes one"));
    }
    if file.len() < HEADER_LEN {
        return Err(again("the table is cut short in its header"));
    }
    let version = u32_at(file, MAGIC.len());
    if version > VERSION {
        return Err(Error::bad_table(format!(
            "the table has format version {version}, newer than the version {VERSION} that this \
             slidebase reads: upgrade slidebase, or generate the table again"
        )));
    }
    if version != VERSION || crc32fast::hash(&file[..FIELDS.end]) != u32_at(file, FIELDS.end) {
        return Err(again("the table's header is damaged"));
    }
    let unknown = || again("the table's header describes no table that this slidebase knows");
    let (fields, _): (Fields, _) =
        bincode::decode_from_slice(&file[FIELDS], encoding()).map_err(|_| unknown())?;
    let shape = Shape::new(fields.rows.into(), fields.cols.into()).ok();
    let shape = shape.filter(|shape| shape.cells() <= MAX_CELLS).ok_or_else(unknown)?;
    let metric = *METRICS.get(usize::from(fields.metric)).ok_or_else(unknown)?;
    let layout = Layout::new(shape);
    if fields.encoding != ONE_BYTE_ENTRIES || fields.goal_cells != goal_cells(layout) {
        return Err(unknown());
    }
    let (len, expected) = (file.len(), file_len(layout));
    if len != expected {
        let fault = if len < expected { "cut short" } else { "too long" };
        return Err(again(&format!("the table is {fault}, {len} bytes instead of {expected}")));
    }
    if crc32fast::hash(&file[HEADER_LEN..entries_start(layout)]) != fields.index_checksum {
        return Err(again("the table's counts or checksums are damaged"));
    }
    Ok(Header { shape, metric, digest: fields.digest, layout })
}

/// Generates a table into `file`, one section in memory at a time, on the current rayon pool.
/// `progress` hears how many entries are done. The header comes last, so an unfinished file has none.
pub(crate) fn write(
    file: &mut (impl Write + Seek),
    shape: Shape,
    metric: Metric,
    section: &mut [u8],
    mut progress: impl FnMut(usize),
) -> io::Result<()> {
    let layout = Layout::new(shape);
    let mut sweep = Sweep::new(layout, metric);
    let mut sums = Checksums::default();
    let mut front = vec![0; HEADER_LEN];
    let mut done = 0;
    file.seek(SeekFrom::Start(entries_start(layout) as u64))?;
    for number in 0..layout.sections() {
        let mut counts = sweep.section(number, section, |found| {
            done += found;
            progress(done);
        });
        counts.resize(LEVELS, 0);
        front.extend(counts.iter().flat_map(|&count| (count as u32).to_le_bytes()));
        // In pieces, so that each is summed, written and cleared while it is in the cache.
        for piece in section.chunks_mut(16 * BLOCK) {
            sums.update(piece);
            file.write_all(piece)?;
            piece.fill(0);
        }
    }
    front.extend(sums.blocks.into_iter().flat_map(|block| block.finalize().to_le_bytes()));
    front.resize(entries_start(layout), 0);

    let fields = Fields {
        rows: shape.rows() as u8,
        cols: shape.cols() as u8,
        metric: METRICS.iter().take_while(|&&known| known != metric).count() as u8,
        encoding: ONE_BYTE_ENTRIES,
        goal_cells: goal_cells(layout),
        digest: sums.digest.digest(),
        index_checksum: crc32fast::hash(&front[HEADER_LEN..]),
    };
    front[..MAGIC.len()].copy_from_slice(&MAGIC);
    front[MAGIC.len()..FIELDS.start].copy_from_slice(&VERSION.to_le_bytes());
    bincode::encode_into_slice(fields, &mut front[FIELDS], encoding()).map_err(io::Error::other)?;
    let checksum = crc32fast::hash(&front[..FIELDS.end]);
    front[FIELDS.end..HEADER_LEN].copy_from_slice(&checksum.to_le_bytes());
    file.rewind()?;
    file.write_all(&front)
}

/// The running checksums of the entries.
#[derive(Default)]
struct Checksums {
    digest: Xxh3Default,
    blocks: Vec<crc32fast::Hasher>,
    len: usize,
}

impl Checksums {
    fn update(&mut self, mut entries: &[u8]) {
        self.digest.update(entries);
        while !entries.is_empty() {
            let (now, later) = entries.split_at(entries.len().min(BLOCK - self.len % BLOCK));
            self.blocks.resize(self.len / BLOCK + 1, crc32fast::Hasher::new());
            self.blocks[self.len / BLOCK].update(now);
            self.len += now.len();
            entries = later;
        }
    }
}
