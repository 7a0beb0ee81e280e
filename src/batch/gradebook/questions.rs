//! The questions that files of answers are matched with.

use crate::batch::input::Input;
use crate::batch::job::Job;
use crate::batch::read_only::read_input;
use crate::batch::reread::Rereadable;
use crate::error::Result;
use crate::puzzle::TileNames;

pub(super) struct Questions<'i> {
    pub inputs: Rereadable<'i>,
    survey: Option<Survey>,
}

/// All that the layout of a file of answers may depend on.
#[derive(Default)]
pub(super) struct Survey {
    /// For each question, whether its start is its goal, so that its answer is empty.
    pub are_solved: Vec<bool>,
    /// The names of the tiles, if any question has other ones than the usual.
    pub names: TileNames,
}

impl<'i> Questions<'i> {
    pub fn new(inputs: Vec<Input<'i>>) -> Self {
        Self { inputs: Rereadable::new(inputs), survey: None }
    }

    /// Reads the questions through, the first time that it is called. It fails where grading would,
    /// so that a fault in the questions is never blamed on the answers.
    pub fn survey(&mut self, job: &Job) -> Result<&Survey> {
        let survey = match self.survey.take() {
            Some(survey) => survey,
            None => self.read(job)?,
        };
        Ok(self.survey.insert(survey))
    }

    fn read(&mut self, job: &Job) -> Result<Survey> {
        let mut survey = Survey::default();
        for input in self.inputs.copy()? {
            read_input(&job.settings, &job.solver.monitor, input, &mut |record| {
                match &record.pair {
                    Ok((start, _)) if !start.names().are_usual() => {
                        survey.names = start.names().clone()
                    }
                    Err(error) if !job.options.keep_going => return Err(error.clone()),
                    _ => {}
                }
                survey.are_solved.push(record.is_solved());
                Ok(())
            })?;
        }
        Ok(survey)
    }
}
