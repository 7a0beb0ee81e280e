//! Scanning a reply line by line to collect candidate answers.

mod answers;
mod steps;

use super::ReplyText;
use super::boards::{BoardSequence, cells};
use super::choice::{Choice, Rank};
use super::phrase::Phrase;
use super::sense;
use super::tokens::{Token, TokenKind, has, sentences, tokens};
use super::vocabulary::Cue;
use crate::error::quote;
use crate::notation::moves::Convention;
use crate::puzzle::{Attempt, Claim};
use steps::List;

/// A line with more tokens than this is prose, not a board's caption.
const MAX_CAPTION_TOKENS: usize = 12;
/// The languages of code fences that hold plain text rather than a program.
const PLAIN_FENCES: [&str; 9] =
    ["", "text", "txt", "plaintext", "plain", "json", "yaml", "output", "console"];

pub(super) struct ReplyScanner<'a> {
    convention: Convention,
    pub choice: Choice,
    line: ReplyText<'a>,
    number: usize,
    is_last_line: bool,
    /// Whether a label has announced what comes next.
    is_announced: bool,
    /// `Some` inside a code fence, and `Some(true)` if it holds a program.
    fence: Option<bool>,
    /// The last line whose marked answer was unreadable. A count on a later line is ignored.
    rejected_line: Option<usize>,
    list: Option<List>,
    run: Option<Run>,
    boards: BoardSequence,
}

/// A candidate that unlabelled moves on the following lines may extend.
#[derive(Clone, Copy)]
struct Run {
    candidate: usize,
    /// Its last line, and whether that is a single bare move.
    line: usize,
    ends_single: bool,
}

fn not_moves(text: &str, line: usize) -> String {
    match text.trim() {
        "" => format!("no answer follows the label on line {line}"),
        text => format!("{} on line {line} is not a sequence of moves", quote(text)),
    }
}

impl<'a> ReplyScanner<'a> {
    pub fn new(convention: Convention) -> Self {
        Self {
            convention,
            choice: Choice::default(),
            line: ReplyText { text: "", lower: "" },
            number: 0,
            is_last_line: false,
            is_announced: false,
            fence: None,
            rejected_line: None,
            list: None,
            run: None,
            boards: BoardSequence::default(),
        }
    }

    pub fn finish(self) -> Attempt {
        self.finish_or(Attempt::unreadable("the reply gives no final answer"))
    }

    pub fn finish_or(self, otherwise: Attempt) -> Attempt {
        self.choice.finish().unwrap_or(otherwise)
    }

    /// Discards all candidates and treats what follows as marked. If that has no answer, `text` is
    /// reported as unreadable.
    pub fn expect(&mut self, text: &str, line: usize) {
        self.discard_all(not_moves(text, line));
        self.is_announced = true;
    }

    fn discard_all(&mut self, reason: String) {
        self.choice.discard_all(reason);
        (self.list, self.run, self.boards) = Default::default();
    }

    /// Scans the lines of `reply`. `first` is the line number of the first one.
    pub fn read(&mut self, reply: ReplyText<'a>, first: usize) {
        let lines = reply.text.trim_end().split('\n').zip(reply.lower.split('\n'));
        let lines: Vec<_> = lines
            .map(|(text, lower)| {
                (ReplyText { text: text.trim(), lower: lower.trim() }, cells(lower))
            })
            .collect();
        let mut numbers = first..;
        for block in lines.chunk_by(|a, b| a.1.is_some() && b.1.is_some()) {
            let mut rows = block.iter().flat_map(|(_, cells)| cells);
            let is_grid = rows.any(|row| row.len() > 1 && row.contains(&0));
            for ((line, cells), number) in block.iter().zip(&mut numbers) {
                (self.line, self.number) = (*line, number);
                self.is_last_line = number + 1 == first + lines.len();
                match cells {
                    Some(cells) if is_grid => self.boards.add(cells, line.text),
                    _ => self.read_line(),
                }
            }
        }
        self.end_boards();
    }

    fn end_boards(&mut self) {
        if let Some(attempt) = self.boards.take() {
            self.choice.offer(Rank::Boards, attempt);
        }
    }

