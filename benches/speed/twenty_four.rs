//! The 24-puzzle: proofs from its file, short solutions, and samples.

use std::fs;

use slidebase::{Board, Parser};

use crate::data::Data;
use crate::large::approximate;
use crate::measure::{compare, peak_memory, race, row, run as run_once, seconds, time};

/// The numbers of some of the easier boards among Korf and Felner's.
const EASIER: [usize; 8] = [1, 5, 13, 25, 32, 38, 40, 44];

pub fn run(data: &Data) {
    let command = |words: &str| data.command(&format!("slidebase {words}"));
    let generate = || command("generate --threads 2 --shape 5x5 --out 5x5");
    let [generated] = race(3, [generate()]);
    row("`generate`, 2 threads", time(generated), peak_memory(generate().spawn().unwrap()));
    let verified = run_once(&mut command("verify --threads 2 5x5"));
    compare("`verify`, 2 threads", verified, "`generate`", generated);

    let published = published();
    write_inputs(data, &published);
    let query = |flags: &str| command(&format!("query --goal last --effort unlimited {flags}"));
    let walks = run_once(&mut query("--table 5x5 --threads 1 -i walks"));
    row("200 walks of 100 moves, 1 thread", time(walks), "");
    let without = run_once(&mut query("--threads 1 -i walks"));
    compare("the same with no file", without, "with it", walks);
    let easier = run_once(&mut query("--table 5x5 --threads 1 -i easier"));
    row(format_args!("Korf and Felner's boards {EASIER:?}, 1 thread"), time(easier), "");
    let solve = "solve --goal last --effort unlimited --table 5x5 --threads 1 -i easier";
    compare("`solve` on those", run_once(&mut command(solve)), "`query`", easier);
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
    fs::write(data.path("easier"), EASIER.map(line).concat()).unwrap();
    fs::write(data.path("long"), line(5)).unwrap();
    let mut walks =
        data.command("slidebase sample --goal last --shape 5x5 --walk 100 -n 200 --seed 1");
    run_once(walks.stdout(fs::File::create(data.path("walks")).unwrap()));
}
