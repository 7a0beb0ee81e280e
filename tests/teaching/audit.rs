//! Audits, against a plain BFS and heuristics of the test's own.

use slidebase::{Audit, Board, Error, ErrorKind, Heuristic, Metric, Monitor, Solver};

use super::reference::{Random, Reference, permutations};
use super::{board, shapes};

fn manhattan(cells: &[u8], goal: &Board, first_tile: u8) -> f64 {
    let cols = goal.shape().cols();
    let away =
        cells.iter().enumerate().filter(|&(_, &tile)| tile >= first_tile).map(|(at, tile)| {
            let home = goal.cells().iter().position(|own| own == tile).unwrap();
            (at / cols).abs_diff(home / cols) + (at % cols).abs_diff(home % cols)
        });
    away.sum::<usize>() as f64
}

fn neighbours(cells: &[u8], cols: usize, pushes: bool) -> Vec<Vec<u8>> {
    let (blank, mut found) = (cells.iter().position(|&tile| tile == 0).unwrap(), Vec::new());
    for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        let (mut next, mut at) = (cells.to_vec(), blank);
        for _ in 0..if pushes { 9 } else { 1 } {
            let row = (at / cols).wrapping_add_signed(down);
            let col = (at % cols).wrapping_add_signed(right);
            if row >= cells.len() / cols || col >= cols {
                break;
            }
            next.swap(at, row * cols + col);
            at = row * cols + col;
            found.push(next.clone());
        }
    }
    found
}

/// Works out every figure of `audit` the long way.
#[track_caller]
fn confirm(audit: &Audit, goal: &Board, metric: Metric, value: impl Fn(&[u8]) -> Option<f64>) {
    let (cols, pushes) = (goal.shape().cols(), metric == Metric::Mtm);
    let truth = Reference::new(goal.cells(), cols, pushes);
    let (mut solvable, mut errors, mut choices) = (0, Vec::new(), 0);
    let [mut over, mut jumps, mut misled] = [const { Vec::new() }; 3];
    for cells in permutations(goal.shape().cells()) {
        let Some(distance) = truth.distance(&cells) else { continue };
        solvable += 1;
        let Some(own) = value(&cells) else { continue };
        let (around, fault) = (neighbours(&cells, cols, pushes), (u32::from(distance), cells));
        let values: Vec<_> = around.iter().filter_map(|cells| value(cells)).collect();
        errors.push((own - f64::from(distance)).abs());
        over.extend((own > distance.into()).then(|| fault.clone()));
        jumps.extend(values.iter().filter(|&&other| own - other > 1.0).map(|_| fault.clone()));
        if distance > 0 && values.len() == around.len() {
            let least = values.iter().copied().reduce(f64::min);
            let mut taken = around.iter().filter(|cells| value(cells) == least);
            choices += 1;
            misled
                .extend(taken.any(|to| truth.distance(to) != Some(distance - 1)).then_some(fault));
        }
    }
    assert_eq!((audit.boards(), audit.complete), (errors.len() as u64, errors.len() == solvable));
    assert_eq!(audit.overestimates(), over.len() as u64);
    assert_eq!(audit.inconsistent_moves, jumps.len() as u64);
    assert!((audit.mean_error() - errors.iter().sum::<f64>() / errors.len() as f64).abs() < 1e-9);
    let share = (choices > 0).then(|| (choices - misled.len()) as f64 / choices as f64);
    assert_eq!(audit.greedy_optimal(), share);
    let smallest = [audit.overestimate, audit.inconsistency, audit.greedy_mistake]
        .map(|found| found.map(|found| (found.at.distance, found.at.board.cells().to_vec())));
    assert_eq!(smallest, [over, jumps, misled].map(|faults| faults.into_iter().min()));
}

