//! The generator against a queue BFS, and lookups in a 12-cell table.

use std::fs::{self, File};
use std::io::Write;
use std::thread;
use std::time::Duration;

use slidebase::{Metric, Monitor, Shape, Solver};

use crate::data::Data;
use crate::measure::{compare, peak_memory, race, row, run, seconds, time};
use crate::reference::Reference;

const SECTION: u64 = 239_500_800;

/// The mean time that the search takes for a section, without writing it.
fn section_time(data: &Data, shape: Shape, metric: Metric) -> f64 {
    let (monitor, path) = (Monitor::new(), data.path("table"));
    let solver = Solver::new().metric(metric).threads(2).monitor(&monitor);
    let generator = thread::spawn(move || solver.generate(shape, Some(&path)));
    let mut searching = 0.0;
    while !generator.is_finished() {
        let waited = seconds(|| thread::sleep(Duration::from_millis(2)));
        // The count rests at the end of a section while that is written.
        searching += if monitor.progress().0 % SECTION > 0 { waited } else { 0.0 };
    }
    generator.join().unwrap().unwrap();
    searching / (monitor.progress().1 / SECTION) as f64
}

pub fn generator(data: &Data) {
    let [small] = race(21, [data.command("slidebase generate --threads 2 --out table")]);
    let queue = seconds(|| Reference::new(&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3, false));
    compare("the 3x3 file, 9 sections, whole process", small, "the queue BFS for one", queue);

    let goal: Vec<u8> = (1..12).chain([0]).collect();
    let queue = seconds(|| Reference::new(&goal, 4, false));
    for (shape, metric) in [("3x4", "stm"), ("2x6", "stm"), ("3x4", "mtm"), ("2x6", "mtm")] {
        let section = section_time(data, shape.parse().unwrap(), metric.parse().unwrap());
        let faster = format!("{:.0}x faster than the queue BFS ({})", queue / section, time(queue));
        let against = if (shape, metric) == ("3x4", "stm") { &faster } else { "" };
        row(format_args!("a {shape} {metric} section, 2 threads"), time(section), against);
    }

    let generate = || data.command("slidebase generate --threads 2 --shape 3x4 --out table");
    row("memory of `generate` for 3x4", peak_memory(generate().spawn().unwrap()), "");
    fs::remove_file(data.path("table")).unwrap();
    let whole = run(&mut generate());
    compare("the whole 3x4 stm file, 4 sections", whole, "the queue BFS for one", queue);
    let (bytes, mut copy) =
        (fs::read(data.path("table")).unwrap(), File::create(data.path("copy")).unwrap());
    let disk = seconds(|| copy.write_all(&bytes).and_then(|()| copy.sync_all()).unwrap());
    compare("the disk's part: writing and syncing as much", disk, "`generate`", whole);
    let verified = run(&mut data.command("slidebase verify --threads 2 table"));
    compare("`verify` on it", verified, "`generate`", whole);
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
