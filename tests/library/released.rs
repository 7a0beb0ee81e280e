//! A program written against the first release. Never change it to make it pass.

use std::panic::{RefUnwindSafe, UnwindSafe};

use slidebase::batch::{Batch, Format, Input, Summary, Task};
use slidebase::{
    Attempt, Board, BoardStyle, Catalog, Convention, Difficulty, Direction, Error, ErrorKind, Goal,
    Grade, Metric, Move, MoveStyle, Notation, Order, Parser, Result, Sample, Samples, Shape,
    Solutions, Table, Verdict, Work, astar,
};

fn is_shareable<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
fn is_value<T: Copy + Eq + std::hash::Hash + Ord>() {}

#[test]
fn types_keep_their_traits() {
    is_shareable::<(Table, Catalog, Error, Samples, Solutions, Sample, Attempt, Goal, Summary)>();
    is_value::<(Board, Shape, Verdict)>();
}

#[test]
fn questions() -> Result<()> {
    let table: Table = Table::builtin();
    let (start, goal): (Board, Board) = Parser::default().pair("13524678.", "46758123.")?;
    let distance: Option<u8> = table.distance(&start, &goal)?;
    assert_eq!((distance, astar(&start, &goal)?), (Some(22), Some(22)));
    assert_eq!(table.distances(&[start, goal], &[goal])?, [Some(22), Some(0)]);
    let mut out = [0i8];
    table.packed_distances(start.shape(), start.cells(), goal.cells(), &mut out)?;
    assert_eq!(out, [22]);

    let (start, goal) =
        (Board::new(Shape::new(3, 3)?, &[1, 2, 5, 3, 4, 0, 6, 7, 8])?, "first".parse::<Goal>()?);
    let goal = goal.board(Shape::default())?;
    let moves: Vec<Move> = table.solve(&start, &goal, Order::new(Direction::ALL)?)?.unwrap();
    assert_eq!(MoveStyle::new(Convention::Number, "DLRU")?.format(&start, &moves), "5 2 1");
    assert_eq!(table.best_moves(&start, &goal, Order::default())?, [Move::from(Direction::Up)]);
    assert_eq!(table.solution_count(&start, &goal)?, 1u128);
    assert_eq!(table.solutions(&start, &goal, Order::default())?.count(), 1);
    let Grade { verdict, length, optimal, remaining, .. } =
        table.check(&start, &goal, &Attempt::parse("UL", Convention::Blank))?;
    assert_eq!(
        (verdict, length, optimal, remaining),
        (Verdict::Unfinished, 2usize, Some(3u8), Some(1u8))
    );
    assert_eq!(
        BoardStyle::default().notation(Notation::List).format(&goal),
        "[[0,1,2],[3,4,5],[6,7,8]]"
    );
    assert_eq!("12345578.".parse::<Board>().unwrap_err().kind(), ErrorKind::Input);
    Ok(())
}

#[test]
fn tables_and_samples() -> Result<()> {
    let (folder, shape) = (tempfile::tempdir()?, "2x3".parse()?);
    let work = Work::new().threads(1).progress(|_done: u64, _total: u64| {});
    let table = Table::generate(shape, Metric::Stm, folder.path().join("table"), &work)?;
    assert_eq!(table.verify(&work)?, 720u64);
    let catalog = Catalog::new().with(Table::open(table.path().unwrap())?);
    let same: &Table = catalog.get(shape, Metric::Stm)?;
    assert_eq!(same.digest(), Table::load(shape, Metric::Stm)?.digest());
    assert_eq!(Catalog::only(table).default_shape(), shape);

    let goal = Parser::default().goal("last")?;
    let sample = Sample::towards(goal).distance(Difficulty::from(20)).count(2).seed(1);
    let starts = Table::builtin().sample(&sample)?.map(|pair| Ok(pair?.0.to_string()));
    assert_eq!(starts.collect::<Result<Vec<_>>>()?, [".54132678", "46.831257"]);
    assert_eq!(Table::builtin().distribution(&goal)?[31], 2u64);
    Ok(())
}

#[test]
fn batches() -> Result<()> {
    let (catalog, mut output) = (Catalog::new(), Vec::new());
    let input =
        Input::reader("levels", &b"id,board\n7,1234567.8\n8,none\n"[..]).format(Format::Csv);
    let batch: Batch<'_> = Batch::new(Task::Solve(MoveStyle::default()), &catalog);
    let batch =
        batch.goal("last".parse()?).start_column("board").format(Format::Text).metric(Metric::Mtm);
    let summary: Summary = batch.threads(2).keep_going(|_: &Error| {}).run([input], &mut output)?;
    assert_eq!((&output[..], summary.questions(), summary.errors()), (&b"R\nerror\n"[..], 2, 1));
    Ok(())
}
