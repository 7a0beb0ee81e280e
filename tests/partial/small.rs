//! Shapes of up to 10 cells, where every answer is exact at any effort.

use slidebase::batch::Task;
use slidebase::{Attempt, Order, Verdict};

use super::reference::permutations;
use super::*;

/// Every arrangement of these tiles.
fn arrangements(tiles: &[u8]) -> Vec<Vec<u8>> {
    let arrange = |order: Vec<u8>| order.into_iter().map(|at| tiles[usize::from(at)]).collect();
    let mut all = Vec::from_iter(permutations(tiles.len()).map(arrange));
    all.sort();
    all.dedup();
    all
}

/// Compares a batch of every `stride`-th start, and the solutions of some, with the plain BFS.
fn compare(tiles: &[u8], goal: &[u8], shape: Shape, metric: Metric, stride: usize) {
    let (truth, boards) = (Truth::new(goal, shape, metric), arrangements(tiles));
    let (found, solver) = (truth.all(&boards), solver(metric).effort(0));
    let distance = |cells: &[u8]| found.get(cells).map_or(-1, |&(distance, _)| distance as i32);
    let starts = || boards.iter().step_by(stride);
    let input = String::from_iter(starts().map(|start| text(start, shape) + "\n"));
    let expected = String::from_iter(starts().map(|start| format!("{}\n", distance(start))));
    let about = format!("{} under {metric}", text(goal, shape));
    let batch = batch(Task::Query).with("goal", text(goal, shape)).with("metric", metric);
    assert!(run(batch.with("threads", 1), input) == expected, "{about}");

    for cells in boards.iter().step_by(boards.len() / 12 + 1) {
        let (start, target) = question(cells, goal, shape);
        let routes = solver.routes(&start, &target, Order::default()).unwrap();
        let ways = found.get(cells).map_or(0, |&(_, ways)| ways);
        assert_eq!(
            (routes.distance().lower(), routes.count()),
            (distance(cells), Ok(Some(ways))),
            "{about}"
        );

        let is_nearer = |from: &[u8], next: &[u8]| distance(next) == distance(from) - 1 && ways > 0;
        let best = solver.best_moves(&start, &target, Order::default()).unwrap().unwrap();
        let nearer = truth.neighbours(cells).into_iter().filter(|next| is_nearer(cells, next));
        assert!(best.chunks(1).map(|step| truth.play(cells, step)).eq(nearer), "{about}");

        let Some(moves) = solver.solve(&start, &target, Order::default()).unwrap().moves else {
            continue;
        };
        let end = moves.chunks(1).fold(cells.clone(), |from, step| {
            let first = truth.neighbours(&from).into_iter().find(|next| is_nearer(&from, next));
            assert_eq!(first, Some(truth.play(&from, step)), "{about}");
            first.unwrap()
        });
        assert!(truth.matches(&end), "{about}");
        let grade = solver.check(&start, &target, &Attempt::from_iter(moves)).unwrap();
        assert_eq!(grade.verdict, Verdict::Optimal, "{about}");
    }
}

#[test]
fn every_start_of_the_smallest_shapes() {
    let mut random = Random(1);
    for (shape, metric) in shapes(6).into_iter().flat_map(|own| METRICS.map(|metric| (own, metric)))
    {
        for (open, repeats) in
            (0..=shape.cells()).flat_map(|open| [0, 0, 0, 1, 3].map(|n| (open, n)))
        {
            let (tiles, goal) = random_goal(shape, open, repeats, &mut random);
            compare(&tiles, &goal, shape, metric, 1);
        }
    }
}

#[test]
fn parity_matters_while_no_two_tiles_can_trade_places() {
    let shape = Shape::new(2, 3).unwrap();
    for (goal, solvable) in [
        ([1, 2, 3, 4, ANY, 0], 360),
        ([1, 2, 3, 4, ANY, ANY], 360),
        // The blank may end on either colour of a chequerboard, and so gives either parity.
        ([1, 2, 3, ANY, 5, ANY], 720),
        ([1, 2, 3, ANY, ANY, 0], 720),
    ] {
        let found = Truth::new(&goal, shape, Metric::Stm).all(&arrangements(&[0, 1, 2, 3, 4, 5]));
        assert_eq!(found.len(), solvable);
        compare(&[0, 1, 2, 3, 4, 5], &goal, shape, Metric::Stm, 1);
    }
}

#[test]
fn random_goals_of_3x3_and_2x4() {
    let mut random = Random(2);
    let kinds = [(2, 0), (6, 0), (0, 4), (3, 5)].into_iter().zip(METRICS.into_iter().cycle());
    for ((open, repeats), metric) in kinds {
        for shape in [Shape::new(3, 3).unwrap(), Shape::new(2, 4).unwrap()] {
            let (tiles, goal) = random_goal(shape, open, repeats, &mut random);
            compare(&tiles, &goal, shape, metric, 37);
        }
    }
}

#[test]
fn games_and_reviews_follow_the_nearest_match() {
    let (mut random, shape) = (Random(3), Shape::new(2, 3).unwrap());
    for (metric, (open, repeats)) in
        METRICS.into_iter().flat_map(|own| [(own, (3, 0)), (own, (0, 2))])
    {
        let (tiles, goal) = random_goal(shape, open, repeats, &mut random);
        let truth = Truth::new(&goal, shape, metric);
        let (found, cells) = (truth.all(&arrangements(&tiles)), shuffled(&tiles, &mut random));
        let (start, target) = question(&cells, &goal, shape);
        let (mut game, mut distances) = (solver(metric).game(&start, &target).unwrap(), Vec::new());
        for turn in 0..=60 {
            let (distance, _) = found[&truth.play(&cells, game.moves())];
            assert_eq!(
                (game.distance().unwrap().number(), game.is_solved()),
                (Some(distance as i32), distance == 0)
            );
            distances.push(distance);
            let (legal, hint) = (game.legal_moves(), game.hint().unwrap().filter(|_| turn % 3 > 0));
            game.play(hint.unwrap_or(legal[random.below(legal.len())])).unwrap();
        }
        let attempt = Attempt::from_iter(game.moves()[..60].iter().copied());
        let (_, review) = solver(metric).review(&start, &target, &attempt).unwrap();
        assert!(
            review.wasted.into_iter().eq((1..=60).filter(|&at| distances[at] >= distances[at - 1]))
        );
        assert_eq!(review.shorter.map(|moves| moves.len() as u32), Some(distances[0]));
    }
}
