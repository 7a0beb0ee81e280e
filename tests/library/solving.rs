//! Solutions and grades.

use slidebase::batch::{Batch, Format, Input, Task};
use slidebase::{Attempt, Board, Convention, Metric, MoveStyle, Order, Sample, Shape, Solver};

use super::reference::{Random, Reference, permutations};
use super::*;

const CONVENTIONS: [Convention; 3] = [Convention::Blank, Convention::Tile, Convention::Number];

fn solve(convention: Convention, order: &str) -> Batch<'static> {
    batch(Task::Solve).with("convention", format!("{convention:?}")).with("order", order)
}

fn check(convention: Convention) -> Batch<'static> {
    batch(Task::Check).with("convention", format!("{convention:?}"))
}

/// Plays letters without the library.
fn replay(start: &[u8], letters: &str) -> Vec<u8> {
    letters.chars().fold(start.to_vec(), |mut cells, letter| {
        let blank = cells.iter().position(|&tile| tile == 0).unwrap();
        match letter {
            'U' => cells.swap(blank, blank - 3),
            'D' => cells.swap(blank, blank + 3),
            'L' if blank % 3 > 0 => cells.swap(blank, blank - 1),
            'R' if blank % 3 < 2 => cells.swap(blank, blank + 1),
            _ => panic!("{letter} is not legal"),
        }
        cells
    })
}

#[test]
fn known_solutions() {
    assert_eq!(run(solve(Convention::Blank, "dlru"), "564178X23 7568X4123"), "urrulldr\n");
    assert_eq!(
        run(solve(Convention::Blank, "udlr"), "2 3 4 1 5 x 7 6 8 last"),
        "ullddrurdllurdruldr\n"
    );
    let solutions =
        CONVENTIONS.map(|convention| run(solve(convention, "DLRU"), "1,2,5,3,4,0,6,7,8\nfirst"));
    assert_eq!(solutions, ["ULL\n", "DRR\n", "5 2 1\n"]);
    let pushes = CONVENTIONS
        .map(|convention| run(solve(convention, "DLRU").with("metric", "mtm"), "125340678 first"));
    assert_eq!(pushes, ["UL2\n", "DR2\n", "5 1\n"]);
    assert_eq!(
        run(solve(Convention::Blank, "DLRU"), "12345687. last\n12345678. last"),
        "unsolvable\n\n"
    );
    assert!(
        ["DLR", "DLRR", "DLRX", "DLRUU"].iter().all(|order| MoveStyle::new(
            Convention::Blank,
            order
        )
        .is_err())
    );
}

#[test]
fn every_solution_replays_to_a_corner_an_edge_and_a_centre_goal() {
    let starts: Vec<_> = permutations(9).collect();
    let text: Vec<_> = starts
        .iter()
        .flat_map(|cells| cells.iter().map(|tile| b'0' + tile).chain([b'\n']))
        .collect();
    for goal in ["last", "568.71234", "spiral"].map(board) {
        let (truth, solutions) = (
            Reference::new(goal.cells(), 3, false),
            run(solve(Convention::Blank, "DLRU").goal(goal.into()), &text),
        );
        assert_eq!(solutions.lines().count(), starts.len());
        for (start, solution) in starts.iter().zip(solutions.lines()) {
            match truth.distance(start) {
                Some(distance) => assert_eq!(
                    (&replay(start, solution)[..], solution.len()),
                    (goal.cells(), distance.into())
                ),
                None => assert_eq!(solution, "unsolvable"),
            }
        }
    }
}

/// A batch takes the ends of its solutions from a cache, which all orders and mirror images share.
#[test]
fn a_batch_gives_the_first_solution_in_each_order() {
    let solver = Solver::new();
    for shape in ["3x3", "2x4"].map(|shape| shape.parse().unwrap()) {
        let sample = Sample::random_goals(shape).count(20_000);
        let pairs = Vec::from_iter(solver.sample(&sample).unwrap().map(Result::unwrap));
        let text =
            String::from_iter(pairs.iter().map(|(start, goal)| format!("{start}\n{goal}\n")));
        for letters in ["DLRU", "URDL", "LUDR", "DLRU"] {
            let style = MoveStyle::new(Convention::Blank, letters).unwrap();
            let alone = |(start, goal): &(Board, Board)| {
                style.format(
                    start,
                    &solver.solve(start, goal, style.order()).unwrap().moves.unwrap(),
                ) + "\n"
            };
            let batch = Batch::new(Task::Solve, solver.clone()).with("order", letters);
            assert!(
                run(batch, &text) == String::from_iter(pairs.iter().map(alone)),
                "{shape} {letters}"
            );
        }
    }
}

