//! The program, as its users run it.

#![cfg(unix)]

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod streams;
mod terminal;

use common::*;
