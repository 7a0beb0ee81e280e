//! The 12-cell tables. Each is generated once, and takes a gigabyte of disk for a while:
//! `cargo test --release --test suite -- --ignored twelve_cells`

use slidebase::batch::{Batch, Format, Task};
use slidebase::{Attempt, Board, Catalog, Metric, MoveStyle, Sample, Shape, Solver, Verdict};

use super::distances::agrees_with_astar_on_near_pairs;
use super::{published, run_as};

#[test]
#[ignore = "slow"]
fn tables_have_the_published_counts_and_agree_with_the_searches() {
    let (folder, mut digests) = (tempfile::tempdir().unwrap(), Vec::new());
    for (goal, metric, counts) in published().filter(|(goal, ..)| goal.shape().cells() == 12) {
        let (shape, searcher) = (goal.shape(), Solver::new().metric(metric));
        let path = searcher.generate(shape, Some(&folder.path().join("table"))).unwrap();
        let catalog = Catalog::only_file(path).unwrap();
        let solver = Solver::from(&catalog);
        let table = solver.table(shape).unwrap();
        assert_eq!(table.distribution(&goal).unwrap(), counts, "{goal} {metric}");
        assert_eq!(solver.verify(shape).unwrap() % 239_500_800, 0);
        digests.push(format!("{:016x}", table.digest()));

        solves_and_samples(&solver, goal, &counts);
        let csv = format!("start,goal\n{goal},last\n");
        let csv = run_as(Format::Csv, Batch::new(Task::Query, &catalog), csv);
        assert!(csv.ends_with(",last,0\n"), "{csv}");
        for shape in [shape, Shape::new(shape.cols(), shape.rows()).unwrap()] {
            agrees_with_the_search(&solver, &searcher, shape);
            if metric == Metric::Stm {
                // Tiles of two digits reach the vector kernel only through such a table.
                crate::fields::pipeline::changed_files_read_alike(&catalog, shape);
            }
        }
        if metric == Metric::Stm {
            agrees_with_astar_on_near_pairs(table);
        }
    }
    assert_eq!(
        digests,
        ["34c650e29773c029", "7289be0e1d7c202c", "ab4a67565a52d1b9", "5293e915441744b5"]
    );
}

fn solves_and_samples(solver: &Solver, goal: Board, counts: &[u64]) {
    let draw = |sample: Sample| solver.sample(&sample).unwrap().map(Result::unwrap);
    let mut pairs: Vec<_> =
        draw(Sample::towards(goal).distance(counts.len() as u32 - 1).all()).collect();
    assert_eq!(Some(&(pairs.len() as u64)), counts.last());
    pairs.extend(draw(Sample::random_goals(goal.shape()).count(500)));
    for (start, goal) in pairs {
        let moves = solver.solve(&start, &goal, Default::default()).unwrap().moves.unwrap();
        assert_eq!(moves.iter().try_fold(start, |board, &step| board.play(step)), Some(goal));
        let grade = solver.check(&start, &goal, &Attempt::from_iter(moves)).unwrap();
        assert_eq!(grade.verdict, Verdict::Optimal);
        let routes = solver.routes(&start, &goal, Default::default()).unwrap();
        assert_eq!(routes.count(), Ok(Some(routes.iter().count() as u128)));
    }
}

/// `searcher` has no file.
fn agrees_with_the_search(solver: &Solver, searcher: &Solver, shape: Shape) {
    let order = MoveStyle::new(Default::default(), "RUDL").unwrap().order();
    let count = if shape.rows().min(shape.cols()) == 2 { 200 } else { 1000 };
    for pair in solver.sample(&Sample::random_goals(shape).count(count)).unwrap() {
        let (start, goal) = pair.unwrap();
        let [looked_up, searched] = [solver, searcher].map(|solver| {
            let all = Vec::from_iter(solver.routes(&start, &goal, order).unwrap().iter());
            (solver.distance(&start, &goal), solver.solve(&start, &goal, order), all)
        });
        assert_eq!(looked_up, searched, "{start} {goal}");
    }
}
