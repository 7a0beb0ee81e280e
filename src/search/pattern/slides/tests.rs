//! Single databases, partitions and keys.

use std::collections::{HashMap, HashSet, VecDeque};

use super::classes::{Class, Classes, members};
use super::database::{Descent, PatternLayout};
use super::partition::home;
use super::*;
use crate::Sample;
use crate::monitor::Monitor;
use crate::puzzle::{Direction, Metric, Order, rank};
use crate::search::pattern::deepening::Space;
use crate::search::pattern::entries::Entries;
use crate::search::pattern::{Patterns, SmallTables, small};
use crate::search::{Budget, Want, exact};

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
    fn check<const P: usize>(shape: Shape, blank: usize, views: partition::Partitions<P>) {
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
        (0..shape.cells()).for_each(|blank| check(shape, blank, partition::fives(shape, blank)));
    }
    (0..25).for_each(|blank| check(Shape::TWENTY_FOUR, blank, partition::pinwheel(blank)));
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

/// Two boards with one key would make a search skip one of them, and miss a shortest solution.
#[test]
fn no_two_boards_share_a_key() {
    fn check<W: Width, const P: usize>(goal: &Board, partitions: partition::Partitions<P>) {
        let (small, monitor) = (SmallTables::default(), Monitor::new());
        let budget = &Budget::new(None, &monitor);
        let table =
            |Pattern { symmetry, home }| small.pattern(symmetry.shape(goal.shape()), home, budget);
        let views = views::Views::<W, P>::new(goal, partitions, &table).unwrap();
        let mut queue = VecDeque::from([(*goal, views.root(goal).unwrap())]);
        let mut boards = HashMap::new();
        while let Some((board, node)) = queue.pop_front().filter(|_| boards.len() < 300_000) {
            if let Some(earlier) = boards.insert(views.key(&node), board) {
                assert_eq!(earlier, board);
                continue;
            }
            let child = |way| Some((board.play(way)?, views.step(&node, way).unwrap()?));
            queue.extend(Direction::ALL.into_iter().filter_map(child));
        }
    }
    let goal = |rows, cols| Board::from_fn(Shape::new(rows, cols).unwrap(), |cell| cell as u8);
    for goal in [goal(5, 5), goal(5, 4)] {
        check::<u32, 5>(&goal, partition::fives(goal.shape(), 0));
    }
    check::<u16, 3>(&goal(4, 4), partition::sixes(Shape::FIFTEEN, 0));
}
