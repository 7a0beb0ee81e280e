//! Samples: exact, uniform, and the same for ever.

use std::collections::{HashMap, HashSet};

use slidebase::{Board, Difficulty, Metric, Sample, Shape};

use super::reference::{Random, Reference, permutations};
use super::{board, says, shapes, solver};

fn draw(sample: Sample) -> Result<Vec<(Board, Board)>, String> {
    let samples = solver(Metric::Stm).sample(&sample);
    samples.and_then(Iterator::collect).map_err(|error| error.to_string())
}

fn starts(goal: &str, sample: impl Fn(Sample) -> Sample) -> Result<Vec<String>, String> {
    let pairs = draw(sample(Sample::towards(board(goal))))?;
    Ok(pairs.iter().map(|(start, _)| start.to_string()).collect())
}

/// These boards are a promise: a seed gives them in every release.
#[test]
fn seeds_are_pinned() {
    for (goal, difficulty, expected) in [
        ("last", "20..25", ".43578216, 24.361857"),
        ("last", "12", "12.483576, 13472658."),
        ("spiral", "unsolvable", ".43578216, 16247385."),
        ("1 2 3 4/5 6 7 0", "9", "5 1 3 0/6 7 2 4, 1 6 4 7/5 3 0 2"),
        ("1 2/3 4/5 6/7 0", "9", "3 0/2 1/6 4/5 7, 1 2/5 3/6 7/0 4"),
        ("5 4 3 0 9/1 2 6 7 8", "30..", "0 9 5 2 7/3 4 1 8 6, 9 7 5 8 2/0 1 6 3 4"),
    ] {
        let drawn = starts(goal, |sample| {
            sample.distance(difficulty.parse::<Difficulty>().unwrap()).count(2).seed(1)
        });
        assert_eq!(drawn.unwrap().join(", "), expected, "{goal} {difficulty}");
    }
    let pairs = draw(Sample::random_goals(Shape::default()).distance(31).seed(u64::MAX));
    assert_eq!(pairs.unwrap(), [(board("1257364.8"), board("864237.51"))]);
}

#[test]
fn all_lists_just_the_boards_in_range_in_lexicographic_order() {
    let mut random = Random(1);
    for shape in shapes(8) {
        for blank in 0..shape.cells() {
            let goal = Board::new(shape, &random.cells_with_blank(shape.cells(), blank)).unwrap();
            let truth = Reference::new(goal.cells(), shape.cols(), false);
            for range in [Some(3..=5), Some(1..=99), None] {
                let wanted = |cells: &Vec<u8>| match truth.distance(cells) {
                    Some(distance) => {
                        range.clone().is_some_and(|range| range.contains(&distance.into()))
                    }
                    None => range.is_none(),
                };
                let expected: Vec<_> = permutations(shape.cells()).filter(wanted).collect();
                let sample = Sample::towards(goal)
                    .distance(range.clone().map_or(Difficulty::UNSOLVABLE, Into::into));
                let cells = |sample| {
                    draw(sample)
                        .unwrap()
                        .iter()
                        .map(|(start, _)| start.cells().to_vec())
                        .collect::<Vec<_>>()
                };
                assert_eq!(cells(sample.clone().all()), expected);
                let mut shuffled = cells(sample.count(expected.len() as u64));
                shuffled.sort();
                assert_eq!(shuffled, expected);
            }
        }
    }
}

#[test]
fn asking_for_too_much_says_what_there_is() {
    assert_eq!(
        starts("last", |sample| sample.distance(31).all()).unwrap(),
        ["64785.321", "8672543.1"]
    );
    says(&starts("spiral", |sample| sample.distance(31)).unwrap_err(), &["", "the maximum is 30"]);
    says(&starts("last", |sample| sample.distance(31).count(3)).unwrap_err(), &["", "only 2"]);
    says(
        &starts("last", |sample| sample.distance("9..3".parse::<Difficulty>().unwrap()))
            .unwrap_err(),
        &["", "empty"],
    );
}

#[test]
fn each_is_a_sample_for_every_distance_up_to_the_greatest() {
    let level = |distance: &str| distance.parse::<Difficulty>().unwrap();
    let pack = starts("last", |sample| sample.distance(level("29..max")).each().count(3).seed(4));
    let single = [("29", 3), ("30", 3), ("max", 2)].map(|(distance, count)| {
        starts("last", |sample| sample.distance(level(distance)).count(count).seed(4)).unwrap()
    });
    assert_eq!(pack.unwrap(), single.concat());
    assert_eq!(starts("last", |sample| sample.each()).unwrap().len(), 32);
}

#[test]
fn max_is_each_random_goals_own() {
    let sample = Sample::random_goals(Shape::default()).distance(Difficulty::MAX).count(60);
    for (start, goal) in draw(sample).unwrap() {
        let greatest = if goal.blank() == 4 { 30 } else { 31 };
        assert_eq!(slidebase::astar(&start, &goal), Ok(Some(greatest)));
    }
}

#[test]
fn random_goals_give_every_pair_once() {
    let shape = Shape::new(2, 3).unwrap();
    let pairs = draw(Sample::random_goals(shape).distance(1).count(1680)).unwrap();
    // 120 namings of 4 corner cells with 2 neighbours, and of 2 edge cells with 3.
    assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), 120 * (4 * 2 + 2 * 3));
    assert!(pairs.iter().all(|(start, goal)| slidebase::astar(start, goal) == Ok(Some(1))));
    assert!(draw(Sample::random_goals(shape).distance(1).count(1681)).is_err());
}

#[test]
fn draws_are_uniform_alone_and_in_pairs() {
    // The first has its boards listed; the second keeps some of all boards.
    for (distances, boards) in [(6..=6, 10), (13..=14, 83)] {
        let (mut firsts, mut twos) = (HashMap::new(), HashMap::new());
        let seeds = if boards == 10 { 9000 } else { 4000 };
        for seed in 0..seeds {
            let drawn =
                starts("123/450", |sample| sample.distance(distances.clone()).count(2).seed(seed))
                    .unwrap();
            *firsts.entry(drawn[..1].to_vec()).or_insert(0.0) += 1.0;
            *twos.entry(drawn).or_insert(0.0) += 1.0;
        }
        for (counts, kinds) in
            [(firsts, f64::from(boards)), (twos, f64::from(boards * (boards - 1)))]
        {
            let squares: f64 = counts.values().map(|count| count * count).sum();
            let chi_square = squares * kinds / seeds as f64 - seeds as f64;
            assert!(
                (chi_square - (kinds - 1.0)).abs() < 4.0 * (2.0 * kinds).sqrt(),
                "{chi_square} for {kinds}"
            );
        }
    }
}
