//! `audit`.

use crate::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _threads: usize) -> Outcome {
    Err(Failure::Usage("`audit` is not built yet".into()))
}
