//! The table file. `docs/file-format.md` describes it byte by byte.

use std::io::{self, Seek, SeekFrom, Write};

use super::layout::{Layout, MAX_CELLS};
use super::sweep::Sweep;
use crate::error::Result;
use crate::puzzle::{Metric, Shape};
use crate::store::header::{
    Blocks, Checksums, FileKind, HEADER_LEN, HeaderFields, u32_at, unsupported_header,
};

pub(crate) const MAGIC: [u8; 8] = *b"\x89SLIDEB\n";
pub(crate) const KIND: FileKind = FileKind { magic: MAGIC, version: 1 };
/// The entries that one checksum covers.
pub(crate) const BLOCK: usize = 1 << 16;
/// Every distance is below this.
pub(crate) const LEVELS: usize = 128;

const ONE_BYTE_ENTRIES: u8 = 0;
const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

/// The decoded header of a full table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    /// The shape that was asked for. The entries follow `layout`, which may be its transpose.
    pub shape: Shape,
    pub metric: Metric,
    pub digest: u64,
    pub layout: Layout,
}

fn goal_cells(layout: Layout) -> u16 {
    (0..layout.sections()).map(|section| 1 << layout.goal_cell(section)).sum()
}

pub(crate) fn blocks(layout: Layout) -> Blocks {
    Blocks::new(HEADER_LEN + 4 * LEVELS * layout.sections(), layout.entries(), BLOCK)
}

/// How many boards of a section lie at `distance`.
pub(crate) fn count(file: &[u8], section: usize, distance: usize) -> u32 {
    u32_at(file, HEADER_LEN + 4 * (section * LEVELS + distance))
}

/// Checks the length of `file` and everything before its entries.
pub(crate) fn read(file: &[u8]) -> Result<Header> {
    let (_, fields) = KIND.read(file)?;
    let shape = Shape::new(fields.rows.into(), fields.cols.into()).ok();
    let shape = shape.filter(|shape| shape.cells() <= MAX_CELLS).ok_or_else(unsupported_header)?;
    let metric = *METRICS.get(usize::from(fields.metric)).ok_or_else(unsupported_header)?;
    let layout = Layout::new(shape);
    if fields.encoding != ONE_BYTE_ENTRIES || fields.goal_cells != goal_cells(layout) {
        return Err(unsupported_header());
    }
    blocks(layout).check(file, &fields)?;
    Ok(Header { shape, metric, digest: fields.digest, layout })
}

/// Generates a table into `file` on the current thread pool, with one section in memory at a time.
/// `progress` is called with the number of entries just found. The header is written last, so an
/// unfinished file is never valid.
pub(crate) fn write(
    file: &mut (impl Write + Seek),
    shape: Shape,
    metric: Metric,
    section: &mut [u8],
    mut progress: impl FnMut(usize),
) -> io::Result<()> {
    let layout = Layout::new(shape);
    let mut sweep = Sweep::new(layout, metric)?;
    let mut sums = Checksums::new(blocks(layout));
    let mut front = vec![0; HEADER_LEN];
    file.seek(SeekFrom::Start(blocks(layout).entries_start as u64))?;
    for number in 0..layout.sections() {
        let mut counts = sweep.section(number, section, &mut progress);
        counts.resize(LEVELS, 0);
        front.extend(counts.iter().flat_map(|&count| (count as u32).to_le_bytes()));
        // Work in pieces, so that each is hashed, written and cleared while it is in the cache.
        for piece in section.chunks_mut(16 * BLOCK) {
            sums.update(piece);
            file.write_all(piece)?;
            piece.fill(0);
        }
    }
    let digest = sums.finish(&mut front);
    front.resize(blocks(layout).entries_start, 0);

    let fields = HeaderFields {
        rows: shape.rows() as u8,
        cols: shape.cols() as u8,
        metric: METRICS.iter().take_while(|&&known| known != metric).count() as u8,
        encoding: ONE_BYTE_ENTRIES,
        goal_cells: goal_cells(layout),
        digest,
        index_checksum: 0,
    };
    KIND.write(fields, &mut front);
    file.rewind()?;
    file.write_all(&front)
}
