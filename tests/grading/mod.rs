//! Somebody's answers, and their grades.

mod answer_files;
mod extraction;
mod fields;
mod reviews;
mod rules;
mod searches;
mod verdicts;

use crate::common::*;
use slidebase::batch::{Batch, Task};

/// A batch that checks answers for the goal `last`.
fn check() -> Batch<'static> {
    batch(Task::Check).goal("last".parse().unwrap())
}
