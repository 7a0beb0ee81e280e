//! Labelling the rows of one part.

use std::ops::Range;

use super::{AnswerColumn, Frame, Item, Labeller, Packer, Part, SEARCHES_PER_THREAD};
use crate::answer::{Answer, ValueRef};
use crate::error::{Error, Result};
use crate::notation::Question;
use crate::puzzle::{Attempt, Pair, Shape, SmallBoard};
use crate::records::write::{disagreement, old_value_note};
use crate::records::{MovesSource, Settings};
use crate::solver::Solver;
use crate::table::{Need, PackedPairs, Table};

/// Rows at a time: few enough that their cells stay in the cache.
const CHUNK_LEN: usize = 2048;
/// Packing a chunk pays for itself if this many of its rows are then looked up.
const MIN_RUN: usize = 64;

/// An answer, and the start that its moves are played from.
type Answered<'a> = (SmallBoard, Answer<'a>);

/// What the parts of one frame share.
pub(super) struct PartLabeller<'a> {
    labeller: &'a Labeller,
    frame: &'a dyn Frame,
    solver: &'a Solver,
    settings: Settings<'a>,
    /// The number of rows in earlier frames.
    rows_before: usize,
    /// The usual shape, which boards without rows are read in.
    shape: Option<Shape>,
    /// Whether the frame has columns of its own that the answers must agree with.
    has_own_answers: bool,
}

impl<'a> PartLabeller<'a> {
    /// The rows of `frame` before `first` have been labelled.
    pub fn new(
        labeller: &'a Labeller,
        frame: &'a dyn Frame,
        first: usize,
        solver: &'a Solver,
    ) -> Result<Self> {
        Ok(Self {
            labeller,
            frame,
            solver,
            settings: Settings::new(&labeller.options, solver, MovesSource::NotNeeded)?,
            rows_before: labeller.rows_done - first,
            shape: None,
            has_own_answers: labeller.added.iter().any(|added| added.replaces.is_some()),
        })
    }

    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// The shape of the boards in `row`, if they are valid.
    pub fn shape_of(&self, row: usize) -> Option<Shape> {
        self.read(row).ok().map(|(start, _)| start.shape())
    }

    pub fn set_shape(&mut self, shape: Shape) {
        self.shape = Some(shape);
    }

    /// The shape and the table for looking up the rows from `row` on.
    pub fn table_at(&self, row: usize) -> Option<(Shape, &'a Table)> {
        let shape = self.shape_of(row).or(self.shape)?;
        // Packing takes cells without rows for this shape, so the general reader must do so too.
        let is_readable = self.settings.flat_shape(shape.cells(), self.shape) == shape;
        // If a table cannot be used, answering the first row says why.
        let table = || self.labeller.plan.table(self.solver, shape).ok().flatten();
        Some((shape, is_readable.then(table)??))
    }

    /// Looks up runs of rows with one shape, and answers the rows between those one by one.
    ///
    /// A labeller that [is instant](Labeller::is_instant) must not search, so it stops at a row of
    /// another shape. Any other stops after many single rows, which may be slow, so that its reader
    /// does not wait long. The part then has fewer rows.
    pub fn label(&self, rows: Range<usize>) -> Result<Part> {
        let mut columns = self.labeller.empty_columns();
        columns.iter_mut().for_each(|column| column.reserve(rows.len()));
        let max_singles = SEARCHES_PER_THREAD * self.labeller.threads;
        let (mut row, mut singles, mut all_singles) = (rows.start, max_singles, 0);
        let must_stop = |row| self.labeller.is_instant() && self.has_other_shape(row, self.shape);
        while row < rows.end && all_singles < 2 * max_singles && !must_stop(row) {
            let run = self.look_up(row..rows.end, &mut columns)?;
            row += run;
            if row < rows.end && !must_stop(row) {
                // While runs are short, try them less and less often.
                singles = if run >= MIN_RUN { 1 } else { max_singles.min(2 * singles) };
                let end = rows.end.min(row + singles);
                self.answer_each(row..end, &mut columns)?;
                (row, all_singles) = (end, all_singles + singles);
            }
        }
        Ok(Part { rows: rows.start..row, columns })
    }

