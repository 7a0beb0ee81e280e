//! An input's bytes, as UTF-8 without a byte-order mark, in blocks.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::table::format::MAGIC;

pub(in crate::batch) const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const UTF16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];
const BINARY: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "an .xlsx workbook or another zip file: save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an .xls workbook: save the sheet as CSV"),
    (b"\x1F\x8B", "gzip data: unpack it, or pipe it through zcat"),
    (b"PAR1", "a Parquet file: export it as CSV, or use the Python package"),
    (b"\x93NUM", "a NumPy file: use the Python package"),
    (b"%PDF", "a PDF file"),
    (MAGIC.split_at(4).0, "a table"),
];

pub(in crate::batch) enum Source<'a> {
    /// A regular file, which several threads can read at once. It is not mapped: a user's file
    /// that shrinks meanwhile would kill the process. It ends where it did when it was opened, for
    /// the answers may be appended to it.
    File { file: Arc<File>, unread: Range<u64>, has_mark: bool },
    /// Anything else. `pipe` is the same stream, for asking whether a read would block.
    Stream { reader: Box<dyn Read + Send + 'a>, pipe: Option<Arc<File>>, has_mark: bool },
}

/// The right to one block: a read that is done, or one that may happen beside others.
pub(in crate::batch) enum Claim {
    Done(io::Result<usize>),
    At(Arc<File>, Range<u64>),
}

impl<'a> Source<'a> {
    #[cfg(unix)]
    pub fn stdin() -> Result<Self> {
        use std::os::fd::AsFd;
        Self::file(io::stdin().as_fd().try_clone_to_owned()?.into())
    }

    #[cfg(not(unix))]
    pub fn stdin() -> Result<Self> {
        Self::stream(Box::new(io::stdin()))
    }

    pub fn file(file: File) -> Result<Self> {
        let (metadata, mut file) = (file.metadata()?, Arc::new(file));
        // Only a hint: a roomier pipe means fewer switches between its writer and this reader.
        #[cfg(target_os = "linux")]
        let _ = (!metadata.is_file()).then(|| rustix::pipe::fcntl_setpipe_size(&file, 1 << 20));
        let head = read_head(&mut file)?;
        let has_mark = is_mark(&head);
        // Files that the system makes up as they are read claim to be empty.
        let mut left = u64::MAX;
        if metadata.is_file() && metadata.len() > 0 {
            let position = file.stream_position()?;
            if !is_utf16(&head) {
                let unread = position - without_mark(&head).len() as u64..metadata.len();
                return Ok(Self::File { file, unread, has_mark });
            }
            left = metadata.len().saturating_sub(position);
        }
        let reader = decode(head, Box::new(file.clone().take(left)));
        Ok(Self::Stream { reader, pipe: Some(file), has_mark })
    }

    pub fn stream(mut reader: Box<dyn Read + Send + 'a>) -> Result<Self> {
        let head = read_head(&mut reader)?;
        Ok(Self::Stream { has_mark: is_mark(&head), reader: decode(head, reader), pipe: None })
    }

    /// The bytes that are left, where that is known.
    pub fn len(&self) -> Option<u64> {
        match self {
            Self::File { unread, .. } => Some(unread.end.saturating_sub(unread.start)),
            Self::Stream { .. } => None,
        }
    }

    /// Whether the input began with a byte-order mark.
    pub fn has_mark(&self) -> bool {
        matches!(self, Self::File { has_mark: true, .. } | Self::Stream { has_mark: true, .. })
    }

    /// Whether the next read is known to wait for its writer.
    pub fn would_block(&self) -> bool {
        matches!(self, Self::Stream { pipe: Some(pipe), .. } if !is_readable(pipe))
    }

    /// Claims the next block, and says how far that takes the input.
    pub fn claim(&mut self, buffer: &mut [u8]) -> (Claim, usize) {
        match self {
            Self::File { file, unread, .. } => {
                let claim = Claim::At(file.clone(), unread.clone());
                unread.start += buffer.len() as u64;
                (claim, buffer.len())
            }
            Self::Stream { reader, .. } => {
                let read = patiently(|| reader.read(buffer));
                let len = *read.as_ref().unwrap_or(&0);
                (Claim::Done(read), len)
            }
        }
    }
}

impl Claim {
    /// The length of the block in `buffer`, and whether the input ends with it.
    pub fn read(self, buffer: &mut [u8]) -> io::Result<(usize, bool)> {
        let (file, unread) = match self {
            Self::Done(read) => return read.map(|len| (len, len == 0)),
            Self::At(file, unread) => (file, unread),
        };
        let wanted = unread.end.saturating_sub(unread.start).min(buffer.len() as u64) as usize;
        let mut len = 0;
        while len < wanted {
            let position = unread.start + len as u64;
            match patiently(|| read_at(&file, &mut buffer[len..wanted], position))? {
                0 => break,
                more => len += more,
            }
        }
        Ok((len, len < buffer.len()))
    }
}

fn patiently(mut read: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match read() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, position)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, position)
}

#[cfg(unix)]
fn is_readable(pipe: &File) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

#[cfg(not(unix))]
fn is_readable(_pipe: &File) -> bool {
    false
}

/// Reads just as far as the input could still be a byte-order mark or a binary file's signature.
fn read_head(reader: &mut impl Read) -> Result<Vec<u8>> {
    let signatures =
        || BINARY.iter().map(|&(bytes, _)| bytes).chain(UTF16_MARKS).chain([UTF8_MARK]);
    let (mut head, mut byte) = (Vec::new(), [0]);
    while signatures().any(|signature| signature.len() > head.len() && signature.starts_with(&head))
        && patiently(|| reader.read(&mut byte))? == 1
    {
        head.push(byte[0]);
    }
    match BINARY.iter().find(|&&(signature, _)| signature == head) {
        Some((signature, what)) => {
            let hint = if MAGIC.starts_with(signature) { "give it with {table}" } else { "" };
            Err(Error::input(format!("this is no text file, but {what}")).hint(hint))
        }
        None => Ok(head),
    }
}

fn is_mark(head: &[u8]) -> bool {
    head == UTF8_MARK || is_utf16(head)
}

fn is_utf16(head: &[u8]) -> bool {
    UTF16_MARKS.contains(&head)
}

fn without_mark(head: &[u8]) -> &[u8] {
    head.strip_prefix(UTF8_MARK).unwrap_or(head)
}

fn decode<'a>(head: Vec<u8>, rest: Box<dyn Read + Send + 'a>) -> Box<dyn Read + Send + 'a> {
    match head[..] {
        [] => Box::new(io::empty()),
        _ if is_utf16(&head) => Box::new(super::utf16::Decoder::new(rest, head == UTF16_MARKS[0])),
        _ => Box::new(io::Cursor::new(without_mark(&head).to_vec()).chain(rest)),
    }
}
