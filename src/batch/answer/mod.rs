//! Answering a chunk of questions, for each task.

use super::Task;
use super::read::{Chunk, Header, Record};
use super::template::write_distances;
use super::worker::Worker;
use super::write::Origin;
use super::write::output::Output;
use super::write::value::{Value, write_number};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::{Convention, MoveStyle};
use crate::puzzle::{Board, Move};
use crate::search::astar;
use crate::solver::{Attempt, Claim, Grade};
use crate::table::{Paths, Table, UNREACHABLE};

/// What a table says of some questions, before any of it is written.
enum Found<'a> {
    Distances(Vec<u8>),
    Solutions(&'a Table, MoveStyle, Paths),
    /// With each grade: whether the moves would solve the board under the other convention.
    Grades(Vec<(Grade, bool)>),
}

/// A worker, with a chunk's surroundings and its output.
struct Desk<'a, 'b, 'c> {
    worker: Worker<'a>,
    origin: Option<Origin<'a>>,
    output: &'b mut Output<'c>,
}

impl Worker<'_> {
    pub fn answer(
        self,
        chunk: &mut Chunk,
        header: Option<&Header>,
        output: &mut Output,
    ) -> Result<()> {
        let filled =
            self.job.answers.as_ref().map_or(Ok(()), |answers| answers.fill(&mut chunk.records));
        let origin =
            self.job.rows.as_ref().map(|rows| rows.origin(self.name, header, &chunk.fields));
        let mut desk = Desk { worker: self, origin, output };
        let shape = |record: &Record| record.pair.as_ref().ok().map(|(start, _)| start.shape());
        let together = self.job.options.task != Task::Search;
        for run in
            chunk.records.chunk_by(|a, b| together && shape(a).is_some() && shape(a) == shape(b))
        {
            desk.answer(run)?;
        }
        filled
    }
}

fn pairs<'a>(run: &'a [Record]) -> impl Iterator<Item = (&'a Board, &'a Board)> + Clone {
    run.iter().flat_map(|record| &record.pair).map(|(start, goal)| (start, goal))
}

fn number(distance: Option<u8>) -> i128 {
    distance.map_or(-1, i128::from)
}

impl<'a> Desk<'a, '_, '_> {
    /// Answers good records of one shape, or one bad record.
    fn answer(&mut self, run: &[Record]) -> Result<()> {
        let found = match (self.find(run), run) {
            (Ok(found), _) => found,
            (Err(error), [record]) => return self.settle(record, Err(error)),
            // One at a time, so that every answer before the fault is written.
            (Err(_), _) => return run.chunks(1).try_for_each(|record| self.answer(record)),
        };
        if self.output.summary.questions == 0 {
            self.output.summary.unsolvable =
                run[0].pair.clone().ok().filter(|(start, goal)| !start.reaches(goal));
        }
        if let (Found::Distances(distances), None) = (&found, self.origin) {
            write_distances(distances, &mut self.output.bytes);
            self.output.summary.questions += run.len() as u64;
            return Ok(());
        }
        for (at, (record, pair)) in run.iter().zip(pairs(run)).enumerate() {
            let written = match &found {
                Found::Distances(distances) => self.row(
                    record,
                    &[Value::Number(number(Some(distances[at]).filter(|&d| d != UNREACHABLE)))],
                ),
                Found::Solutions(table, style, paths) => {
                    self.solutions(record, pair, table, style, paths.get(at))
                }
                Found::Grades(grades) => self.grade(record, grades[at]),
            };
            self.settle(record, written)?;
        }
        Ok(())
    }