    fn read_line(&mut self) {
        if let Some(language) = self.line.lower.strip_prefix("```")
            && !language.contains("```")
        {
            self.fence = self.fence.xor(Some(!PLAIN_FENCES.contains(&language.trim())));
            return;
        }
        let tokens = tokens(self.line);
        self.between_boards(&tokens);
        sentences(&tokens).for_each(|sentence| self.sentence(sentence));
    }

    /// Handles a caption, and any board after its colon. Longer prose ends a sequence of boards.
    fn between_boards(&mut self, tokens: &[Token]) {
        let after_colon = self.line.lower.rfind(':').map(|colon| colon + 1..self.line.text.len());
        let board = after_colon.map(|range| self.line.part(range)).and_then(|board| {
            let is_board = |cells: &Vec<u8>| cells.len() >= 4 && cells.contains(&0);
            Some((cells(board.lower).filter(is_board)?, board.text))
        });
        if board.is_none() && tokens.len() > MAX_CAPTION_TOKENS {
            return self.end_boards();
        }
        if has(tokens, Cue::Goal) && !tokens.iter().any(|token| token.direction().is_some()) {
            self.boards.caption_goal();
        }
        if let Some((cells, text)) = board {
            self.boards.add(&cells, text);
        }
    }

    fn sentence(&mut self, sentence: &[Token]) {
        let (body, is_question) = match sentence {
            [body @ .., last] if matches!(last.kind, TokenKind::Stop | TokenKind::Question) => {
                (body, last.kind == TokenKind::Question)
            }
            _ => (sentence, false),
        };
        if body.iter().all(|token| {
            matches!(token.kind, TokenKind::Comma | TokenKind::Dash | TokenKind::Colon)
        }) {
            return;
        }
        if self.fence == Some(true) {
            self.bare(body);
            return;
        }
        if sense::retracts(body) {
            let reason = format!("line {} takes the answer back, and none follows", self.number);
            self.discard_all(reason);
        } else if has(body, Cue::Pause) {
            self.choice.demote_best();
            self.run = None;
        }
        let is_hedged = is_question || body[0].is(Cue::Hedge);
        if let TokenKind::Item(number) = body[0].kind {
            self.item(number, &body[1..], is_hedged);
        } else if !is_hedged && self.bare(body) {
            return;
        }
        self.run = None;
        let was_announced = std::mem::take(&mut self.is_announced);
        if is_hedged || self.labelled(body) {
            return;
        }
        match sense::solvability(body) {
            Some(is_solvable) => self.statement(is_solvable, body),
            None if matches!(body[0].kind, TokenKind::Item(_)) => {}
            None if self.command(body, was_announced) => {}
            None if self.is_last_line => self.inline(body),
            None => {}
        }
    }

    fn has_listed_moves(&self) -> bool {
        self.list.as_ref().is_some_and(List::has_moves)
    }

    fn rank(&self, is_announced: bool) -> Rank {
        if is_announced || self.fence.is_some() { Rank::Marked } else { Rank::Unmarked }
    }

    /// The text from the first of `tokens` to the last, with the quotes and brackets of a list.
    fn text(&self, tokens: &[Token]) -> &'a str {
        let (Some(first), Some(last), text) = (tokens.first(), tokens.last(), self.line.text)
        else {
            return "";
        };
        let (from, to) = (first.at, text.ceil_char_boundary(last.at + last.word.len()));
        if !text[from..to].contains(['\'', '"']) {
            return &text[from..to];
        }
        let from = text[..from].trim_end_matches(['[', '\'', '"']).len();
        &text[from..text.len() - text[to..].trim_start_matches([']', '\'', '"']).len()]
    }

    fn offer(&mut self, rank: Rank, claim: Claim, tokens: &[Token]) {
        let extracted = Some(self.text(tokens).into());
        self.choice.offer(rank, Attempt { claim, extracted, ..Attempt::default() });
    }

    fn offer_moves(&mut self, rank: Rank, phrase: &Phrase) {
        let (plays, extracted) = (phrase.plays.clone(), Some(self.text(phrase.tokens).into()));
        let candidate = self.choice.offer(rank, Attempt { plays, extracted, ..Attempt::default() });
        self.run = Some(Run { candidate, line: self.number, ends_single: false });
    }
}
