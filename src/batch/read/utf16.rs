//! UTF-16, as Windows programs save it, read as UTF-8.

use std::collections::VecDeque;
use std::io::{self, Read};

pub(super) struct Decoder<R> {
    reader: R,
    unit: fn([u8; 2]) -> u16,
    /// Bytes that are not yet a whole character.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Decoder<R> {
    pub fn new(reader: R, little_endian: bool) -> Self {
        let unit = if little_endian { u16::from_le_bytes } else { u16::from_be_bytes };
        Self { reader, unit, undecoded: Vec::new(), decoded: VecDeque::new() }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let broken =
            || io::Error::new(io::ErrorKind::InvalidData, "the UTF-16 text has a broken character");
        while self.decoded.is_empty() {
            // A character takes four bytes at most, so these begin with none.
            if self.undecoded.len() >= 4 {
                return Err(broken());
            }
            match self.reader.read(buffer)? {
                0 if self.undecoded.is_empty() || buffer.is_empty() => return Ok(0),
                0 => return Err(broken()),
                len => self.undecoded.extend(&buffer[..len]),
            }
            let units = self.undecoded.as_chunks().0.iter().map(|&pair| (self.unit)(pair));
            let mut used = 0;
            for c in char::decode_utf16(units).map_while(Result::ok) {
                self.decoded.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
                used += 2 * c.len_utf16();
            }
            self.undecoded.drain(..used);
        }
        self.decoded.read(buffer)
    }
}