    fn find(&self, run: &[Record]) -> Result<Found<'a>> {
        let (job, (start, goal)) = (self.worker.job, run[0].pair.clone()?);
        let table = || job.catalog.get(start.shape(), job.options.metric);
        Ok(match job.options.task {
            Task::Search => Found::Distances(vec![astar(&start, &goal)?.unwrap_or(UNREACHABLE)]),
            Task::Query => {
                let mut distances = Vec::with_capacity(run.len());
                table()?.each_distance(pairs(run), |distance| {
                    distances.push(distance.unwrap_or(UNREACHABLE))
                })?;
                Found::Distances(distances)
            }
            Task::Solve(style) | Task::SolveAll(style) => {
                Found::Solutions(table()?, style, table()?.solve_each(pairs(run), style.order())?)
            }
            Task::Check(convention) => Found::Grades(grade(table()?, run, convention)?),
        })
    }

    /// Counts a question. If it failed, stops the run, or marks its place and goes on.
    #[inline]
    fn settle(&mut self, record: &Record, outcome: Result<()>) -> Result<()> {
        self.output.summary.questions += 1;
        if let Err(error) = outcome {
            self.fail(record, error)?;
        }
        self.output.relieve()
    }

    #[cold]
    fn fail(&mut self, record: &Record, mut error: Error) -> Result<()> {
        let job = self.worker.job;
        if !matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) {
            return Err(error);
        }
        if record.line > 0 {
            let line = error.line().unwrap_or(record.line);
            error = error.within(self.worker.name).at_line(line);
        }
        match job.rows.as_ref().zip(self.origin) {
            _ if !job.settings.keep_going => return Err(error),
            Some((rows, origin)) => {
                rows.write_error(origin, record, &error, &mut self.output.bytes)?
            }
            None if self.ends_with_empty_line() => {
                self.output.bytes.extend_from_slice(b"error\n\n")
            }
            None => self.output.bytes.extend_from_slice(b"error\n"),
        }
        self.output.summary.errors += 1;
        self.output.errors.push(error);
        Ok(())
    }

    /// Whether an answer in text may take several lines.
    fn ends_with_empty_line(&self) -> bool {
        let options = self.worker.job.options;
        matches!((options.task, options.show), (Task::SolveAll(_), _) | (Task::Solve(_), Some(_)))
    }

    #[inline]
    fn row(&mut self, record: &Record, answer: &[Value]) -> Result<()> {
        let rows = self.worker.job.rows.as_ref().zip(self.origin);
        rows.map_or(Ok(()), |(rows, origin)| {
            rows.write(origin, record, answer, &mut self.output.bytes)
        })
    }

    fn solutions(
        &mut self,
        record: &Record,
        (start, goal): (&Board, &Board),
        table: &Table,
        style: &MoveStyle,
        first: Option<&[Move]>,
    ) -> Result<()> {
        let options = self.worker.job.options;
        let (mut count, mut best) = (0, Vec::new());
        if self.origin.is_some() {
            count = table.solution_count(start, goal)?.min(i128::MAX as u128) as i128;
            best.extend(
                table
                    .best_moves(start, goal, style.order())?
                    .iter()
                    .map(|&step| style.format(start, &[step])),
            );
        }
        let mut write = |moves: Option<&[Move]>, is_first: bool| {
            if self.origin.is_some() {
                let (mut solution, distance) =
                    (Vec::new(), number(moves.map(|moves| moves.len() as u8)));
                style.write_solution(start, moves, &mut solution);
                let answer = [
                    Value::Number(distance),
                    Value::Text(solution.into()),
                    Value::Number(count),
                    Value::List(&best),
                ];
                self.row(record, &answer)?;
            } else {
                let out = &mut self.output.bytes;
                out.extend((!is_first && options.show.is_some()).then_some(b'\n'));
                style.write_solution(start, moves, out);
                out.push(b'\n');
                if let Some((moves, fit)) = moves.zip(options.show) {
                    crate::picture::draw(start, moves, style, fit, out)?;
                }
            }
            self.output.relieve()
        };
        write(first, true)?;
        if let Task::SolveAll(_) = options.task {
            table
                .solutions(start, goal, style.order())?
                .skip(1)
                .try_for_each(|moves| write(Some(&moves?), false))?;
        }
        if self.origin.is_none() && self.ends_with_empty_line() {
            self.output.bytes.push(b'\n');
        }
        Ok(())
    }

    fn grade(&mut self, record: &Record, (grade, reversed): (Grade, bool)) -> Result<()> {
        let verdict = grade.verdict.as_str().as_bytes();
        let numbers = [grade.length as i128, number(grade.optimal), number(grade.remaining)];
        if self.origin.is_some() {
            let [length, optimal, remaining] = numbers.map(Value::Number);
            self.row(record, &[Value::Text(verdict.into()), length, optimal, remaining])?;
        } else {
            self.output.bytes.extend_from_slice(verdict);
            for number in numbers {
                self.output.bytes.push(b' ');
                write_number(number, &mut self.output.bytes);
            }
            self.output.bytes.push(b'\n');
        }
        self.output.summary.verdicts[grade.verdict as usize] += 1;
        self.output.summary.reversed += u64::from(reversed);
        Ok(())
    }
}

fn grade(table: &Table, run: &[Record], convention: Convention) -> Result<Vec<(Grade, bool)>> {
    let (metric, mut attempt) = (table.metric(), Attempt::default());
    let mut replays: Vec<_> = Vec::with_capacity(run.len());
    for (record, (start, goal)) in run.iter().zip(pairs(run)) {
        let moves = record.moves.as_ref().ok_or_else(|| {
            Error::input(
                "there are no moves to check: put them after a tab, or give --answers FILE",
            )
        })?;
        attempt.read(&moves.text(), convention);
        // `null` is no answer, not the empty one.
        if matches!(moves, Value::Json(json) if **json == *b"null") {
            attempt.claim = Claim::Unreadable;
        }
        let replay = attempt.replay(start, metric);
        replays.push((
            replay,
            !replay.solves(goal) && attempt.reversed().replay(start, metric).solves(goal),
        ));
    }
    let ends = replays.iter().zip(pairs(run)).map(|((replay, _), (_, goal))| (&replay.end, goal));
    let mut distances = Vec::with_capacity(2 * run.len());
    table.each_distance(pairs(run).chain(ends), |distance| distances.push(distance))?;
    let grades = replays.iter().enumerate().map(|(at, (replay, reversed))| {
        let grade = replay.grade(distances[at], distances[run.len() + at]);
        (grade, *reversed)
    });
    Ok(grades.collect())
}
