//! Distances, against a plain BFS, published counts and A*.

use proptest::prelude::*;
use slidebase::{Board, Direction, Distance, Metric, Shape, Solver, Table, astar};

use super::reference::{Random, Reference, permutations};
use super::{board, published, query, run, says, seeded, shapes, solver, table};

#[test]
fn known_answers() {
    for (start, goal, metric, distance) in [
        ("12345678.", "123.46758", Metric::Stm, Some(3)),
        ("13524678.", "46758123.", Metric::Stm, Some(22)),
        ("8672543.1", "last", Metric::Stm, Some(31)),
        ("8672543.1", "last", Metric::Mtm, Some(20)),
        ("12345687.", "last", Metric::Stm, None),
        ("46758123.", "46758123.", Metric::Stm, Some(0)),
        ("[[4,1,2],[5,0,3]]", "1 2 3/4 5 0", Metric::Stm, Some(5)),
        ("4 1/2 5/0 3", "1 2/3 4/5 0", Metric::Stm, Some(9)),
    ] {
        let (start, goal) = (board(start), board(goal));
        assert_eq!(table(start.shape(), metric).distance(&start, &goal), Ok(distance));
    }
    assert_eq!(
        run(query(), include_str!("../../data/pairs.txt")),
        include_str!("../../data/pairs.answers.txt")
    );
}

#[test]
fn every_start_agrees_with_a_plain_bfs_for_every_goal_blank() {
    let mut random = Random(1);
    for shape in shapes(9) {
        let starts: Vec<_> =
            permutations(shape.cells()).map(|cells| Board::new(shape, &cells).unwrap()).collect();
        for (blank, metric) in
            (0..shape.cells()).flat_map(|blank| [(blank, Metric::Stm), (blank, Metric::Mtm)])
        {
            let goal = Board::new(shape, &random.cells_with_blank(shape.cells(), blank)).unwrap();
            let (table, truth) = (
                table(shape, metric),
                Reference::new(goal.cells(), shape.cols(), metric == Metric::Mtm),
            );
            for (start, in_bulk) in starts.iter().zip(table.distances(&starts, &[goal]).unwrap()) {
                let expected = truth.distance(start.cells());
                assert_eq!(
                    (table.distance(start, &goal), in_bulk),
                    (Ok(expected), expected),
                    "{start} to {goal}"
                );
                assert_eq!(start.reaches(&goal), expected.is_some());
            }
        }
    }
}

#[test]
fn tables_up_to_ten_cells_have_the_published_counts_and_are_proved() {
    let mut checked = 0;
    for (goal, metric, counts) in published().filter(|(goal, ..)| goal.shape().cells() <= 10) {
        assert_eq!(
            table(goal.shape(), metric).distribution(&goal).unwrap(),
            counts,
            "{goal} {metric}"
        );
        assert!(solver(metric).verify(goal.shape()).unwrap() >= counts.iter().sum());
        checked += 1;
    }
    assert_eq!(checked, 12);
}

/// Asserts that `table` agrees with A* on random walks from every goal-blank cell, both ways up.
pub fn agrees_with_astar_on_near_pairs(table: &Table) {
    let (mut random, own) = (Random(2), table.shape());
    for shape in [own, Shape::new(own.cols(), own.rows()).unwrap()] {
        for blank in (0..shape.cells()).cycle().take(20 * shape.cells()) {
            let goal = Board::new(shape, &random.cells_with_blank(shape.cells(), blank)).unwrap();
            let start = (0..150).fold(goal, |board, _| {
                board.play(Direction::ALL[random.below(4)]).unwrap_or(board)
            });
            let expected = astar(&start, &goal).unwrap();
            assert!(expected.is_some());
            assert_eq!(table.distance(&start, &goal), Ok(expected), "{start} to {goal}");
            assert_eq!(table.distances(&[start], &[goal]), Ok(vec![expected]));
        }
    }
}

#[test]
fn ten_cells_agree_with_astar() {
    agrees_with_astar_on_near_pairs(&table(Shape::new(2, 5).unwrap(), Metric::Stm));
}

#[test]
fn bulk_errors_name_the_row() {
    let (table, shape, mut out) =
        (table(Shape::default(), Metric::Stm), Shape::default(), [0; 100]);
    let (goal, mut starts) = (board("last"), board("first").cells().repeat(100));
    table.packed_distances(shape, &starts, goal.cells(), &mut out).unwrap();
    assert_eq!(out, [22; 100]);
    starts[9 * 77 + 6] = 5;
    let error = table.packed_distances(shape, &starts, goal.cells(), &mut out).unwrap_err();
    assert_eq!(error.to_string(), "row 77, start: tile 5 appears twice and tile 6 is missing");
    assert!(table.packed_distances(shape, &starts[1..], goal.cells(), &mut out).is_err());
    says(
        &table.distances(&[goal; 3], &[goal; 2]).unwrap_err().to_string(),
        &["there are 3 starts but 2 goals"],
    );
    says(
        &table.distances(&[goal, board("12/30")], &[goal]).unwrap_err().to_string(),
        &["row 1: the start is 2x2"],
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn distance_is_symmetric_blind_to_names_and_equal_to_astars(
        shape in prop::sample::select(shapes(9)),
        seed: u64,
    ) {
        let (mut random, table) = (Random(seed), table(shape, Metric::Stm));
        let [start, goal] = [(); 2].map(|()| Board::new(shape, &random.cells(shape.cells())).unwrap());
        let names = random.cells_with_blank(shape.cells(), 0);
        let renamed = |board: Board| {
            let cells: Vec<_> = board.cells().iter().map(|&tile| names[usize::from(tile)]).collect();
            Board::new(shape, &cells).unwrap()
        };
        let distance = table.distance(&start, &goal);
        prop_assert_eq!(&distance, &table.distance(&goal, &start));
        prop_assert_eq!(&distance, &table.distance(&renamed(start), &renamed(goal)));
        prop_assert_eq!(&distance, &astar(&start, &goal));
    }
}

#[test]
fn a_solver_answers_packed_boards_by_lookup_or_by_search() {
    for (shape, is_looked_up) in [("2x3", true), ("3x4", false), ("5x5", false)] {
        let shape: Shape = shape.parse().unwrap();
        let solver = Solver::new().prepare(shape).unwrap();
        assert_eq!(solver.is_instant(shape), is_looked_up);

        // The goal has its blank first. The starts: the goal, one move away, unsolvable, invalid.
        let goal: Vec<u8> = (0..shape.cells() as u8).collect();
        let mut starts = [goal.clone(), goal.clone(), goal.clone(), goal.clone()];
        starts[1].swap(0, 1);
        starts[2].swap(1, 2);
        starts[3][1] = 2;
        let mut found = Vec::new();
        let outcome = solver.packed_distances(shape, &starts.concat(), &goal, &mut found, |it| it);
        assert_eq!(found, [Distance::Exact(0), Distance::Exact(1), Distance::Unsolvable]);
        says(&outcome.unwrap_err().to_string(), &["start: tile 2 appears twice"]);
    }
}
