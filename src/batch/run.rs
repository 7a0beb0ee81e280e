//! One pass over the inputs.

use super::input::{Input, InputKind};
use super::job::Job;
use super::output::Destination;
use super::schedule::Scheduler;
use super::sink::Sink;
use super::summary::Summary;
use super::worker;
use crate::error::{Error, ErrorKind, Result};
use crate::records::{Origin, Record};

/// Answers `inputs` in order. After an error, every earlier answer has been written.
pub(super) fn answer_all(
    job: &Job,
    inputs: Vec<Input>,
    mut destination: Destination,
) -> Result<Summary> {
    let mut sink = Sink::new(job, destination.reborrow());
    let outcome = answer_inputs(job, inputs, &mut sink);
    outcome.and(sink.flush())?;
    Ok(sink.into_summary())
}

fn answer_inputs(job: &Job, inputs: Vec<Input>, sink: &mut Sink) -> Result<()> {
    let (mut inputs, mut scheduler) = (inputs.into_iter().peekable(), Scheduler::default());
    while let Some(Input { name, format, kind }) = inputs.next() {
        let outcome = match kind {
            InputKind::Question { start, goal, moves } => {
                answer_question(job, job.settings.read_arguments(start, goal, moves), sink)
            }
            InputKind::Pairs(pairs) => worker::answer_pairs(pairs, sink),
            InputKind::Bytes(bytes) => {
                bytes.read_with(&name, |source| scheduler.run(&name, format, source, sink))
            }
        };
        let next = inputs.peek();
        // Searches go on while the next file is read, but no answer may wait for a pipe.
        if outcome.is_err() || !next.is_some_and(Input::is_file) {
            sink.wait_for_searches()?;
        }
        match outcome {
            Err(error) if next.is_some() => sink.output()?.skip_input(may_skip(job, error)?),
            outcome => outcome?,
        }
    }
    Ok(())
}

/// Returns an `error` that has ended one input as `Ok`, if the run may go on with the next input.
///
/// It is unknown how many questions are skipped. A row says which question it answers, but a line
/// of text and a file of answers have only their order to say so.
fn may_skip(job: &Job, error: Error) -> Result<Error> {
    if !job.settings.keep_going() || error.kind() != ErrorKind::Input || job.answers.is_some() {
        Err(error)
    } else if job.rows.is_some() {
        Ok(error)
    } else {
        let stop =
            "; the run stops here, because the answers to later inputs would be out of place";
        Err(error.add_hint(format!("{stop}: to go on with those, give {{format=csv}}")))
    }
}

/// Answers a question that was given as arguments.
fn answer_question(job: &Job, record: Record, sink: &mut Sink) -> Result<()> {
    job.solver.monitor.check()?;
    let mut records = [record];
    sink.fill_in_moves(&mut records)?;
    sink.count_questions(&records);
    sink.output()?.printer(Origin::NONE).print(&records[0], job.answer(&records[0]))?;
    sink.flush()
}
