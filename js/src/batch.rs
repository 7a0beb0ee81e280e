//! Many distances in one call.

use js_sys::{Array, Int16Array, Uint8Array};
use slidebase::{Board, Shape, Solver};
use wasm_bindgen::prelude::*;

use crate::Request;
use crate::failure::{Failure, Result};

/// The rows copied in at a time. The module's memory never shrinks, so it takes no whole batch.
const CHUNK: usize = 2048;

/// The distances of an array of boards, from one goal or from one each.
#[wasm_bindgen(js_name = listedDistances)]
pub fn listed_distances(starts: &Array, goals: &Array, settings: Vec<String>) -> Result<Vec<i16>> {
    let request = Request::new(&settings)?;
    let stride = u32::from(has_goal_for_each(starts.length() as usize, goals.length() as usize)?);
    let answer = |row| {
        let (start, goal) = request.pair(&starts.get(row), &goals.get(row * stride))?;
        distance(&request.solver, &start, &goal)
    };
    (0..starts.length()).map(|row| answer(row).map_err(in_row(row as usize))).collect()
}

/// The distances of boards packed side by side. `goals` is packed too, or one board of any kind.
#[wasm_bindgen(js_name = packedDistances)]
pub fn packed_distances(
    starts: &Uint8Array,
    goals: &JsValue,
    settings: Vec<String>,
) -> Result<Int16Array> {
    let request = Request::new(&settings)?;
    let (shape, goals) = match goals.dyn_ref::<Uint8Array>() {
        Some(goals) => (request.options.shape.unwrap_or_default(), goals.clone()),
        None => {
            let goal = request.board(goals).map_err(|error| error.within("goal"))?;
            (goal.shape(), goal.cells().into())
        }
    };
    let count = count_boards(starts, shape).map_err(|error| error.within("starts"))?;
    let goal_count = count_boards(&goals, shape).map_err(|error| error.within("goals"))?;
    let is_paired = has_goal_for_each(count, goal_count)?;

    let distances = Int16Array::new_with_length(count as u32);
    for first in (0..count).step_by(CHUNK) {
        let [from, to] = [first, count.min(first + CHUNK)].map(|row| (row * shape.cells()) as u32);
        let goals = if is_paired { goals.subarray(from, to).to_vec() } else { goals.to_vec() };
        let chunk = Chunk { shape, first, starts: starts.subarray(from, to).to_vec(), goals };
        let found =
            chunk.look_up(&request.solver).map_or_else(|| chunk.one_by_one(&request.solver), Ok)?;
        distances.subarray(first as u32, (first + found.len()) as u32).copy_from(&found);
    }
    Ok(distances)
}

struct Chunk {
    shape: Shape,
    /// The number of its first row.
    first: usize,
    starts: Vec<u8>,
    goals: Vec<u8>,
}

impl Chunk {
    /// By the vector kernel, unless there is no full table or a board is at fault.
    fn look_up(&self, solver: &Solver) -> Option<Vec<i16>> {
        let mut found = vec![0; self.starts.len() / self.shape.cells()];
        let table = solver.table(self.shape).ok()?;
        table.packed_distances(self.shape, &self.starts, &self.goals, &mut found).ok()?;
        Some(found.into_iter().map(i16::from).collect())
    }

    fn one_by_one(&self, solver: &Solver) -> Result<Vec<i16>> {
        let board = |cells, role| {
            Board::new(self.shape, cells).map_err(|error| Failure::from(error).within(role))
        };
        let answer = |start, goal| distance(solver, &board(start, "start")?, &board(goal, "goal")?);
        let cells = self.shape.cells();
        let pairs = self.starts.chunks(cells).zip(self.goals.chunks(cells).cycle());
        let rows = pairs.zip(self.first..);
        rows.map(|((start, goal), row)| answer(start, goal).map_err(in_row(row))).collect()
    }
}

fn distance(solver: &Solver, start: &Board, goal: &Board) -> Result<i16> {
    let distance = solver.distance(start, goal)?.number();
    Ok(distance.expect_throw("without `approx`, a distance is proved") as i16)
}

fn in_row(row: usize) -> impl Fn(Failure) -> Failure {
    move |error| error.within(format_args!("row {row}"))
}

fn count_boards(packed: &Uint8Array, shape: Shape) -> Result<usize> {
    let len = packed.length() as usize;
    if !len.is_multiple_of(shape.cells()) {
        return Err(Failure::input(format!(
            "{len} cells make no whole number of {shape} boards: if none is amiss, give `shape`"
        )));
    }
    Ok(len / shape.cells())
}

fn has_goal_for_each(starts: usize, goals: usize) -> Result<bool> {
    if goals != 1 && goals != starts {
        return Err(Failure::input(format!(
            "there are {starts} starts but {goals} goals: give one goal, or one for each start"
        )));
    }
    Ok(goals != 1)
}
