//! Neither the vector path, nor threads, nor the size of reads changes an answer or an error.

use std::io::{self, Read};

use slidebase::batch::{Batch, Format, Input, Task};
use slidebase::{Board, Catalog, Metric, Notation, Shape};

use super::reference::Random;
use super::*;

/// Hands out at most `most` bytes at a time.
struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
    random: Random,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(1 + self.random.below(self.most));
        self.bytes.read(&mut buffer[..len])
    }
}

/// All that a run does, its fatal error included, reading `bytes` once or twice over. Reads of one
/// byte never offer the vector path a question, so they give the general reader's own result.
pub fn outcome(
    batch: Batch,
    format: Format,
    bytes: &[u8],
    keep_going: bool,
    (threads, most): (usize, usize),
) -> String {
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let batch =
        if keep_going { batch.keep_going(|error| errors.push(error.to_string())) } else { batch };
    let inputs = (1..=1 + bytes.len() as u64 % 2).map(|seed| {
        Input::document("in", Trickle { bytes, most, random: Random(seed) }).format(format)
    });
    let summary = batch.with("threads", threads).run(inputs, &mut output);
    let summary = summary
        .map(|summary| (summary.questions(), summary.errors()))
        .map_err(|error| error.to_string());
    format!("{}{errors:?}{summary:?}", String::from_utf8_lossy(&output))
}

pub fn mutate(random: &mut Random, text: &str) -> Vec<u8> {
    const LIKELY: &[u8] = b"0011223456789:;.x \n\r,/#-|\"{}[]";
    let (mut bytes, at) = (text.as_bytes().to_vec(), random.below(text.len() - 1));
    let byte = if random.below(4) == 0 {
        random.below(256) as u8
    } else {
        LIKELY[random.below(LIKELY.len())]
    };
    match random.below(8) {
        0 => bytes.insert(at, byte),
        1 => drop(bytes.remove(at)),
        2 => bytes.swap(at, at + 1),
        _ => bytes[at] = byte,
    }
    bytes
}

/// Asserts that whole reads, and small ones on several threads, give the general reader's result.
pub fn assert_alike(random: &mut Random, bytes: &[u8], outcome: impl Fn((usize, usize)) -> String) {
    let general = outcome((1, 1));
    for split in [(1, usize::MAX >> 32), (2 + random.below(3), 20 << random.below(7))] {
        assert_eq!(outcome(split), general, "{split:?} on {:?}", String::from_utf8_lossy(bytes));
    }
}

/// Whether a batch is told the shape, or has to detect it from the first boards.
#[derive(Clone, Copy, PartialEq)]
enum ShapeIs {
    Given,
    Detected,
}

fn mutations_read_alike(catalog: &Catalog, shape: Shape, shape_is: ShapeIs, cases: usize) {
    let mut random = Random(shape.cells() as u64);
    for _ in 0..cases {
        let notation =
            [Notation::Compact, Notation::Rows, Notation::Spaced, Notation::Grid, Notation::List]
                [random.below(5)];
        let blank = ['.', '0', 'x'][random.below(3)];
        let (between, end) =
            [("\n", "\n"), ("\r\n", "\r\n"), (" ", "\n"), (";", "\n\n")][random.below(4)];
        let (one_goal, keep_going) = (random.below(3) == 0, random.below(2) == 0);
        let between = if notation == Notation::Grid { end } else { between };
        let mut board = || {
            Board::new(shape, &random.cells(shape.cells()))
                .unwrap()
                .format(notation, blank)
                .unwrap()
        };
        let question =
            |_| if one_goal { board() + end } else { board() + between + &board() + end };
        let text: String = (0..70).map(question).collect();
        let bytes = mutate(&mut random, &text);
        let task = [Task::Query, Task::Query, Task::Solve][random.below(3)];
        let written = [Format::Text, Format::Text, Format::Csv, Format::Json][random.below(4)];
        let outcome = |split| {
            let batch = Batch::new(task, catalog)
                .with("format", format!("{written:?}"))
                .with("notation", format!("{notation:?}"))
                .with("blank", blank);
            let batch = if shape_is == ShapeIs::Given { batch.with("shape", shape) } else { batch };
            let batch = if one_goal { batch.goal("spiral".parse().unwrap()) } else { batch };
            outcome(batch, Format::Text, &bytes, keep_going, split)
        };
        assert_alike(&mut random, &bytes, outcome);
    }
}

#[test]
fn changed_text_reads_alike_on_every_path() {
    mutations_read_alike(&CATALOG, Shape::default(), ShapeIs::Given, 600);
    for shape in shapes(10) {
        mutations_read_alike(&CATALOG, shape, ShapeIs::Given, 40);
    }
}

