//! The header shared by full tables and pattern tables. See `docs/file-format.md`.

use std::ops::Range;

use bincode::config::{self, Config};

use crate::error::{Error, Result};
use crate::sys::crc;

pub(crate) const PATTERNS_MAGIC: [u8; MAGIC_LEN] = *b"\x89SLIDEP\n";
const MAGIC_LEN: usize = 8;
const FIELDS: Range<usize> = 12..30;
/// Magic, version, fields, and the CRC-32 of those three.
pub(crate) const HEADER_LEN: usize = FIELDS.end + 4;

/// Identifies a file format: full tables or pattern tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FileKind {
    pub magic: [u8; MAGIC_LEN],
    pub version: u32,
}

/// The header's fields, as they are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub(crate) struct HeaderFields {
    pub rows: u8,
    pub cols: u8,
    pub metric: u8,
    pub encoding: u8,
    pub goal_cells: u16,
    pub digest: u64,
    /// The CRC-32 of the *index*, which is everything between the header and the entries.
    pub index_checksum: u32,
}

fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<HEADER_LEN>()
}

pub(crate) fn u32_at(file: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|i| file[at + i]))
}

/// The error for a corrupt file, with the hint to generate it again.
pub(crate) fn corrupt(cause: &str) -> Error {
    Error::bad_table(cause).hint("generate the table again")
}

/// The error for a header whose checksum is right but whose fields are not supported.
pub(crate) fn unsupported_header() -> Error {
    corrupt("the table's header describes no table that this slidebase knows")
}

impl FileKind {
    /// Reads a header of this version or an earlier one, and returns its version too.
    pub fn read(self, file: &[u8]) -> Result<(u32, HeaderFields)> {
        if file.is_empty() {
            return Err(corrupt("the file is empty"));
        }
        if !self.magic.starts_with(&file[..file.len().min(MAGIC_LEN)]) {
            return Err(
                Error::bad_table("not a slidebase table").hint("`slidebase generate` makes one")
            );
        }
        if file.len() < HEADER_LEN {
            return Err(corrupt("the table is cut short in its header"));
        }
        let (version, known) = (u32_at(file, MAGIC_LEN), self.version);
        if version > known {
            let cause = format!(
                "the table has format version {version}, newer than the version {known} that this \
                 slidebase reads"
            );
            return Err(
                Error::bad_table(cause).hint("upgrade slidebase, or generate the table again")
            );
        }
        if version == 0 || crc::hash(&file[..FIELDS.end]) != u32_at(file, FIELDS.end) {
            return Err(corrupt("the table's header is damaged"));
        }
        let fields = bincode::decode_from_slice(&file[FIELDS], encoding());
        fields.map(|(fields, _)| (version, fields)).map_err(|_| unsupported_header())
    }

    /// Fills in the header of `front`, the part of a file before its entries. The index must
    /// already be in place.
    pub fn write(self, fields: HeaderFields, front: &mut [u8]) {
        let fields = HeaderFields { index_checksum: crc::hash(&front[HEADER_LEN..]), ..fields };
        front[..MAGIC_LEN].copy_from_slice(&self.magic);
        front[MAGIC_LEN..FIELDS.start].copy_from_slice(&self.version.to_le_bytes());
        bincode::encode_into_slice(fields, &mut front[FIELDS], encoding()).expect("the fields fit");
        let checksum = crc::hash(&front[..FIELDS.end]);
        front[FIELDS.end..HEADER_LEN].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// The positions in a file of its entries, and of the checksums of each block of entries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blocks {
    pub checksums_start: usize,
    pub entries_start: usize,
    pub entries_len: usize,
    /// The bytes that one checksum covers.
    pub block_len: usize,
}

impl Blocks {
    /// The entries begin on the first page after the checksums.
    pub const fn new(checksums_start: usize, entries_len: usize, block_len: usize) -> Self {
        const PAGE: usize = 4096;
        let index_end = checksums_start + 4 * entries_len.div_ceil(block_len);
        Self {
            checksums_start,
            entries_start: index_end.next_multiple_of(PAGE),
            entries_len,
            block_len,
        }
    }

    pub const fn count(self) -> usize {
        self.entries_len.div_ceil(self.block_len)
    }

    pub const fn file_len(self) -> usize {
        self.entries_start + self.entries_len
    }

    /// Checks the length of `file`, and its index.
    pub fn check(self, file: &[u8], fields: &HeaderFields) -> Result<()> {
        let (len, expected) = (file.len(), self.file_len());
        if len != expected {
            let problem = if len < expected { "cut short" } else { "too long" };
            return Err(corrupt(&format!(
                "the table is {problem}, {len} bytes instead of {expected}"
            )));
        }
        if crc::hash(&file[HEADER_LEN..self.entries_start]) != fields.index_checksum {
            return Err(corrupt("the table's counts or checksums are damaged"));
        }
        Ok(())
    }
}

/// The running checksums of a file's entries.
pub(crate) struct Checksums {
    block: usize,
    digest: xxhash_rust::xxh3::Xxh3Default,
    blocks: Vec<crc::Hasher>,
    len: usize,
}

impl Checksums {
    pub fn new(blocks: Blocks) -> Self {
        Self { block: blocks.block_len, digest: Default::default(), blocks: Vec::new(), len: 0 }
    }

    pub fn update(&mut self, mut entries: &[u8]) {
        self.digest.update(entries);
        while !entries.is_empty() {
            let (block, done) = (self.len / self.block, self.len % self.block);
            let (now, later) = entries.split_at(entries.len().min(self.block - done));
            self.blocks.resize_with(block + 1, crc::Hasher::new);
            self.blocks[block].update(now);
            self.len += now.len();
            entries = later;
        }
    }

    /// Appends each block's checksum to `index`, and returns the digest of all the entries.
    pub fn finish(self, index: &mut Vec<u8>) -> u64 {
        index.extend(self.blocks.into_iter().flat_map(|block| block.finalize().to_le_bytes()));
        self.digest.digest()
    }
}
