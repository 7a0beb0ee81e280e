//! The searches against full tables, on shapes that a [`Solver`](crate::Solver) would look up.

use super::short::{Aim, Shortener};
use super::{Budget, Proof, Want, estimate, exact};
use crate::monitor::Monitor;
use crate::puzzle::{Board, Direction, Metric, Order, Shape};
use crate::sample::Sample;
use crate::table::Table;

fn each_pair(test: impl Fn(&Table, &Board, &Board)) {
    for (rows, cols) in [(2, 2), (2, 3), (4, 2), (3, 3), (2, 5)] {
        for metric in [Metric::Stm, Metric::Mtm] {
            let shape = Shape::new(rows, cols).unwrap();
            let table = Table::load(shape, metric).unwrap();
            for pair in crate::Solver::new().sample(&Sample::random_goals(shape).count(10)).unwrap()
            {
                let (start, goal) = pair.unwrap();
                test(&table, &start, &goal);
            }
        }
    }
}

#[test]
fn the_exact_search_finds_a_tables_solutions_in_its_order() {
    let (order, monitor) = (Order::new(Direction::ALL).unwrap(), Monitor::new());
    each_pair(|table, start, goal| {
        let all: Vec<_> = table.solutions(start, goal, order).unwrap().flatten().collect();
        let wants = [(Want::All(order), all.len()), (Want::First(order), 1), (Want::Distance, 0)];
        for (want, count) in wants {
            let proof = exact::search(
                start,
                goal,
                table.metric(),
                want,
                u32::MAX,
                &mut Budget::new(None, &monitor),
            );
            let (distance, solutions) = (all[0].len() as u32, all[..count].to_vec());
            assert_eq!(proof, Ok(Proof::Shortest { distance, solutions }), "{start} {goal}");
        }
    });
}

#[test]
fn bounds_hold_at_every_effort() {
    let monitor = Monitor::new();
    each_pair(|table, start, goal| {
        let (metric, distance) = (table.metric(), table.distance(start, goal).unwrap().unwrap());
        assert!(metric == Metric::Mtm || estimate::conflict(start, goal) <= u32::from(distance));
        for limit in [0, 30, 1000, 20_000] {
            let budget = || Budget::new(Some(limit), &monitor);
            match exact::search(start, goal, metric, Want::Distance, u32::MAX, &mut budget())
                .unwrap()
            {
                Proof::Shortest { distance: found, .. } => assert_eq!(found, u32::from(distance)),
                Proof::AtLeast(lower) => assert!(lower <= u32::from(distance), "{start} {goal}"),
            }
            let mut shortener = Shortener::new(start, goal, metric);
            shortener.improve(Aim { moves: 0, boards: limit }, None, &mut budget()).unwrap();
            let moves = shortener.best;
            assert!(moves.len() >= usize::from(distance));
            assert_eq!(moves.iter().try_fold(*start, |board, &step| board.play(step)), Some(*goal));
        }
    });
}