#[test]
fn changed_text_reads_alike_without_a_given_shape() {
    mutations_read_alike(&CATALOG, Shape::default(), ShapeIs::Detected, 600);
    for shape in shapes(10) {
        mutations_read_alike(&CATALOG, shape, ShapeIs::Detected, 40);
    }
}

/// The same for the shape of a table that takes long to generate.
pub fn changed_files_read_alike(catalog: &Catalog, shape: Shape) {
    mutations_read_alike(catalog, shape, ShapeIs::Given, 500);
    super::tables::mutations_read_alike(catalog, shape, 260);
}

#[test]
fn every_value_of_every_byte_of_a_pair_reads_alike() {
    let text = "13524678.\n46758123.\n".repeat(3).into_bytes();
    for (at, byte) in (20..40).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
        let mut bytes = text.clone();
        bytes[at] = byte;
        let [general, vector] =
            [1, 1 << 30].map(|most| outcome(query(), Format::Text, &bytes, false, (1, most)));
        assert_eq!(vector, general);
    }
}

#[test]
fn common_notations_read_as_they_do_after_a_no_break_space() {
    let mut random = Random(1);
    for case in 0..3000 {
        let (format, head, question, goal, moves) = [
            (Format::Text, "", "@\n@\n", false, false),
            (Format::Text, "", "@\t@\tRL\r\n", false, true),
            (Format::Text, "", "@\n@\tR\n", false, true),
            (Format::Text, "", "@\tU L\n", true, true),
            (Format::Text, "", "@  @ # a comment\n", false, false),
            (Format::Text, "", "@ last\n", false, false),
            (Format::Text, "", "@\n\n# a note\n@\n", false, false),
            (Format::Text, "", "@,@\n@\n@\n", false, false),
            (Format::Csv, "start;goal\n", "@;@\n", false, false),
        ][case % 9];
        let notations = [Notation::Compact, Notation::Rows, Notation::Spaced, Notation::List];
        let (notation, blank) = (notations[case % 4], if case % 4 == 0 { '.' } else { '0' });
        let shape: Shape = ["3x3", "3x2", "2x4"][case / 36 % 3].parse().unwrap();
        let mut board = || {
            Board::new(shape, &random.cells(shape.cells()))
                .unwrap()
                .format(notation, blank)
                .unwrap()
        };
        let mut questions = |count| {
            let pieces = question.repeat(count);
            pieces.split('@').map(String::from).reduce(|text, piece| text + &board() + &piece)
        };
        // The first question stays whole, because the layout is detected from it.
        let (first, rest) = (questions(1).unwrap(), questions(3).unwrap());
        let bytes = [head.as_bytes(), first.as_bytes(), &mutate(&mut random, &rest)].concat();
        let indented = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .flat_map(|line| match line[0] {
                b'\n' | b'\r' => line.to_vec(),
                _ => ["\u{A0}".as_bytes(), line].concat(),
            })
            .collect();
        let [simple, scanned] = [&bytes, &indented].map(|bytes: &Vec<u8>| {
            let batch = Batch::new(if moves { Task::Check } else { Task::Query }, &*CATALOG);
            let batch = if goal { batch.goal("last".parse().unwrap()) } else { batch };
            let batch = batch.with("shape", shape).with("format", "text").keep_going(|_| {});
            let written = run_as(format, batch, bytes);
            // A fatal error quotes its line, space and all, so only its place can be the same.
            written.split(": ").next().map(String::from)
        });
        assert_eq!(simple, scanned, "{}", bytes.escape_ascii());
    }
}