#[test]
fn every_figure_is_true_for_any_goal_and_metric() {
    let mut random = Random(1);
    for (shape, metric) in shapes(8).into_iter().flat_map(|s| [(s, Metric::Stm), (s, Metric::Mtm)])
    {
        let goal = Board::new(shape, &random.cells(shape.cells())).unwrap();
        let solver = Solver::new().metric(metric);
        let auditor = solver.audit(&goal).unwrap();
        let audit = auditor.heuristic(Heuristic::Manhattan).unwrap();
        confirm(&audit, &goal, metric, |cells| Some(manhattan(cells, &goal, 1)));

        let with_blank = |cells: &[u8]| 0.75 * manhattan(cells, &goal, 0);
        let audit = auditor.function(|board| with_blank(board.cells())).unwrap();
        confirm(&audit, &goal, metric, |cells| Some(with_blank(cells)));
        let in_batches = auditor.batches(|boards| {
            Ok::<_, Error>(boards.iter().map(|board| with_blank(board.cells())).collect())
        });
        assert_eq!(in_batches.unwrap(), audit);
    }
}

#[test]
fn batches_too_many_to_keep_give_the_same_audit() {
    let (goal, solver) = (board("12345/67089"), Solver::new());
    let (auditor, value) = (solver.audit(&goal).unwrap(), |board: &Board| board.cells()[2].into());
    let in_batches = auditor.batches(|boards| Ok::<_, Error>(boards.iter().map(value).collect()));
    assert_eq!(in_batches, auditor.function(value));
}

#[test]
fn values_for_a_part_are_judged_as_a_part() {
    let (goal, solver, mut estimates) = (board("1.2/345"), Solver::new(), Vec::new());
    let value = |cells: &[u8]| (cells[0] != 3).then(|| 1.5 * manhattan(cells, &goal, 1));
    for cells in permutations(6) {
        let board = Board::new(goal.shape(), &cells).unwrap();
        estimates.extend(value(&cells).map(|value| (board, value)));
    }
    let audit = solver.audit(&goal).unwrap().values(estimates).unwrap();
    assert!(!audit.complete);
    confirm(&audit, &goal, Metric::Stm, value);
}

#[test]
fn the_built_in_heuristics_pass_and_grow_stronger() {
    let (goal, solver) = (board("last"), Solver::new());
    let audits = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::Conflict]
        .map(|heuristic| solver.audit(&goal).unwrap().heuristic(heuristic).unwrap());
    for audit in &audits {
        assert_eq!(
            (audit.boards(), audit.overestimates(), audit.inconsistent_moves),
            (181_440, 0, 0)
        );
    }
    // The mean distance is 21.9724. A tile is misplaced 8 times in 9, and the mean Manhattan is 14.
    let [misplaced, manhattan, conflict] = audits.map(|audit| 21.9724 - audit.mean_error());
    assert!((misplaced - 64.0 / 9.0).abs() < 1e-4 && (manhattan - 14.0).abs() < 1e-4);
    assert!(conflict > 15.0);
}

#[test]
fn threads_do_not_change_a_digit() {
    let goal = board("1234/5670");
    let [one, three] = [1, 3].map(|threads| {
        let solver = Solver::new().threads(threads);
        solver.audit(&goal).unwrap().function(|board| manhattan(board.cells(), &goal, 0) / 3.0)
    });
    assert_eq!(one.unwrap(), three.unwrap());
}

#[test]
fn decimal_fractions_one_apart_are_consistent() {
    let (goal, solver) = (board("123/450"), Solver::new());
    let auditor = solver.audit(&goal).unwrap();
    let shifted = auditor.function(|board| manhattan(board.cells(), &goal, 1) + 0.2).unwrap();
    let stretched = auditor.function(|board| manhattan(board.cells(), &goal, 1) * 1.000_001);
    assert_eq!((shifted.inconsistent_moves, stretched.unwrap().inconsistent_moves), (0, 420));
}

