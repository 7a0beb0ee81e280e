//! The commands: each turns its flags into calls of the library.

pub mod audit;
pub mod draw;
pub mod questions;
pub mod sample;
pub mod stats;
pub mod tables;
