//! The fields of `solve` in a batch.

use slidebase::batch::{Input, Task};
use slidebase::request::{Field, Options};
use slidebase::{Metric, Sample, Shape};

use super::*;

/// A batch takes counts and best moves from notes. One question walks every way.
#[test]
fn many_rows_say_what_single_replies_do() {
    let mut options = Options::default();
    options.order = Some("rudl".into());
    options.fields = Some(vec![Field::BestMoves, Field::SolutionCount, Field::Solution]);
    for (rows, cols, metric) in [(3, 3, Metric::Stm), (2, 4, Metric::Stm), (3, 2, Metric::Mtm)] {
        let solver = solver(metric);
        let sample = Sample::random_goals(Shape::new(rows, cols).unwrap()).count(600);
        let pairs: Vec<_> = solver.sample(&sample).unwrap().collect();
        let batch = options.clone().batch(Task::Solve, &solver);
        let mut output = Vec::new();
        batch.with("format", "json").run([Input::pairs(pairs.clone())], &mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        assert_eq!(output.lines().count(), pairs.len());
        for (line, (start, goal)) in output.lines().zip(pairs.into_iter().flatten()) {
            let reply = serde_json::to_string(&options.solve(&solver, &start, &goal).unwrap());
            assert!(line.ends_with(&reply.unwrap()[1..]), "{line}");
        }
    }
}
