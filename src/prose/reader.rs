//! Going through the lines of a reply, to find its lists.

use super::boards::Boards;
use super::lines::{Kind, Line, lines};
use super::list::{Flaw, List};
use super::text::{bracketed, words};
use crate::error::{Result, quote};
use crate::monitor::Monitor;
use crate::notation::{AnswerKind, MoveSyntax, is_among, offset_of};
use crate::puzzle::{Attempt, Play};

/// A reply, and how its answers are written.
pub(super) struct Reader<'a> {
    pub reply: &'a str,
    /// The number of the line that `reply` begins on.
    pub first_line: usize,
    pub syntax: MoveSyntax,
    pub expected: AnswerKind,
    pub monitor: &'a Monitor,
}

impl<'a> Reader<'a> {
    /// The last list in the reply, if there is any.
    pub fn last_list(&self) -> Result<Option<Attempt>> {
        let (mut earlier, mut last) = (None, None::<List>);
        self.each_list(self.reply, |list| {
            if list.is_of_kind(self.expected) {
                earlier = last.replace(list);
            }
            true
        })?;
        if self.expected == AnswerKind::Moves
            && self.ends_with_boards(last.as_ref().map(|list| list.last_line))
            && let Some(boards) = self.boards(self.reply)?
        {
            return Ok(Some(boards));
        }
        let Some(mut last) = last else { return Ok(None) };
        // Single moves with text between them are the steps of one answer, and not several answers.
        if last.is_stepwise && earlier.is_some_and(|it| it.is_one_move() || last.is_one_move()) {
            last.flaw.get_or_insert(Flaw::Partial(last.last_line));
        }
        Ok(Some(self.attempt(last)))
    }

    /// The list that `text` begins with, if there is one. Boards may stand before it.
    pub fn first_list(&self, text: &'a str) -> Result<Option<List<'a>>> {
        let mut lists = Vec::new();
        self.each_list(text, |list| {
            if lists.is_empty() || list.is_of_kind(AnswerKind::Moves) {
                lists.push(list);
            }
            lists.len() < 2
        })?;
        let mut lists = lists.into_iter();
        let Some(mut first) = lists.next().filter(List::has_moves) else { return Ok(None) };
        // A later list may hold more steps of this one, unless it only repeats it.
        if let Some(next) = lists.next().filter(|next| next.attempt.plays != first.attempt.plays)
            && (first.is_stepwise || next.is_stepwise && next.is_one_move())
        {
            first.flaw.get_or_insert(Flaw::Partial(first.last_line));
        }
        Ok(Some(first))
    }

    /// Calls `found` with each run of lines in `text`, until it returns `false`. A run of other text
    /// comes as a list without moves.
    fn each_list(&self, text: &'a str, mut found: impl FnMut(List<'a>) -> bool) -> Result<()> {
        let (mut list, mut is_wrapped) = (List::default(), false);
        for line in lines(text, self.syntax) {
            self.monitor.check()?;
            if matches!(line.kind, Kind::Gap | Kind::Row(_)) {
                list.skip();
                is_wrapped = false;
                continue;
            }
            let line = self.last_bracketed(&line).unwrap_or(line);
            let (text, is_item) = (line.text, line.is_item());
            if list.takes(&line) {
                list.add(line);
            } else if !is_item && list.next_number.is_some() {
                // The next number may still come, which would show that the list goes on.
                list.has_text_after = true;
            } else {
                if !found(std::mem::take(&mut list)) {
                    return Ok(());
                }
                list.flaw = (is_wrapped && is_item).then_some(Flaw::Partial(text));
                list.add(line);
            }
            is_wrapped = text.trim_end().ends_with(',') && !is_item;
        }
        found(list);
        Ok(())
    }

    /// The last list of moves in square brackets within a line of other text.
    fn last_bracketed(&self, line: &Line<'a>) -> Option<Line<'a>> {
        let Kind::Text { .. } = line.kind else { return None };
        let (mut rest, mut last) = (line.text, None);
        while let Some(start) = rest.find('[') {
            let Some(text) = bracketed(&rest[start..]) else { break };
            rest = &rest[start + text.len()..];
            let own = lines(text, self.syntax).next().filter(Line::holds_moves);
            last = own.or(last);
        }
        // It keeps the line's number, since it may be one step of several.
        last.map(|own| Line { number: line.number, is_bracketed: true, ..own })
    }

    /// Whether a board follows the line `last`, or there is no such line.
    fn ends_with_boards(&self, last: Option<&str>) -> bool {
        let Some(last) = last else { return true };
        let after = &self.reply[offset_of(last.as_bytes(), self.reply.as_bytes()) + last.len()..];
        lines(after, self.syntax).any(|line| matches!(line.kind, Kind::Row(_)))
    }

    /// All the boards of `text`, if they are an answer.
    pub fn boards(&self, text: &str) -> Result<Option<Attempt>> {
        let mut boards = Boards::default();
        for line in lines(text, self.syntax) {
            self.monitor.check()?;
            match line.kind {
                Kind::Row(cells) => boards.add(&cells, line.text),
                Kind::Gap => {}
                _ => boards.end_board(),
            }
        }
        boards.end_board();
        // A start and its goal that are one move apart may only restate the question.
        let restates = boards.moves() == 1 && words(text).any(|word| is_among(word, "goal target"));
        Ok(boards.into_attempt().filter(|_| !restates))
    }

    /// The answer that `list` gives.
    pub fn attempt(&self, list: List) -> Attempt {
        let names_tile = |play: &Play| !matches!(play, Play::Push(_));
        let plays = &list.attempt.plays;
        // In `down 2, right`, the number is no tile.
        let is_mixed = plays.iter().any(names_tile) && !plays.iter().all(names_tile);
        let is_cut_off = list.last_line.trim_end().ends_with([',', '>', '→']);
        match list.flaw.or(is_cut_off.then_some(Flaw::Partial(list.last_line))) {
            Some(Flaw::NotUnderstood(text)) => self.not_understood(text),
            Some(Flaw::Partial(text)) => self.refuse(text, "may be only a part of the answer"),
            None if is_mixed => self.refuse(list.last_line, "mixes tiles with bare directions"),
            None => list.attempt,
        }
    }

    /// The attempt for a `text` in the reply that should be an answer, but is not understood.
    pub fn not_understood(&self, text: &str) -> Attempt {
        match self.expected {
            AnswerKind::Moves => self.refuse(text, "is not a sequence of moves"),
            AnswerKind::Distance => self.refuse(text, "is not a distance"),
        }
    }

    fn refuse(&self, text: &str, flaw: &str) -> Attempt {
        let line = self.line_number(text);
        Attempt::unreadable(format!("{} on line {line} {flaw}", quote(text.trim())))
    }

    /// The number of the line that `text`, which is a part of the reply, begins on.
    pub fn line_number(&self, text: &str) -> usize {
        let before = &self.reply[..offset_of(text.as_bytes(), self.reply.as_bytes())];
        self.first_line + before.matches('\n').count()
    }
}