#[test]
fn bad_values_and_cancelling_end_an_audit() {
    let (goal, monitor) = (board("last"), Monitor::new());
    let solver = Solver::new().monitor(&monitor);
    let auditor = solver.audit(&goal).unwrap();
    let error = auditor.function(|&board| if board == goal { f64::NAN } else { 0.0 }).unwrap_err();
    assert_eq!(error.to_string(), "the value of 12345678. is NaN, not a finite number");
    let short = auditor.batches(|_| Ok::<_, Error>(vec![1.0])).unwrap_err();
    assert!(short.to_string().contains("the heuristic returned 1 value for"));
    monitor.cancel();
    assert_eq!(auditor.function(|_| 0.0).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[cfg(all(unix, feature = "cli"))]
mod command {
    use crate::common::Sandbox;

    const AUDIT: &str = "slidebase audit --goal last";

    #[test]
    fn values_come_in_every_format() {
        let expected = r#"{"boards":2,"complete":false,"overestimates":1,"inconsistent_moves":1,"mean_error":0.75,"greedy_optimal":null}"#;
        for (rows, flags) in [
            (r"12345678.\t0\n1234567.8\t2.5\n12345687.\t9\n12345678.\t0.0\n", ""),
            (r"1 2 3\n4 5 0\t0\n\n1 2 3\n4 0 5\t25e-1\n", "--shape 2x3"),
            (r"h;start\n0;123/450\n2.5;123/405\n", "--input-format csv --value-column h"),
            (
                r#"[{"b":[[1,2],[3,0]],"value":0},{"b":"12/03","value":"2.5"}]"#,
                "--input-format json --start-column b",
            ),
        ] {
            let script = format!("printf '{rows}' | {AUDIT} -i - --format jsonl {flags}");
            assert_eq!(Sandbox::new().ok(&script).trim_end(), expected, "{rows}");
        }
    }

    #[test]
    fn the_true_distances_are_a_perfect_heuristic() {
        let script = format!(
            "slidebase sample --goal last --shape 2x4 --all --format csv > all.csv
            {AUDIT} -i all.csv --value-column distance --format csv | tail -1"
        );
        assert_eq!(Sandbox::new().ok(&script), "20160,true,0,0,0.0,1.0\n");
    }

    #[test]
    fn a_pass_on_a_part_is_no_yes() {
        let report = Sandbox::new().ok(&format!(r"printf '1234567.8\t1\n' | {AUDIT} -i -"));
        assert!(report.contains("admissible  no fault in this part") && !report.contains("yes"));
    }

    #[test]
    fn bad_rows_are_named() {
        let sandbox = Sandbox::new();
        for (rows, message) in [
            (r"start,value\n1234567.8,1\n1234567.8,2\n", ":3: 1234567.8 has two values, 1 and 2"),
            (r"start,value\n1234567.8,high\n", ":2: the value `high` is not a number"),
            (r"start,value\n1234567.8,nan\n", ":2: the value of 1234567.8 is NaN"),
            (r"start,value\n1234567.8,\n", ":2: this board's value is empty"),
            (r"start,value\n1234567.7,1\n", ":2: start: tile 7 appears twice"),
            (r"start,h\n1234567.8,1\n", "--value-column"),
            (r"start,value\n12345687.,1\n", "no board with a value can reach the goal"),
            (r"start,value\n", "no boards"),
        ] {
            sandbox.fails(
                &format!("printf '{rows}' | {AUDIT} -i - --input-format csv"),
                1,
                message,
            );
        }
        sandbox.fails(&format!("echo 1234567.8 1 | {AUDIT} -i -"), 1, "a tab must stand between");
        sandbox.fails(&format!("echo 1234567.8 | {AUDIT} -i -"), 1, "put it after a tab");
        sandbox.fails(&format!("{AUDIT} --heuristic manhattan --shape 4x4"), 1, "full table");
        sandbox.fails(AUDIT, 2, "--heuristic");
    }
}
