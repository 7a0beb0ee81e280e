//! The 15-puzzle: with its file and without, on ordinary boards and on the slowest.

use std::fs;

use slidebase::{Catalog, Monitor, Sample, Shape, Solver};

use crate::data::Data;
use crate::measure::{compare, peak_memory, race, row, run as run_once, time};

const PAIRS: usize = 4000;

pub fn run(data: &Data) {
    let generate = || data.command("slidebase generate --threads 2 --shape 4x4 --out 4x4");
    let [generated] = race(3, [generate()]);
    row("`generate`, 2 threads", time(generated), "");
    row("its memory", peak_memory(generate().spawn().unwrap()), "");
    let verified = run_once(&mut data.command("slidebase verify --threads 2 4x4"));
    compare("`verify`, 2 threads", verified, "`generate`", generated);

    write_inputs(data);
    let command = |words: &str| data.command(&format!("slidebase {words}"));
    for (what, input) in [
        ("4,000 random pairs", "pairs"),
        ("100 random pairs", "few"),
        ("Korf's 100", "korf --goal last"),
    ] {
        let [one, two] = race(
            7,
            [1, 2].map(|n| command(&format!("query --table 4x4 --threads {n} -i {input}"))),
        );
        let count = if input == "pairs" { PAIRS } else { 100 };
        row(
            format_args!("{what}, 1 thread"),
            time(one),
            format_args!("{:.0} a second", count as f64 / one),
        );
        compare("the same, 2 threads", two, "1 thread", one);
    }
    data.compare_builds(
        "4,000 random pairs, 1 thread",
        7,
        "query --table 4x4 --threads 1 -i pairs",
    );
    let tasks = ["query", "solve", "solve --fields best_moves", "solve --format csv"];
    let [query, first, best, all] =
        race(1, tasks.map(|task| command(&format!("{task} --table 4x4 --threads 2 -i pairs"))));
    compare("`solve` of the 4,000, 2 threads", first, "`query`", query);
    compare("only their best moves", best, "`query`", query);
    compare("solutions, counts and best moves", all, "`query`", query);

    let board = "13,6,8,12/15,14,0,10/11,7,4,5/9,1,3,2 last";
    let singles = ["13524678. 46758123.".into(), format!("--table 4x4 {board}"), board.into()];
    let [small, with_file, without] =
        race(40, singles.map(|words| command(&format!("query {words}"))));
    compare("Korf's first board, whole process", with_file, "a 3x3 query", small);
    compare("the same with no file", without, "a 3x3 query", small);
    let [few, korf] = race(
        3,
        ["1 -i few", "2 -i korf --goal last"]
            .map(|words| command(&format!("query --threads {words}"))),
    );
    row("100 random pairs with no file, 1 thread", time(few), "");
    row("Korf's 100 with no file, 2 threads", time(korf), "");

    slow_boards(data);
}

/// Writes the inputs, and counts the boards that their searches look at.
fn write_inputs(data: &Data) {
    let monitor = Monitor::new();
    let solver =
        Solver::from(&Catalog::only_file(data.path("4x4")).unwrap()).threads(1).monitor(&monitor);
    let sample = Sample::random_goals(Shape::new(4, 4).unwrap()).count(PAIRS as u64).seed(1);
    let pairs: Vec<_> = solver.sample(&sample).unwrap().map(Result::unwrap).collect();
    let lines: Vec<_> = pairs.iter().map(|(start, goal)| format!("{start}\n{goal}\n")).collect();
    fs::write(data.path("pairs"), lines.concat()).unwrap();
    fs::write(data.path("few"), lines[..100].concat()).unwrap();
    fs::write(data.path("korf"), include_str!("../../data/korf-100.txt")).unwrap();
    for (start, goal) in &pairs {
        solver.distance(start, goal).unwrap();
    }
    row("boards looked at, for a random pair", monitor.boards() / PAIRS as u64, "");
}

fn slow_boards(data: &Data) {
    for line in
        include_str!("../../data/slow-4x4.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let mut query = data.command("slidebase query --table 4x4 --threads 2 --goal last");
        let began = std::time::Instant::now();
        let memory = peak_memory(query.arg(line).spawn().unwrap());
        row(format_args!("`{line}`, 2 threads"), time(began.elapsed().as_secs_f64()), memory);
    }
}
