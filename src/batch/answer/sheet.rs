//! Writing answers: as lines of text, or as rows with fields added.

use std::borrow::Cow;
use std::io::Write;

use super::placed;
use crate::batch::Task;
use crate::batch::job::Job;
use crate::batch::read::{Field as RawField, Header, Record};
use crate::batch::write::Origin;
use crate::batch::write::output::Output;
use crate::batch::write::value::{Value, write_number};
use crate::error::{Error, ErrorKind, Result};
use crate::grade::Assessment;
use crate::notation::MoveStyle;
use crate::puzzle::Board;
use crate::request::{Facts, Field, Finding, Graded, Item, Solved};

/// No answer has more fields.
const MOST_FIELDS: usize = 7;

/// Where the answers of a chunk go.
pub(super) struct Sheet<'a, 'b> {
    pub job: &'a Job<'a>,
    pub output: &'a mut Output<'b>,
    name: &'a str,
    /// `None` for text.
    origin: Option<Origin<'a>>,
    writes_plain_grades: bool,
    /// Memory that each row uses again, for its solution and its best moves.
    solution: Vec<u8>,
    choices: Vec<String>,
}

impl<'a, 'b> Sheet<'a, 'b> {
    pub fn new(
        job: &'a Job<'a>,
        name: &'a str,
        header: Option<&'a Header>,
        fields: &'a [RawField<'a>],
        output: &'a mut Output<'b>,
    ) -> Self {
        let origin = job.rows.as_ref().map(|rows| rows.origin(name, header, fields));
        let plain = [Field::Verdict, Field::Length, Field::Optimal, Field::Remaining];
        let writes_plain_grades = origin.is_none() && job.fields == plain;
        Self {
            job,
            output,
            name,
            origin,
            writes_plain_grades,
            solution: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// Writes an answer of `query`, or of `solve` with one solution.
    #[inline]
    pub fn solved(&mut self, record: &Record, solved: &Solved) -> Result<()> {
        let written = self.solution(record, solved);
        self.close(record, written)
    }

    /// The same, with every solution if the task is that.
    pub fn finding(&mut self, record: &Record, finding: &Finding) -> Result<()> {
        let first = finding.first();
        self.output.summary.unproved += u64::from(first.distance.number().is_none());
        let mut written = self.solution(record, &first);
        if written.is_ok() && matches!(self.job.options.task, Task::SolveAll(_)) {
            written = finding.solutions().skip(1).try_for_each(|moves| {
                self.job.solver.cancel.check()?;
                self.output.relieve()?;
                self.output.bytes.extend(self.job.options.show.map(|_| b'\n'));
                self.solution(record, &Solved { moves: Some(&moves?), ..first })
            });
        }
        self.close(record, written)
    }

    #[inline]
    pub fn graded(
        &mut self,
        record: &Record,
        assessment: &Assessment,
        extracted: Option<&str>,
    ) -> Result<()> {
        let file = self.job.answers_name.as_deref();
        let written = if self.writes_plain_grades {
            write_plain_grade(assessment, &mut self.output.bytes);
            Ok(())
        } else {
            self.write(record, &Graded { assessment, extracted, file })
        };
        self.output.summary.verdicts[assessment.verdict as usize] += u64::from(written.is_ok());
        self.close(record, written)
    }

    /// Stops the run at a bad question, or marks its place and goes on.
    #[cold]
    pub fn fail(&mut self, record: &Record, error: Error) -> Result<()> {
        if !matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) {
            return Err(error);
        }
        let error = placed(error, self.name, record).worded(self.job.options.wording);
        match self.job.rows.as_ref().zip(self.origin) {
            _ if !self.job.settings.keep_going => return Err(error),
            Some((rows, origin)) => {
                rows.write_error(origin, record, &error, &mut self.output.bytes)?
            }
            None => self.output.bytes.extend_from_slice(b"error\n"),
        }
        self.output.summary.errors += 1;
        self.output.errors.push(error);
        self.close(record, Ok(()))
    }

    /// Ends a question's answer.
    #[inline]
    fn close(&mut self, record: &Record, written: Result<()>) -> Result<()> {
        if let Err(error) = written {
            return self.fail(record, error);
        }
        let options = self.job.options;
        let takes_lines = matches!(
            (options.task, options.show),
            (Task::SolveAll(_), _) | (Task::Solve(_), Some(_))
        );
        if takes_lines && self.origin.is_none() {
            self.output.bytes.push(b'\n');
        }
        self.output.relieve()
    }

    #[inline]
    fn solution(&mut self, record: &Record, solved: &Solved) -> Result<()> {
        self.write(record, solved)?;
        if let (Some(fit), Some(moves), Ok((start, _))) =
            (self.job.options.show, solved.moves, &record.pair)
        {
            crate::picture::draw(start, moves, &self.job.style, fit, &mut self.output.bytes)?;
        }
        Ok(())
    }

    #[inline]
    fn write(&mut self, record: &Record, facts: &impl Facts) -> Result<()> {
        let (Job { fields, style, rows, .. }, out) = (self.job, &mut self.output.bytes);
        let (start, _) = record.pair.as_ref().map_err(Error::clone)?;
        let Some((rows, origin)) = rows.as_ref().zip(self.origin) else {
            for (at, &field) in fields.iter().enumerate() {
                if at > 0 {
                    out.push(b' ');
                }
                write_word(facts.get(field), start, style, out);
            }
            out.push(b'\n');
            return Ok(());
        };
        if let Item::Choices(moves) = facts.get(Field::BestMoves) {
            if self.choices.len() < moves.len() {
                self.choices.resize(moves.len(), String::new());
            }
            for (text, step) in self.choices.iter_mut().zip(moves.chunks(1)) {
                self.solution.clear();
                style.write_solution(start, Some(step), &mut self.solution);
                text.clear();
                text.extend(self.solution.iter().copied().map(char::from));
            }
        }
        if let Item::Solution(moves) = facts.get(Field::Solution) {
            self.solution.clear();
            style.write_solution(start, moves, &mut self.solution);
        }
        let mut values = [const { Value::Empty }; MOST_FIELDS];
        for (value, &field) in values.iter_mut().zip(fields) {
            *value = match facts.get(field) {
                Item::Unknown | Item::Absent => Value::Empty,
                Item::Number(number) => Value::Number(number),
                Item::Distance(distance) => {
                    distance.number().map_or(Value::Empty, |moves| Value::Number(moves.into()))
                }
                Item::Text(text) => Value::Text(Cow::Borrowed(text.as_bytes())),
                Item::Solution(_) => Value::Text(Cow::Borrowed(&self.solution)),
                Item::Choices(moves) => Value::List(&self.choices[..moves.len()]),
            };
        }
        rows.write(origin, record, &values[..fields.len()], out)
    }
}

