//! Games: seeded mixes of hints, other moves and undo.

use std::collections::HashMap;

use slidebase::request::{Options, Question, TextGame};
use slidebase::{Board, Direction, Distance, Game, Metric, Monitor, Parser, Shape, Solver};

use super::reference::{Random, Reference};
use super::*;

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

fn solvable_pair(shape: Shape, random: &mut Random) -> (Board, Board) {
    let mut board = || Board::new(shape, &random.cells(shape.cells())).unwrap();
    let goal = board();
    (std::iter::repeat_with(board).find(|start| start.reaches(&goal)).unwrap(), goal)
}

fn upper(game: &mut Game) -> i32 {
    game.distance().unwrap().upper().unwrap()
}

/// Takes one random turn, and checks what it does to the upper bound.
fn take_turn(game: &mut Game, random: &mut Random) {
    let (before, hint, legal) = (upper(game), game.hint().unwrap(), game.legal_moves());
    assert_eq!(hint.is_none(), game.is_solved());
    match (random.below(5), hint) {
        (0 | 1, Some(hint)) => {
            game.play(hint).unwrap();
            assert!(upper(game) < before);
        }
        (2, _) => assert_eq!(game.moves().last().copied(), game.undo()),
        _ => game.play(legal[random.below(legal.len())]).unwrap(),
    }
    assert!(upper(game) <= before + 1);
}

#[test]
fn small_games_agree_with_a_plain_bfs() {
    let mut random = Random(1);
    for (shape, metric) in shapes(9).into_iter().flat_map(|own| METRICS.map(|metric| (own, metric)))
    {
        let (start, goal) = solvable_pair(shape, &mut random);
        let truth = Reference::new(goal.cells(), shape.cols(), metric == Metric::Mtm);
        let mut game = solver(metric).effort(0).game(&start, &goal).unwrap();
        for _ in 0..300 {
            let distance = truth.distance(game.board().cells());
            assert_eq!(game.distance().unwrap(), distance.into());
            take_turn(&mut game, &mut random);
            let replayed = game.moves().iter().try_fold(start, |board, &step| board.play(step));
            assert_eq!(replayed.as_ref(), Some(game.board()));
        }
    }
}

#[test]
fn large_games_keep_their_promises_at_any_effort() {
    let mut random = Random(2);
    for (rows, cols) in [(3, 4), (4, 4), (2, 10), (6, 6), (7, 3), (10, 10)] {
        for (metric, effort) in METRICS.into_iter().flat_map(|own| [(own, 0), (own, 3000)]) {
            let (start, goal) = solvable_pair(Shape::new(rows, cols).unwrap(), &mut random);
            let mut game = solver(metric).effort(effort).game(&start, &goal).unwrap();
            let mut best = HashMap::new();
            for _ in 0..30 {
                take_turn(&mut game, &mut random);
                let (now, board) = (upper(&mut game), *game.board());
                assert!(best.insert(board, now).is_none_or(|earlier| now <= earlier));
            }
            let (bounds, played) = (game.distance().unwrap(), game.moves().len());
            while let Some(hint) = game.hint().unwrap() {
                game.play(hint).unwrap();
            }
            let hints = (game.moves().len() - played) as i32;
            assert!((bounds.lower()..=bounds.upper().unwrap()).contains(&hints));
            assert_eq!((*game.board(), game.distance().unwrap()), (goal, Distance::Exact(0)));
        }
    }
}

#[test]
fn the_bounds_of_a_searched_game_hold_the_distance() {
    let (mut random, shape) = (Random(3), Shape::new(3, 4).unwrap());
    for (metric, effort) in METRICS.into_iter().flat_map(|own| [(own, 100), (own, u64::MAX)]) {
        let (start, goal) = solvable_pair(shape, &mut random);
        let mut game = solver(metric).effort(effort).game(&start, &goal).unwrap();
        for _ in 0..30 {
            let truth = solver(metric).distance(game.board(), &goal).unwrap();
            let bounds = game.distance().unwrap();
            assert!((bounds.lower()..=bounds.upper().unwrap()).contains(&truth.lower()));
            assert!(effort < u64::MAX || bounds == truth);
            take_turn(&mut game, &mut random);
        }
    }
}

#[test]
fn only_a_move_off_the_solution_takes_a_search() {
    const EFFORT: u64 = 20_000;
    let (start, goal) = solvable_pair(Shape::new(6, 6).unwrap(), &mut Random(4));
    let monitor = Monitor::new();
    let mut game = Solver::new().effort(EFFORT).monitor(&monitor).game(&start, &goal).unwrap();
    let hint = game.hint().unwrap();
    let before = monitor.boards();
    game.play(game.legal_moves().into_iter().find(|&step| Some(step) != hint).unwrap()).unwrap();
    game.hint().unwrap();
    let after = monitor.boards();
    assert!((EFFORT..3 * EFFORT).contains(&(after - before)));
    game.undo();
    while let Some(hint) = game.hint().unwrap() {
        game.play(hint).unwrap();
    }
    assert_eq!(monitor.boards(), after);
}

#[test]
fn an_illegal_move_changes_nothing() {
    let (start, goal) = Parser::default().pair("12345687.", "last").unwrap();
    let mut game = Solver::new().game(&start, &goal).unwrap();
    let push = solver(Metric::Mtm).game(&start, &goal).unwrap().legal_moves()[1];
    assert!(game.play(Direction::Down).is_err() && game.play(push).is_err());
    assert_eq!((*game.board(), game.undo()), (start, None));
    game.play(Direction::Up).unwrap();
    assert_eq!((game.hint().unwrap(), game.distance().unwrap()), (None, Distance::Unsolvable));
}

#[test]
fn a_saved_game_goes_on_as_the_original_does() {
    let mut random = Random(5);
    for (metric, convention) in [("stm", "number"), ("mtm", "tile")] {
        let (start, goal) = solvable_pair(Shape::new(5, 6).unwrap(), &mut random);
        let mut options = Options::default();
        for (name, value) in [("metric", metric), ("convention", convention), ("effort", "2K")] {
            options.set(name, value).unwrap();
        }
        let mut game = TextGame::new(Question::new(start, goal), &options, &Solver::new()).unwrap();
        for _ in 0..20 {
            let legal = game.legal_moves();
            game.play(&legal[random.below(legal.len())]).unwrap();
            if random.below(2) == 0 {
                game.hint().unwrap();
            }
            let saved: HashMap<_, _> = game.save().into_iter().collect();
            let restored = TextGame::restore(|name| saved.get(name).cloned(), &Solver::new());
            let state = |game: &mut TextGame| (game.moves(), game.hint(), game.game.distance());
            assert_eq!(state(&mut restored.unwrap()), state(&mut game));
        }
    }
}