    fn has_other_shape(&self, row: usize, shape: Option<Shape>) -> bool {
        self.shape_of(row).is_some_and(|own| Some(own) != shape)
    }

    /// Answers each row by itself, on all threads.
    fn answer_each(&self, rows: Range<usize>, out: &mut [AnswerColumn]) -> Result<()> {
        let (answers, outcome) =
            self.solver.each_until_error(rows.len(), |at| match self.answer(rows.start + at) {
                Err(error) if !self.goes_on_after(&error) => {
                    Err(self.locate(error, rows.start + at))
                }
                answer => Ok(answer),
            });
        rows.zip(answers).try_for_each(|(row, answer)| self.add(row, answer, out))?;
        outcome
    }

    /// Answers `rows` for as long as they have the same shape, if it has a table. Returns how many.
    fn look_up(&self, rows: Range<usize>, out: &mut [AnswerColumn]) -> Result<usize> {
        let Some((shape, table)) = self.table_at(rows.start) else { return Ok(0) };
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for first in rows.clone().step_by(CHUNK_LEN) {
            self.solver.monitor.check()?;
            let (mut row, end) = (first, rows.end.min(first + CHUNK_LEN));
            self.write_cells(shape, first..end, &mut starts, &mut goals);
            let pairs = PackedPairs::new(shape, &starts, &goals, end - first)?;
            while row < end {
                let done = self.look_up_valid(table, pairs.skip(row - first), row, out)?;
                if done == 0 {
                    if self.has_other_shape(row, Some(shape)) {
                        return Ok(row - rows.start);
                    }
                    self.add(row, self.answer(row), out)?;
                }
                row += done.max(1);
            }
        }
        Ok(rows.len())
    }

    /// Replaces `starts` and `goals` with the cells of some rows. There may be one goal for all.
    fn write_cells(
        &self,
        shape: Shape,
        rows: Range<usize>,
        starts: &mut Vec<u8>,
        goals: &mut Vec<u8>,
    ) {
        let (question, packer) = (&self.labeller.question, Packer { shape, reads_goals: false });
        starts.clear();
        goals.clear();
        self.frame.write_cells(question.start.clone(), rows.clone(), packer, starts);
        if let Some(columns) = question.goal.clone() {
            self.frame.write_cells(columns, rows, Packer { reads_goals: true, ..packer }, goals);
        }
        let Some(goal) = &self.labeller.options.goal else { return };
        // Letters, other numbers and `?` can only be read in pairs, so they are left to the general reader.
        let Ok(goal) = goal.parse(shape).and_then(|goal| goal.alone()?.numbered()) else {
            goals.clear();
            return packer.pack_invalid(1, goals);
        };
        if goals.is_empty() {
            goals.extend_from_slice(goal.cells());
        }
        // The general reader also gets any row whose own goal differs from the one for all.
        for own in goals.chunks_mut(shape.cells()).filter(|own| *own != goal.cells()) {
            own[0] = Packer::NO_TILE;
        }
    }

    /// Answers some valid pairs at the front of `pairs`, which begin at `row`. Returns how many.
    fn look_up_valid(
        &self,
        table: &Table,
        pairs: PackedPairs,
        row: usize,
        out: &mut [AnswerColumn],
    ) -> Result<usize> {
        let plan = &self.labeller.plan;
        if plan.need == Need::Distance && !self.has_own_answers {
            return table.scan_packed(pairs, &mut |entries| {
                out.iter_mut().for_each(|column| column.push_distances(entries));
            });
        }
        let front = pairs.valid_front();
        let found = plan.look_up(table, front.iter().copied())?;
        for (at, &[start, _]) in front.iter().enumerate() {
            self.add(row + at, Ok((start.into(), Answer::looked_up(&found, at))), out)?;
        }
        Ok(front.len())
    }