/// The usual line of `check`. Field by field, it takes a tenth of the whole run more.
#[inline]
fn write_plain_grade(grade: &Assessment, out: &mut Vec<u8>) {
    out.extend_from_slice(grade.verdict.as_str().as_bytes());
    let distances =
        [grade.optimal, grade.remaining].map(|distance| distance.number().map(i128::from));
    for number in [Some(grade.length as i128), distances[0], distances[1]] {
        out.push(b' ');
        match number {
            Some(number) => write_number(number, out),
            None => out.push(b'?'),
        }
    }
    out.push(b'\n');
}

/// Writes a field as a part of a line of text.
#[inline]
fn write_word(item: Item, start: &Board, style: &MoveStyle, out: &mut Vec<u8>) {
    match item {
        Item::Unknown => out.push(b'?'),
        Item::Absent => out.push(b'-'),
        Item::Number(number) => write_number(number, out),
        Item::Distance(distance) => write!(out, "{distance}").expect("a Vec takes every write"),
        // A line end or an escape sequence in somebody's answer must not pass for output.
        Item::Text(text) => out.extend(text.bytes().map(|byte| byte.max(b' '))),
        Item::Solution(moves) => style.write_solution(start, moves, out),
        Item::Choices([]) => out.push(b'-'),
        Item::Choices(moves) => {
            let words: Vec<_> = moves.chunks(1).map(|step| style.format(start, step)).collect();
            out.extend_from_slice(words.join(",").as_bytes());
        }
    }
}
