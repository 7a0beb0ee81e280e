//! The query parameters. Most are the library's options, and the library reads their values.

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: ValueType,
    pub description: &'static str,
    pub example: Option<&'static str>,
    /// Whether the value is passed to the library's `Options`. If not, a handler reads it.
    pub is_option: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ValueType {
    Text,
    Switch,
    Count,
    OneOf(&'static [&'static str]),
    Pattern(&'static str),
}

use ValueType::{Count, OneOf, Pattern, Switch, Text};

const fn option(name: &'static str, kind: ValueType, description: &'static str) -> Parameter {
    Parameter { name, kind, description, example: None, is_option: true }
}

/// A parameter that a handler reads itself, rather than through the library's `Options`.
const fn http_param(name: &'static str, kind: ValueType, description: &'static str) -> Parameter {
    Parameter { is_option: false, ..option(name, kind, description) }
}

impl Parameter {
    const fn example(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }
}

// Questions

pub const START: Parameter =
    http_param("start", Text, "A board, in any notation.").example("13524678.");
pub const GOAL: Parameter =
    http_param("goal", Text, "A board, `last`, `first` or `spiral`. A `?` stands for any tile.")
        .example("46758123.");
pub const BOARD: Parameter =
    http_param("board", Text, "A board in any notation, `last`, `first` or `spiral`.")
        .example("283104765");
pub const MOVES: Parameter =
    http_param("moves", Text, "The answer to grade: moves, a claimed distance, or `unsolvable`.")
        .example("LRR");
pub const SHAPE: Parameter = option(
    "shape",
    Pattern("^([2-9]|10)x([2-9]|10)$"),
    "Rows x columns. By default it is inferred from the board's rows or its number of cells.",
);
pub const METRIC: Parameter = option(
    "metric",
    OneOf(&["stm", "mtm"]),
    "What counts as one move: one tile (`stm`, the default), or a straight push (`mtm`).",
);
pub const EFFORT: Parameter = option(
    "effort",
    Pattern("^([0-9]+[KMGTkmgt]?|unlimited)$"),
    "The most boards that one question's search may look at, such as `500K`. `unlimited` is the \
     most that the server allows.",
);
pub const APPROX: Parameter = option(
    "approx",
    Switch,
    "If the effort runs out, return the best solution found and the bounds `lower` and `upper`.",
);
pub const EXTRACT: Parameter =
    option("extract", Switch, "Take the final answer out of prose or a program's output.");
pub const ANSWER_MARKER: Parameter =
    option("answer-marker", Text, "The answer is what follows the last occurrence of this text.");
pub const EXPECT: Parameter = option(
    "expect",
    OneOf(&["moves", "distance"]),
    "The kind of answer that counts, by default `moves`. A claim that there is no solution suits both.",
);

// Answers

pub const FIELDS: Parameter =
    option("fields", Text, "A comma-separated list of the fields to return.");
pub const CONVENTION: Parameter = option(
    "convention",
    OneOf(&["blank", "tile", "number"]),
    "A move is the direction of the `blank` (the default) or of the `tile`, or the tile's `number`.",
);
pub const ORDER: Parameter = option(
    "order",
    Pattern("^[UDLRudlr]{4}$"),
    "When several solutions are shortest, prefer moves in this order. Write it in lower case for \
     lower-case output. The default is `DLRU` up to 16 cells. A larger board gets whichever \
     solution is found first.",
);
pub const RUNS: Parameter =
    option("runs", Switch, "Write equal letters in a row as a letter and a count, such as `R2`.");
pub const ALL_SOLUTIONS: Parameter = option("all", Switch, "List every shortest solution.");
pub const NOTATION: Parameter = option(
    "notation",
    OneOf(&["compact", "rows", "spaced", "grid", "list"]),
    "How to write boards. The default is `rows`.",
);
pub const BLANK: Parameter =
    option("blank", OneOf(&["0", ".", "x", "X", "_", "*"]), "How to write the blank.");
pub const DETAILS: Parameter = http_param(
    "details",
    Switch,
    "Add `cause` and `settings` to an error, so that a client can write its own hint.",
);

// Samples

pub const SAMPLE_GOAL: Parameter = http_param(
    "goal",
    Text,
    "A board, `last`, `first` or `spiral`; or `random`, for a new goal with each board.",
)
.example("last");
pub const DISTANCE: Parameter = option(
    "distance",
    Text,
    "`D`, `A..B` (inclusive), `max`, `A..max` or `unsolvable`. The default is every solvable board.",
)
.example("20");
pub const N: Parameter = option("n", Count, "How many boards. The default is 1.");
pub const SEED: Parameter = option(
    "seed",
    Count,
    "The same seed gives the same boards in every release. The default is random.",
);
pub const ALL_BOARDS: Parameter =
    option("all", Switch, "List every board in the range, in lexicographic order.");
pub const EACH: Parameter =
    option("each", Switch, "`n` boards for each distance in the range, nearest first.");
pub const WALK: Parameter =
    option("walk", Count, "Boards this many random moves from the goal. They may repeat.");
pub const PAIRS: Parameter = http_param("pairs", Switch, "Also list each board's goal.");

// Batches

const FORMATS: ValueType = OneOf(&["text", "csv", "tsv", "json", "jsonl", "ndjson"]);

pub const TASK: Parameter = http_param(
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
pub const INPUT_FORMAT: Parameter = http_param(
    "input-format",
    FORMATS,
    "The body's format. By default it comes from `Content-Type`, or else it is text.",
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
pub const KEEP_GOING: Parameter = option(
    "keep-going",
    Switch,
    "Mark invalid questions and continue. The header `slidebase-errors` counts them.",
);
