//! The tables and the solver, through the public interface.

#[path = "../common/mod.rs"]
mod common;
mod damage;
mod distances;
mod fifteen;
mod released;
mod solving;
mod twelve_cells;

use common::*;
