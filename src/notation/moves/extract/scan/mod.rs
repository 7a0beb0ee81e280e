//! Reading a reply from its first line to its last, for whatever may be its answer.

mod answers;
mod steps;

use super::Reply;
use super::boards::{Boards, cells};
use super::choice::{Choice, Rank};
use super::phrase::Phrase;
use super::sense;
use super::tokens::{Kind, Token, has, sentences, tokens};
use super::vocabulary::Role;
use crate::error::quote;
use crate::notation::moves::Convention;
use crate::puzzle::{Attempt, Claim};
use steps::List;

/// A line of more tokens is no caption of a board.
const LONGEST_CAPTION: usize = 12;
/// The fences whose text is not a program.
const PLAIN_FENCES: [&str; 9] =
    ["", "text", "txt", "plaintext", "plain", "json", "yaml", "output", "console"];

pub(super) struct Scan<'a> {
    convention: Convention,
    pub choice: Choice,
    line: Reply<'a>,
    number: usize,
    is_last_line: bool,
    /// Whether a label has announced what comes next.
    is_announced: bool,
    /// Within a code fence: whether it holds a program.
    fence: Option<bool>,
    /// The last line whose marked answer could not be read. A count after it is no answer.
    refused: Option<usize>,
    list: Option<List>,
    run: Option<Run>,
    boards: Boards,
}

/// A candidate that bare moves may continue.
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

impl<'a> Scan<'a> {
    pub fn new(convention: Convention) -> Self {
        Self {
            convention,
            choice: Choice::default(),
            line: Reply { text: "", lower: "" },
            number: 0,
            is_last_line: false,
            is_announced: false,
            fence: None,
            refused: None,
            list: None,
            run: None,
            boards: Boards::default(),
        }
    }

    pub fn finish(self) -> Attempt {
        self.finish_or(Attempt::unreadable("the reply gives no final answer"))
    }

    pub fn finish_or(self, otherwise: Attempt) -> Attempt {
        self.choice.finish().unwrap_or(otherwise)
    }

    /// Makes what follows the answer, whatever came before. It begins with `text`, on this line.
    pub fn expect(&mut self, text: &str, line: usize) {
        self.void(not_moves(text, line));
        self.is_announced = true;
    }

    fn void(&mut self, reason: String) {
        self.choice.void(reason);
        (self.list, self.run, self.boards) = Default::default();
    }

    /// Reads some lines, the first of which has this number.
    pub fn read(&mut self, reply: Reply<'a>, first: usize) {
        let lines = reply.text.trim_end().split('\n').zip(reply.lower.split('\n'));
        let lines: Vec<_> = lines
            .map(|(text, lower)| (Reply { text: text.trim(), lower: lower.trim() }, cells(lower)))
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

    /// Takes a caption, and any board after its colon. Other prose ends a sequence of boards.
    fn between_boards(&mut self, tokens: &[Token]) {
        let after_colon = self.line.lower.rfind(':').map(|colon| colon + 1..self.line.text.len());
        let board = after_colon.map(|range| self.line.part(range)).and_then(|board| {
            let is_board = |cells: &Vec<u8>| cells.len() >= 4 && cells.contains(&0);
            Some((cells(board.lower).filter(is_board)?, board.text))
        });
        if board.is_none() && tokens.len() > LONGEST_CAPTION {
            return self.end_boards();
        }
        if has(tokens, Role::Goal) && !tokens.iter().any(|token| token.direction().is_some()) {
            self.boards.caption_goal();
        }
        if let Some((cells, text)) = board {
            self.boards.add(&cells, text);
        }
    }

    fn sentence(&mut self, sentence: &[Token]) {
        let (body, is_question) = match sentence {
            [body @ .., last] if matches!(last.kind, Kind::Stop | Kind::Question) => {
                (body, last.kind == Kind::Question)
            }
            _ => (sentence, false),
        };
        if body.iter().all(|token| matches!(token.kind, Kind::Comma | Kind::Dash | Kind::Colon)) {
            return;
        }
        if self.fence == Some(true) {
            self.bare(body);
            return;
        }
        if sense::retracts(body) {
            self.void(format!("line {} takes the answer back, and none follows", self.number));
        } else if has(body, Role::Pause) {
            self.choice.reopen();
            self.run = None;
        }
        let is_hedged = is_question || body[0].is(Role::Hedge);
        if let Kind::Item(number) = body[0].kind {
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
            None if matches!(body[0].kind, Kind::Item(_)) => {}
            None if self.order(body, was_announced) => {}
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
