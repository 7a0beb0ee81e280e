//! Many distances in one call.

use js_sys::{Array, Int16Array, Uint8Array};
use slidebase::request::{Given, Question};
use slidebase::{Distance, ErrorKind, Shape};
use wasm_bindgen::prelude::*;

use crate::Request;
use crate::boards::Argument;
use crate::failure::{Failure, Result};

/// The rows copied in at a time. The module's memory never shrinks, so a batch is not copied whole.
const CHUNK: usize = 2048;

/// The distances of an array of boards, from one goal or from one each.
#[wasm_bindgen(js_name = listedDistances)]
pub fn listed_distances(starts: &Array, goals: &Array, settings: Vec<String>) -> Result<Vec<i16>> {
    let request = Request::new(&settings)?;
    let stride = u32::from(has_goal_for_each(starts.length() as usize, goals.length() as usize)?);
    let answer = |row| {
        let Question { start, goal, .. } =
            request.question(&starts.get(row), &goals.get(row * stride))?;
        Ok(number(request.solver.distance(&start, &goal)?))
    };
    (0..starts.length())
        .map(|row| answer(row).map_err(|error| in_row(row as usize, error)))
        .collect()
}

/// The distances of boards packed side by side. `goals` is packed too, or one board of any kind.
#[wasm_bindgen(js_name = packedDistances)]
pub fn packed_distances(
    starts: &Uint8Array,
    goals: &JsValue,
    settings: Vec<String>,
) -> Result<Int16Array> {
    let request = Request::new(&settings)?;
    let parser = request.options.parser(&request.solver);
    let (shape, packed_goals, goal) = match goals.dyn_ref::<Uint8Array>() {
        Some(goals) => (request.options.shape.unwrap_or_default(), goals.clone(), None),
        None => {
            let goal = Argument::from(goals);
            let shape = goal
                .given()
                .goal_shape(&parser)
                .map_err(|error| Failure::from(error).within("goal"))?;
            // A partial goal has no cells of its own. Zeros are no board, so each row is read again.
            let cells =
                request.board(goals).map_or(vec![0; shape.cells()], |own| own.cells().into());
            (shape, cells[..].into(), Some(goal))
        }
    };
    let count = count_boards(starts, shape).map_err(|error| error.within("starts"))?;
    let goal_count = count_boards(&packed_goals, shape).map_err(|error| error.within("goals"))?;
    let is_paired = has_goal_for_each(count, goal_count)?;

    let (distances, mut found) = (Int16Array::new_with_length(count as u32), Vec::new());
    for first in (0..count).step_by(CHUNK) {
        let [from, to] = [first, count.min(first + CHUNK)].map(|row| (row * shape.cells()) as u32);
        let starts = starts.subarray(from, to).to_vec();
        let goals =
            if is_paired { packed_goals.subarray(from, to) } else { packed_goals.clone() }.to_vec();
        found.clear();
        let outcome = request.solver.packed_distances(shape, &starts, &goals, &mut found, number);
        if let Some(error) = outcome.err().filter(|error| error.kind() != ErrorKind::Input) {
            return Err(in_row(first + found.len(), error.into()));
        }
        // The rest may be valid as questions, in which tiles can repeat or be left open.
        let rows = starts.chunks(shape.cells()).zip(goals.chunks(shape.cells()).cycle());
        for (start, own_goal) in rows.skip(found.len()) {
            let goal = goal.as_ref().map_or(Given::Cells(own_goal), Argument::given);
            let question = Question::read(&parser.shape(shape), Given::Cells(start), goal);
            let distance = question.and_then(|own| request.solver.distance(&own.start, &own.goal));
            found
                .push(number(distance.map_err(|error| in_row(first + found.len(), error.into()))?));
        }
        distances.subarray(first as u32, (first + found.len()) as u32).copy_from(&found);
    }
    Ok(distances)
}

/// These calls do not take `approx`, so a distance is always equal to its lower bound.
fn number(distance: Distance) -> i16 {
    distance.lower() as i16
}

fn in_row(row: usize, error: Failure) -> Failure {
    error.within(format_args!("row {row}"))
}

fn count_boards(packed: &Uint8Array, shape: Shape) -> Result<usize> {
    let len = packed.length() as usize;
    if !len.is_multiple_of(shape.cells()) {
        return Err(Failure::input(format!(
            "{len} cells are not a whole number of {shape} boards: for another size, give `shape`"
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
