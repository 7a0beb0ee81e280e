//! Joining boards into a question, by their order and their captions.

use super::Item;
use super::caption::{Caption, Side, split_number};
use super::detect::{Lookahead, lone_number};
use super::layout::{Numbers, Pairing};
use super::lines::Lines;
use super::read::BoardReader;
use crate::error::{Error, Result};
use crate::notation::{Cells, Half};
use crate::puzzle::Pair;
use crate::records::Halt;
use crate::records::settings::{no_goal, second_goal};

/// A question that could be told apart from those after it. It may still be invalid.
type Question = Result<Pair>;

/// An item, with what its caption says.
struct Labelled {
    item: Item,
    side: Option<Side>,
    /// The line where the item begins.
    line: u64,
}

/// Reads the question that begins with the line `text`. Also returns the line of its first board.
/// `follows_gap` says that an empty line comes before it, where the input has adjacent pairs.
#[inline]
pub(super) fn read<'a>(
    reader: &mut BoardReader<'a, '_>,
    text: &'a [u8],
    follows_gap: bool,
) -> Result<(u64, Question), Halt> {
    let (settings, recovery_before) = (reader.settings, reader.recovery);
    let Labelled { item, side, line } = read_labelled(reader, text, settings.has_goal())?;
    if reader.layout.has_labels() {
        recovery_before.allow_multiline_question(line, settings)?;
    }
    let ends_in_delimiter = matches!(text.last(), Some(b',' | b';' | b'\t'));
    let has_empty_goal = ends_in_delimiter && reader.layout.has_pair_lines;
    let pair = match item {
        Item::Junk(error) => {
            reader.recovery.lose_count();
            Err(error)
        }
        Item::Pair(Ok(_)) if settings.has_goal() => Err(second_goal()),
        Item::Pair(pair) => {
            note_pair_line(reader, pair.is_ok(), line)?;
            pair
        }
        Item::Board(_) if settings.has_goal() && side == Some(Side::Goal) => Err(second_goal()),
        Item::Board(start) if settings.has_goal() => {
            start.and_then(|start| settings.with_goal(start))
        }
        Item::Board(Err(error)) if !settings.keep_going() => Err(error),
        Item::Board(start) if reader.moves.is_some() || has_empty_goal => start.and(Err(no_goal())),
        Item::Board(start) if side.is_none() && stands_alone(reader, line, follows_gap)? => {
            start.and(Err(skip_lone_start(reader, line)?))
        }
        Item::Board(first) => read_second(reader, first, side, line, ends_in_delimiter)?,
    };
    if pair.is_err() && reader.may_be_out_of_step {
        // At a pause that is only a doubt, which the next line may remove. So wait for that line.
        reader.lines.are_at_gap()?;
        reader.recovery.lose_count();
    }
    Ok((line, pair))
}

/// Updates the reader after a line that holds two boards.
#[inline]
fn note_pair_line(reader: &mut BoardReader, is_valid: bool, line: u64) -> Result<(), Halt> {
    let pairing = reader.layout.pairing;
    if let Some(Pairing::Consecutive(_)) = pairing {
        // After junk, these may be a goal and the next start.
        reader.recovery.allow_multiline_question(line, reader.settings)?;
    }
    if !is_valid && pairing != Some(Pairing::OneLine) && reader.layout.has_labels() {
        // This may be one board and its label.
        reader.recovery.lose_count();
    }
    if is_valid && pairing.is_none() {
        reader.layout.pairing = Some(Pairing::OneLine);
    }
    reader.layout.has_pair_lines = true;
    Ok(())
}

/// Whether the board that began in `line` and has just been read is a group of its own, in an input
/// whose empty lines set pairs apart. Pairing it with the next board would shift every later question.
#[inline]
fn stands_alone(reader: &BoardReader, line: u64, follows_gap: bool) -> Result<bool, Halt> {
    let lines = reader.lines;
    if follows_gap {
        return lines.are_at_gap();
    }
    // For the first question, only the group after it can show that.
    let is_first = reader.layout.pairing.is_none() && !reader.layout.has_labels();
    Ok(is_first
        && lines.number() == line
        && lines.are_at_gap()?
        && next_group_has_two_lines(lines)?)
}

#[cold]
fn next_group_has_two_lines(mut lines: Lines) -> Result<bool, Halt> {
    if lines.next_content()?.is_none() {
        return Ok(false);
    }
    let second = lines.next_in_paragraph();
    Ok(lines.unless_paused(second, None)?.is_some() && lines.are_at_gap()?)
}

/// The error for a start that [stands alone](stands_alone). If the board after it does so too, the two
/// may be one question or two, so no later answer would have a certain place.
#[cold]
fn skip_lone_start(reader: &BoardReader, line: u64) -> Result<Error, Halt> {
    let error = Error::input("this group has no goal: its start stands alone between empty lines")
        .hint("put its goal directly below it, or give one for all with {goal}");
    let mut below = *reader;
    if reader.settings.keep_going()
        && let Some(text) = below.lines.next_content()?
        && let Item::Board(_) = read_labelled(&mut below, text, false)?.item
        && below.lines.are_at_gap()?
    {
        return Err(Halt::lost(error.at_line(line), reader.settings));
    }
    Ok(error)
}

