//! Batches on one thread, against earlier releases. It builds those from the git history.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::calls;
use crate::data::{COMPACT, Data};
use crate::measure::{compare, median, race, row, run, time};
use crate::reference::Random;

const RELEASES: [&str; 2] = ["7415aa4", "56f96ac"];
const PAIRS: usize = 2_000_000;

/// A release's example program, which prints what [`calls::seconds`] returns there.
const EXAMPLE: &str = r#"//! Times this release's lookups.
mod calls;
mod reference;

fn main() {
    let mut random = reference::Random(1);
    let [single, many] = calls::seconds(|| random.cells(9));
    print!("{single} {many}");
}
"#;

pub fn run_all(data: &Data) {
    let built = RELEASES.map(build);
    irregular_input(data, &built);
    plain_input(data, &built);
    library(&built[0]);
}

/// Returns the folder with the release's programs.
fn build(commit: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(commit);
    let example = source.join("examples/calls");
    fs::create_dir_all(&example).unwrap();
    if !source.join("Cargo.toml").exists() {
        let unpack = r#"git archive "$0" | tar -x -C "$1""#;
        run(Command::new("sh").args(["-c", unpack, commit]).arg(&source).current_dir(root));
    }
    fs::write(example.join("main.rs"), EXAMPLE).unwrap();
    fs::copy(root.join("benches/speed/calls.rs"), example.join("calls.rs")).unwrap();
    fs::copy(root.join("tests/common/reference.rs"), example.join("reference.rs")).unwrap();
    let flags = "build -q --release --locked --target-dir target --bins --example calls";
    run(Command::new("cargo").args(flags.split(' ')).current_dir(&source));
    source.join("target/release")
}

/// Prints the time of a command, against each release's.
fn against_releases(data: &Data, built: &[PathBuf; 2], what: &str, arguments: &str, kernel: &str) {
    // The shortest runs vary the most.
    let rounds = if arguments.ends_with("pairs") { 31 } else { 5 };
    let [first, second] = built.each_ref().map(|folder| folder.join("slidebase"));
    let [ours, theirs @ ..] = race(
        rounds,
        [Path::new(env!("CARGO_BIN_EXE_slidebase")), &first, &second].map(|program| {
            let mut command = data.command("env");
            command.arg(program).args(arguments.split(' ')).args(["--threads", "1"]);
            command.env("SLIDEBASE_KERNEL", kernel);
            command
        }),
    );
    let ratio =
        |at: usize| format!("{:.2}x `{}` ({})", ours / theirs[at], RELEASES[at], time(theirs[at]));
    row(what, time(ours), format_args!("{}, {}", ratio(0), ratio(1)));
}

/// Input that goes through the general reader.
fn irregular_input(data: &Data, built: &[PathBuf; 2]) {
    data.write("comments", "", "@ # &\n@ # &\n", COMPACT, PAIRS);
    data.write("uneven", "", "~@~ @\n", "?~ ? ?~ ? ? ?~ ? ? ?0", PAIRS);
    write_rows(data);
    let sample = format!("sample --goal random --seed 1 -n {PAIRS} --format csv");
    run(&mut data.shell(&format!(
        r#"slidebase {sample} > sample.csv && cut -d, -f1,2 sample.csv > boards.csv
        sed '1d; s/\(.*\),\(.*\)/{{"start":"\1","goal":"\2"}}/' boards.csv > boards.jsonl && sync"#
    )));
    for (what, arguments) in [
        ("text with comments", "query -i comments"),
        ("text with uneven spacing", "query -i uneven"),
        ("CSV to JSON Lines, boards as `sample` writes them", "query -i boards.csv --format jsonl"),
        ("the same back to CSV", "query -i boards.jsonl --format csv"),
        ("CSV to JSON Lines, compact boards, id and name", "query -i rows.csv --format jsonl"),
        ("the same back to CSV", "query -i rows.jsonl --format csv"),
        ("CSV with an answer column", "query -i sample.csv"),
    ] {
        against_releases(data, built, what, arguments, "");
    }
}

fn write_rows(data: &Data) {
    data.write("rows.csv", "id,name,start,goal\n", "%,&,@,@\n", COMPACT, PAIRS);
    let object = "{\"id\":%,\"name\":\"&\",\"start\":\"@\",\"goal\":\"@\"}\n";
    data.write("rows.jsonl", "", object, COMPACT, PAIRS);
}

fn plain_input(data: &Data, built: &[PathBuf; 2]) {
    data.write_pairs("pairs", PAIRS);
    run(&mut data.shell(&format!(
        "slidebase sample --goal random --seed 1 -n {PAIRS} > solvable
        slidebase solve -i solvable > moves && paste - - < solvable | paste - moves > attempts && sync"
    )));
    for (what, arguments, kernel) in [
        ("plain text", "query -i pairs", ""),
        ("plain CSV", "query -i rows.csv", ""),
        ("plain JSON Lines", "query -i rows.jsonl", ""),
        ("`solve`", "solve -i solvable", ""),
        ("`check`", "check -i attempts", ""),
        ("`check --answers`", "check -i solvable --answers moves", ""),
        ("plain text, portable kernel", "query -i pairs", "portable"),
    ] {
        against_releases(data, built, what, arguments, kernel);
    }
}

fn library(first_release: &Path) {
    let round = |_| {
        let mut example = Command::new(first_release.join("examples/calls"));
        let printed = String::from_utf8(example.stderr(Stdio::inherit()).output().unwrap().stdout);
        let theirs: Vec<f64> =
            printed.unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let mut random = Random(1);
        (calls::seconds(|| random.cells(9)), theirs)
    };
    let rounds: Vec<_> = (0..31).map(round).collect();
    for (at, call) in ["distance", "distances"].into_iter().enumerate() {
        let ours = median(rounds.iter().map(|(ours, _)| ours[at]));
        let theirs = median(rounds.iter().map(|(_, theirs)| theirs[at]));
        let what = format!("`Table::{call}`, a million pairs in the cache");
        compare(what, ours, &format!("`{}`", RELEASES[0]), theirs);
    }
}
