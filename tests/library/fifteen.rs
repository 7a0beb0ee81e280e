//! The 15-puzzle, against published distances and a plain search.
//!
//! The tests of its file are slow: `cargo test --release --test suite -- --ignored fifteen`

use std::collections::HashMap;

use slidebase::{Board, Distance, ErrorKind, Metric, Monitor, MoveStyle, Order, Shape, Solver};

use super::board;
use super::pattern_file::PatternFile;

const KORF: &str = include_str!("../../data/korf-100.txt");

fn last() -> Board {
    board("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0")
}

fn published(file: &str) -> (Vec<Board>, Vec<Distance>) {
    let read = |line: &str| {
        let (cells, distance) = line.split_once(" # ").unwrap();
        let cells: Vec<_> = cells.split(' ').map(|cell| cell.parse().unwrap()).collect();
        (Board::new(last().shape(), &cells).unwrap(), Distance::Exact(distance.parse().unwrap()))
    };
    file.lines().filter(|line| !line.starts_with('#')).map(read).unzip()
}

/// The boards up to `depth` moves from `goal`, each with its shortest solutions.
fn near(goal: [u8; 16], depth: usize) -> HashMap<[u8; 16], Vec<String>> {
    let (mut all, mut level) = (HashMap::new(), HashMap::from([(goal, vec![String::new()])]));
    for _ in 0..=depth {
        all.extend(level.clone());
        for (cells, solutions) in std::mem::take(&mut level) {
            let blank = cells.iter().position(|&tile| tile == 0).unwrap();
            let ways = [
                (blank >= 4, -4, 'D'),
                (blank < 12, 4, 'U'),
                (blank % 4 > 0, -1, 'R'),
                (blank % 4 < 3, 1, 'L'),
            ];
            for (_, step, back) in ways.into_iter().filter(|way| way.0) {
                let mut next = cells;
                next.swap(blank, blank.wrapping_add_signed(step));
                if !all.contains_key(&next) {
                    level
                        .entry(next)
                        .or_default()
                        .extend(solutions.iter().map(|rest| format!("{back}{rest}")));
                }
            }
        }
    }
    all
}

fn agrees_with_a_plain_search(solver: &Solver) {
    let (shape, style) = (Shape::new(4, 4).unwrap(), MoveStyle::default());
    for blank in 0..16 {
        let cells = std::array::from_fn(|cell| ((cell + 16 - blank) * 7 % 16) as u8);
        let (goal, mut near) =
            (Board::new(shape, &cells).unwrap(), Vec::from_iter(near(cells, 12)));
        near.sort();
        let chosen =
            near.iter().enumerate().filter(|(at, (_, all))| at % 211 == 0 || all.len() > 2);
        for (_, (cells, expected)) in chosen {
            let (start, mut expected) = (Board::new(shape, cells).unwrap(), expected.clone());
            expected.sort();
            let routes = solver.routes(&start, &goal, style.order()).unwrap();
            let found: Vec<_> =
                routes.iter().map(|moves| style.format(&start, &moves.unwrap())).collect();
            assert_eq!(found, expected, "{start} to {goal}");
            assert_eq!(
                solver.distance(&goal, &start),
                Ok(Distance::Exact(expected[0].len() as u32))
            );
        }
    }
}

/// Solves some of Korf's boards, from either end.
fn solves_korf(solver: &Solver, solved: usize) {
    let (starts, distances) = published(KORF);
    assert_eq!(distances.iter().map(|distance| distance.lower()).sum::<i32>(), 5305);
    assert_eq!(solver.distances(&starts, &[last()]).unwrap(), distances);
    for (start, distance) in starts.into_iter().zip(distances).take(solved) {
        for (start, goal) in [(start, last()), (last(), start)] {
            let moves = solver.solve(&start, &goal, Order::default()).unwrap().moves.unwrap();
            assert_eq!(Distance::Exact(moves.len() as u32), distance);
            assert_eq!(
                moves.into_iter().try_fold(start, |board, step| board.play(step)),
                Some(goal)
            );
        }
    }
}

#[test]
fn needs_no_file() {
    let solver = Solver::new();
    agrees_with_a_plain_search(&solver);
    solves_korf(&solver, 2);
    let swapped = board("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0");
    assert_eq!(solver.distance(&swapped, &last()), Ok(Distance::Unsolvable));
}

#[test]
fn a_search_ends_when_cancelled_or_out_of_effort() {
    let (start, monitor) =
        (published(include_str!("../../data/slow-4x4.txt")).0[0], Monitor::new());
    let solver = Solver::new().monitor(&monitor);
    assert_eq!(
        solver.clone().effort(10_000).distance(&start, &last()).unwrap_err().kind(),
        ErrorKind::Limit
    );
    let search = std::thread::spawn(move || solver.distance(&start, &last()));
    std::thread::sleep(std::time::Duration::from_millis(200));
    monitor.cancel();
    assert_eq!(search.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
#[ignore = "slow"]
fn the_file_is_pinned_proved_and_guarded() {
    let file = PatternFile::generate(last().shape(), Metric::Stm);
    let header = "89534c494445500a010000000404000100334ca61abdf72902a9bf17325cd282e032";
    file.assert_pinned_and_proved(248_455_680, header, 1_425_191_040 + 4 * 139_849_920);
    agrees_with_a_plain_search(&file.solver());
    solves_korf(&file.solver(), 100);

    let (starts, distances) = published(KORF);
    let questions = starts.into_iter().zip(distances).map(|(start, own)| (start, last(), own));
    let refused = file.count_refusals(4_000_037, &Vec::from_iter(questions));
    assert!((1..100).contains(&refused), "{refused}");
}

#[test]
#[ignore = "slow"]
fn the_hardest_boards_have_their_published_distances() {
    let file = PatternFile::generate(last().shape(), Metric::Stm);
    for boards in
        [include_str!("../../data/eighty-moves.txt"), include_str!("../../data/slow-4x4.txt")]
    {
        let (starts, distances) = published(boards);
        assert_eq!(file.solver().distances(&starts, &[last()]).unwrap(), distances);
    }
}
