//! The benchmark. It makes its own data, and prints each figure beside a baseline from the same run.
//!
//! `cargo bench` runs every part; `cargo bench -- batch solve` runs just those. It needs Linux.
//! `SLIDEBASE_BASELINE` may name another build of the program, such as the last release. The main jobs
//! are then timed with that too.

mod batch;
mod data;
mod fifteen;
mod games;
mod generate;
mod js;
mod large;
mod measure;
mod partial;
mod pushes;
mod python;
#[path = "../../tests/common/reference.rs"]
mod reference;
mod serve;
mod solve;
mod twenty_four;

use data::Data;

type Part = (&'static str, fn(&Data));

const PARTS: [Part; 16] = [
    ("batch", batch::plain),
    ("formats", batch::formats),
    ("bounded", batch::bounded),
    ("library", solve::library),
    ("solve", solve::commands),
    ("generate", generate::generator),
    ("twelve", generate::lookups),
    ("fifteen", fifteen::run),
    ("pushes", pushes::run),
    ("twenty-four", twenty_four::run),
    ("large", large::run),
    ("games", games::run),
    ("partial", partial::run),
    ("serve", serve::run),
    ("python", python::run),
    ("js", js::run),
];

fn main() {
    let asked: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    assert!(asked.iter().all(|name| names.contains(&&**name)), "the parts are {names:?}");
    let data = Data::new();
    for (name, run) in PARTS
        .into_iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|asked| asked == name))
    {
        println!("\n## {name}\n\n| What | Measured | Against its baseline |\n|---|---|---|");
        run(&data);
    }
}
