//! The fast paths. [`choice`] says which of them a run may use.
//!
//! The general path reads a record, calls [`Job::answer`](super::job::Job::answer) and prints the
//! fields. A fast path gives the same bytes for common cases, and never reports an error in the
//! input: whatever it cannot handle is left to the general path.
//!
//! | Fast path | What it saves |
//! |---|---|
//! | [`template`] | Reading. Questions laid out like the one before go straight to the vector kernel |
//! | [`bulk`] | Waiting for memory. A whole chunk of records is looked up at once |
//! | [`lines`] | Formatting. Distances become lines of text with vector instructions |
//!
//! A template also needs an input that is regular enough, which [`template`] finds out as it reads.
//!
//! The smaller shortcuts need no choice, because each tests a single value. The figures are for 3x3 on
//! one thread, in `solve`, `check` and conversions between formats, where no template applies.
//!
//! | Shortcut | Time without it |
//! |---|---|
//! | `records::reader` takes runs of simple records, whose boards `notation::simple` reads | Text 3 to 5 times, JSON 1.2 to 1.6, CSV 1.1 to 1.4 |
//! | `Replay::from_letters` plays `RDLU` without building an attempt | 1.1 times |
//! | `Printer::print_distance` writes a row without building an answer | 1.2 times |
//!
//! `records::write` also copies boards through a `Stencil`, and prepares each distance's `RowEndings`.

pub(super) mod bulk;
pub(super) mod choice;
mod lines;
pub(super) mod template;