/// Reads the board that goes with the `first`, which began in `line` and is captioned as `side`.
#[inline]
fn read_second(
    reader: &mut BoardReader,
    first: Result<Half>,
    side: Option<Side>,
    line: u64,
    ends_in_delimiter: bool,
) -> Result<Question, Halt> {
    reader.has_partial_goal = first.as_ref().is_ok_and(Half::is_meant_to_repeat);
    let after_first = *reader;
    let lost = |error: Error| Halt::lost(at_line_or(error, line), after_first.settings);
    let Some(text) = reader.lines.next_content()? else {
        return Ok(first.and(Err(unpaired(side))));
    };
    let second = read_labelled(reader, text, true)?;
    let board = match second.item {
        Item::Board(board) => board.map_err(|error| at_line_or(error, second.line)),
        Item::Junk(error) => {
            reader.recovery.lose_count();
            return Ok(first.and(Err(at_line_or(error, second.line))));
        }
        Item::Pair(_) => {
            // The next line is a question of its own only if pairs share their lines in this input.
            // Otherwise it may hold this goal and the next start.
            *reader = after_first;
            let error = first.err().unwrap_or(unpaired(side));
            if !ends_in_delimiter && reader.layout.pairing != Some(Pairing::OneLine) {
                return Err(lost(error));
            }
            reader.recovery.lose_count();
            return Ok(Err(error));
        }
    };
    reader.recovery.allow_multiline_question(line, reader.settings)?;
    let sides = [side, second.side];
    check_captions(sides, reader.layout.pairing).map_err(lost)?;
    let pair = first.and_then(|first| {
        let board = board?;
        // If only one has other numbers than the usual ones, that one is taken for the mistake.
        let line = if first.has_other_numbers() { line } else { second.line };
        let is_mistyped = board.has_other_numbers();
        let (start, goal) = if side == Some(Side::Goal) { (board, first) } else { (first, board) };
        reader.has_partial_goal |=
            goal.has_wildcards() || start.has_repeats() && goal.has_repeats();
        start.pair_with(goal).map_err(|error| if is_mistyped { error.at_line(line) } else { error })
    });
    if pair.is_ok() && reader.layout.pairing.is_none() {
        reader.layout.pairing = Some(Pairing::Consecutive(sides));
        reader.layout.has_adjacent_pairs = sides == [None; 2] && !after_first.lines.are_at_gap()?;
    }
    Ok(pair)
}

/// Checks that the captions of two boards make them one question, like the input's first.
fn check_captions(sides: [Option<Side>; 2], pairing: Option<Pairing>) -> Result<()> {
    use Side::{Goal, Start};
    let name_both = matches!(sides, [None | Some(Start), Some(Goal)] | [Some(Goal), Some(Start)]);
    match (sides, pairing) {
        ([None, None], None | Some(Pairing::OneLine)) => Ok(()),
        (_, Some(Pairing::Consecutive(first))) if sides == first => Ok(()),
        (_, None) if name_both => Ok(()),
        _ if name_both || sides == [None, None] => {
            Err(Error::input("this question's captions are not those of the first")
                .hint("give every start and goal the same captions, in the same order"))
        }
        _ => Err(unpaired(sides[0])),
    }
}

/// Reads an item, after any captions and a size or a running number above it.
#[inline]
fn read_labelled<'a>(
    reader: &mut BoardReader<'a, '_>,
    mut text: &'a [u8],
    ends_question: bool,
) -> Result<Labelled, Halt> {
    let (mut side, mut has_caption, mut has_number) = (None, false, false);
    let item = loop {
        let line = reader.lines.number();
        // A title such as `Case 1` may come before `Start`, but no kind of label may come twice.
        let is_allowed = |caption: &Caption| match caption.side {
            Some(_) => side.is_none(),
            None => !has_caption && (reader.layout.is_titled || reader.is_at_head()),
        };
        if let Some(caption) = Caption::of(text).filter(is_allowed) {
            reader.layout.is_captioned = true;
            reader.layout.is_titled |= caption.side.is_none();
            (side, has_caption, text) = (caption.side, true, caption.rest);
            if !text.is_empty() {
                continue;
            }
        } else if !has_number && is_running_number(reader, text)? {
            (has_number, reader.layout.numbers) = (true, Numbers::Above);
        } else if !has_number && let Some(size) = Lookahead::new(reader).size_line(text)? {
            let found = size.map_err(|error| Halt::lost(error.at_line(line), reader.settings))?;
            reader.layout.set_size(found.size, found.shape, found.form);
            has_number = true;
        } else {
            return Ok(Labelled {
                item: read_captioned(reader, text, side, ends_question)?,
                side,
                line,
            });
        }
        match reader.lines.next_content()? {
            Some(next) => text = next,
            None => break Item::Junk(Error::input("no board follows this line").at_line(line)),
        }
    };
    Ok(Labelled { item, side, line: reader.lines.number() })
}

