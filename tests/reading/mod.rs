//! Boards and text files, as people write them.

mod damage;
mod gzip;
mod keep_going;
mod layouts;
mod notation;
mod streams;
mod text;

use crate::common::*;
