//! The searches against full tables, on shapes that a [`Solver`](crate::Solver) would look up.

use super::*;
use crate::monitor::Monitor;
use crate::puzzle::{Direction, Order, Shape};
use crate::search::exact;
use crate::{Sample, Solver, Table};

fn searches_agree_with(table: &Table, shape: Shape, pairs: u64) {
    let (small, monitor) = (SmallTables::default(), Monitor::new());
    let order =
        Order::new([Direction::Right, Direction::Up, Direction::Down, Direction::Left]).unwrap();
    for pair in Solver::new().sample(&Sample::random_goals(shape).count(pairs)).unwrap() {
        let (start, goal) = pair.unwrap();
        let all: Vec<_> =
            table.solutions(&start, &goal, order).unwrap().map(Result::unwrap).collect();
        let distance = all[0].len() as u32;
        for (want, count) in
            [(Want::Distance, 0), (Want::First(order), 1), (Want::All(order), all.len())]
        {
            let mut budget = Budget::new(None, &monitor);
            let proof = Patterns::Small(&small, table.metric()).search(
                &start,
                &goal,
                want,
                u32::MAX,
                &mut budget,
            );
            let solutions = all[..count].to_vec();
            assert_eq!(proof, Ok(Proof::Shortest { distance, solutions }), "{start} {goal}");
        }
        let (patterns, budget) =
            (Patterns::Small(&small, table.metric()), &mut Budget::new(None, &monitor));
        let any = patterns.search(&start, &goal, Want::Any, u32::MAX, budget).unwrap();
        assert!(
            matches!(any, Proof::Shortest { solutions, .. } if solutions.len() == 1 && all.contains(&solutions[0]))
        );
    }
}

#[test]
fn searches_agree_with_the_full_tables() {
    for shape in ["2x3", "3x3", "2x5", "5x2"].map(|shape| shape.parse().unwrap()) {
        for metric in [Metric::Stm, Metric::Mtm] {
            searches_agree_with(&Table::load(shape, metric).unwrap(), shape, 200);
        }
    }
}

/// The solver gives shallow boards to the search without tables, so this calls both directly.
#[test]
fn searches_for_pushes_agree_with_the_search_without_tables() {
    let (small, monitor, want) =
        (SmallTables::default(), Monitor::new(), Want::All(Order::default()));
    for (shape, pairs) in
        [("4x4", 60), ("3x4", 20), ("6x2", 20), ("2x7", 4), ("5x3", 4), ("2x8", 4)]
    {
        let sample = Sample::random_goals(shape.parse().unwrap()).walk(17).count(pairs);
        for pair in Solver::new().metric(Metric::Mtm).sample(&sample).unwrap() {
            let ((start, goal), budget) = (pair.unwrap(), &mut Budget::new(None, &monitor));
            assert_eq!(
                Patterns::Small(&small, Metric::Mtm).search(&start, &goal, want, u32::MAX, budget),
                exact::search(&start, &goal, Metric::Mtm, want, u32::MAX, budget),
                "{start} {goal}"
            );
        }
    }
}
