//! The routes under `/v1`, and the parameters of each.

use super::parameters::*;

pub struct Route {
    pub id: &'static str,
    pub path: &'static str,
    pub summary: &'static str,
    pub required: &'static [Parameter],
    pub optional: &'static [Parameter],
}

impl Route {
    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.required.iter().chain(self.optional).chain([&DETAILS])
    }
}

pub const GET_DISTANCE: Route = Route {
    id: "distance",
    path: "/v1/distance",
    summary: "The fewest moves from a start to a goal.",
    required: &[START, GOAL],
    optional: &[SHAPE, METRIC, EFFORT, APPROX, FIELDS],
};

pub const GET_SOLVE: Route = Route {
    id: "solve",
    path: "/v1/solve",
    summary: "A shortest sequence of moves.",
    required: &[START, GOAL],
    optional: &[SHAPE, METRIC, CONVENTION, ORDER, RUNS, ALL_SOLUTIONS, EFFORT, APPROX, FIELDS],
};

pub const GET_CHECK: Route = Route {
    id: "check",
    path: "/v1/check",
    summary: "Grades an answer.",
    required: &[START, GOAL, MOVES],
    optional: &[SHAPE, METRIC, CONVENTION, EXPECT, ANSWER_MARKER, EXTRACT, EFFORT, FIELDS],
};

pub const POST_CHECK: Route = Route {
    id: "check_body",
    summary: "Grades an answer that is sent as the request body.",
    required: &[START, GOAL],
    ..GET_CHECK
};

pub const GET_BOARD: Route = Route {
    id: "board",
    path: "/v1/board",
    summary: "A board, read in any notation and written in a chosen one.",
    required: &[BOARD],
    optional: &[SHAPE, NOTATION, BLANK],
};

pub const GET_PAIR: Route = Route {
    id: "pair",
    path: "/v1/pair",
    summary: "A start and its goal, written in a chosen notation with their tiles as they were given.",
    required: &[START, GOAL],
    optional: &[SHAPE, NOTATION],
};

pub const GET_SAMPLE: Route = Route {
    id: "sample",
    path: "/v1/sample",
    summary: "Boards at a chosen distance.",
    required: &[SAMPLE_GOAL],
    optional: &[
        DISTANCE, N, SEED, ALL_BOARDS, EACH, WALK, PAIRS, SHAPE, METRIC, EFFORT, NOTATION, BLANK,
    ],
};

pub const POST_BATCH: Route = Route {
    id: "batch",
    path: "/v1/batch",
    summary: "Answers many questions. The body is a command's input, and the reply its output.",
    required: &[],
    optional: &[
        TASK,
        SHARED_GOAL,
        SHAPE,
        METRIC,
        FORMAT,
        INPUT_FORMAT,
        START_COLUMN,
        GOAL_COLUMN,
        MOVES_COLUMN,
        PREFIX,
        NOTATION,
        BLANK,
        KEEP_GOING,
        EFFORT,
        APPROX,
        FIELDS,
        CONVENTION,
        ORDER,
        RUNS,
        ALL_SOLUTIONS,
        EXPECT,
        ANSWER_MARKER,
        EXTRACT,
        SUMMARY,
    ],
};
