//! Lookups and solutions, against search.

use std::hint::black_box;

use slidebase::{Board, Sample, Shape, Solver, Table};

use crate::data::Data;
use crate::measure::{compare, median, peak_memory, race, row, run, seconds};
use crate::reference::Random;

const SOLVABLE: usize = 5_000_000;

fn table() -> Table {
    Solver::new().table(Shape::default()).unwrap().clone()
}

/// The `pathfinding` crate's A* with the Manhattan heuristic: solvable random pairs a second.
fn search_rate() -> f64 {
    let pairs = Solver::new().sample(&Sample::random_goals(Shape::default()).count(3000)).unwrap();
    let cells = |board: Board| <[u8; 9]>::try_from(board.cells()).unwrap();
    let pairs: Vec<_> = pairs.map(|pair| <[_; 2]>::from(pair.unwrap()).map(cells)).collect();
    let search = |[start, goal]: &[[u8; 9]; 2]| {
        let home: [usize; 9] = std::array::from_fn(|tile| {
            goal.iter().position(|&own| usize::from(own) == tile).unwrap()
        });
        let away = |a: usize, b: usize| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3);
        let manhattan = |board: &[u8; 9]| {
            (0..9)
                .filter(|&at| board[at] > 0)
                .map(|at| away(at, home[usize::from(board[at])]))
                .sum()
        };
        let moves = |&board: &[u8; 9]| {
            let blank = board.iter().position(|&tile| tile == 0).unwrap();
            let cells =
                [blank.wrapping_sub(3), blank + 3, blank.wrapping_sub(1), blank + 1].into_iter();
            cells.filter(move |&cell| cell < 9 && away(cell, blank) == 1).map(move |cell| {
                let mut next = board;
                next.swap(blank, cell);
                (next, 1usize)
            })
        };
        black_box(
            pathfinding::prelude::astar(start, moves, manhattan, |board| board == goal).unwrap(),
        );
    };
    pairs.len() as f64 / median((0..3).map(|_| seconds(|| pairs.iter().for_each(search))))
}

fn rate(what: &str, count: usize, seconds: f64, search_rate: f64) {
    let rate = count as f64 / seconds;
    let measured = if rate < 1e6 {
        format!("{rate:.0} a second")
    } else {
        format!("{:.1} million a second", rate / 1e6)
    };
    row(
        what,
        measured,
        format_args!("{:.0}x `pathfinding` ({search_rate:.0} a second)", rate / search_rate),
    );
}

/// Random starts and goals as packed cells, and the seconds that the in-memory call takes for each.
pub fn packed_call(count: usize) -> ([Vec<u8>; 2], f64) {
    let (table, mut random, mut out) = (table(), Random(1), vec![0; count]);
    let [starts, goals] =
        [(); 2].map(|()| (0..count).flat_map(|_| random.cells(9)).collect::<Vec<_>>());
    let call = |_| {
        seconds(|| table.packed_distances(Shape::default(), &starts, &goals, &mut out).unwrap())
    };
    let each = median((0..7).map(call)) / count as f64;
    ([starts, goals], each)
}

fn write_solvable(data: &Data, name: &str, count: usize) {
    run(&mut data.shell(&format!("slidebase sample --goal random -n {count} --seed 1 > {name}")));
}

pub fn library(data: &Data) {
    const COUNT: usize = 10_000_000;
    let (search, table, (cells, each)) = (search_rate(), table(), packed_call(COUNT));
    rate("`Table::packed_distances`", 1, each, search);
    let [starts, goals] = cells.map(|cells| {
        cells
            .chunks(9)
            .map(|cells| Board::new(Shape::default(), cells).unwrap())
            .collect::<Vec<_>>()
    });
    rate(
        "`Table::distances`",
        COUNT,
        median((0..5).map(|_| seconds(|| table.distances(&starts, &goals)))),
        search,
    );
    let one_by_one = || {
        starts
            .iter()
            .zip(&goals)
            .filter_map(|(start, goal)| table.distance(start, goal).unwrap())
            .count()
    };
    rate("`Table::distance`", COUNT, median((0..3).map(|_| seconds(one_by_one))), search);

    data.write_pairs("pairs", COUNT);
    write_solvable(data, "few", 20_000);
    let mut portable = data.command("slidebase query --threads 1 -i pairs");
    portable.env("SLIDEBASE_KERNEL", "portable");
    let [portable, astar] =
        race(3, [portable, data.command("slidebase query --threads 1 --engine astar -i few")]);
    rate("`query`, portable kernel", COUNT, portable, search);
    rate("`query --engine astar`, solvable pairs", 20_000, astar, search);
}

pub fn commands(data: &Data) {
    write_solvable(data, "solvable", SOLVABLE);
    run(&mut data.shell("slidebase solve -i solvable > moves && paste - - < solvable | paste - moves > attempts && sync"));
    let commands = ["solve -i solvable", "check -i attempts", "check -i solvable --answers moves"];
    // Each round has its own baseline, so that a slow spell of the machine meets both.
    let mut commands =
        commands.map(|command| data.command(&format!("slidebase {command} --threads 1")));
    let rounds: Vec<_> = (0..5).map(|_| (search_rate(), commands.each_mut().map(run))).collect();
    let search = median(rounds.iter().map(|&(search, _)| search));
    for (at, what) in ["`solve`", "`check`", "`check --answers`"].into_iter().enumerate() {
        rate(what, SOLVABLE, median(rounds.iter().map(|(_, times)| times[at])), search);
    }
    data.compare_builds("`solve`, 1 thread", 9, "solve -i solvable --threads 1");
    fields_and_threads(data);
    for (what, command) in [
        ("memory of `solve --all`", "slidebase solve --all --threads 2 -i solvable"),
        ("memory of `sample`, 20 million pairs", "slidebase sample --goal random -n 20000000"),
    ] {
        row(what, peak_memory(data.command(command).spawn().unwrap()), "");
    }
}

fn fields_and_threads(data: &Data) {
    let solve = |format| format!("slidebase solve -i solvable --threads 1 --format {format}");
    let [text, csv, json] =
        race(3, ["text", "csv", "jsonl"].map(|format| data.command(&solve(format))));
    compare("`solve` with all its fields, as CSV", csv, "`solve` as text", text);
    compare("`solve` with all its fields, as JSON Lines", json, "`solve` as text", text);

    let check =
        |threads| format!("slidebase check -i solvable --answers moves --threads {threads}");
    let [one, two] = race(3, [1, 2].map(|threads| data.command(&check(threads))));
    compare("`check --answers`, 2 threads", two, "1 thread", one);
}
