//! The routes' handlers. Each only translates between HTTP and the library.

pub mod batch;
pub mod boards;
pub mod call;
pub mod questions;
