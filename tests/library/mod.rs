//! The tables and the solver, through the public interface.

mod damage;
mod distances;
mod fifteen;
mod games;
mod solving;
mod twelve_cells;

use crate::common::*;
