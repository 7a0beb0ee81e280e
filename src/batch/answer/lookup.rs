//! Answers from a full table, for many questions at once.

use super::read_attempt;
use super::sheet::Sheet;
use crate::batch::Task;
use crate::batch::job::Job;
use crate::batch::read::Record;
use crate::batch::template::write_distances;
use crate::batch::write::value::Value;
use crate::error::Result;
use crate::puzzle::{Attempt, Distance, Replay};
use crate::puzzle::{Board, Metric};
use crate::request::{Field, Finding, Need, Solved};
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
    let located = table.locate_each(pairs(run))?;
    let paths = table.solve_each(pairs(run), &located, order)?;
    let wants_counts = fields.contains(&Field::SolutionCount);
    let tallies = match sheet.job.need {
        Need::Routes => table.tally_each(pairs(run), &located, order, wants_counts)?,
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
    let Played { replays, attempts, reversed } = play(sheet.job, run, table.metric())?;
    let grades = crate::grade::grade_each(table, pairs(run), &replays)?;
    sheet.output.summary.reversed += reversed;
    Ok(run.iter().zip(grades).enumerate().try_for_each(|(at, (record, grade))| {
        match attempts.get(at) {
            Some(attempt) => {
                sheet.graded(record, &grade.explained(attempt, &replays[at]), attempt.extracted())
            }
            None => sheet.graded(record, &grade, None),
        }
    }))
}

struct Played {
    replays: Vec<Replay>,
    /// Kept only for the fields that need them.
    attempts: Vec<Attempt>,
    /// How many failed, but would not under the other convention.
    reversed: u64,
}

fn play(job: &Job, run: &[Record], metric: Metric) -> Result<Played> {
    let keeps = job.fields.iter().any(|field| matches!(field, Field::Extracted | Field::Reason));
    let mut played =
        Played { replays: Vec::with_capacity(run.len()), attempts: Vec::new(), reversed: 0 };
    let (convention, mut attempt) = (job.convention(), Attempt::default());
    for (record, (start, goal)) in run.iter().zip(pairs(run)) {
        let text = record.moves.as_ref().filter(|_| !keeps).map(Value::text).unwrap_or_default();
        let letters = Replay::of_letters(&text, convention, start);
        let replay = match letters {
            Some(replay) => replay,
            None => {
                read_attempt(job, record, &mut attempt).map(|()| attempt.replay(start, metric))?
            }
        };
        let is_at_goal = replay.end == *goal;
        if !is_at_goal || replay.illegal.is_some() {
            played.reversed += u64::from(match letters {
                Some(_) => Replay::of_letters(&text, convention.opposite(), start)
                    .is_some_and(|replay| replay.solves(goal)),
                None => attempt.solves_reversed(start, goal, metric),
            });
        }
        played.replays.push(replay);
        if keeps {
            played.attempts.push(std::mem::take(&mut attempt));
        }
    }
    Ok(played)
}
