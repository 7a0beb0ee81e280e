//! Single databases, partitions and keys.

use std::collections::{HashMap, HashSet, VecDeque};

use super::children::Children;
use super::classes::{Class, Classes, members};
use super::database::{Descent, PatternLayout};
use super::node::Node;
use super::partition::{Covers, Partitions, covers, home};
use super::*;
use crate::Sample;
use crate::monitor::Monitor;
use crate::puzzle::{Direction, Metric, Order, rank};
use crate::search::pattern::deepening::{SearchNode, Space};
use crate::search::pattern::entries::Entries;
use crate::search::pattern::{Patterns, SmallTables, small};
use crate::search::{Budget, Want, exact};
use crate::sys::simd::Kernel;

/// For the cells of a pattern's tiles and of the blank: the fewest moves of those tiles.
fn plain_values(shape: Shape, home: Class) -> HashMap<(Vec<usize>, usize), u8> {
    let mut values = HashMap::new();
    let goal = (members(home.cells).collect::<Vec<_>>(), home.blank);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some(((tiles, blank), value)) = queue.pop_front() {
        if values.contains_key(&(tiles.clone(), blank)) {
            continue;
        }
        for next in Direction::ALL.into_iter().filter_map(|way| shape.neighbour(blank, way)) {
            let moved = tiles.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
            if tiles.contains(&next) {
                queue.push_back(((moved, next), value + 1));
            } else {
                queue.push_front(((moved, next), value));
            }
        }
        values.insert((tiles, blank), value);
    }
    values
}

#[test]
fn every_value_is_that_of_a_plain_search() {
    let narrow = [("4x4", 0xF000, 13), ("3x3", 0x3F, 7), ("2x5", 0x3F, 5), ("5x2", 0x3C, 8)];
    let wide = [("5x5", 0x63, 6), ("5x5", 0x108_8000, 24), ("9x2", 0x1_800C, 0)];
    for (shape, group, blank) in narrow.into_iter().chain(wide) {
        let (shape, home) = (shape.parse().unwrap(), home(group, blank));
        let layout = PatternLayout::new(shape, home.cells.count_ones() as usize);
        let bytes = build(&layout, home).unwrap();
        let table = PatternDb { layout: &layout, home, entries: Entries::in_memory(&bytes) };
        for ((tiles, blank), value) in plain_values(shape, home) {
            let class = Class { cells: tiles.iter().map(|cell| 1 << cell).sum(), blank };
            let tile_at = |cell| tiles.iter().position(|&own| own == cell).unwrap() as u8;
            let order: Vec<_> = members(class.cells).map(tile_at).collect();
            let mut descent = [Descent::new(&table, class, rank::rank(&order) as u16).unwrap()];
            Descent::finish(&mut descent).unwrap();
            assert_eq!(descent[0].steps, value, "{shape} {tiles:?} {blank}");
        }
    }
}

#[test]
fn the_proof_rejects_any_changed_bit() {
    let (layout, home) = (PatternLayout::new("3x4".parse().unwrap(), 4), home(0x33, 8));
    let mut entries = build(&layout, home).unwrap();
    assert_eq!(proof::prove(&layout, home, &entries, |_| {}), Ok(()));
    for bit in (0..8 * entries.len()).step_by(997) {
        entries[bit / 8] ^= 1 << (bit % 8);
        assert!(proof::prove(&layout, home, &entries, |_| {}).is_err(), "{bit}");
        entries[bit / 8] ^= 1 << (bit % 8);
    }
}

/// A lower bound is only valid if no tile is counted twice, and only zero at the goal if every
/// tile is counted.
#[test]
fn wide_partitions_hold_each_tile_once() {
    fn check<const P: usize>(shape: Shape, blank: usize, views: &[[Pattern; P]]) {
        for view in views {
            let holds = |pattern: &&Pattern, cell| {
                pattern.home.cells >> pattern.symmetry.image(shape, cell) & 1 == 1
            };
            for cell in 0..shape.cells() {
                let holders = view.iter().filter(|pattern| holds(pattern, cell)).count();
                assert_eq!(holders, usize::from(cell != blank), "{shape} {blank} {cell}");
            }
        }
    }
    for shape in wide_shapes() {
        (0..shape.cells()).for_each(|blank| check(shape, blank, &partition::fives(shape, blank)));
    }
    let (shape, classes) = (Shape::TWENTY_FOUR, Classes::new(Shape::TWENTY_FOUR, 6));
    for blank in 0..shape.cells() {
        check(shape, blank, &partition::pinwheel(blank));
        let Covers { patterns, partitions } = covers(TWENTY_FOUR_HOMES, &classes, blank);
        check(
            shape,
            blank,
            &Vec::from_iter(partitions.iter().map(|own| own.map(|at| patterns[at]))),
        );
        assert!(partitions.len() >= 20, "{blank}");
        // A database is for one region of the goal's blank.
        for Pattern { symmetry, home } in patterns {
            let own = Class { blank: symmetry.image(shape, blank), ..home };
            assert_eq!(classes.normalize(own), classes.normalize(home));
        }
    }
}

/// A file finds a database by these cells alone.
#[test]
fn no_two_databases_of_a_file_have_the_same_cells() {
    for homes in [FIFTEEN_HOMES, TWENTY_FOUR_HOMES] {
        assert_eq!(HashSet::<_>::from_iter(homes.iter().map(|home| home.cells)).len(), homes.len());
    }
}

