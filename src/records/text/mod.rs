//! Text: a line holds one board, a start and a goal, or a part of a board.
//!
//! The work has four parts, each of which uses only those listed after it:
//!
//! | Part | Job |
//! |---|---|
//! | `detect` | Looks ahead to find the [`TextLayout`], or asks for more input. It consumes nothing |
//! | `read` | Reads one board or pair in a known layout |
//! | `recover` | Decides what is still safe to read after an invalid line |
//! | `diagnose` | Finds the true cause of some errors |
//!
//! `question` drives them. It asks `detect` until a valid board has settled the layout, and again
//! at each size line. It joins the boards that `read` returns into questions. What does not fit
//! the layout is an error. Once the layout is settled, `simple` reads the commonest questions alone.
//!
//! In a conversation, the writer may wait for an answer before it sends more. Lines that decide a
//! board's shape are waited for all the same, so an answer is final. See [`Lines::unless_paused`].

mod caption;
mod detect;
mod diagnose;
mod layout;
mod lines;
mod question;
mod read;
mod recover;
mod simple;

use detect::{FirstLine, Lookahead};
use layout::{Numbers, TextLayout};
use lines::Lines;
use read::BoardReader;
use recover::Recovery;

use super::source::{Arrival, Source};
use super::{Chunk, Cursor, Halt, Record, Settings, Step};
use crate::answer::ValueRef;
use crate::error::{Error, Result};
use crate::notation::{Half, Line};
use crate::puzzle::Pair;

/// What is remembered from one question to the next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextReader {
    layout: TextLayout,
    recovery: Recovery,
    arrival: Arrival,
    /// Whether a line with content has been read.
    has_begun: bool,
    /// The line that gives the number of questions, and that number.
    announced_count: Option<(u64, u64)>,
}

/// What a line holds, together with any lines that continue it.
enum Item {
    Board(Result<Half>),
    Pair(Result<Pair>),
    /// Something that cannot even be counted as a number of boards.
    Junk(Error),
}

impl Item {
    /// Whether it confirms the layout that it was read in. See [`Half::has_other_numbers`].
    fn is_valid(&self) -> bool {
        match self {
            Self::Board(Ok(board)) => !board.has_other_numbers(),
            Self::Pair(pair) => pair.is_ok(),
            _ => false,
        }
    }
}

impl TextReader {
    pub fn new(source: &Source) -> Self {
        Self {
            layout: TextLayout::default(),
            recovery: Recovery::default(),
            arrival: source.arrival(),
            has_begun: false,
            announced_count: None,
        }
    }

    /// The line that gives the number of questions, and that number.
    pub fn announced_count(&self) -> Option<(u64, u64)> {
        self.announced_count.filter(|_| self.layout.numbers != Numbers::Above)
    }

    /// Whether the last question's bytes, with other valid boards in them, would read the same way.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.recovery.has_lost_count() && self.layout.is_plain()
    }

    #[inline]
    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let Some(record) = self.step(settings, cursor)? else { return Ok(Step::Skipped) };
        chunk.records.push(record);
        Ok(Step::Record)
    }

    /// Takes a question, or a line that is none. It works on a copy of the state, which is kept only
    /// if the step succeeds.
    #[inline]
    fn step<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
    ) -> Result<Option<Record<'a>>, Halt> {
        // A writer that has stopped within a line is not waiting for an answer.
        let may_await_answer =
            self.arrival == Arrival::Conversation && cursor.rest.ends_with(b"\n");
        let mut reader = BoardReader {
            lines: Lines { cursor: *cursor, may_await_answer },
            settings,
            layout: self.layout,
            recovery: self.recovery,
            has_begun: self.has_begun,
            moves: None,
            may_be_out_of_step: false,
            is_loose: settings.parser.expects_repeats,
            has_partial_goal: false,
        };
        let (mut record, mut line) = (None, reader.lines.next()?.ok_or(Halt::NeedMore)?);
        // Where empty lines set questions apart, a question must know whether it follows one.
        let follows_gap = line == Line::Empty && self.layout.has_adjacent_pairs;
        if follows_gap {
            line = reader.lines.next_in_paragraph()?.map_or(line, Line::Content);
        }
        match line {
            Line::Empty | Line::Comment | Line::Ruled => {}
            Line::Divider => reader.recovery.restart(),
            Line::Content(text) => {
                if self.has_begun || !self.take_count(text, &mut reader)? {
                    let (line, pair) = read_question(&mut reader, text, follows_gap)?;
                    let moves = reader.moves.map(|moves| ValueRef::Text(moves.into()));
                    record = Some(Record { moves, ..Record::new(line, pair) });
                }
                self.has_begun = true;
            }
        }
        (self.layout, self.recovery, *cursor) =
            (reader.layout, reader.recovery, reader.lines.cursor);
        Ok(record)
    }

    /// Returns whether the input's first line, `text`, is the number of questions.
    #[cold]
    fn take_count<'a>(
        &mut self,
        text: &'a [u8],
        reader: &mut BoardReader<'a, '_>,
    ) -> Result<bool, Halt> {
        match Lookahead::new(reader).first_line(text, self.arrival)? {
            FirstLine::Count(count) => self.announced_count = Some((reader.lines.number(), count)),
            FirstLine::CountOrRunningNumber(number) => {
                self.announced_count = Some((reader.lines.number(), number.into()));
                reader.layout.numbers = Numbers::AboveIfNextIs(number + 1);
            }
            FirstLine::RunningNumber => reader.layout.numbers = Numbers::Above,
            FirstLine::Other => {}
        }
        Ok(self.announced_count.is_some())
    }
}

/// Reads a question. Boards with `?` or repeated tiles are nearly always mistakes, and poor evidence
/// for a layout. So it allows those only in a second reading, once the first has failed.
#[inline]
fn read_question<'a>(
    reader: &mut BoardReader<'a, '_>,
    text: &'a [u8],
    follows_gap: bool,
) -> Result<(u64, Result<Pair>), Halt> {
    let mut loose = BoardReader { is_loose: true, ..*reader };
    let first = question::read(reader, text, follows_gap);
    if matches!(first, Ok((_, Ok(_))) | Err(Halt::NeedMore)) || reader.settings.has_goal() {
        return first;
    }
    let is_better = |pair: &Result<Pair>, loose: &BoardReader| match pair {
        Ok((start, _)) => !(start.names().has_repeats() && reader.layout.has_sizes_like_rows()),
        // It has the true cause, but must not decide where the next question begins.
        Err(_) => {
            let ends_alike = loose.lines.number() == reader.lines.number();
            loose.has_partial_goal && (ends_alike || !reader.settings.keep_going())
        }
    };
    match question::read(&mut loose, text, follows_gap) {
        Ok((line, pair)) if is_better(&pair, &loose) => {
            *reader = loose;
            Ok((line, pair))
        }
        Err(Halt::NeedMore) => Err(Halt::NeedMore),
        _ => first,
    }
}
