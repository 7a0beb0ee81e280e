//! What the vector kernels share: the choice of instructions, and turning records into columns.

mod lanes;
mod level;

pub(crate) use lanes::{Lanes, MAX_LANES, transpose};
pub(crate) use level::{Kernel, Vectorized};
