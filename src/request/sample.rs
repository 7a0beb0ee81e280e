//! The sample that some options describe.

use crate::error::{Error, Result};
use crate::options::Options;
use crate::sample::{Sample, Samples};
use crate::solver::Solver;

impl Options {
    /// Whether `goal` asks for a new goal with each board.
    pub fn is_random_goal(goal: &str) -> bool {
        goal.eq_ignore_ascii_case("random")
    }

    /// The boards of `sample`, for a `goal` in any notation or `random`. The default seed is 0: a
    /// front end that wants different boards each time picks its own.
    pub fn sample(&self, solver: &Solver, goal: &str) -> Result<Samples> {
        let is_random = Self::is_random_goal(goal);
        if is_random && self.all {
            return Err(Error::input("").hint("{all} needs one goal, not {goal=random}"));
        }
        let goal = self.parser(solver).goal(if is_random { "last" } else { goal });
        let goal = goal.map_err(|error| error.about_setting("goal"))?;
        let mut sample =
            if is_random { Sample::random_goals(goal.shape()) } else { Sample::towards(goal) };
        sample = sample.distance(self.distance.clone().unwrap_or_default());
        sample = sample.seed(self.seed.unwrap_or_default());
        if let Some(moves) = self.walk {
            sample = sample.walk(moves);
        }
        if self.each {
            sample = sample.each();
        }
        solver.samples(&if self.all { sample.all() } else { sample.count(self.count.unwrap_or(1)) })
    }
}
