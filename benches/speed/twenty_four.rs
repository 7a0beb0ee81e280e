//! The 24-puzzle: proofs from its file, short solutions, and samples.

use std::fs;

use slidebase::{Board, Direction, Parser};

use crate::data::{Data, OTHER_BUILD};
use crate::large::approximate;
use crate::measure::{compare, peak_memory, race, row, run as run_once, seconds, time};

/// Some of Korf and Felner's boards by their numbers, each with the blank's way from `last` to its goal.
/// The search was tuned on the first list, and not on the second.
const TUNED: &[(usize, &str)] = &[(1, ""), (5, ""), (13, ""), (25, ""), (28, ""), (30, "")];
const OTHERS: &[(usize, &str)] =
    &[(16, ""), (32, "LL"), (37, "UL"), (38, "UULL"), (40, "UUU"), (44, "ULU")];

pub fn run(data: &Data) {
    let command = |words: &str| data.command(&format!("slidebase {words}"));
    let generate = || command("generate --threads 2 --shape 5x5 --out 5x5");
    let mut memory = String::new();
    let generated = seconds(|| memory = peak_memory(generate().spawn().unwrap()));
    row("`generate`, 2 threads", time(generated), memory);
    data.baseline("generate --threads 2 --shape 5x5 --out 5x5-other").as_mut().map(run_once);
    let verified = run_once(&mut command("verify --threads 2 5x5"));
    compare("`verify`, 2 threads", verified, "`generate`", generated);

    let published = published();
    write_inputs(data, &published);
    let query = |flags: &str| command(&format!("query --goal last --effort unlimited {flags}"));
    let walks = run_once(&mut query("--table 5x5 --threads 1 -i walks"));
    row("200 walks of 100 moves, 1 thread", time(walks), "");
    if let Some(theirs) =
        data.baseline("query --goal last --effort unlimited --table 5x5-other --threads 1 -i walks")
    {
        let [ours, theirs] = race(1, [query("--table 5x5 --threads 1 -i walks"), theirs]);
        compare("the same", ours, OTHER_BUILD, theirs);
    }
    let without = run_once(&mut query("--threads 1 -i walks"));
    compare("the same with no file", without, "with it", walks);
    let easier = run_once(&mut query("--table 5x5 --threads 1 -i easier"));
    row("Korf and Felner's boards 1, 25 and 28, 1 thread", time(easier), "");
    let solve = "solve --goal last --effort unlimited --table 5x5 --threads 1 -i easier";
    compare("`solve` on those", run_once(&mut command(solve)), "`query`", easier);
    proofs(data, TUNED, &published);
    proofs(data, OTHERS, &published);
    let [one, two] = [1, 2].map(|threads| {
        let mut memory = String::new();
        let mut search = query(&format!("--table 5x5 --threads {threads} -i long"));
        (seconds(|| memory = peak_memory(search.spawn().unwrap())), memory)
    });
    compare(format_args!("their board 5, 2 threads, in {}", two.1), two.0, "1 thread", one.0);

    let sample = "sample --table 5x5 --goal last --distance 40..70 -n 1000 --seed 1";
    row("`sample --distance 40..70 -n 1000`", time(run_once(&mut command(sample))), "");
    for effort in ["100K", "500K", "2M", "10M"] {
        for table in ["--table 5x5 ", ""] {
            let flags = format!("{table}--effort {effort}");
            approximate(data, "Korf and Felner's", &flags, &published, "the optimum");
        }
    }
}

/// Proves each board on one thread. The other build uses a file of its own.
fn proofs(data: &Data, boards: &[(usize, &str)], published: &[(Board, usize)]) {
    let mut ratios = Vec::new();
    for &(number, way) in boards {
        let last = Parser::default().shape(published[0].0.shape()).goal("last").unwrap();
        let step = |goal: Board, letter| {
            goal.play(if letter == 'U' { Direction::Up } else { Direction::Left })
        };
        let goal = way.chars().try_fold(last, step).unwrap();
        fs::write(data.path("one"), format!("{}\n{goal}\n", published[number - 1].0)).unwrap();
        let words = |table| format!("query --effort unlimited --threads 1 -i one --table {table}");
        let what =
            format!("their board {number}, to a goal with its blank in cell {}", goal.blank());
        let ours = run_once(&mut data.command(&format!("slidebase {}", words("5x5"))));
        let Some(theirs) = data.baseline(&words("5x5-other")).as_mut().map(run_once) else {
            row(what, time(ours), "");
            continue;
        };
        compare(what, ours, OTHER_BUILD, theirs);
        ratios.push(ours / theirs);
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        row("the geometric mean of those", "", format_args!("{mean:.2}x {OTHER_BUILD}"));
    }
}

/// Korf and Felner's boards, with their distances.
fn published() -> Vec<(Board, usize)> {
    let lines = include_str!("../../data/korf-felner-5x5.txt").lines();
    let read = |line: &str| {
        let (distance, board) = line.split_once(' ').unwrap();
        (Parser::default().board(board).unwrap(), distance.parse().unwrap())
    };
    lines.filter(|line| !line.starts_with('#')).map(read).collect()
}

fn write_inputs(data: &Data, published: &[(Board, usize)]) {
    let line = |number: usize| format!("{}\n", published[number - 1].0);
    fs::write(data.path("easier"), [1, 25, 28].map(line).concat()).unwrap();
    fs::write(data.path("long"), line(5)).unwrap();
    let mut walks =
        data.command("slidebase sample --goal last --shape 5x5 --walk 100 -n 200 --seed 1");
    run_once(walks.stdout(fs::File::create(data.path("walks")).unwrap()));
}
