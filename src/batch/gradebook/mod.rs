//! `check` with files of answers, or with only a summary: one job for each file, and their totals.

mod questions;

use std::collections::HashSet;
use std::io;
use std::path::Path;

use questions::{Questions, Survey};

use super::input::{Input, InputKind};
use super::job::{Job, output_format};
use super::output::Destination;
use super::run::answer_all;
use super::summary::Summary;
use crate::answer::{Task, ValueRef};
use crate::error::{Error, Result};
use crate::grade::Verdict;
use crate::options::{Field, Format, Options};
use crate::records::answers::{AnswerFile, AnswerForm, Head, is_invalid_file};
use crate::records::write::write_table;
use crate::solver::Solver;

/// Each of `files` has answers to all the questions of `inputs`.
pub(super) fn run(
    task: Task,
    mut options: Options,
    solver: &Solver,
    files: Vec<Input<'static>>,
    inputs: Vec<Input>,
    mut destination: Destination,
) -> Result<Summary> {
    let names = short_names(&files);
    if !options.summary {
        return Ok(total(&grade_files(&options, solver, files, &names, inputs, destination)?));
    }
    if task != Task::Check || options.fields.is_some() {
        let error = Error::input("it works only with a check, and without a choice of fields");
        return Err(error.about_setting("summary"));
    }
    let format = output_format(&options, &inputs);
    (options.fields, options.format) = (Some(vec![Field::Verdict]), Some(Format::Text));
    let discard = Destination { writer: &mut io::sink(), ..destination.reborrow() };
    let summaries = grade_files(&options, solver, files, &names, inputs, discard)?;
    let table = table_of_counts(&names, &summaries, options.keep_going);
    destination.write(&[&write_table(&table, format)?])?;
    Ok(total(&summaries))
}

/// Runs the job once for each file, or just once if the answers come with the questions.
fn grade_files(
    options: &Options,
    solver: &Solver,
    files: Vec<Input<'static>>,
    names: &[String],
    inputs: Vec<Input>,
    mut destination: Destination,
) -> Result<Vec<Summary>> {
    let mut job = Job::new(Task::Check, options, solver, &inputs, files.len())?;
    if files.is_empty() {
        return Ok(vec![answer_all(&job, inputs, destination)?]);
    }
    let (mut questions, mut summaries) = (Questions::new(inputs), Vec::new());
    for (Input { name, kind, .. }, short_name) in files.into_iter().zip(names) {
        let InputKind::Bytes(bytes) = kind else {
            return Err(Error::input("answers must come from a file or a stream"));
        };
        let true_cause = bytes.cause_finder(&name);
        // One person's invalid file must not stop the others from being graded.
        let as_fault = |error: Error| match true_cause(error.within(&name)) {
            error if options.is_gradebook() && is_invalid_file(&error) => Ok(error),
            error => Err(error),
        };
        let head = bytes.open(&name).and_then(|source| Head::read(source, &form_of(options, None)));
        let file = match head {
            Ok(head) if !head.is_whole() => head.stream(name.clone(), &form_of(options, None)),
            head => {
                let survey = questions.survey(&job)?;
                head.and_then(|head| split(&job, head, &name, survey))
            }
        };
        job.answers = match file {
            Ok(file) => Some(file),
            Err(error) => {
                let (faults, survey) = (vec![as_fault(error)?], questions.survey(&job)?);
                let questions = survey.are_solved.len() as u64;
                summaries.push(Summary { questions, faults, ..Summary::default() });
                continue;
            }
        };
        job.plan.answer_file = Some(short_name.clone());
        let inputs =
            if names.len() > 1 { questions.inputs.copy()? } else { questions.inputs.take() };
        let mut summary = answer_all(&job, inputs, destination.reborrow()).map_err(&true_cause)?;
        if let Some(Err(error)) = job.answers.take().map(|file| file.finish(summary.questions)) {
            summary.faults.push(as_fault(error)?);
        }
        summaries.push(summary);
    }
    Ok(summaries)
}

fn form_of(options: &Options, survey: Option<&Survey>) -> AnswerForm {
    AnswerForm {
        expect: options.expect,
        is_prose: options.reads_prose(),
        allows_title: !options.contest,
        convention: options.answer_convention(),
        names: survey.map(|survey| survey.names.clone()).unwrap_or_default(),
    }
}

/// Matches a whole file of answers with the questions, before any of them is graded.
fn split(job: &Job, head: Head, name: &str, survey: &Survey) -> Result<AnswerFile> {
    let file = head.split(name.into(), &form_of(job.options, Some(survey)), &survey.are_solved)?;
    if !job.settings.allows_missing_moves {
        file.check_count(survey.are_solved.len())?;
    }
    Ok(file)
}

/// The name of each file. It includes the folders only if two names would otherwise be the same.
fn short_names(files: &[Input]) -> Vec<String> {
    let short = |file: &Input| match Path::new(&file.name).file_name() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => file.name.clone(),
    };
    let are_distinct = files.iter().map(short).collect::<HashSet<_>>().len() == files.len();
    files.iter().map(|file| if are_distinct { short(file) } else { file.name.clone() }).collect()
}

fn total(summaries: &[Summary]) -> Summary {
    let mut total = Summary::default();
    summaries.iter().for_each(|summary| total.add(summary));
    total
}

/// A header, and a row for each summary.
fn table_of_counts<'a>(
    names: &'a [String],
    summaries: &[Summary],
    with_errors: bool,
) -> Vec<Vec<ValueRef<'a>>> {
    let columns = [Field::Answers.as_str(), "questions"].into_iter();
    let columns =
        columns.chain(Verdict::ALL.map(Verdict::as_str)).chain(with_errors.then_some("errors"));
    let mut table = vec![columns.map(ValueRef::from).collect()];
    for (at, summary) in summaries.iter().enumerate() {
        let mut row = vec![names.get(at).map_or(ValueRef::Absent, |name| name.as_str().into())];
        let counts = [summary.questions]
            .into_iter()
            .chain(summary.verdicts)
            .chain(with_errors.then_some(summary.errors));
        row.extend(counts.map(|count| ValueRef::Number(count.into())));
        table.push(row);
    }
    table
}
