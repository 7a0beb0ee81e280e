//! Setting an option by its name, from text.

use std::str::FromStr;

use super::Options;
use crate::error::{Error, Result, choose, quote};
use crate::picture::Screen;

impl Options {
    /// Sets an option from text. Its name is the flag's, without the leading dashes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match self.read(name, value) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Error::input(format!("there is no option {}", quote(name)))),
            Err(error) => Err(error.about_setting(name)),
        }
    }

    /// Returns whether there is an option of this name.
    fn read(&mut self, name: &str, value: &str) -> Result<bool> {
        let switch = || choose("a switch", value, &[("true", true), ("false", false)]);
        match name {
            "shape" => self.shape = Some(value.parse()?),
            "metric" => self.metric = Some(value.parse()?),
            "effort" => self.effort = Some(value.parse()?),
            "approx" => self.approx = switch()?,
            "heuristic" => self.heuristic = value.parse()?,
            "threads" => self.threads = Some(parse(value, "a whole number")?),
            "fields" => {
                self.fields = Some(value.split(',').map(str::parse).collect::<Result<_>>()?)
            }
            "convention" => self.convention = value.parse()?,
            "order" => self.order = Some(value.into()),
            "runs" => self.runs = switch()?,
            "all" => self.all = switch()?,
            "extract" => self.extract = switch()?,
            "answer-marker" => self.answer_marker = Some(value.into()),
            "expect" => self.expect = value.parse()?,
            "notation" => self.notation = Some(value.parse()?),
            "blank" => self.blank = Some(parse(value, "one character")?),
            "n" | "count" => self.count = Some(parse(value, "a whole number")?),
            "distance" => self.distance = Some(value.parse()?),
            "seed" => self.seed = Some(parse(value, "a whole number below 2^64")?),
            "each" => self.each = switch()?,
            "walk" => self.walk = Some(parse(value, "a whole number")?),
            "goal" => self.goal = Some(value.parse()?),
            "format" => self.format = Some(value.parse()?),
            "summary" => self.summary = switch()?,
            "gradebook" => self.gradebook = switch()?,
            "contest" => self.contest = switch()?,
            "keep-going" => self.keep_going = switch()?,
            "show" => self.show = switch()?.then_some(Screen { width: 80, colour: false }),
            "prefix" => self.prefix = Some(value.into()),
            "start-column" => self.start_column = Some(value.into()),
            "goal-column" => self.goal_column = Some(value.into()),
            "moves-column" => self.moves_column = Some(value.into()),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn parse<T: FromStr>(value: &str, what: &str) -> Result<T> {
    value.parse().map_err(|_| Error::input(format!("{} is not {what}", quote(value))))
}
