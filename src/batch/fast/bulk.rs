//! Looking up a whole chunk of records at once, so that their cache misses overlap.

use super::lines::write_distances;
use crate::answer::{Answer, Graded, Task, ValueRef};
use crate::batch::job::Job;
use crate::batch::output::Output;
use crate::error::Result;
use crate::grade::{Grade, grade_each};
use crate::options::Field;
use crate::puzzle::{
    Attempt, Distance, Packed, PartialGoal, Replay, SmallBoard, SmallGoal, Target,
};
use crate::records::write::value::write_number;
use crate::records::{Origin, Record};
use crate::search::labelled::GoalTable;
use crate::table::{LookedUp, Table, UNREACHABLE};

/// Answers valid `records` of one shape from its table: together if possible, or else one by one.
pub(crate) fn answer(
    table: &Table,
    origin: Origin,
    records: &[Record],
    output: &mut Output,
) -> Result<()> {
    let job = output.job;
    if job.fast_paths.looks_up_in_bulk && records.len() > 1 {
        let packed =
            |(start, goal): (&SmallBoard, &SmallBoard)| [start.to_packed(), goal.to_packed()];
        let pairs = records.iter().map(pair).map(packed);
        if job.plan.task == Task::Check {
            if let Ok(grades) = grades(job, table, records, &Vec::from_iter(pairs)) {
                return write_grades(grades, origin, records, output);
            }
        } else if let Ok(found) = job.plan.look_up(table, pairs) {
            return write(&found, origin, records, output);
        }
    }
    // After an error in a lookup, the general path finds the record that causes it.
    output.answer_each(origin, records)
}

/// Answers valid `records` that have one partial goal, which has a table.
pub(crate) fn answer_partial(
    goal: &PartialGoal,
    origin: Origin,
    records: &[Record],
    output: &mut Output,
) -> Result<()> {
    let entry = |table: &GoalTable, record: &Record| {
        let start = record.pair.as_ref().ok()?.0.to_board();
        let unsolvable = || (!goal.is_reachable_from(&start)).then_some(UNREACHABLE);
        // Entries are written with at most two digits.
        table.distance(goal, start.cells()).filter(|&own| own < 100).or_else(unsolvable)
    };
    // A single question may be answered without building the table.
    if output.job.fast_paths.wants_only_distance
        && records.len() > 1
        && let Ok(table) = output.job.solver.table_for(goal)
        && let Some(entries) = records.iter().map(|record| entry(&table, record)).collect()
    {
        return write(&LookedUp::Distances(entries), origin, records, output);
    }
    output.answer_each(origin, records)
}

#[inline]
fn pair<'a>(record: &'a Record) -> (&'a SmallBoard, &'a SmallBoard) {
    match &record.pair {
        Ok((start, SmallGoal::Board(goal))) => (start, goal),
        _ => unreachable!("only valid records with an ordinary goal are looked up"),
    }
}

fn write(found: &LookedUp, origin: Origin, records: &[Record], output: &mut Output) -> Result<()> {
    let (job, out) = (output.job, &mut output.buffer.bytes);
    match (found, job.fast_paths.writes_default_lines) {
        (LookedUp::Distances(entries), true) => write_distances(entries, out),
        (LookedUp::Solutions(..), true) => {
            for (at, record) in records.iter().enumerate() {
                job.plan.style.write_solution(pair(record).0, found.moves(at), out);
                out.push(b'\n');
            }
        }
        (LookedUp::Distances(entries), false) if job.fast_paths.wants_only_distance => {
            let mut printer = output.printer(origin);
            for (record, &entry) in records.iter().zip(entries) {
                printer.print_distance(record, Distance::from_entry(entry))?;
            }
        }
        (_, false) => {
            let mut printer = output.printer(origin);
            for (at, record) in records.iter().enumerate() {
                printer.print(record, Ok(Answer::looked_up(found, at)))?;
            }
        }
    }
    output.flush_if_full()
}

fn write_grades(
    grades: Vec<Graded>,
    origin: Origin,
    records: &[Record],
    output: &mut Output,
) -> Result<()> {
    if !output.job.fast_paths.writes_default_lines {
        let (mut printer, mut grades) = (output.printer(origin), records.iter().zip(grades));
        return grades
            .try_for_each(|(record, graded)| printer.print(record, Ok(Answer::Graded(graded))));
    }
    for graded in &grades {
        write_grade_line(&graded.grade, &mut output.buffer.bytes);
        output.buffer.summary.count_grade(graded);
    }
    output.flush_if_full()
}

fn grades(
    job: &Job,
    table: &Table,
    records: &[Record],
    pairs: &[[Packed; 2]],
) -> Result<Vec<Graded>> {
    let (convention, metric) = (job.options.convention, table.metric());
    let keeps_attempts = job.plan.has(Field::Extracted) || job.plan.has(Field::Reason);
    let reads_letters = !keeps_attempts && job.options.accepts_bare_letters();
    let (mut replays, mut reversed) =
        (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
    let (mut attempt, mut attempts) = (Attempt::default(), Vec::new());
    for record in records {
        let (start, goal) = pair(record);
        let (start, goal) = (&start.to_board(), &Target::Board(goal.to_board()));
        let text =
            record.moves.as_ref().filter(|_| reads_letters).map(ValueRef::text).unwrap_or_default();
        if let Some(replay) = Replay::from_letters(&text, convention, start) {
            let opposite = || Replay::from_letters(&text, convention.opposite(), start);
            reversed
                .push(!replay.solves(goal) && opposite().is_some_and(|other| other.solves(goal)));
            replays.push(replay);
            continue;
        }
        drop(text);
        job.read_attempt(record, &mut attempt)?;
        let replay = attempt.replay(start, metric);
        reversed.push(!replay.solves(goal) && attempt.solves_reversed(start, goal, metric));
        replays.push(replay);
        if keeps_attempts {
            attempts.push(std::mem::take(&mut attempt));
        }
    }
    let mut grades = Vec::with_capacity(records.len());
    grade_each(table, pairs, &replays, |grade| {
        let solves_reversed = reversed[grades.len()];
        grades.push(Graded { grade, review: None, extracted: None, solves_reversed })
    })?;
    for ((graded, attempt), replay) in grades.iter_mut().zip(attempts).zip(&replays) {
        graded.grade.explain(&attempt, replay);
        graded.extracted = attempt.extracted;
    }
    Ok(grades)
}

/// The default line of `check`. Writing it field by field would make the whole run a tenth slower.
#[inline]
fn write_grade_line(grade: &Grade, out: &mut Vec<u8>) {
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
