//! The 24-puzzle, against published distances and a plain search.
//!
//! The tests of its file are slow: `cargo test --release --test suite -- --ignored twenty_four`

use std::time::Duration;

use slidebase::request::{Field, Options, Value};
use slidebase::{Board, Distance, ErrorKind, Metric, Monitor, Order, Sample, Shape, Solver};

use super::pattern_file::PatternFile;
use super::plain::{Plain, solves};
use super::reference::Random;
use super::{board, last, says};

fn shape() -> Shape {
    Shape::new(5, 5).unwrap()
}

/// One of Korf and Felner's boards, by its number from 1, with its distance to `last`.
fn published(number: usize) -> (Board, u32) {
    let lines = include_str!("../../data/korf-felner-5x5.txt").lines();
    let line = lines.filter(|line| !line.starts_with('#')).nth(number - 1).unwrap();
    let numbers: Vec<u8> = line.split(' ').map(|number| number.parse().unwrap()).collect();
    (Board::new(shape(), &numbers[1..]).unwrap(), numbers[0].into())
}

/// For every cell of the goal's blank, compares boards that are deep enough to need the tables.
fn agrees_with_a_plain_search(solver: &Solver, blanks: impl Iterator<Item = usize>) {
    let mut random = Random(5);
    for blank in blanks {
        let mut cells = random.cells(25);
        let old_blank = cells.iter().position(|&tile| tile == 0).unwrap();
        cells.swap(blank, old_blank);
        let goal = Board::new(shape(), &cells).unwrap();
        for pair in solver.sample(&Sample::towards(goal).walk(44).count(2)).unwrap() {
            let (start, _) = pair.unwrap();
            let distance = Distance::Exact(Plain::of(&start).fewest_slides(&Plain::of(&goal)));
            assert_eq!(solver.distance(&start, &goal), Ok(distance), "{start} {goal}");
            assert_eq!(solver.distance(&goal, &start), Ok(distance), "{goal} {start}");
            for [from, to] in [[&start, &goal], [&goal, &start]] {
                let moves = solver.solve(from, to, Order::ANY).unwrap().moves.unwrap();
                assert_eq!(Distance::Exact(moves.len() as u32), distance, "{from} {to}");
                assert!(solves(from, &moves, to, Metric::Stm), "{from} {to}");
            }
        }
    }
}

#[test]
fn needs_no_file() {
    agrees_with_a_plain_search(&Solver::new(), [0, 7, 12, 23].into_iter());
    let error = Solver::new().effort(200_000).distance(&published(1).0, &last(shape()));
    says(error.unwrap_err().message(), &["an effort of 200K", "slidebase generate --shape 5x5"]);
}

/// These answers are wrong if the search takes two different boards for one. They are those of the
/// search without tables.
#[test]
fn boards_that_look_alike_to_the_tables_are_told_apart() {
    let [far, many] = [
        "2 9 8 5/1 6 3 7/17 14 0 11/13 10 15 12/18 19 4 16",
        "7 5 2 3/1 9 8 4/13 10 0 11/17 14 12 19/18 16 6 15",
    ]
    .map(board);
    let (solver, goal) = (Solver::new(), last(far.shape()));
    assert_eq!(solver.distance(&far, &goal), Ok(Distance::Exact(49)));
    assert_eq!(solver.routes(&many, &goal, Order::default()).unwrap().count(), Ok(Some(16)));
}

/// The first solution in an order takes more than its distance does, and any solution no more.
#[test]
fn solve_has_no_default_order_above_sixteen_cells() {
    let start = board("2 9 8 5/1 6 3 7/17 14 0 11/13 10 15 12/18 19 4 16");
    let (goal, monitor) = (last(start.shape()), Monitor::new());
    Solver::new().monitor(&monitor).distance(&start, &goal).unwrap();
    let solver = Solver::new().effort(monitor.boards());
    let mut options = Options::default();
    options.set("fields", "solution").unwrap();
    let reply = options.solve(&solver, &start, &goal).unwrap();
    assert!(matches!(reply.get(Field::Solution), Some(Value::Text(moves)) if moves.len() == 49));

    options.set("order", "DLRU").unwrap();
    let error = options.solve(&solver, &start, &goal).unwrap_err();
    says(error.message(), &["an effort of", "does not prove a shortest solution"]);
}

