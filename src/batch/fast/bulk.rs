//! Looking up a whole chunk of records at once, so that their cache misses overlap.

use super::lines::write_distances;
use crate::answer::{Answer, Field, Graded, Need, Solved, Task, ValueRef};
use crate::batch::job::Job;
use crate::batch::output::Output;
use crate::error::Result;
use crate::grade::{Assessment, grade_each};
use crate::puzzle::{Attempt, Board, Distance, Replay};
use crate::records::write::value::write_number;
use crate::records::{Origin, Record};
use crate::table::{Paths, Table, Tallies, UNREACHABLE};

/// What was looked up for each record.
pub(super) enum LookedUp {
    Distances(Vec<u8>),
    Solutions(Paths, Tallies),
    Grades(Vec<Graded>),
}

impl LookedUp {
    pub fn new(job: &Job, table: &Table, records: &[Record]) -> Result<Self> {
        match (job.plan.options.task, job.plan.need) {
            (Task::Check(_), _) => grades(job, table, records).map(Self::Grades),
            (_, Need::Distance) => distances(table, records).map(Self::Distances),
            (_, Need::Solution | Need::Routes) => solutions(job, table, records),
        }
    }

    pub fn write(self, origin: Origin, records: &[Record], output: &mut Output) -> Result<()> {
        let writes_default_lines = output.job.fast_paths.writes_default_lines;
        match self {
            Self::Distances(entries) if writes_default_lines => {
                write_distances(&entries, &mut output.buffer.bytes);
                output.flush_if_full()
            }
            Self::Grades(grades) if writes_default_lines => {
                for grade in &grades {
                    write_grade_line(&grade.assessment, &mut output.buffer.bytes);
                    output.buffer.summary.count_grade(grade);
                }
                output.flush_if_full()
            }
            Self::Distances(entries) => {
                let solved = |entry| Answer::Solved(Distance::from_entry(entry).into());
                print_each(origin, records, entries.into_iter().map(solved), output)
            }
            Self::Grades(grades) => {
                print_each(origin, records, grades.into_iter().map(Answer::Graded), output)
            }
            Self::Solutions(paths, tallies) => {
                let solved = |at| {
                    Answer::Solved(Solved {
                        distance: paths.get(at).map(|moves| moves.len() as u8).into(),
                        moves: paths.get(at).map(Into::into),
                        count: tallies.count(at),
                        best_moves: tallies.best_moves(at).map(Into::into),
                        routes: None,
                    })
                };
                print_each(origin, records, (0..records.len()).map(solved), output)
            }
        }
    }
}

#[inline]
fn print_each<'a>(
    origin: Origin,
    records: &[Record],
    answers: impl Iterator<Item = Answer<'a>>,
    output: &mut Output,
) -> Result<()> {
    let mut printer = output.printer(origin);
    records.iter().zip(answers).try_for_each(|(record, answer)| printer.print(record, Ok(answer)))
}

fn pairs<'a>(records: &'a [Record]) -> impl Iterator<Item = (&'a Board, &'a Board)> + Clone {
    records.iter().flat_map(|record| &record.pair).map(|(start, goal)| (start, goal))
}

fn distances(table: &Table, records: &[Record]) -> Result<Vec<u8>> {
    let mut entries = Vec::with_capacity(records.len());
    table
        .each_distance(pairs(records), |distance| entries.push(distance.unwrap_or(UNREACHABLE)))?;
    Ok(entries)
}

fn solutions(job: &Job, table: &Table, records: &[Record]) -> Result<LookedUp> {
    let (plan, order) = (&job.plan, job.plan.style.order());
    let located = table.locate_each(pairs(records))?;
    let paths = table.solve_each(pairs(records), &located, order)?;
    let tallies = match plan.need {
        Need::Routes => {
            table.tally_each(pairs(records), &located, order, plan.has(Field::SolutionCount))?
        }
        _ => Tallies::default(),
    };
    Ok(LookedUp::Solutions(paths, tallies))
}

fn grades(job: &Job, table: &Table, records: &[Record]) -> Result<Vec<Graded>> {
    let (convention, metric) = (job.plan.convention(), table.metric());
    let keeps_attempts = job.plan.has(Field::Extracted) || job.plan.has(Field::Reason);
    let (mut replays, mut reversed) =
        (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
    let (mut attempt, mut attempts) = (Attempt::default(), Vec::new());
    for (record, (start, goal)) in records.iter().zip(pairs(records)) {
        let text = record
            .moves
            .as_ref()
            .filter(|_| !keeps_attempts)
            .map(ValueRef::text)
            .unwrap_or_default();
        if let Some(replay) = Replay::from_letters(&text, convention, start) {
            let opposite = || Replay::from_letters(&text, convention.opposite(), start);
            reversed
                .push(!replay.solves(goal) && opposite().is_some_and(|other| other.solves(goal)));
            replays.push(replay);
            continue;
        }
        job.read_attempt(record, &mut attempt)?;
        let replay = attempt.replay(start, metric);
        reversed.push(!replay.solves(goal) && attempt.solves_reversed(start, goal, metric));
        replays.push(replay);
        if keeps_attempts {
            attempts.push(std::mem::take(&mut attempt));
        }
    }
    let mut grades = Vec::with_capacity(records.len());
    grade_each(table, pairs(records), &replays, |assessment| {
        grades.push(Graded { assessment, extracted: None, solves_reversed: reversed[grades.len()] })
    })?;
    for ((grade, attempt), replay) in grades.iter_mut().zip(attempts).zip(&replays) {
        grade.assessment.explain(&attempt, replay);
        grade.extracted = attempt.extracted;
    }
    Ok(grades)
}

/// The default line of `check`. Writing it field by field would make the whole run a tenth slower.
#[inline]
fn write_grade_line(grade: &Assessment, out: &mut Vec<u8>) {
    out.extend_from_slice(grade.verdict.as_str().as_bytes());
    // A table proves every distance, so the lower bounds are the distances.
    for number in
        [grade.length as i128, grade.optimal.lower().into(), grade.remaining.lower().into()]
    {
        out.push(b' ');
        write_number(number, out);
    }
    out.push(b'\n');
}