#[test]
fn solution_counts_are_the_published_ones() {
    let (solver, goal) = (solver(Metric::Stm), board("last"));
    let count =
        |start| solver.routes(&start, &goal, Order::default()).unwrap().count().unwrap().unwrap();
    let starts = solver.sample(&Sample::towards(goal).distance(1..=31).all()).unwrap();
    assert_eq!(starts.map(|pair| count(pair.unwrap().0)).sum::<u128>(), 500_880);
    let counts = ["8672543.1", "64785.321", "last", "12345687."].map(board).map(count);
    assert_eq!(counts, [40, 40, 1, 0]);
}

#[test]
fn all_solutions_are_different_in_order_and_begin_with_the_best_moves() {
    let mut random = Random(1);
    for (shape, metric) in
        shapes(10).into_iter().flat_map(|shape| [(shape, Metric::Stm), (shape, Metric::Mtm)])
    {
        let (table, solver) = (table(shape, metric), solver(metric));
        for pair in solver.sample(&Sample::random_goals(shape).count(60)).unwrap() {
            let ((start, goal), letters) =
                (pair.unwrap(), ["DLRU", "URDL", "LUDR"][random.below(3)]);
            let convention = CONVENTIONS[random.below(2)];
            let style = MoveStyle::new(convention, letters).unwrap();
            let routes = solver.routes(&start, &goal, style.order()).unwrap();
            let all: Vec<_> = routes.iter().map(Result::unwrap).collect();
            assert_eq!(routes.count(), Ok(Some(all.len() as u128)));
            for moves in &all {
                assert_eq!(
                    moves.iter().try_fold(start, |board, &step| board.play(step)),
                    Some(goal)
                );
                assert_eq!(table.distance(&start, &goal), Ok(Some(moves.len() as u8)));
            }
            let rank = |&step| {
                (letters.find(&style.format(&start, &[step])[..1]), slidebase::Move::tiles(step))
            };
            assert!(
                all.iter()
                    .map(|moves| moves.iter().map(rank).collect::<Vec<_>>())
                    .is_sorted_by(|a, b| a < b)
            );
            let mut firsts: Vec<_> =
                all.iter().filter_map(|moves| moves.first().copied()).collect();
            firsts.dedup();
            assert_eq!(routes.best_moves(), Ok(Some(firsts)));

            let listed: String =
                all.iter().map(|moves| style.format(&start, moves) + "\n").collect();
            assert_eq!(
                run(
                    solve(convention, letters).with("all", true).with("metric", metric),
                    format!("{start}\n{goal}")
                ),
                listed + "\n"
            );
        }
    }
}

#[test]
fn check_calls_all_that_solve_writes_optimal() {
    let mut random = Random(2);
    for shape in ["3x3", "2x2", "2x4", "5x2"].map(|shape| shape.parse::<Shape>().unwrap()) {
        let boards = (0..600).map(|_| Board::new(shape, &random.cells(shape.cells())).unwrap());
        let text: String = boards.map(|board| format!("{board}\n")).collect();
        for (convention, metric) in
            CONVENTIONS.into_iter().flat_map(|way| [(way, Metric::Stm), (way, Metric::Mtm)])
        {
            let (solve, check) = (
                || solve(convention, "rdlu").with("metric", metric),
                || check(convention).with("metric", metric),
            );
            let answers = Input::reader("answers", std::io::Cursor::new(run(solve(), &text)));
            let mut graded = vec![run(check().answers(answers), &text)];
            for format in [Format::Csv, Format::Tsv, Format::Json] {
                graded.push(run_as(
                    format,
                    check().with("format", "text"),
                    run(solve().with("format", format!("{format:?}")), &text),
                ));
            }
            for graded in graded {
                assert_eq!(
                    graded.lines().filter(|line| line.starts_with("optimal ")).count(),
                    300,
                    "{graded}"
                );
            }
        }
    }
}