fn wide_shapes() -> impl Iterator<Item = Shape> {
    let sides = (2..=10).flat_map(|rows| (2..=10).map(move |cols| (rows, cols)));
    let sides = sides.filter(|(rows, cols)| (17..=25).contains(&(rows * cols)));
    sides.map(|(rows, cols)| Shape::new(rows, cols).unwrap())
}

#[test]
fn there_is_room_for_the_small_tables_of_every_goal() {
    for shape in wide_shapes() {
        let classes: Vec<_> = (0..=5).map(|tiles| Classes::new(shape.tall(), tiles)).collect();
        let patterns =
            (0..shape.cells()).flat_map(|blank| partition::fives(shape, blank)).flatten();
        let homes = patterns.map(|Pattern { home, .. }| classes[home.tiles()].normalize(home));
        let homes: HashSet<_> = homes.map(|home| (home.cells, home.blank)).collect();
        assert!(homes.len() <= small::MAX_TABLES, "{shape} needs {}", homes.len());
    }
}

/// The solver gives shallow boards to the search without tables, so this calls both directly.
#[test]
fn wide_searches_agree_with_the_search_without_tables() {
    let (small, monitor, want) =
        (SmallTables::default(), Monitor::new(), Want::All(Order::default()));
    for shape in wide_shapes() {
        let sample = Sample::random_goals(shape).walk(30).count(2);
        for pair in crate::Solver::new().sample(&sample).unwrap() {
            let ((start, goal), budget) = (pair.unwrap(), &mut Budget::new(None, &monitor));
            assert_eq!(
                Patterns::Small(&small, Metric::Stm).search(&start, &goal, want, u32::MAX, budget),
                exact::search(&start, &goal, Metric::Stm, want, u32::MAX, budget),
                "{start} {goal}"
            );
        }
    }
}

/// The question from a random board of `shape` to another, over small databases.
fn with_question<W: Width, const P: usize>(
    shape: &str,
    partitions: fn(Shape, usize) -> Partitions<P>,
    check: impl Fn(&Question<W>),
) {
    let (shape, small, monitor) = (shape.parse().unwrap(), SmallTables::default(), Monitor::new());
    let budget = &Budget::new(None, &monitor);
    let table = |Pattern { symmetry, home }| small.pattern(symmetry.shape(shape), home, budget);
    let sample = Sample::random_goals(shape).seed(1);
    let (start, goal) = crate::Solver::new().sample(&sample).unwrap().next().unwrap().unwrap();
    check(&Question::new([&start, &goal], |blank| partitions(shape, blank), &table).unwrap());
}

/// Two boards with one key would make a search skip one of them, and miss a shortest solution.
#[test]
fn no_two_boards_share_a_key() {
    fn check<W: Width>(Question { boards, views: [views, _], roots }: &Question<W>) {
        let (mut queue, mut seen) = (VecDeque::from([(*boards[0], roots[0])]), HashMap::new());
        while let Some((board, node)) = queue.pop_front().filter(|_| seen.len() < 300_000) {
            if let Some(earlier) = seen.insert(views.key(&node), board) {
                assert_eq!(earlier, board);
                continue;
            }
            let child =
                |way: Direction| Some((board.play(way)?, views.play(&node, way.into()).unwrap()?));
            queue.extend(Direction::ALL.into_iter().filter_map(child));
        }
    }
    with_question::<Wide, _>("5x5", partition::fives, check);
    with_question::<Wide, _>("5x4", partition::fives, check);
    with_question::<Narrow, _>("4x4", partition::sixes, check);
}

/// Each round expands some of the last round's children, and so the paths outgrow their openings.
#[test]
fn every_kernel_makes_the_children_that_single_moves_do() {
    fn check<W: Width>(Question { views: [views, _], roots, .. }: &Question<W>) {
        let (mut parents, mut children) = (vec![roots[0]], Children::new(roots[0]));
        let bytes = |node: &Node<W>| node.bytes().to_vec();
        for round in 0..60 {
            let moves = |parent| Direction::ALL.map(|way| views.play(parent, way.into()).unwrap());
            let all = Vec::from_iter(parents.iter().flat_map(moves).flatten());
            let least = |node: &Node<W>| node.moves() + node.estimate();
            for bound in [None, Some(least(&all[0]))] {
                let kept = all.iter().filter(|node| bound.is_none_or(|bound| least(node) <= bound));
                let expected = Vec::from_iter(kept.map(bytes));
                for (name, kernel) in Kernel::available() {
                    children.list_all(views, &parents, &[true; 64]);
                    children.make(kernel, views, bound).unwrap();
                    assert_eq!(
                        Vec::from_iter(children.iter().map(bytes)),
                        expected,
                        "{name} {round}"
                    );
                }
            }
            parents = all.into_iter().step_by(1 + round % 2).take(63).collect();
        }
    }
    for shape in ["5x5", "3x6", "10x2"] {
        with_question::<Wide, _>(shape, partition::fives, check);
    }
    for shape in ["4x4", "2x7", "5x3"] {
        with_question::<Narrow, _>(shape, partition::sixes, check);
    }
}
