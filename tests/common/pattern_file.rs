//! The test of a file of pattern tables, which is the same for each of them.

use std::fs;
use std::path::PathBuf;

use slidebase::{Board, Distance, ErrorKind, Metric, Monitor, Shape, Solver, Table};
use tempfile::TempDir;

use super::{from_file, says};

/// A newly generated file.
pub struct PatternFile {
    folder: TempDir,
    path: PathBuf,
    shape: Shape,
}

impl PatternFile {
    pub fn generate(shape: Shape, metric: Metric) -> Self {
        let folder = TempDir::new().unwrap();
        let path = Solver::new().metric(metric).generate(shape, Some(&folder.path().join("file")));
        Self { folder, path: path.unwrap(), shape }
    }

    /// The file of an earlier format, which had this `header` and only the first `len` bytes of the
    /// entries that begin at `first`.
    pub fn shortened(&self, header: &str, first: usize, len: usize) -> Self {
        const BLOCK: usize = 4096;
        let byte = |at: usize| u8::from_str_radix(&header[2 * at..][..2], 16).unwrap();
        let (whole, mut bytes) = (fs::read(&self.path).unwrap(), Vec::from_iter((0..34).map(byte)));
        let entries = &whole[first..][..len];
        bytes.extend(entries.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes()));
        bytes.resize(bytes.len().next_multiple_of(BLOCK), 0);
        bytes.extend(entries);
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, bytes).unwrap();
        Self { folder, path, shape: self.shape }
    }

    pub fn solver(&self) -> Solver {
        from_file(&self.path).unwrap()
    }

    /// The header holds a checksum of all checksums, so it pins every byte of the released file.
    pub fn assert_pinned_and_proved(&self, len: usize, header: &str, entries: u64) {
        let bytes = fs::read(&self.path).unwrap();
        let own: String = bytes[..34].iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!((bytes.len(), &*own), (len, header));
        assert_eq!(self.solver().verify(self.shape), Ok(entries));
        let monitor = Monitor::new();
        monitor.cancel();
        let stopped = self.solver().monitor(&monitor).verify(self.shape);
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
        says(&Table::open(&self.path).unwrap_err().to_string(), &["", "pattern tables"]);
    }

    /// Damages a copy in every `stride` bytes. Each question then gets its true distance, or an error
    /// that names the file. Returns the number of errors.
    pub fn count_refusals(&self, stride: usize, questions: &[(Board, Board, Distance)]) -> usize {
        let (mut bytes, damaged) =
            (fs::read(&self.path).unwrap(), self.folder.path().join("damaged"));
        for (len, cause) in [(20, "in its header"), (1 << 20, "cut short")] {
            fs::write(&damaged, &bytes[..len]).unwrap();
            says(&from_file(&damaged).unwrap_err().to_string(), &["", cause]);
        }
        bytes[1 << 20..].iter_mut().step_by(stride).for_each(|byte| *byte = !*byte);
        fs::write(&damaged, &bytes).unwrap();
        let verified = from_file(&damaged).unwrap().verify(self.shape);
        assert_eq!(verified.unwrap_err().kind(), ErrorKind::BadTable);

        let (solver, mut refusals) = (from_file(&damaged).unwrap(), 0);
        for (start, goal, distance) in questions {
            match solver.distance(start, goal) {
                Ok(found) => assert_eq!(found, *distance),
                Err(error) => {
                    says(&error.to_string(), &[damaged.to_str().unwrap(), "fail their checksum"]);
                    refusals += 1;
                }
            }
        }
        refusals
    }
}