#[test]
fn an_unlimited_search_shows_true_bounds_and_can_be_cancelled() {
    let ((start, distance), monitor) = (published(50), Monitor::new());
    let solver = Solver::new().effort(u64::MAX).monitor(&monitor);
    let search = std::thread::spawn(move || solver.distance(&start, &last(shape())));
    while monitor.boards() < 2_000_000 && !search.is_finished() {
        std::thread::sleep(Duration::from_millis(10));
    }
    monitor.cancel();
    assert_eq!(search.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    let Some(Distance::Between { lower, upper }) = monitor.bounds() else { panic!("{monitor:?}") };
    assert!((lower..=upper).contains(&distance));
}

/// Long searches choose their partitions with the new file, and keep the pinwheels with the old one.
fn long_searches_agree(new: &Solver, old: &Solver) {
    let (monitors, mut long) = ([Monitor::new(), Monitor::new()], Vec::new());
    let boards = || monitors.each_ref().map(Monitor::boards);
    let limited = |solver: &Solver| solver.clone().effort(30_000_000).approx(true);
    let (old, two_threads) = (limited(old).monitor(&monitors[0]), limited(new).threads(2));
    let new = limited(new).threads(1).monitor(&monitors[1]);
    for pair in old.sample(&Sample::random_goals(shape()).walk(130).count(24).seed(1)).unwrap() {
        let ((start, goal), before) = (pair.unwrap(), boards());
        let known = old.distance(&start, &goal).unwrap();
        let found = new.solve(&start, &goal, Order::ANY).unwrap();
        let spent = [0, 1].map(|at| boards()[at] - before[at]);
        assert_eq!(two_threads.solve(&start, &goal, Order::ANY).as_ref(), Ok(&found));
        let moves = found.moves.unwrap();
        assert!(solves(&start, &moves, &goal, Metric::Stm), "{start} {goal}");
        if let Distance::Exact(distance) = known {
            assert_eq!((found.distance, moves.len() as u32), (known, distance), "{start} {goal}");
            long.extend(Some(spent).filter(|spent| spent[0] > 5_000_000));
        }
    }
    let [before, now] = [0, 1].map(|at| long.iter().map(|spent| spent[at]).sum::<u64>());
    assert!(long.len() >= 3 && now < before * 3 / 4, "{long:?}");
}

#[test]
#[ignore = "slow"]
fn the_file_is_pinned_proved_and_guarded() {
    let (file, goal) = (PatternFile::generate(shape(), Metric::Stm), last(shape()));
    let header = "89534c494445500a0200000005050001e70029ab1e6f86ac9a826eb0fe57b38c71b4";
    file.assert_pinned_and_proved(747_462_464, header, 33 * 181_008_000);
    let header = "89534c494445500a0100000005050001e7005acf7cff2e082dc1bad18ae02a1ef20d";
    let first_format = file.shortened(header, 733_184, 7 * 22_628_160);
    first_format.assert_pinned_and_proved(158_552_768, header, 7 * 181_008_000);
    let (start, distance) = published(25);
    assert_eq!(first_format.solver().distance(&start, &goal), Ok(Distance::Exact(distance)));

    let solver = file.solver().effort(u64::MAX);
    agrees_with_a_plain_search(&solver, 0..25);
    for (start, distance) in [1, 25, 38, 40, 44].map(published) {
        assert_eq!(solver.distance(&start, &goal), Ok(Distance::Exact(distance)));
        assert_eq!(solver.distance(&goal, &start), Ok(Distance::Exact(distance)));
    }
    long_searches_agree(&file.solver(), &first_format.solver());
    let (start, distance) = published(40);
    let moves = solver.solve(&start, &goal, Order::default()).unwrap().moves.unwrap();
    assert!(moves.len() == distance as usize && solves(&start, &moves, &goal, Metric::Stm));

    // The file changes no answer, and no board of a seed.
    let sample = Sample::towards(goal).distance(55..=60).count(5).seed(1);
    let [with_file, without] = [&solver, &Solver::new()].map(|solver| {
        let starts = solver.sample(&sample).unwrap().map(|pair| pair.unwrap().0);
        starts.map(|start| solver.solve(&start, &goal, Order::default())).collect::<Vec<_>>()
    });
    assert_eq!(with_file, without);

    assert_eq!(file.count_refusals(100_003, &[(start, goal, Distance::Exact(distance))]), 1);
}