#[inline]
fn is_running_number<'a>(reader: &BoardReader<'a, '_>, text: &'a [u8]) -> Result<bool, Halt> {
    let may_be_one = match reader.layout.numbers {
        Numbers::Above => matches!(split_number(text), Some((_, []))),
        Numbers::AboveIfNextIs(next) => lone_number(text) == Some(next.into()),
        Numbers::None | Numbers::Before => false,
    };
    if !may_be_one {
        return Ok(false);
    }
    let shape = reader.known_shape().unwrap_or(reader.settings.parser.fallback);
    Ok(!Lookahead::new(reader).is_valid(text, shape, reader.layout.form)?)
}

/// Reads what follows a caption for this `side`. That may include the other board with a caption of
/// its own, as in `start: 123456.78, goal: 12345678.`.
#[inline]
fn read_captioned<'a>(
    reader: &mut BoardReader<'a, '_>,
    text: &'a [u8],
    side: Option<Side>,
    ends_question: bool,
) -> Result<Item, Halt> {
    let is_goal = side == Some(Side::Goal);
    if side.is_some()
        && let Some((first, second)) =
            Caption::within(text).filter(|(_, second)| second.side != side)
    {
        let second = reader.split_off_moves(second.rest, |_| true);
        let [start, goal] =
            if is_goal { [second, first] } else { [first, second] }.map(Cells::read_boards);
        let shape = reader.stated_shape(&start).or(reader.layout.shape);
        let pair = reader.settings.parser(shape).pair_of(&start, &goal);
        if let Ok((own, _)) = &pair {
            reader.settle(own.shape(), reader.layout.form, || start);
        }
        return Ok(Item::Pair(pair));
    }
    Ok(match read_item(reader, text, ends_question || is_goal)? {
        Item::Pair(_) if is_goal => {
            Item::Junk(Error::input("two boards stand under the caption of a goal"))
        }
        item => item,
    })
}

/// Reads the item that begins with the line `text`. Until one is valid, the layout is detected anew
/// for each.
#[inline]
fn read_item<'a>(
    reader: &mut BoardReader<'a, '_>,
    mut text: &'a [u8],
    ends_question: bool,
) -> Result<Item, Halt> {
    if reader.layout.shape.is_none() && Lookahead::new(reader).has_numbers_before(text)? {
        reader.layout.numbers = Numbers::Before;
    }
    if reader.layout.numbers == Numbers::Before {
        // The number may also be the board's side, and then each line has its own shape.
        reader.layout.shape = Lookahead::new(reader).side_before(text).or(reader.layout.shape);
        text = split_number(text).map_or(text, |(_, rest)| rest);
    }
    let is_own_goal = ends_question && !reader.settings.has_goal();
    let line_cells = |reader: &BoardReader<'a, '_>| {
        Cells::read_boards(reader.trial().split_off_moves(text, Cells::are_boards))
    };
    let (shape, form) = match reader.layout.shape {
        Some(shape) if reader.layout.has_mixed_shapes && !is_own_goal => {
            let own = reader.parser(None).shape_of_line(&line_cells(reader));
            (own.unwrap_or(shape), reader.layout.form)
        }
        Some(shape) if reader.layout.states_shapes => {
            // Most boards have the shape of the one before, and need not be scanned twice.
            if let Some(item) = reader.whole_line(text, shape, ends_question) {
                return Ok(item);
            }
            (reader.stated_shape(&line_cells(reader)).unwrap_or(shape), reader.layout.form)
        }
        Some(shape) => (shape, reader.layout.form),
        None => Lookahead::new(reader)
            .first_board(text)?
            .map_err(|error| Halt::lost(error.at_line(reader.lines.number()), reader.settings))?,
    };
    reader.recovery.confirm_shape(shape);
    let item = reader.item(text, shape, form, ends_question)?;
    if item.is_valid() {
        let before = *reader;
        reader.settle(shape, form, || line_cells(&before));
    } else if reader.known_shape().is_none() {
        reader.recovery.assume_shape(shape);
    }
    Ok(item)
}

/// Gives `error` this line, unless it has one already.
fn at_line_or(error: Error, line: u64) -> Error {
    let line = error.line().unwrap_or(line);
    error.at_line(line)
}

/// The error for a board that lacks the other side of its question.
fn unpaired(side: Option<Side>) -> Error {
    match side {
        Some(Side::Goal) => Error::input("this goal has no start")
            .hint("put a caption such as `Start:` above its start"),
        Some(Side::Start) => Error::input("this start has no goal").hint(
            "give one under a caption such as `Goal:`, or one for all with {goal} (such as {goal=last})",
        ),
        None => no_goal(),
    }
}
