//! A copy of a stream in a temporary file. It can be read many times, whatever becomes of its source.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::ArrowError;
use pyo3::prelude::*;

use super::stream::Batches;
use crate::error::{Failure, Result};
use crate::work;

/// Each clone reads from a position of its own. The file has no name, so nothing is left behind.
#[derive(Clone)]
pub struct StreamCopy {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl StreamCopy {
    /// Reads `batches` to their end.
    pub fn new(py: Python, batches: Batches) -> Result<Self> {
        let file = work::without_gil(py, |signals| {
            let file = tempfile::tempfile().map_err(|error| cannot_write(error.into()))?;
            let mut writer =
                StreamWriter::try_new_buffered(file, &batches.schema()).map_err(cannot_write)?;
            for batch in batches {
                writer.write(&batch?).map_err(cannot_write)?;
                signals.check()?;
            }
            let buffered = writer.into_inner().map_err(cannot_write)?;
            buffered.into_inner().map_err(|error| cannot_write(error.into_error().into()))
        })?;
        Ok(Self { file: Arc::new(Mutex::new(file)), position: 0 })
    }

    pub fn batches(&self) -> Result<Batches> {
        Ok(Box::new(StreamReader::try_new_buffered(self.clone(), None)?))
    }
}

impl Read for StreamCopy {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = work::lock(&self.file);
        file.seek(SeekFrom::Start(self.position))?;
        let len = file.read(buffer)?;
        self.position += len as u64;
        Ok(len)
    }
}

fn cannot_write(error: ArrowError) -> Failure {
    let ArrowError::IoError(_, error) = error else { return error.into() };
    let folder = std::env::temp_dir();
    let cause =
        format!("cannot copy the rows to a temporary file in {}: {error}", folder.display());
    Failure::Io(error.kind(), format!("{cause}; TMPDIR chooses another folder"))
}