    /// Reads one row with the general reader.
    fn read(&self, row: usize) -> Result<Pair> {
        let (question, item) = (&self.labeller.question, |column| self.frame.item(column, row));
        let may_lack_goal = |column| self.settings.has_goal() && matches!(item(column), Item::Null);
        if question.start.clone().any(|column| item(column).has_null()) {
            return Err(Error::input("a value is missing (null)").about("start"));
        }
        let mut goal = question.goal.clone().unwrap_or_default();
        if !goal.clone().all(may_lack_goal) && goal.any(|column| item(column).has_null()) {
            return Err(Error::input("a value is missing (null)").about("goal"));
        }
        question.pair(|column| item(column).into_text(), &mut { self.shape }, &self.settings)
    }

    fn answer(&self, row: usize) -> Result<Answered<'static>> {
        let pair = self.read(row)?;
        let question = Question::of_pair(&pair);
        Ok((pair.0, self.labeller.plan.answer(self.solver, &question, &Attempt::default())?))
    }

    /// Adds the answer to `row`. If there is none, this marks its place or ends the run.
    #[inline]
    fn add(&self, row: usize, answer: Result<Answered>, out: &mut [AnswerColumn]) -> Result<()> {
        let (start, answer) = match answer {
            Ok(answered) => answered,
            Err(error) => return self.add_error(row, error, out),
        };
        let plan = &self.labeller.plan;
        let value = |at: usize| match plan.fields.get(at) {
            Some(&field) => plan.value(&answer, field, &start),
            None => ValueRef::Absent,
        };
        if self.has_own_answers
            && let Err(error) = self.check_own_answers(row, value)
        {
            return self.add_error(row, error, out);
        }
        out.iter_mut().enumerate().for_each(|(at, column)| column.push(&value(at)));
        Ok(())
    }

    /// What `row` has in the columns that the added ones replace, by the index of those.
    fn own_values(&self, row: usize) -> impl Iterator<Item = (usize, ValueRef<'a>)> {
        let own = self.labeller.added.iter().enumerate().filter_map(move |(at, added)| {
            Some((at, ValueRef::Text(self.frame.item(added.replaces?, row).into_text())))
        });
        own.filter(|(_, value)| !value.is_empty())
    }

    /// Like [`own_values`](Self::own_values), but without the `error` of a row that an earlier run
    /// left unanswered, which is out of date.
    fn values_to_keep(&self, row: usize) -> impl Iterator<Item = (usize, ValueRef<'a>)> {
        let answers = &self.labeller.added[..self.labeller.plan.fields.len()];
        let mut own = self.own_values(row).peekable();
        own.next_if(|&(at, _)| {
            at == answers.len() && answers.iter().any(|added| added.replaces.is_some())
        });
        own
    }

    fn check_own_answers<'v>(
        &self,
        row: usize,
        answer: impl Fn(usize) -> ValueRef<'v>,
    ) -> Result<()> {
        match self.values_to_keep(row).find(|(at, own)| !own.agrees_with(&answer(*at))) {
            Some((at, own)) => Err(disagreement(&self.labeller.added[at].name, &own, &answer(at))),
            None => Ok(()),
        }
    }

    #[cold]
    fn add_error(&self, row: usize, error: Error, out: &mut [AnswerColumn]) -> Result<()> {
        if !self.goes_on_after(&error) {
            return Err(self.locate(error, row));
        }
        let mut message = self.labeller.options.reword(error).message().to_owned();
        for (at, own) in self.values_to_keep(row) {
            message += &old_value_note(&self.labeller.added[at].name, &own);
        }
        let (errors, answers) = out.split_last_mut().expect("there is a column for errors");
        answers.iter_mut().for_each(|column| column.push_nulls(1));
        errors.push(&message.as_str().into());
        Ok(())
    }

    fn goes_on_after(&self, error: &Error) -> bool {
        self.settings.keep_going() && error.is_about_question()
    }

    fn locate(&self, error: Error, row: usize) -> Error {
        if !error.is_about_question() {
            return error;
        }
        error.within(format_args!("row {}", self.rows_before + row))
    }
}
