//! The query parameters. Most are the library's options, and the library reads their values.

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    pub description: &'static str,
    pub example: Option<&'static str>,
    /// Whether `Options` has it, or it is the service's own.
    pub is_option: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Switch,
    Count,
    OneOf(&'static [&'static str]),
    Pattern(&'static str),
}

use Kind::{Count, OneOf, Pattern, Switch, Text};

const fn option(name: &'static str, kind: Kind, description: &'static str) -> Parameter {
    Parameter { name, kind, description, example: None, is_option: true }
}

const fn own(name: &'static str, kind: Kind, description: &'static str) -> Parameter {
    Parameter { is_option: false, ..option(name, kind, description) }
}

impl Parameter {
    const fn such_as(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }
}

// Questions

pub const START: Parameter = own("start", Text, "A board, in any notation.").such_as("13524678.");
pub const GOAL: Parameter =
    own("goal", Text, "A board, `last`, `first` or `spiral`.").such_as("46758123.");
pub const BOARD: Parameter =
    own("board", Text, "A board in any notation, `last`, `first` or `spiral`.")
        .such_as("283104765");
pub const MOVES: Parameter =
    own("moves", Text, "The answer to grade: moves, a claimed distance, or `unsolvable`.")
        .such_as("LRR");
pub const SHAPE: Parameter = option(
    "shape",
    Pattern("^([2-9]|10)x([2-9]|10)$"),
    "Rows x columns. By default a board's own rows or its number of cells tell it.",
);
pub const METRIC: Parameter = option(
    "metric",
    OneOf(&["stm", "mtm"]),
    "What is one move: one tile (`stm`, the default), or a straight push (`mtm`).",
);
pub const EFFORT: Parameter = option(
    "effort",
    Pattern("^[0-9]+[KMGTkmgt]?$"),
    "The most boards that one question's search may look at, such as `500K`.",
);
pub const APPROX: Parameter = option(
    "approx",
    Switch,
    "Where the effort proves no shortest solution, give the best one found, `lower` and `upper`.",
);
pub const EXTRACT: Parameter =
    option("extract", Switch, "Take the final answer out of prose or a program's output.");

// Answers

pub const FIELDS: Parameter =
    option("fields", Text, "Just these fields of the answer, with commas between them.");
pub const CONVENTION: Parameter = option(
    "convention",
    OneOf(&["blank", "tile", "number"]),
    "Whether letters say where the `blank` goes (the default) or the `tile`, or tiles go by `number`.",
);
pub const ORDER: Parameter = option(
    "order",
    Pattern("^[UDLRudlr]{4}$"),
    "Ranks the printed letters, and sets their case. The default is `DLRU`.",
);
pub const ALL_SOLUTIONS: Parameter = option("all", Switch, "List every shortest solution.");
pub const NOTATION: Parameter = option(
    "notation",
    OneOf(&["compact", "rows", "spaced", "grid", "list"]),
    "How to write boards. The default is `rows`.",
);
pub const BLANK: Parameter =
    option("blank", OneOf(&["0", ".", "x", "X", "_", "*"]), "How to write the blank.");
pub const DETAILS: Parameter =
    own("details", Switch, "Add `cause` and `settings` to an error, to word advice from.");

// Samples

pub const SAMPLE_GOAL: Parameter = own(
    "goal",
    Text,
    "A board, `last`, `first` or `spiral`; or `random`, for a new goal with each board.",
)
.such_as("last");
pub const DISTANCE: Parameter = option(
    "distance",
    Text,
    "`D`, `A..B` with both ends, `max`, `A..max` or `unsolvable`. The default is every solvable board.",
)
.such_as("20");
pub const N: Parameter = option("n", Count, "How many boards. The default is 1.");
pub const SEED: Parameter = option(
    "seed",
    Count,
    "One seed gives the same boards in every release. The default is random.",
);
pub const ALL_BOARDS: Parameter =
    option("all", Switch, "List every board in the range, in lexicographic order.");
pub const EACH: Parameter =
    option("each", Switch, "`n` boards for each distance in the range, nearest first.");
pub const WALK: Parameter =
    option("walk", Count, "Boards this many random moves from the goal. They may repeat.");
pub const PAIRS: Parameter = own("pairs", Switch, "Also list each board's goal.");

// Batches

const FORMATS: Kind = OneOf(&["text", "csv", "tsv", "json", "jsonl", "ndjson"]);

pub const TASK: Parameter = own(
    "task",
    OneOf(&["query", "solve", "check"]),
    "The command that reads the body and writes the reply. The default is `query`.",
);
pub const SHARED_GOAL: Parameter = option(
    "goal",
    Text,
    "One goal for all, so that every board is a start. Without it, boards come in pairs.",
);
pub const FORMAT: Parameter =
    option("format", FORMATS, "The reply's format. The default is the body's.");
pub const INPUT_FORMAT: Parameter = own(
    "input-format",
    FORMATS,
    "The body's format. By default `Content-Type` tells it, or else it is text.",
);
pub const START_COLUMN: Parameter = option(
    "start-column",
    Text,
    "The column, key or JSON path of the start, or `FIRST:LAST` for one cell in each.",
);
pub const GOAL_COLUMN: Parameter =
    option("goal-column", Text, "The column, key or JSON path of the goal, or `FIRST:LAST`.");
pub const MOVES_COLUMN: Parameter =
    option("moves-column", Text, "The column, key or JSON path of the answer to grade.");
pub const PREFIX: Parameter =
    option("prefix", Text, "Text to put before the name of each added field.");
pub const SUMMARY: Parameter =
    option("summary", Switch, "One row that counts each verdict, in place of the grades.");
pub const KEEP_GOING: Parameter = own(
    "keep-going",
    Switch,
    "Mark bad questions and go on. The header `slidebase-errors` counts them.",
);
