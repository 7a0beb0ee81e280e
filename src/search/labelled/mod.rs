//! The fewest moves to any board that matches a partial goal.
//!
//! Tiles with the same label are interchangeable, so there are far fewer boards to tell apart. If they
//! are few enough, one BFS from all the matching boards makes a table of every distance. Otherwise each
//! of several such tables follows only some labels, and they guide a search.
//!
//! | File | Job |
//! |---|---|
//! | `table` | The BFS, and the numbering of boards |
//! | `choice` | Which labels each table follows |
//! | `cache` | Keeping the tables from one question to the next |
//! | `search` | The search. With a table of all labels, it walks straight to the goal |
//! | `visited` | Remembering boards, so that few are expanded twice |

mod cache;
mod choice;
mod search;
mod table;
mod visited;

pub(crate) use cache::{GoalTable, LabelTables};
pub(crate) use choice::{fits_one_table, uses_one_table};
pub(crate) use search::{estimate, search};
