//! A whole run: once over the questions, or once for each file of answers.

mod counts;
mod reread;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use super::job::Job;
use super::read::answers::{AnswerFile, Questions};
use super::visit::each_record;
use super::write::output::Output;
use super::{Batch, Format, Input, Options, Summary, Task, schedule};
use crate::error::{Error, ErrorKind, Result};
use crate::solver::Solver;
use reread::Inputs;

impl Batch<'_> {
    pub(super) fn run_all(
        mut self,
        inputs: Vec<Input>,
        writer: &mut (dyn Write + Send),
    ) -> Result<Summary> {
        if !matches!(self.options.task, Task::Check(_)) {
            self.answers.clear();
        }
        if !self.options.counts_only {
            return Ok(Summary::total(&self.passes(inputs, writer)?));
        }
        if !matches!(self.options.task, Task::Check(_)) || self.options.fields.is_some() {
            let error = Error::input("it counts the verdicts of a check, and has no other fields");
            return Err(error.about_setting("summary"));
        }
        let (format, names) = (self.options.format_for(&inputs), names(&self.answers));
        let has_errors = self.options.keep_going;
        self.options.format = Some(Format::Text);
        let summaries = self.passes(inputs, &mut io::sink())?;
        let written = writer.write_all(&counts::table(&names, &summaries, format, has_errors)?);
        let written = written.and_then(|()| writer.flush());
        written.map_err(|error| Error::from(error).within("cannot write the answers"))?;
        Ok(Summary::total(&summaries))
    }

    /// Answers `inputs` for each file of answers, or once if there is none.
    fn passes(self, inputs: Vec<Input>, writer: &mut (dyn Write + Send)) -> Result<Vec<Summary>> {
        let Self { solver, options, answers, mut on_error, on_progress } = self;
        let reads_moves = matches!(options.task, Task::Check(_)) && answers.is_empty();
        let mut job = Job::new(&options, &solver, &inputs, reads_moves)?;
        let on_error = on_error.as_deref_mut().map(|on_error| on_error as _);
        let mut output = Output::to(writer, on_error);
        let (mut on_progress, mut bytes_done) =
            (on_progress.unwrap_or_else(|| Box::new(|_| {})), 0);
        let share = answers.len().max(1) as u64;
        let mut progress = |len| {
            bytes_done += len;
            on_progress(bytes_done / share);
        };
        let mut pass = |job: &Job, inputs| {
            let outcome = schedule::run(job, inputs, &mut output, &mut progress);
            outcome.and(output.flush()).map(|()| std::mem::take(&mut output.summary))
        };
        if answers.is_empty() {
            return Ok(vec![pass(&job, inputs)?]);
        }

        let (mut inputs, mut counted, mut summaries) = (Inputs::Once(inputs), None, Vec::new());
        let names = names(&answers);
        for (file, name) in answers.into_iter().zip(&names) {
            let questions = || match counted {
                Some(questions) => Ok(questions),
                None => Ok(*counted.insert(count(&options, &solver, inputs.copy()?)?)),
            };
            job.answers = Some(AnswerFile::open(file, options.extract, questions)?);
            job.answers_name = Some(name.clone());
            let mut summary =
                pass(&job, if names.len() > 1 { inputs.copy()? } else { inputs.take() })?;
            match job.answers.take().map_or(Ok(()), |file| file.finish(summary.questions)) {
                // One person's file must not cost the others their grades.
                Err(error) if options.is_gradebook && error.kind() == ErrorKind::Input => {
                    summary.faults.push(error);
                }
                outcome => outcome?,
            }
            summaries.push(summary);
        }
        Ok(summaries)
    }
}

/// The name of each file, with its folders only if two would be the same.
fn names(files: &[Input]) -> Vec<String> {
    let short = |file: &Input| match Path::new(&file.name).file_name() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => file.name.clone(),
    };
    let are_distinct = files.iter().map(short).collect::<HashSet<_>>().len() == files.len();
    files.iter().map(|file| if are_distinct { short(file) } else { file.name.clone() }).collect()
}

fn count(options: &Options, solver: &Solver, inputs: Vec<Input>) -> Result<Questions> {
    let (job, mut questions) = (Job::new(options, solver, &inputs, false)?, Questions::default());
    // The real pass meets any error again, after the answers before it.
    let _ = each_record(job, inputs, &mut |_| {}, |record| {
        questions.count += 1;
        questions.ends_solved = record.pair.as_ref().is_ok_and(|(start, goal)| start == goal);
        Ok(())
    });
    Ok(questions)
}