#[test]
fn changed_tables_read_alike_on_every_path() {
    let mut random = Random(1);
    for case in 0..400 {
        let (format, head, row, between, tail) = [
            (Format::Csv, "title\nn,start,goal\n", "\"a\n@,last\",@,last", "\r\n", ""),
            (Format::Json, "", r#"{"start":"@","goal":"last"}"#, "\n", "\n"),
            (Format::Json, "[", "{\"n\":[{},{}],\n\"start\":\"@\",\"goal\":\"last\"}", ", ", "]"),
            (Format::Text, "30\n", "@ # note\nfirst", "\n", ""),
        ][case % 4];
        let rows: Vec<_> = (0..30)
            .map(|_| {
                row.replace(
                    '@',
                    &Board::new(Shape::default(), &random.cells(9)).unwrap().to_string(),
                )
            })
            .collect();
        let bytes = mutate(&mut random, &format!("{head}{}{tail}", rows.join(between)));
        let task = [Task::Query, Task::Solve][random.below(2)];
        let (written, keep_going) =
            ([Format::Text, Format::Csv, Format::Json][random.below(3)], random.below(2) == 0);
        let outcome = |split| {
            outcome(
                batch(task).with("all", true).with("format", format!("{written:?}")),
                format,
                &bytes,
                keep_going,
                split,
            )
        };
        assert_alike(&mut random, &bytes, outcome);
    }
}

#[test]
fn a_large_file_with_odd_lines_is_answered_in_order() {
    let (mut random, table, folder) =
        (Random(1), table(Shape::default(), Metric::Stm), tempfile::tempdir().unwrap());
    let (mut text, mut expected) = (String::from("\u{FEFF}# pairs\n100001\n"), String::new());
    for pair in 0..100_000 {
        let [start, goal] =
            [(); 2].map(|()| Board::new(Shape::default(), &random.cells(9)).unwrap());
        text += &format!("{start}{}\n{goal}\n", if pair % 20_000 == 777 { " # odd" } else { "" });
        expected += &format!("{}\n", table.distance(&start, &goal).unwrap().map_or(-1, i32::from));
    }
    let path = folder.path().join("pairs");
    std::fs::write(&path, text + "12345678.\n12345578.\n").unwrap();
    for threads in [1, 2, 7] {
        let mut output = Vec::new();
        let error =
            query().with("threads", threads).run([Input::path(&path)], &mut output).unwrap_err();
        let expected_error = ":200004: tile 5 appears twice and tile 6 is missing";
        assert_eq!(error.to_string(), format!("{}{expected_error}", path.display()));
        assert!(output == expected.as_bytes());
    }
}

#[test]
fn pairs_of_any_shapes_are_written_as_each_is_alone() {
    let mut random = Random(1);
    let mut pair = |at: usize| {
        let shape = Shape::new(if at % 900 == 899 { 2 } else { 3 }, 3).unwrap();
        let mut board = || Board::new(shape, &random.cells(shape.cells())).unwrap();
        (board(), board())
    };
    let pairs: Vec<_> = (0..2000).map(&mut pair).collect();
    let line = |(start, goal): &(Board, Board)| {
        let distance = table(start.shape(), Metric::Stm).distance(start, goal).unwrap();
        let rows = |board: &Board| board.format(Notation::Rows, '0').unwrap();
        format!("{},{},{}\n", rows(start), rows(goal), distance.map_or(-1, i32::from))
    };
    let expected: String = pairs.iter().map(line).collect();
    let (input, mut output) = (Input::pairs(pairs.iter().copied().map(Ok)), Vec::new());
    query().with("format", "csv").run([input], &mut output).unwrap();
    assert!(output == format!("start,goal,distance\n{expected}").as_bytes());
}

#[test]
fn a_fatal_error_deep_in_a_table_is_the_same_on_every_thread() {
    for (format, head, row, bad, place) in [
        (
            Format::Csv,
            "n,start\n",
            "a,1234567.8\n",
            "\"b,12345678.\nc\"d\n",
            "in:30002: text follows",
        ),
        (
            Format::Json,
            "",
            "{\"start\":\"1234567.8\"}\n",
            "{\n\"a\" 1}\n",
            "in:30002: invalid JSON",
        ),
        (Format::Json, "[", "{\"start\":\"1234567.8\"},\n", "{\"a\" 1},", "in:30001: invalid JSON"),
    ] {
        let text = format!("{head}{rows}{bad}{rows}", rows = row.repeat(30_000));
        let outcome = |threads| {
            let batch = query().goal("last".parse().unwrap());
            outcome(batch, format, text.as_bytes(), threads > 2, (threads, 1 << 16))
        };
        says(&outcome(1), &["", place]);
        assert!(outcome(2) == outcome(1));
        says(&outcome(3), &["", place]);
        assert!(outcome(7) == outcome(3));
    }
}

#[test]
fn an_endless_line_or_record_is_refused() {
    for (format, head, filler) in [
        (Format::Text, "\n", b'1'),
        (Format::Text, "12345678.\n#", b' '),
        (Format::Text, "12345678.\n", b'1'),
        (Format::Csv, "a title\n", b'a'),
        (Format::Csv, "start,goal\n\"", b'\n'),
        (Format::Json, "\n{\"a\":\"", b'a'),
        (Format::Json, "[\n[", b' '),
    ] {
        let input = Input::reader("in", head.as_bytes().chain(io::repeat(filler))).format(format);
        says(&query().run([input], io::sink()).unwrap_err().to_string(), &["in:2: ", "16 MiB"]);
    }
    assert_eq!(run(query(), format!("1234567.8 last{}\n", " ".repeat(15 << 20))), "1\n");
}
