//! Files that are compressed with gzip. They are decompressed as they are read.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

const BUFFER_LEN: usize = 1 << 17;

pub(crate) fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub(crate) struct GzipReader(MultiGzDecoder<BufReader<File>>);

impl GzipReader {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self(MultiGzDecoder::new(BufReader::with_capacity(BUFFER_LEN, File::open(path)?))))
    }

    /// Reads to the end, where the checksum is.
    pub fn verify(mut self) -> io::Result<()> {
        io::copy(&mut self, &mut io::sink()).map(drop)
    }
}

impl Read for GzipReader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::UnexpectedEof => "the gzip data is cut short".into(),
                ErrorKind::InvalidInput => format!("this is not valid gzip data ({error})"),
                _ => return error,
            };
            io::Error::new(ErrorKind::InvalidData, cause)
        })
    }
}
