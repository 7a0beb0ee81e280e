//! The generator against a queue BFS, and lookups in a 12-cell table.

use std::fs::{self, File};
use std::io::Write;
use std::sync::Mutex;
use std::time::Instant;

use slidebase::{Metric, Shape, Table, Work};

use crate::data::Data;
use crate::measure::{compare, peak_memory, race, row, run, seconds, time};
use crate::reference::Reference;

const SECTION: u64 = 239_500_800;

/// The mean time that the search takes for a section, without writing it.
fn section_time(data: &Data, shape: Shape, metric: Metric) -> f64 {
    // A section's first report is its goal alone, and its last is all of it.
    let marks = Mutex::new(Vec::new());
    let mark = |done, _| marks.lock().unwrap().extend((done % SECTION <= 1).then(Instant::now));
    Table::generate(shape, metric, data.path("table"), &Work::new().threads(2).progress(mark))
        .unwrap();
    let marks = marks.into_inner().unwrap();
    marks.chunks(2).map(|ends| (ends[1] - ends[0]).as_secs_f64()).sum::<f64>()
        / (marks.len() / 2) as f64
}

pub fn generator(data: &Data) {
    let [small] = race(21, [data.command("slidebase generate --threads 2 --out table")]);
    let queue = seconds(|| Reference::new(&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3, false));
    compare("the 3x3 file, 9 sections, whole process", small, "the queue BFS for one", queue);
    for (shape, metric) in
        [("3x4", Metric::Stm), ("2x6", Metric::Stm), ("3x4", Metric::Mtm), ("2x6", Metric::Mtm)]
    {
        let (shape, goal): (Shape, Vec<u8>) =
            (shape.parse().unwrap(), (1..12).chain([0]).collect());
        let queue = seconds(|| Reference::new(&goal, shape.cols(), metric == Metric::Mtm));
        let section = section_time(data, shape, metric);
        let faster =
            format_args!("{:.0}x faster than the queue BFS ({})", queue / section, time(queue));
        row(format_args!("a {shape} {metric} section, 2 threads"), time(section), faster);

        let generate = || {
            data.command(&format!(
                "slidebase generate --threads 2 --shape {shape} --metric {metric} --out table"
            ))
        };
        row("memory of `generate`", peak_memory(generate().spawn().unwrap()), "");
        if (shape.rows(), metric) == (3, Metric::Stm) {
            fs::remove_file(data.path("table")).unwrap();
            compare(
                "the whole 3x4 stm file, 4 sections",
                run(&mut generate()),
                "the queue BFS for one",
                queue,
            );
            let (bytes, mut copy) =
                (fs::read(data.path("table")).unwrap(), File::create(data.path("copy")).unwrap());
            let disk = seconds(|| copy.write_all(&bytes).and_then(|()| copy.sync_all()).unwrap());
            compare(
                "the disk's part: writing and syncing as much",
                disk,
                "the queue BFS for one",
                queue,
            );
            compare(
                "`verify` on it",
                run(&mut data.command("slidebase verify --threads 2 table")),
                "the queue BFS for one",
                queue,
            );
        }
    }
}

pub fn lookups(data: &Data) {
    run(&mut data.command("slidebase generate --shape 3x4"));
    let singles = ["13524678. 46758123.", "4,9,2,11/7,0,1,5/3,10,8,6 4,9,2,11/7,1,5,6/3,10,8,0"];
    let [small, large] =
        race(1000, singles.map(|pair| data.command(&format!("slidebase query {pair}"))));
    compare("one 3x4 query, whole process", large, "a 3x3 query", small);
    data.write("large", "", "@\n@\n", "? ? ? ?/? ? ? ?/? ? ? ?0", 5_000_000);
    let [words, batch] = race(
        5,
        [data.command("wc -w large"), data.command("slidebase query --threads 1 -i large")],
    );
    compare("5 million random 3x4 pairs, 1 thread", batch, "`wc -w`", words);
}
