//! Samples where there is no table, and walks.

use std::collections::HashSet;

use slidebase::request::Options;
use slidebase::{Board, Distance, ErrorKind, Metric, Monitor, Result, Sample, Solver};

use super::plain::Near;
use super::{METRICS, last, says};

/// Draws by options, such as `shape=4x4 n=2`.
fn draw(goal: &str, settings: &str) -> Result<Vec<(Board, Board)>> {
    let mut options = Options::default();
    for (name, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
        options.set(name, value)?;
    }
    options.sample(&options.solver(&Solver::new()), goal)?.collect()
}

/// These boards are a promise: a seed gives them in every release.
#[test]
fn seeds_are_pinned() {
    for (goal, settings, expected) in [
        ("last", "shape=4x4", "7 2 3 1/8 10 6 11/5 0 14 15/13 12 9 4"),
        (
            "last",
            "shape=3x7 distance=unsolvable",
            "13 17 2 7 16 20 10/18 8 12 14 4 6 3/0 5 19 11 1 9 15",
        ),
        ("random", "shape=2x7", "4 9 5 6 3 8 2/10 11 7 12 13 0 1"),
        ("last", "walk=30", ".16378542"),
        ("last", "shape=4x4 walk=9 metric=mtm", "1 2 3 4/5 10 6 0/9 15 8 7/13 11 14 12"),
        ("last", "shape=3x6 distance=4..6", "1 2 3 4 11 5/7 8 9 10 6 12/13 14 15 16 17 0"),
        ("last", "shape=3x6 distance=26..30", "7 1 11 4 5 6/0 9 3 10 12 17/2 13 8 14 15 16"),
        ("last", "shape=4x4 distance=45..", "15 0 1 7/5 6 9 4/11 13 10 2/12 14 3 8"),
        (
            "random",
            "shape=3x6 distance=7 metric=mtm",
            "5 7 11 13 2 4/17 8 10 9 0 14/15 6 16 12 1 3",
        ),
        // As with its table.
        ("last", "shape=3x4", "0 7 6 11/3 2 9 8/10 5 1 4"),
        ("last", "shape=3x4 distance=9..12", "1 6 2 3/5 7 0 11/9 10 8 4"),
    ] {
        let drawn = draw(goal, &format!("{settings} n=2 seed=1")).unwrap()[1].0.to_string();
        assert_eq!(drawn, expected, "{settings}");
    }
}

#[test]
fn plain_samples_are_different_and_uniform() {
    for (shape, distance) in [("2x7", "0.."), ("5x5", "unsolvable")] {
        let pairs = draw("spiral", &format!("shape={shape} distance={distance} n=10000")).unwrap();
        assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), 10_000);
        assert!(pairs.iter().all(|(start, goal)| start.reaches(goal) == (distance == "0..")));
        let cells = pairs[0].0.cells().len();
        let mut counts = vec![0.0; cells * cells];
        for (start, _) in &pairs {
            (0..cells).for_each(|cell| counts[cell * cells + start.cells()[cell] as usize] += 1.0);
        }
        let (mean, freedom) = (10_000.0 / cells as f64, (cells * (cells - 1)) as f64);
        let chi_square: f64 = counts.iter().map(|count| (count - mean).powi(2) / mean).sum();
        assert!((chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_square}");
    }
}

#[test]
fn each_gives_true_distances_and_all_boards_of_the_smallest() {
    for metric in METRICS {
        let near = Near::new(&last("3x6".parse().unwrap()), metric, 20_000);
        let farthest = near.rings.len() - 1;
        let settings = format!("shape=3x6 metric={metric} distance=0..{farthest} each=true n=12");
        let pairs = draw("last", &settings).unwrap();
        let counts = near.rings.iter().map(|ring| ring.len().min(12)).enumerate();
        let expected = counts.flat_map(|(distance, count)| vec![Some(distance); count]);
        assert!(pairs.iter().map(|(start, _)| near.distance(start)).eq(expected));
        assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), pairs.len());
    }
}

#[test]
fn proved_distances_depend_on_neither_effort_nor_threads_nor_count() {
    let shape = "5x5".parse().unwrap();
    let sample = Sample::random_goals(shape).distance(24..=32).seed(5);
    let draw = |solver: Solver, count| -> Vec<_> {
        solver.sample(&sample.clone().count(count)).unwrap().map(Result::unwrap).collect()
    };
    let pairs = draw(Solver::new().threads(1), 9);
    assert_eq!(draw(Solver::new().threads(3).effort(5_000_000), 5), pairs[..5]);
    for (start, goal) in &pairs {
        assert!(matches!(Solver::new().distance(goal, start), Ok(Distance::Exact(24..=32))));
    }
}

#[test]
fn a_walk_never_turns_back() {
    // No other way is as short as one of so few moves.
    for (metric, moves) in [(Metric::Stm, 5), (Metric::Mtm, 3)] {
        let near = Near::new(&last("4x5".parse().unwrap()), metric, 100);
        let pairs =
            draw("last", &format!("shape=4x5 metric={metric} walk={moves} n=3000")).unwrap();
        assert!(pairs.iter().all(|(start, _)| near.distance(start) == Some(moves)));
        assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), near.rings[moves].len());
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (settings, words) in [
        ("shape=4x4 all=true", "needs a full table"),
        ("shape=4x4 distance=max", "needs a full table"),
        ("shape=4x4 distance=9..max", "needs a full table"),
        ("shape=4x4 each=true", "needs a full table"),
        ("shape=4x4 distance=81", "more than 80"),
        ("shape=4x4 distance=44..50 metric=mtm", "more than 43"),
        ("shape=3x4 distance=54", "more than 53"),
        ("shape=6x2 distance=42..max metric=mtm", "more than 41"),
        ("shape=2x7 distance=109", "more than 108"),
        ("shape=5x5 distance=300 effort=unlimited", "more than 205"),
        ("shape=5x5 distance=2 n=5", "only 4"),
        ("shape=5x5 distance=90 effort=10K", "raise --effort"),
        ("shape=6x6 distance=4000000000", "--walk"),
        ("shape=2x7 n=50000000000", "at most 43589145600"),
        ("walk=3 distance=3", "--walk cannot go with"),
    ] {
        says(draw("last", settings).unwrap_err().message(), &["", words]);
    }
}

#[test]
fn an_endless_walk_can_be_cancelled() {
    let (monitor, goal) = (Monitor::new(), last("4x4".parse().unwrap()));
    let samples = Solver::new().monitor(&monitor).sample(&Sample::towards(goal).walk(u64::MAX));
    let walk = std::thread::spawn(move || samples.unwrap().next());
    monitor.cancel();
    assert_eq!(walk.join().unwrap().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
}
