//! From options to a sample.

use super::Options;
use crate::error::{Error, Result};
use crate::sample::{Sample, Samples};
use crate::solver::Solver;

impl Options {
    /// Whether `goal` asks for a new goal with each board.
    pub fn is_random_goal(goal: &str) -> bool {
        goal.eq_ignore_ascii_case("random")
    }

    /// The boards of `sample`, for a `goal` in any notation or `random`. Without a seed it is 0:
    /// fresh ones are each front end's to draw.
    pub fn sample(&self, solver: &Solver, goal: &str) -> Result<Samples> {
        let is_random = Self::is_random_goal(goal);
        if is_random && self.all {
            return Err(Error::input("").hint("{all} needs one goal, not {goal=random}"));
        }
        let goal = self.parser(solver).goal(if is_random { "last" } else { goal });
        let goal = goal.map_err(|error| error.about_setting("goal"))?;
        let sample =
            if is_random { Sample::random_goals(goal.shape()) } else { Sample::towards(goal) };
        let sample = sample.distance(self.distance.clone().unwrap_or_default());
        let sample = sample.seed(self.seed.unwrap_or_default());
        let sample = self.walk.into_iter().fold(sample, Sample::walk);
        let sample = if self.each { sample.each() } else { sample };
        solver.sample(&if self.all { sample.all() } else { sample.count(self.count.unwrap_or(1)) })
    }
}
