//! Shapes whose partial goals are searched.

use slidebase::{ErrorKind, Order};

use super::*;

#[test]
fn searches_agree_with_a_plain_bfs_near_the_goal() {
    let mut random = Random(1);
    // The goals have one table, several tables, few matching boards, and only a Manhattan distance.
    let kinds = [
        (4, 4, 13, 0),
        (4, 4, 9, 0),
        (4, 4, 3, 0),
        (3, 4, 2, 0),
        (4, 4, 0, 2),
        (3, 5, 0, 30),
        (6, 6, 0, 400),
        (5, 6, 9, 20),
    ];
    for (rows, cols, open, repeats) in kinds {
        let shape = Shape::new(rows, cols).unwrap();
        let (tiles, goal) = random_goal(shape, open, repeats, &mut random);
        for (metric, walk) in [(Metric::Stm, 16), (Metric::Mtm, 5)] {
            let (truth, solver) = (Truth::new(&goal, shape, metric), solver(metric));
            for _ in 0..4 {
                let mut cells = matching(&tiles, &goal, &mut random);
                for _ in 0..walk {
                    let mut next = truth.neighbours(&cells);
                    cells = next.swap_remove(random.below(next.len()));
                }
                let ((distance, ways), (start, target)) =
                    (truth.from(&cells), question(&cells, &goal, shape));
                let about =
                    format!("{} to {} under {metric}", text(&cells, shape), text(&goal, shape));
                assert_eq!(
                    solver.distance(&start, &target).unwrap().number(),
                    Some(distance as i32),
                    "{about}"
                );
                let routes = solver.routes(&start, &target, Order::default()).unwrap();
                let all = Vec::from_iter(routes.iter().map(Result::unwrap));
                assert_eq!(all.len() as u128, ways, "{about}");
                assert!(
                    all.iter().all(|moves| truth.matches(&truth.play(&cells, moves))),
                    "{about}"
                );
                let first = solver.solve(&start, &target, Order::default()).unwrap().moves;
                assert_eq!(first.as_ref(), all.first(), "{about}");
                assert_eq!(
                    solver.best_moves(&start, &target, Order::default()),
                    routes.best_moves()
                );
            }
        }
    }
}

/// Any board of these tiles that matches the goal.
fn matching(tiles: &[u8], goal: &[u8], random: &mut Random) -> Vec<u8> {
    let mut left = shuffled(tiles, random);
    for named in goal.iter().filter(|&&cell| cell != ANY) {
        left.remove(left.iter().position(|tile| tile == named).unwrap());
    }
    goal.iter().map(|&cell| if cell == ANY { left.pop().unwrap() } else { cell }).collect()
}

/// The board with its tiles in order, and `?` wherever `is_named` is false.
fn part_of_last(shape: Shape, is_named: impl Fn(usize, usize) -> bool) -> Vec<u8> {
    let cell =
        |at: usize| if is_named(at / shape.cols(), at % shape.cols()) { at as u8 + 1 } else { ANY };
    (0..shape.cells()).map(cell).collect()
}

#[test]
fn a_far_start_is_as_far_as_its_nearest_match() {
    let (mut random, shape) = (Random(2), Shape::new(3, 4).unwrap());
    // Five open cells are searched one match at a time, and six with tables of some labels.
    let [seven, six] = [7, 6].map(|named| part_of_last(shape, |row, col| 4 * row + col < named));
    for _ in 0..3 {
        let cells = random.cells(12);
        let distance = |goal: &[u8]| {
            let (start, target) = question(&cells, goal, shape);
            solver(Metric::Stm).distance(&start, &target).unwrap().lower()
        };
        let with_tile = |tile| [&seven[..6], &[tile], &seven[7..]].concat();
        let nearest = [0, 7, 8, 9, 10, 11].map(|tile| distance(&with_tile(tile))).into_iter().min();
        assert_eq!(Some(distance(&six)), nearest);
    }
}

#[test]
fn approx_solves_every_solvable_board_at_any_effort() {
    let mut random = Random(3);
    for (rows, cols) in [(4, 4), (2, 10), (7, 3), (10, 10)] {
        let shape = Shape::new(rows, cols).unwrap();
        let usual = Vec::from_iter(0..shape.cells() as u8);
        let kinds = [(2, 0), (shape.cells() / 2, 0), (0, 1), (0, 200), (5, 30)];
        let mut goals =
            Vec::from(kinds.map(|(open, repeats)| random_goal(shape, open, repeats, &mut random)));
        goals.push((usual, part_of_last(shape, |row, _| row == 0)));
        for ((tiles, goal), (metric, effort)) in goals
            .iter()
            .flat_map(|own| [(own, (Metric::Stm, 0)), (own, (Metric::Mtm, 0))])
            .chain([(&goals[2], (Metric::Stm, 2000)), (&goals[3], (Metric::Mtm, 2000))])
        {
            let (cells, truth) = (shuffled(tiles, &mut random), Truth::new(goal, shape, metric));
            let (start, target) = question(&cells, goal, shape);
            let found = solver(metric)
                .effort(effort)
                .approx(true)
                .solve(&start, &target, Order::ANY)
                .unwrap();
            let Some(moves) = found.moves else {
                assert_eq!(goal.iter().filter(|&&cell| cell == ANY).count(), 2);
                continue;
            };
            assert!(truth.matches(&truth.play(&cells, &moves)));
            assert_eq!(found.distance.upper(), Some(moves.len() as i32));
        }
    }
}

#[test]
fn too_little_effort_gives_bounds_or_an_error() {
    let (mut random, shape) = (Random(4), Shape::new(4, 4).unwrap());
    for goal in [
        part_of_last(shape, |row, col| row == 0 || col == 0),
        part_of_last(shape, |row, _| row < 3),
    ] {
        let (start, target) = question(&random.cells(16), &goal, shape);
        let distance = solver(Metric::Stm).distance(&start, &target).unwrap().lower();
        for effort in [0, 100] {
            let limited = solver(Metric::Stm).effort(effort);
            assert_eq!(limited.distance(&start, &target).unwrap_err().kind(), ErrorKind::Limit);
            let bounds = limited.approx(true).distance(&start, &target).unwrap();
            assert!((bounds.lower()..=bounds.upper().unwrap()).contains(&distance), "{bounds}");
        }
    }
}

#[test]
fn a_quick_solution_places_only_the_tiles_that_are_named() {
    let (mut random, shape) = (Random(5), Shape::new(10, 10).unwrap());
    let quick = solver(Metric::Stm).effort(0).approx(true);
    let cells = random.cells(100);
    let upper = |rows| {
        let (start, target) = question(&cells, &part_of_last(shape, |row, _| row < rows), shape);
        quick.distance(&start, &target).unwrap().upper().unwrap()
    };
    assert!(4 * upper(1) < upper(9) && 2 * upper(2) < upper(9));
    let (start, centre) =
        question(&cells, &part_of_last(shape, |row, col| (row, col) == (5, 5)), shape);
    assert!(quick.distance(&start, &centre).unwrap().upper() < Some(70));
}
