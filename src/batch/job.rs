//! What all threads of a batch share.

use super::read::Settings;
use super::read::answers::AnswerFile;
use super::write::Rows;
use super::{Format, Input, Options, Task};
use crate::error::{Error, Result};
use crate::notation::{Goal, Parser};
use crate::puzzle::{Metric, Shape};
use crate::solver::Catalog;

pub(super) struct Job<'a> {
    pub options: &'a Options,
    pub catalog: &'a Catalog,
    pub settings: Settings<'a>,
    /// The writer of fields, unless the output is text.
    pub rows: Option<Rows>,
    pub answers: Option<AnswerFile>,
}

impl<'a> Job<'a> {
    pub fn new(
        options: &'a Options,
        catalog: &'a Catalog,
        inputs: &[Input],
        answers: Option<Input<'static>>,
        keep_going: bool,
    ) -> Result<Self> {
        if options.task == Task::Search && options.metric != Metric::Stm {
            return Err(Error::input("A* counts in stm only"));
        }
        let format =
            options.format.or(inputs.first().map(|input| input.format)).unwrap_or_default();
        if options.show.is_some() && format != Format::Text {
            return Err(
                Error::input("solutions can be drawn only in text").cure("add {format=text}")
            );
        }
        let parser = Parser::default()
            .shape(options.shape.or(options.goal.as_ref().and_then(Goal::shape)))
            .fallback(catalog.default_shape());
        catalog.admit(options.shape.unwrap_or(parser.fallback), options.metric)?;
        let checks = matches!(options.task, Task::Check(_));
        let settings = Settings::new(options, parser, checks && answers.is_none(), keep_going);
        let rows = (format != Format::Text)
            .then(|| Rows::new(options, format, inputs.len() > 1, keep_going));
        let answers = answers.filter(|_| checks).map(AnswerFile::open).transpose()?;
        Ok(Self { options, catalog, settings, rows, answers })
    }

    /// Whether the kernel alone has all that an answer needs: a distance, or moves on 3x3, whose
    /// table mirrors nothing, written as a line of letters.
    pub fn suits_templates(&self, shape: Shape) -> bool {
        let Options { task, metric, show, .. } = self.options;
        self.rows.is_none()
            && match task {
                Task::Query => true,
                Task::Solve(style) => {
                    style.is_letters() && show.is_none() && (shape, *metric) == Default::default()
                }
                _ => false,
            }
    }

    /// The bytes that a thread takes at a time: fewer where answers are long or slow.
    pub fn block_len(&self) -> usize {
        match self.options.task {
            _ if self.options.show.is_some() => 1 << 12,
            Task::Search | Task::SolveAll(_) => 1 << 12,
            Task::Query if self.rows.is_none() => 1 << 18,
            _ => 1 << 16,
        }
    }
}
