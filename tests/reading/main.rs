//! Boards and text files, as people write them.

#[path = "../common/mod.rs"]
mod common;
mod keep_going;
mod notation;
mod text;

use common::*;
