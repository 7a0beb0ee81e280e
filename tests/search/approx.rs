//! Short solutions: real ones, between true bounds, for every board.

use slidebase::{Board, Metric, Order, Shape, Solver};

use super::METRICS;
use super::plain::{solvable_pair, solves};
use super::reference::Random;

/// The bounds, once the solution has been replayed.
fn bounds(
    solver: &Solver,
    metric: Metric,
    effort: u64,
    (start, goal): &(Board, Board),
) -> (i32, i32) {
    let solver = solver.clone().metric(metric).approx(true).effort(effort);
    let solution = solver.solve(start, goal, Order::default()).unwrap();
    let (lower, moves) = (solution.distance.lower(), solution.moves.unwrap());
    assert!(solves(start, &moves, goal, metric), "{start} {goal} {metric} {effort}");
    assert_eq!(solution.distance.upper(), Some(moves.len() as i32));
    assert!(lower <= moves.len() as i32);
    assert_eq!(solution.distance.number().is_some(), lower == moves.len() as i32);
    (lower, moves.len() as i32)
}

#[test]
fn every_shape_is_solved_for_any_goal() {
    let (mut random, solver) = (Random(1), Solver::new());
    for (rows, cols) in (2..=10).flat_map(|rows| (2..=10).map(move |cols| (rows, cols))) {
        for metric in METRICS {
            for effort in [0, 0, 50_000] {
                bounds(&solver, metric, effort, &solvable_pair(&mut random, rows, cols));
            }
        }
    }
}

#[test]
fn the_published_distances_of_5x5_lie_between_the_bounds() {
    let (shape, solver) = (Shape::new(5, 5).unwrap(), Solver::new());
    let (mut optimum, mut found) = (0, 0);
    for line in
        include_str!("../../data/korf-felner-5x5.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let numbers: Vec<u8> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        let pair = (Board::new(shape, &numbers[1..]).unwrap(), super::last(shape));
        let (lower, upper) = bounds(&solver, Metric::Stm, 500_000, &pair);
        assert!((lower..=upper).contains(&numbers[0].into()), "{line}");
        (optimum, found) = (optimum + i32::from(numbers[0]), found + upper);
    }
    assert_eq!(optimum, 5039);
    assert!(found < optimum * 115 / 100, "{found}");
}

#[test]
fn more_effort_gives_closer_bounds() {
    let (mut random, solver) = (Random(2), Solver::new());
    for (rows, cols) in [(2, 10), (6, 6), (9, 4)] {
        for metric in METRICS {
            let pair = solvable_pair(&mut random, rows, cols);
            let all =
                [0, 10_000, 70_000, 500_000].map(|effort| bounds(&solver, metric, effort, &pair));
            assert!(all.is_sorted_by(|a, b| a.0 <= b.0 && a.1 >= b.1), "{all:?}");
            assert!(all[3].1 < all[0].1, "{all:?}");
        }
    }
}

#[test]
fn unproved_routes_have_one_solution_and_no_count() {
    let (start, goal) = solvable_pair(&mut Random(3), 6, 6);
    let routes = Solver::new().approx(true).effort(1000).routes(&start, &goal, Order::default());
    let routes = routes.unwrap();
    assert_eq!(
        (routes.distance().number(), routes.count(), routes.best_moves()),
        (None, Ok(None), Ok(None))
    );
    assert_eq!(routes.iter().count(), 1);
}

#[test]
fn threads_do_not_show() {
    let mut random = Random(4);
    let pairs = [(4, 4), (5, 5), (3, 8)].map(|(rows, cols)| solvable_pair(&mut random, rows, cols));
    let (starts, goals): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let solver = Solver::new().approx(true).effort(30_000);
    let [one, three] =
        [1, 3].map(|threads| solver.clone().threads(threads).distances(&starts, &goals));
    assert_eq!(one.unwrap(), three.unwrap());
}
