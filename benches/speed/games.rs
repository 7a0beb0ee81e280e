//! Hints in games, and reviews of answers.

use slidebase::request::{Options, Question};
use slidebase::{Board, Catalog, Game, Order, Parser, Sample, Shape, Solver};

use crate::data::Data;
use crate::measure::{compare, row, run as run_once, seconds};
use crate::reference::Random;

const EFFORT: u64 = 100_000;

pub fn run(data: &Data) {
    run_once(&mut data.command("slidebase generate --shape 4x4 --out 4x4"));
    let solver = Solver::from(&Catalog::new().with_file(data.path("4x4")).unwrap()).threads(1);
    for side in [4, 6, 10] {
        hints(&solver.clone().effort(EFFORT).approx(true), side);
    }
    reviews(&solver);
}

fn pairs(solver: &Solver, side: usize, count: u64) -> Vec<(Board, Board)> {
    let goal = Parser::default().shape(Shape::new(side, side).unwrap()).goal("last").unwrap();
    let sample = Sample::towards(goal).count(count).seed(1);
    let pairs: Vec<_> = solver.sample(&sample).unwrap().map(Result::unwrap).collect();
    // This also reads the parts of the table that the searches need.
    for (start, goal) in &pairs {
        solver.distance(start, goal).unwrap();
    }
    pairs
}

/// Plays a move that is neither the hint, nor the way back.
fn stray(game: &mut Game, random: &mut Random) {
    let (hint, last) = (game.hint().unwrap(), game.moves().last().map(|step| step.direction()));
    let mut others = game.legal_moves();
    others.retain(|&step| Some(step) != hint && Some(step.direction().opposite()) != last);
    let step = others.get(random.below(others.len())).copied().or(hint);
    game.play(step.unwrap()).unwrap();
}

fn follow_hints(game: &mut Game) {
    while let Some(hint) = game.hint().unwrap() {
        game.play(hint).unwrap();
    }
}

fn hints(solver: &Solver, side: usize) {
    const STRAYS: usize = 10;
    let (pairs, mut random) = (pairs(solver, side, 20), Random(1));
    let (mut off, mut afresh, mut on, mut followed) = (0.0, 0.0, 0.0, 0);
    for (start, goal) in &pairs {
        let mut game = solver.game(start, goal).unwrap();
        for _ in 0..STRAYS {
            stray(&mut game, &mut random);
            off += seconds(|| game.hint().unwrap());
            afresh += seconds(|| solver.solve(game.board(), goal, Order::ANY).unwrap());
        }
        on += seconds(|| follow_hints(&mut game));
        followed += game.moves().len() - STRAYS;
    }
    let each = format!("{:.2} µs", 1e6 * on / followed as f64);
    row(format_args!("{side}x{side}: a hint on the known solution, and playing it"), each, "");
    let [off, afresh] = [off, afresh].map(|all| all / (STRAYS * pairs.len()) as f64);
    compare(format_args!("{side}x{side}: a hint after another move"), off, "a new search", afresh);
}

/// The answers solve one line after another, as a person would.
fn reviews(solver: &Solver) {
    let (pairs, by_lines) = (pairs(solver, 4, 200), solver.clone().effort(0).approx(true));
    let mut options = Options::default();
    options.set("fields", "wasted").unwrap();
    let (mut reviewing, mut separate, mut first, mut played) = (0.0, 0.0, 0.0, 0);
    for (start, goal) in &pairs {
        let moves = by_lines.solve(start, goal, Order::ANY).unwrap().moves.unwrap();
        let (question, attempt) = (Question::new(*start, *goal), moves.iter().copied().collect());
        first += seconds(|| solver.distance(start, goal).unwrap());
        reviewing += seconds(|| question.check_attempt(&options, solver, attempt).unwrap());
        let mut board = *start;
        for &step in &moves {
            separate += seconds(|| solver.distance(&board, goal).unwrap());
            board = board.play(step).unwrap();
        }
        played += moves.len();
    }
    let [reviewing, separate, first] =
        [reviewing, separate, first].map(|all| all / pairs.len() as f64);
    let what = format!("4x4: `wasted` for an answer of {} moves", played / pairs.len());
    compare(what, reviewing, "a search for each of its boards", separate);
    compare("the same", reviewing, "100 searches for its start", 100.0 * first);
}
