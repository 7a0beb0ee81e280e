//! Files of questions. A *record* is one question as a file has it: some lines of text, a CSV row or
//! a JSON object.
//!
//! | Part | Job |
//! |---|---|
//! | `record`, `fields` | What a reader gives |
//! | `source`, with `file` and `gzip` | An input's bytes, in blocks |
//! | `reader`, with `text`, `csv` and `json` | From bytes to records. This is the *general reader*, and only it decides what is an error |
//! | `stream` | Records that span two blocks |
//! | `outline` | Where the boards of a record lie, for the fast paths |
//! | `answers` | A separate file with the moves to check |
//! | `write` | Records, written back with their answers |

pub(crate) mod answers;
mod arguments;
mod columns;
mod csv;
mod cursor;
mod fields;
pub(crate) mod file;
pub(crate) mod gzip;
pub(crate) mod json;
pub(crate) mod outline;
mod reader;
mod record;
mod settings;
pub(crate) mod source;
mod step;
pub(crate) mod stream;
mod text;
pub(crate) mod write;

pub(crate) use columns::{FieldNames, QuestionColumns};
pub(crate) use csv::Header;
pub(crate) use cursor::{Cursor, Halt};
pub(crate) use fields::{FieldSpan, RawFields};
use fields::{MAX_FIELDS, MAX_RECORD_LEN, too_long};
pub(crate) use reader::Reader;
pub(crate) use record::{Chunk, Origin, Record};
pub(crate) use settings::{MovesSource, Settings};
pub(crate) use step::Step;
