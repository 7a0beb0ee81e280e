//! Boards and text files, as people write them.

#[path = "../common/mod.rs"]
mod common;
mod damage;
mod keep_going;
mod layouts;
mod notation;
mod streams;
mod text;

use common::*;
