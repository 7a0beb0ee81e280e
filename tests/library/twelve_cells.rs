//! The 12-cell tables. Slow, and each takes a gigabyte of disk for a while:
//! `cargo test --release --test library -- --ignored`

use slidebase::batch::{Batch, Format, Task};
use slidebase::{Attempt, Board, Catalog, Metric, Order, Sample, Table, Verdict, Work};

use super::distances::agrees_with_astar_on_near_pairs;
use super::{published, run_as};

#[test]
#[ignore = "slow"]
fn tables_have_the_published_counts_and_are_proved() {
    let (folder, mut digests) = (tempfile::tempdir().unwrap(), Vec::new());
    for (goal, metric, counts) in published().filter(|(goal, ..)| goal.shape().cells() == 12) {
        let table =
            Table::generate(goal.shape(), metric, folder.path().join("table"), &Work::new())
                .unwrap();
        assert_eq!(table.distribution(&goal).unwrap(), counts, "{goal} {metric}");
        assert_eq!(table.verify(&Work::new()).unwrap() % 239_500_800, 0);
        if metric == Metric::Stm {
            agrees_with_astar_on_near_pairs(&table);
        }
        solves_and_samples(&table, goal, &counts);
        let catalog = Catalog::only(table.clone());
        let csv = run_as(
            Format::Csv,
            Batch::new(Task::Query, &catalog),
            format!("start,goal\n{goal},last\n"),
        );
        assert!(csv.ends_with(",last,0\n"), "{csv}");
        digests.push(format!("{:016x}", table.digest()));
    }
    assert_eq!(
        digests,
        ["34c650e29773c029", "7289be0e1d7c202c", "ab4a67565a52d1b9", "5293e915441744b5"]
    );
}

fn solves_and_samples(table: &Table, goal: Board, counts: &[u64]) {
    let farthest = Sample::towards(goal).distance(counts.len() as u32 - 1).all();
    let mut pairs: Vec<_> = table.sample(&farthest).unwrap().map(Result::unwrap).collect();
    assert_eq!(Some(&(pairs.len() as u64)), counts.last());
    pairs.extend(
        table.sample(&Sample::random_goals(goal.shape()).count(500)).unwrap().map(Result::unwrap),
    );
    for (start, goal) in pairs {
        let moves = table.solve(&start, &goal, Order::default()).unwrap().unwrap();
        assert_eq!(moves.iter().try_fold(start, |board, &step| board.play(step)), Some(goal));
        assert_eq!(
            table.check(&start, &goal, &Attempt::from_iter(moves)).unwrap().verdict,
            Verdict::Optimal
        );
        let listed = table.solutions(&start, &goal, Order::default()).unwrap().count();
        assert_eq!(table.solution_count(&start, &goal), Ok(listed as u128));
    }
}
