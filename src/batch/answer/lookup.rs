//! Answers from a full table, for many questions at once.

use super::read_attempt;
use super::sheet::Sheet;
use crate::batch::Task;
use crate::batch::read::Record;
use crate::batch::template::write_distances;
use crate::error::Result;
use crate::puzzle::Board;
use crate::request::{Field, Finding, Need, Solved};
use crate::solver::{Attempt, Distance, Replay};
use crate::table::{Table, UNREACHABLE};

/// Answers good records of one shape.
pub(super) fn answer(table: &Table, run: &[Record], sheet: &mut Sheet) -> Result<()> {
    // Each way looks everything up first. Its outer error means that it has written nothing.
    let outcome = match (sheet.job.options.task, sheet.job.need) {
        (Task::Check(_), _) => grades(table, run, sheet),
        (Task::SolveAll(_), _) => Ok(run.iter().try_for_each(|record| all(record, sheet))),
        (_, Need::Distance) => distances(table, run, sheet),
        _ => solutions(table, run, sheet),
    };
    match (outcome, run) {
        (Ok(written), _) => written,
        (Err(error), [record]) => sheet.fail(record, error),
        // One at a time, so that every answer before the fault is written.
        (Err(_), _) => run.chunks(1).try_for_each(|record| answer(table, record, sheet)),
    }
}

fn pairs<'a>(run: &'a [Record]) -> impl Iterator<Item = (&'a Board, &'a Board)> + Clone {
    run.iter().flat_map(|record| &record.pair).map(|(start, goal)| (start, goal))
}

fn distances(table: &Table, run: &[Record], sheet: &mut Sheet) -> Result<Result<()>> {
    let mut found = Vec::with_capacity(run.len());
    table.each_distance(pairs(run), |distance| found.push(distance.unwrap_or(UNREACHABLE)))?;
    if sheet.job.rows.is_none() && sheet.job.fields == [Field::Distance] {
        write_distances(&found, &mut sheet.output.bytes);
        return Ok(sheet.output.relieve());
    }
    Ok(run.iter().zip(found).try_for_each(|(record, distance)| {
        let distance = Distance::from(Some(distance).filter(|&moves| moves != UNREACHABLE));
        sheet.solved(record, &distance.into())
    }))
}

fn solutions(table: &Table, run: &[Record], sheet: &mut Sheet) -> Result<Result<()>> {
    let (fields, order) = (&sheet.job.fields, sheet.job.style.order());
    let paths = table.solve_each(pairs(run), order)?;
    let wants_counts = fields.contains(&Field::SolutionCount);
    let tallies = match sheet.job.need {
        Need::Routes => table.tally_each(pairs(run), order, wants_counts)?,
        _ => Default::default(),
    };
    Ok(run.iter().enumerate().try_for_each(|(at, record)| {
        let moves = paths.get(at);
        let solved = Solved {
            distance: moves.map(|moves| moves.len() as u8).into(),
            moves,
            count: tallies.count(at),
            best_moves: tallies.best_moves(at),
        };
        sheet.solved(record, &solved)
    }))
}

fn all(record: &Record, sheet: &mut Sheet) -> Result<()> {
    let job = sheet.job;
    let finding = record.pair.clone().and_then(|(start, goal)| {
        Finding::new(&job.solver, (&start, &goal), job.style.order(), &job.sought())
    });
    match finding {
        Ok(finding) => sheet.finding(record, &finding),
        Err(error) => sheet.fail(record, error),
    }
}

fn grades(table: &Table, run: &[Record], sheet: &mut Sheet) -> Result<Result<()>> {
    let (job, metric, mut attempt) = (sheet.job, table.metric(), Attempt::default());
    // Only these fields need an attempt once it has been played.
    let keeps = job.fields.iter().any(|field| matches!(field, Field::Extracted | Field::Reason));
    let (mut replays, mut attempts) = (Vec::<Replay>::with_capacity(run.len()), Vec::new());
    let mut reversed = 0;
    for (record, (start, goal)) in run.iter().zip(pairs(run)) {
        read_attempt(job, record, &mut attempt)?;
        let replay = attempt.replay(start, metric);
        reversed += u64::from(!replay.solves(goal) && attempt.solves_reversed(start, goal, metric));
        replays.push(replay);
        if keeps {
            attempts.push(std::mem::take(&mut attempt));
        }
    }
    let goals = pairs(run).map(|(_, goal)| goal);
    let ends = replays.iter().map(|replay| &replay.end).zip(goals);
    let mut found = Vec::with_capacity(2 * run.len());
    table.each_distance(pairs(run).chain(ends), |distance| found.push(distance))?;
    sheet.output.summary.reversed += reversed;

    Ok(run.iter().zip(pairs(run)).enumerate().try_for_each(|(at, (record, (start, goal)))| {
        let (optimal, remaining) = (found[at].into(), found[run.len() + at].into());
        let mut assessment = replays[at].assess(optimal, remaining, metric, start, goal);
        let attempt = attempts.get(at);
        assessment.reason = attempt.and_then(|attempt| attempt.reason(&replays[at], &assessment));
        sheet.graded(record, &assessment, attempt.and_then(Attempt::extracted))
    }))
}
