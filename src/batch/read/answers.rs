//! The moves to check, from a file of their own: one line for each question.

use std::sync::{Mutex, PoisonError};

use super::source::Source;
use super::{Cursor, LONGEST, Record, too_long};
use crate::batch::Input;
use crate::batch::input::Kind;
use crate::batch::write::value::Value;
use crate::error::{Error, Result, counted};

const BLOCK: usize = 1 << 16;

pub(in crate::batch) struct AnswerFile {
    name: String,
    lines: Mutex<Lines>,
}

struct Lines {
    source: Source<'static>,
    buffer: Vec<u8>,
    used: usize,
    ended: bool,
    count: u64,
}

impl AnswerFile {
    pub fn open(Input { name, kind, .. }: Input<'static>) -> Result<Self> {
        let Kind::Bytes(bytes) = kind else {
            return Err(Error::input("answers must come from a file or a stream"));
        };
        let lines = Lines {
            source: bytes.open(&name)?,
            buffer: Vec::new(),
            used: 0,
            ended: false,
            count: 0,
        };
        Ok(Self { name, lines: Mutex::new(lines) })
    }

    /// Gives each record its line. If they run out, the records without one are dropped.
    pub fn fill(&self, records: &mut Vec<Record>) -> Result<()> {
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        for at in 0..records.len() {
            let count = lines.count;
            let too_few = || {
                Error::input(format!(
                    "there are more questions than its {}",
                    counted(count, "answer")
                ))
            };
            match lines.next().and_then(|line| line.ok_or_else(too_few)) {
                Ok(line) => records[at].moves = Some(Value::Text(line.into())),
                Err(error) => {
                    records.truncate(at);
                    return Err(error.within(&self.name));
                }
            }
        }
        Ok(())
    }

    /// Refuses answers that no question took. Empty lines at the end do no harm.
    pub fn finish(self) -> Result<()> {
        let mut lines = self.lines.into_inner().unwrap_or_else(PoisonError::into_inner);
        let questions = counted(lines.count, "question");
        while let Some(line) = lines.next().map_err(|error| error.within(&self.name))? {
            if !line.trim_ascii().is_empty() {
                let error = Error::input(format!("there are more answers than the {questions}"));
                return Err(error.within(&self.name).at_line(lines.count));
            }
        }
        Ok(())
    }
}

impl Lines {
    fn next(&mut self) -> Result<Option<Vec<u8>>> {
        loop {
            let mut cursor = Cursor { rest: &self.buffer[self.used..], line: 0, ended: self.ended };
            let line = cursor.line();
            if line.as_ref().map_or(cursor.rest.len() - 1.min(cursor.rest.len()), |line| {
                line.map_or(0, <[u8]>::len)
            }) > LONGEST
            {
                return Err(too_long().at_line(self.count + 1));
            }
            if let Ok(line) = line {
                self.used = self.buffer.len() - cursor.rest.len();
                self.count += u64::from(line.is_some());
                return Ok(line.map(<[u8]>::to_vec));
            }
            self.buffer.drain(..std::mem::take(&mut self.used));
            let kept = self.buffer.len();
            self.buffer.resize(kept + BLOCK, 0);
            let (len, ended) =
                self.source.claim(&mut self.buffer[kept..]).0.read(&mut self.buffer[kept..])?;
            self.buffer.truncate(kept + len);
            self.ended = ended;
        }
    }
}
