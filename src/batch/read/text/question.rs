//! Joining boards into a question, by their order and their captions.

use super::caption::{Caption, Role, split_number};
use super::layout::{Numbers, Pairing};
use super::{Doubt, Item, Reading};
use crate::batch::read::Halt;
use crate::batch::read::settings::{no_goal, second_goal};
use crate::error::{Error, Result};
use crate::notation::{Cells, Written};
use crate::puzzle::Board;

type Pair = Result<(Board, Board)>;

/// An item with what stands above it.
struct Part {
    item: Item,
    role: Option<Role>,
    /// Where the item begins.
    line: u64,
}

impl<'a> Reading<'a, '_> {
    /// Reads the question that begins with the line `text`, and says where its first board is.
    #[inline]
    pub(super) fn question(&mut self, text: &'a [u8]) -> Result<(u64, Pair), Halt> {
        let (has_goal, is_unsure) =
            (self.settings.has_goal(), self.state.doubt == Doubt::Questions);
        let Part { item, role, line } = self.part(text, has_goal)?;
        if is_unsure && self.state.layout.has_labels() {
            return Err(self.lost_since_bad_line(line));
        }
        let ends_in_delimiter = matches!(text.last(), Some(b',' | b';' | b'\t'));
        let lacks_field = ends_in_delimiter && self.state.layout.has_pair_lines;
        let pair = match item {
            Item::Junk(error) => Err(self.unsure(error)),
            Item::Pair(Ok(_)) if has_goal => Err(second_goal()),
            Item::Pair(pair) => self.on_one_line(pair, line)?,
            Item::Board(_) if has_goal && role == Some(Role::Goal) => Err(second_goal()),
            Item::Board(start) if has_goal => {
                start.and_then(|start| self.settings.with_goal(start))
            }
            Item::Board(Err(error)) if !self.settings.keep_going => Err(error),
            Item::Board(start) if self.moves.is_some() || lacks_field => start.and(Err(no_goal())),
            Item::Board(first) => self.in_turn(first, role, line, ends_in_delimiter)?,
        };
        Ok((line, pair))
    }

    #[inline]
    fn on_one_line(&mut self, pair: Pair, line: u64) -> Result<Pair, Halt> {
        match self.state.layout.pairing {
            // It may be a goal and the next start.
            Some(Pairing::InTurn(_)) if self.state.doubt == Doubt::Questions => {
                return Err(self.lost_since_bad_line(line));
            }
            // It may be a board and its label.
            None | Some(Pairing::InTurn(_)) if pair.is_err() && self.state.layout.has_labels() => {
                self.doubt(Doubt::Questions);
            }
            None if pair.is_ok() => self.state.layout.pairing = Some(Pairing::OneLine),
            _ => {}
        }
        self.state.layout.has_pair_lines = true;
        Ok(pair)
    }

    /// Reads the board that goes with the `first`.
    #[inline]
    fn in_turn(
        &mut self,
        first: Result<Written>,
        role: Option<Role>,
        line: u64,
        ends_in_delimiter: bool,
    ) -> Result<Pair, Halt> {
        let after_first = *self;
        let Some(text) = self.content()? else { return Ok(first.and(Err(alone(role)))) };
        let second = self.part(text, true)?;
        let place = |error: Error| match error.line() {
            Some(_) => error,
            None => error.at_line(second.line),
        };
        let board = match second.item {
            Item::Junk(error) => return Ok(Err(self.unsure(first.err().unwrap_or(place(error))))),
            Item::Pair(_) => {
                *self = after_first;
                let error = first.err().unwrap_or(alone(role));
                // Unless pairs share their lines here, that one may be this goal and the next start.
                let is_row =
                    ends_in_delimiter || self.state.layout.pairing == Some(Pairing::OneLine);
                return if is_row {
                    Ok(Err(self.unsure(error)))
                } else {
                    Err(self.lost(error, line))
                };
            }
            Item::Board(_) if self.state.doubt == Doubt::Questions => {
                return Err(self.lost_since_bad_line(line));
            }
            Item::Board(board) => board.map_err(place),
        };
        let roles = [role, second.role];
        self.match_roles(roles).map_err(|error| self.lost(error, line))?;
        let pair = first.and_then(|first| match role {
            Some(Role::Goal) => board?.towards(first),
            _ => first.towards(board?),
        });
        if pair.is_ok() {
            self.state.layout.pairing.get_or_insert(Pairing::InTurn(roles));
        }
        Ok(pair)
    }

    /// Refuses two boards whose captions do not make them one question.
    fn match_roles(&self, roles: [Option<Role>; 2]) -> Result<()> {
        use Role::{Goal, Start};
        match (roles, self.state.layout.pairing) {
            ([None, None], None | Some(Pairing::OneLine)) => Ok(()),
            (_, Some(Pairing::InTurn(settled))) if roles == settled => Ok(()),
            ([None | Some(Start), Some(Goal)] | [Some(Goal), Some(Start)], settled) => {
                match settled {
                    None => Ok(()),
                    Some(_) => Err(unlike_the_first()),
                }
            }
            ([None, None], _) => Err(unlike_the_first()),
            ([first, _], _) => Err(alone(first)),
        }
    }

    fn unsure(&mut self, error: Error) -> Error {
        self.doubt(Doubt::Questions);
        error
    }

    fn lost(&self, error: Error, line: u64) -> Halt {
        let line = error.line().unwrap_or(line);
        Halt::lost(error.at_line(line), self.settings)
    }

    /// Reads an item and the captions, size and number above it. If it `is_last` in its question,
    /// moves may follow it.
    #[inline]
    fn part(&mut self, mut text: &'a [u8], is_last: bool) -> Result<Part, Halt> {
        let (mut role, mut is_captioned, mut is_counted) = (None, false, false);
        let item = loop {
            let line = self.line();
            // A title may stand above a caption with a role, but nothing else may stand twice.
            let fits = |caption: &Caption| match caption.role {
                Some(_) => role.is_none(),
                None => !is_captioned && self.may_have_titles(),
            };
            if let Some(caption) = Caption::of(text).filter(fits) {
                self.state.layout.is_captioned = true;
                self.state.layout.is_titled |= caption.role.is_none();
                (role, is_captioned, text) = (caption.role, true, caption.rest);
                if !text.is_empty() {
                    continue;
                }
            } else if is_counted || !self.is_running_number(text)? {
                match if is_counted { None } else { self.takes_size(text)? } {
                    Some(Ok(())) => is_counted = true,
                    Some(Err(error)) => break self.give_up(error)?,
                    None => {
                        return Ok(Part { item: self.boards(text, role, is_last)?, role, line });
                    }
                }
            } else {
                is_counted = true;
            }
            text = match self.content()? {
                Some(text) => text,
                None => break Item::Junk(Error::input("no board follows this line").at_line(line)),
            };
        };
        Ok(Part { item, role, line: self.line() })
    }

    fn may_have_titles(&self) -> bool {
        self.state.layout.is_titled || self.is_at_head()
    }

    #[inline]
    fn is_running_number(&self, text: &'a [u8]) -> Result<bool, Halt> {
        if self.state.layout.numbers != Numbers::Above
            || !matches!(split_number(text), Some((_, [])))
        {
            return Ok(false);
        }
        let shape = self.known_shape().unwrap_or(self.settings.parser.fallback);
        Ok(!self.is_good(text, shape, self.state.layout.form)?)
    }

    /// Reads the boards that begin with `text`, under a caption of this `role`.
    #[inline]
    fn boards(&mut self, text: &'a [u8], role: Option<Role>, is_last: bool) -> Result<Item, Halt> {
        match role.and_then(|_| Caption::within(text)) {
            Some((first, second)) if second.role != role => {
                let second = self.without_moves(second.rest, |_| true);
                let mut boards = [first, second].map(Cells::read_boards);
                boards.rotate_left(usize::from(role == Some(Role::Goal)));
                let parser = self.settings.parser(self.state.layout.shape);
                let pair = parser.pair_of(&boards[0], &boards[1]);
                if let Ok((start, _)) = &pair {
                    self.state.layout.shape = Some(start.shape());
                }
                Ok(Item::Pair(pair))
            }
            _ => Ok(match self.in_layout(text, is_last || role == Some(Role::Goal))? {
                Item::Pair(_) if role == Some(Role::Goal) => {
                    Item::Junk(Error::input("two boards stand under the caption of a goal"))
                }
                item => item,
            }),
        }
    }
}

/// The error for a board of this role that lacks the other.
fn alone(role: Option<Role>) -> Error {
    match role {
        Some(Role::Goal) => Error::input("this goal has no start")
            .hint("put a caption such as `Start:` above its start"),
        Some(Role::Start) => Error::input("this start has no goal").hint(
            "give one under a caption such as `Goal:`, or one for all with {goal} (such as {goal=last})",
        ),
        None => no_goal(),
    }
}

fn unlike_the_first() -> Error {
    Error::input("this question's captions are not those of the first")
        .hint("give every start and goal the same captions, in the same order")
}
