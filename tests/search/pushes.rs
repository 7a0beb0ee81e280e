//! The 15-puzzle under `mtm`, against published distances and a plain search.
//!
//! The tests of its file are slow: `cargo test --release --test suite -- --ignored pushes`

use slidebase::{Board, Distance, Metric, Order, Sample, Shape, Solver};

use super::pattern_file::PatternFile;
use super::plain::{Near, pushes, solves};
use super::reference::Random;
use super::{board, last, says};

fn shape() -> Shape {
    Shape::new(4, 4).unwrap()
}

fn without_file() -> Solver {
    Solver::new().metric(Metric::Mtm)
}

fn farthest() -> impl Iterator<Item = Board> {
    let lines = include_str!("../../data/forty-three-pushes.txt").lines();
    lines.filter_map(|line| line.strip_suffix(" # 43")).map(board)
}

fn random_pairs(count: u64) -> Vec<(Board, Board)> {
    let sample = Sample::random_goals(shape()).count(count).seed(1);
    Solver::new().sample(&sample).unwrap().map(Result::unwrap).collect()
}

/// Compares every shortest solution of shallow boards, for every cell of the goal's blank.
fn agrees_with_a_plain_search(solver: &Solver) {
    let mut random = Random(6);
    for blank in 0..16 {
        let cells: Vec<_> = (0..16).map(|cell| (cell + 16 - blank) * 7 % 16).collect();
        let goal = Board::new(shape(), &cells).unwrap();
        let near = Near::new(&goal, Metric::Mtm, 10_000);
        for ring in near.rings.iter().flat_map(|ring| [ring; 5]) {
            let plain = &ring[random.below(ring.len())];
            let routes = solver.routes(&plain.board(), &goal, Order::default()).unwrap();
            let all: Vec<_> = routes.iter().map(|moves| pushes(&moves.unwrap())).collect();
            assert_eq!(all, near.solutions(plain), "{} {goal}", plain.board());
        }
    }
}

#[test]
fn needs_no_file_and_no_effort() {
    let solver = without_file();
    agrees_with_a_plain_search(&solver);
    for (start, goal) in random_pairs(3) {
        let solution = solver.solve(&start, &goal, Order::default()).unwrap();
        assert!(solves(&start, &solution.moves.unwrap(), &goal, Metric::Mtm));
        assert!(solution.distance.number().is_some());
        assert_eq!(solver.distance(&goal, &start), Ok(solution.distance));
    }
    let error = solver.effort(300_000).distance(&farthest().next().unwrap(), &last(shape()));
    says(error.unwrap_err().message(), &["an effort", "generate --shape 4x4 --metric mtm"]);
}

/// Its distance is that of the full table.
#[test]
fn a_far_board_of_2x6_needs_no_file() {
    let start = board("0 11 4 3 2 1/6 5 10 9 8 7");
    assert_eq!(without_file().distance(&start, &last(start.shape())), Ok(Distance::Exact(39)));
}

#[test]
#[ignore = "slow"]
fn the_file_is_pinned_proved_and_guarded() {
    let file = PatternFile::generate(shape(), Metric::Mtm);
    let header = "89534c494445500a010000000404010100ff77cf132c1e10bc8a3a7a650a3681b39e";
    file.assert_pinned_and_proved(126_253_056, header, 8 * 126_126_000);

    let (solver, small) = (file.solver(), without_file());
    agrees_with_a_plain_search(&solver);
    for (start, goal) in random_pairs(20) {
        let [own, other] = [&solver, &small].map(|solver| {
            let routes = solver.routes(&start, &goal, Order::default()).unwrap();
            routes.iter().collect::<Vec<_>>()
        });
        assert_eq!(own, other, "{start} {goal}");
    }
    let start = farthest().last().unwrap();
    assert_eq!(solver.distance(&start, &last(shape())), Ok(Distance::Exact(43)));
    assert_eq!(file.count_refusals(1_000_003, &[(start, last(shape()), Distance::Exact(43))]), 1);
}

#[test]
#[ignore = "slow"]
fn the_farthest_boards_have_their_published_distance() {
    let file = PatternFile::generate(shape(), Metric::Mtm);
    let distances = file.solver().distances(&Vec::from_iter(farthest()), &[last(shape())]);
    assert_eq!(distances.unwrap(), [Distance::Exact(43); 16]);
}
