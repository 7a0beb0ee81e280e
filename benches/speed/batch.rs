//! `query` on files, against programs that only read them.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::data::{COMPACT, Data};
use crate::measure::{compare, megabytes, peak_memory, race, row, run, time};

const PAIRS: usize = 20_000_000;
const ROWS: usize = 2_000_000;

pub fn plain(data: &Data) {
    data.write_pairs("pairs", PAIRS);
    let query = |flags: &str| data.command(&format!("slidebase query --threads {flags}"));
    let [lines, two, one] =
        race(15, [data.command("wc -l pairs"), query("2 -i pairs"), query("1 -i pairs")]);
    compare("20 million pairs, 2 threads", two, "`wc -l`", lines);
    compare("20 million pairs, 1 thread", one, "`wc -l`", lines);
    let piped = ["wc -l", "slidebase query --threads 2", "slidebase query --threads 1"];
    let [lines, two, one] =
        race(9, piped.map(|reader| data.shell(&format!("cat pairs | {reader}"))));
    compare("through a pipe, 2 threads", two, "`cat \\| wc -l`", lines);
    compare("through a pipe, 1 thread", one, "`cat \\| wc -l`", lines);

    for (what, head, pattern, board, flags) in [
        ("CRLF lines", "", "@\r\n@\r\n", COMPACT, ""),
        ("`START GOAL` on one line", "", "@ @\n", COMPACT, ""),
        ("`0` as the blank", "", "@\n@\n", "?????????0", ""),
        ("`x` as the blank", "", "@\n@\n", "?????????x", ""),
        ("one board a line, with `--goal`", "", "@\n", COMPACT, " --goal last"),
        (
            "a byte-order mark, a comment, a count and an odd line",
            "\u{FEFF}# pairs\n20000001\n",
            "@\n@\n",
            COMPACT,
            "",
        ),
    ] {
        data.write("other", head, pattern, board, PAIRS);
        if !head.is_empty() {
            let mut text = fs::read(data.path("other")).unwrap();
            let middle = head.len() + 10 * PAIRS;
            text.splice(middle..middle, *b"1 2 3/4 5 6/7 0 8 last # odd\n");
            fs::write(data.path("other"), text).unwrap();
            run(&mut data.command("sync other"));
        }
        let [plain, other] = race(9, [query("2 -i pairs"), query(&format!("2 -i other{flags}"))]);
        compare(what, other, "the plain file", plain);
    }
    row("memory of the batch, 2 threads", peak_memory(query("2 -i pairs").spawn().unwrap()), "");

    let [nothing, single] = race(
        1000,
        [data.command("/bin/true"), data.command("slidebase query 13524678. 46758123.")],
    );
    compare("one query, whole process", single, "`/bin/true`", nothing);
    let mut child = data
        .command("slidebase query")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"13524678.\n46758123.\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    row(
        "memory of one query, its code included",
        format_args!("{:.1} MB", megabytes(&child, "VmHWM")),
        "",
    );
    child.wait().unwrap();
}

pub fn formats(data: &Data) {
    let object = r#"{"id":%,"start":"@","goal":"@"}"#;
    for (what, format, [head, record, tail], board) in [
        ("boards with spaces", "text", ["", "@\n@\n", ""], "? ? ? ? ? ? ? ? ?0"),
        ("CSV", "csv", ["id,start,goal\n", "%,@,@\n", ""], COMPACT),
        ("JSON Lines", "json", ["", &format!("{object}\n"), ""], COMPACT),
        (
            "a JSON array",
            "json",
            ["[", &format!("{object},"), r#"{"start":123456780,"goal":"last"}]"#],
            COMPACT,
        ),
    ] {
        data.write("rows", "", record, board, ROWS);
        let rows = fs::read(data.path("rows")).unwrap();
        fs::write(data.path("whole"), [head.as_bytes(), &rows, tail.as_bytes()].concat()).unwrap();
        run(&mut data.command("sync whole"));
        let query = |flags: &str| {
            data.command(&format!("slidebase query --input-format {format} --threads {flags}"))
        };
        let [words, one, two] =
            race(5, [data.command("wc -w whole"), query("1 -i whole"), query("2 -i whole")]);
        compare(format_args!("{what}, 1 thread"), one, "`wc -w`", words);
        compare(format_args!("{what}, 2 threads"), two, "1 thread", one);

        let mut child = query("2").stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let peak = std::thread::scope(|scope| {
            let pieces = [&[head.as_bytes()][..], &[&rows[..]; 10], &[tail.as_bytes()]].concat();
            scope.spawn(move || pieces.iter().for_each(|piece| input.write_all(piece).unwrap()));
            peak_memory(child)
        });
        row(format_args!("{what}, memory at ten times the size"), peak, "");
    }
    fs::write(
        data.path("deep.json"),
        format!("{{\"a\":{}{}}}", "[".repeat(100_000), "]".repeat(100_000)),
    )
    .unwrap();
    for (what, script) in [
        (
            "refusing a line of 1 GB",
            "head -c 1000000000 /dev/zero | tr '\\0' 1 | slidebase query 2>&1 | grep -q '16 MiB'",
        ),
        ("refusing JSON nested 100,000 deep", "slidebase query -i deep.json 2>&1 | grep -q nested"),
    ] {
        row(what, time(run(&mut data.shell(script))), "");
    }
}
