//! A file that becomes shorter while it is read.

use std::fs::{self, File};
use std::io::Write;

use slidebase::batch::Input;

use super::*;

/// Cuts the file short as soon as an answer is written.
struct Shrinking<'a> {
    file: &'a File,
    answers: Vec<u8>,
}

impl Write for Shrinking<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.set_len(2_000_002)?;
        self.answers.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    let text = "1234567.8\n".repeat(400_000);
    let utf16 = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, threads) in [(text.as_bytes(), 1), (text.as_bytes(), 3), (&utf16, 1)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let mut output = Shrinking { file: file.as_file(), answers: Vec::new() };
        let batch = towards("last").with("threads", threads);
        let error = batch.run([Input::path(file.path())], &mut output).unwrap_err().to_string();
        assert!(output.answers.chunks(2).all(|answer| answer == b"1\n"));
        assert!(error.ends_with(": the file became shorter while it was being read"), "{error}");
    }
}