#[test]
fn verdicts() {
    let grade = |convention, metric, moves: &str| {
        run(check(convention).with("metric", metric), format!("1234567.8 last\t{moves}\n"))
    };
    for (moves, expected) in [
        ("R", "optimal 1 1 0"),
        ("L", "unfinished 1 1 2"),
        ("", "unfinished 0 1 1"),
        ("UUU", "illegal 2 1 3"),
        ("UU2", "illegal 2 1 3"),
        ("U3", "unreadable 0 1 1"),
        ("U99999999999999999999", "unreadable 0 1 1"),
        ("RR", "illegal 1 1 0"),
        ("LRR", "suboptimal 3 1 0"),
        ("lR2", "suboptimal 3 1 0"),
        ("['Left', \"RIGHT\", 'right']", "suboptimal 3 1 0"),
        ("Final answer: left，right，Ｒ", "suboptimal 3 1 0"),
        ("unsolvable", "wrong 0 1 1"),
        ("-1", "wrong 0 1 1"),
    ] {
        assert_eq!(grade(Convention::Blank, Metric::Stm, moves).trim_end(), expected, "{moves}");
    }
    for moves in [
        "R?",
        "R0",
        "R 2",
        "righ",
        "L: R",
        "not L: R",
        "No solution: R",
        "LLUUX: R",
        "R unsolvable",
        "-1 R",
        "Moves: Moves: R",
        "R\0",
    ] {
        assert_eq!(grade(Convention::Blank, Metric::Stm, moves), "unreadable 0 1 1\n", "{moves}");
    }
    for (convention, metric, moves, expected) in [
        (Convention::Tile, Metric::Stm, "L", "optimal 1 1 0"),
        (Convention::Number, Metric::Stm, "[7, 7, 8]", "suboptimal 3 1 0"),
        (Convention::Number, Metric::Stm, "7 8", "illegal 1 1 2"),
        (Convention::Number, Metric::Mtm, "7 8", "suboptimal 2 1 0"),
        (Convention::Number, Metric::Stm, "0", "illegal 0 1 1"),
        (Convention::Number, Metric::Stm, "778", "unreadable 0 1 1"),
        (Convention::Number, Metric::Stm, "R", "unreadable 0 1 1"),
        (Convention::Blank, Metric::Mtm, "LR2", "suboptimal 2 1 0"),
        (Convention::Blank, Metric::Mtm, "LRR", "suboptimal 3 1 0"),
        (Convention::Blank, Metric::Mtm, "R2", "illegal 0 1 1"),
    ] {
        assert_eq!(grade(convention, metric, moves).trim_end(), expected, "{moves}");
    }
    assert_eq!(
        run(check(Convention::Blank), "12345687. last\tUnsolvable\n12345687. last\tL\n"),
        "optimal 0 -1 -1\nunfinished 1 -1 -1\n"
    );

    let (solver, start, goal) = (solver(Metric::Stm), board("8672543.1"), board("last"));
    let attempt =
        Attempt::from_iter(solver.solve(&start, &goal, Order::default()).unwrap().moves.unwrap());
    assert_eq!(solver.check(&start, &goal, &attempt).unwrap().length, 31);
}

#[test]
fn moves_follow_the_last_tab_of_a_questions_last_line() {
    let last = |convention| check(convention).goal(board("last").into());
    let rows = "1\t2\t3\n4\t5\t6\n7\t0\t8";
    for input in [
        format!("{rows}\n12345678.\tR"),
        "1234567.8\t12345678.\tR # good".into(),
        "1234567.8\nlast\tR".into(),
    ] {
        assert_eq!(run(check(Convention::Blank), input), "optimal 1 1 0\n");
    }
    assert_eq!(run(last(Convention::Number), format!("3\n{rows}\t8\n")), "optimal 1 1 0\n");
    says(&run(last(Convention::Blank), "1234567.8 R"), &["! in:1: ", "last tab"]);
    says(&run(last(Convention::Number), rows), &["! in:1: there are no moves"]);
    says(&run(check(Convention::Blank), "1234567.8\tR\n1234567.8\tR\n"), &["! in:1: ", "--goal"]);
    let json =
        "{\"start\":\"1234567.8\",\"moves\":null}\n{\"start\":\"1234567.8\",\"moves\":[\"Right\"]}";
    assert_eq!(
        run_as(Format::Json, last(Convention::Blank).with("format", "text"), json),
        "unreadable 0 1 1\noptimal 1 1 0\n"
    );
}
