//! The HTTP service.

#![cfg(all(unix, feature = "serve"))]

#[path = "../common/mod.rs"]
mod common;
mod http;
mod limits;

use common::*;
