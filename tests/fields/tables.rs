//! Random tables in many layouts, with one place damaged.

use slidebase::batch::{Batch, Format, Task};
use slidebase::{Board, Catalog, Notation, Shape};

use super::pipeline::{assert_alike, mutate, outcome};
use super::reference::{Random, Reference};
use super::{CATALOG, With, json, query, run_as, shapes, towards};

/// A file's format, head, row, what stands between rows, and tail. In a row `@` is a board,
/// `%` a number and `&` a value of any kind.
type Layout = (Format, &'static str, &'static str, &'static str, &'static str);

const LAYOUTS: [Layout; 13] = [
    (Format::Csv, "id,name,start,goal\n", "%,&,@,@", "\n", "\n"),
    (Format::Csv, "title\r\ngoal;a;start;b\r\n", "@;&;@;&", "\r\n", ""),
    (Format::Csv, "start,goal\n", "@,@", "\n\n", "\n"),
    (Format::Csv, "start,goal,note\n", "@,last,&,,", "\n", "\n"),
    (Format::Tsv, "name\tstart\tgoal\tn\n", "&\t@\t@\t%", "\n", "\n"),
    (Format::Json, "", r#"{"id":%,"name":&,"start":@,"goal":@}"#, "\n", "\n"),
    (
        Format::Json,
        "",
        r#"{"goal": @, "a rather long name for a key": &, "start": @, "n": %}"#,
        "\r\n",
        "",
    ),
    (Format::Json, "", r#"{"start":@,"goal":"first","note":&}"#, "\n", "\n"),
    (Format::Json, "[", r#"{"id":%,"start":@,"name":&,"goal":@}"#, ", ", "]"),
    (Format::Json, "[\n", " {\n  \"name\": &,\n  \"start\": @,\n  \"goal\": @\n }", ",\n", "\n]\n"),
    (Format::Json, "", "{\n \"name\": &,\n \"start\": @,\n \"goal\": @\n}", "\n", "\n"),
    (
        Format::Json,
        "",
        "{\"start\":@,\"goal\":@,\"sub\":[\n{\"start\":123450,\"goal\":\"last\"}\n]}",
        "\n",
        "\n",
    ),
    (Format::Json, "", r#"{"name":&,"start":@,"goal":@}"#, " ", "\n"),
];

const CSV_VALUES: [&str; 8] = [
    "",
    "a",
    "Ann Lee",
    "é表",
    "\"a,;\tb\"",
    "\"\"\"q\"\"\"",
    "\"\"",
    "a note that is longer than one vector is",
];
const JSON_VALUES: [&str; 10] = [
    r#""""#,
    r#""Ann Lee""#,
    r#""é表""#,
    r#""\"\\\u00e9\n""#,
    r#""a note that is longer than one vector is""#,
    "null",
    "-0.5e+3",
    "true",
    "10",
    r#"[1, {"a": "]"}]"#,
];

/// The rows of a layout, with the boards of each.
fn rows(
    random: &mut Random,
    (format, _, row, ..): Layout,
    shape: Shape,
    count: usize,
) -> Vec<(String, Vec<Board>)> {
    let notation = [Notation::Compact, Notation::Rows, Notation::List][random.below(3)];
    let blank = if notation == Notation::List { '0' } else { ['.', '0', 'x'][random.below(3)] };
    let is_quoted = match format {
        Format::Json => notation != Notation::List,
        _ => notation == Notation::List || random.below(3) == 0,
    };
    let slash = if format == Format::Json && random.below(2) == 0 { r"\/" } else { "/" };
    let values: &[_] = if format == Format::Json { &JSON_VALUES } else { &CSV_VALUES };
    let mut one_row = || {
        let mut boards = Vec::new();
        let piece = |mark| match mark {
            '%' => (random.below(100_000) >> random.below(16)).to_string(),
            '&' => values[random.below(values.len())].into(),
            '@' => {
                let board = Board::new(shape, &random.cells(shape.cells())).unwrap();
                boards.push(board);
                let text = board.format(notation, blank).unwrap().replace('/', slash);
                if is_quoted { format!("\"{text}\"") } else { text }
            }
            _ => mark.to_string(),
        };
        (row.chars().map(piece).collect(), boards)
    };
    (0..count).map(|_| one_row()).collect()
}

fn file((_, head, _, between, tail): Layout, rows: &[(String, Vec<Board>)]) -> String {
    let rows: Vec<_> = rows.iter().map(|(text, _)| &**text).collect();
    format!("{head}{}{tail}", rows.join(between))
}

pub fn mutations_read_alike(catalog: &Catalog, shape: Shape, cases: usize) {
    let mut random = Random(shape.cells() as u64);
    for layout in LAYOUTS.into_iter().cycle().take(cases) {
        let text = file(layout, &rows(&mut random, layout, shape, 14));
        let bytes = mutate(&mut random, &text);
        let task = [Task::Query, Task::Solve][random.below(8) / 7];
        let (format, keep_going) = (random.below(8), random.below(2) == 0);
        let outcome = |split| {
            let batch = Batch::new(task, catalog).with("shape", shape);
            let batch = match [Format::Text, Format::Text, Format::Csv, Format::Json].get(format) {
                Some(&format) => batch.with("format", format!("{format:?}")),
                None => batch,
            };
            outcome(batch, layout.0, &bytes, keep_going, split)
        };
        assert_alike(&mut random, &bytes, outcome);
    }
}

#[test]
fn damaged_tables_read_alike_on_every_path() {
    mutations_read_alike(&CATALOG, Shape::default(), 780);
    for shape in shapes(8) {
        mutations_read_alike(&CATALOG, shape, 26);
    }
}

#[test]
fn likely_values_of_every_byte_of_a_row_read_alike() {
    for (format, head, row) in [
        (Format::Csv, "a,b,start,goal\n", "17,\"a,\",1234567.8,123456780\n"),
        (Format::Csv, "a,b,c,d,e,f,g,h,i,goal,n\n", "1,2,3,4,5,6,7,0,8,last,x\n"),
        (
            Format::Json,
            "",
            "{\"a\":10,\"b\":\"c\",\"start\":[1,2,3,4,5,6,7,0,8],\"goal\":\"123456780\"}\n",
        ),
        (Format::Json, "", "{\"q\":{\"start\":\"1234567.8\"},\"goal\":123456780,\"a\":1}\n"),
    ] {
        let start = [(head, "a:i", "i,"), (row, "q.start", "\"q\"")];
        let start =
            start.iter().find(|(text, _, sign)| text.contains(sign)).map_or("start", |own| own.1);
        let text = format!("{head}{}", row.repeat(7)).into_bytes();
        for at in (0..row.len()).map(|at| head.len() + 3 * row.len() + at) {
            for &byte in b"019.xe-\"\\,;\t\n\r {}[]\0\x7F\xC3" {
                let mut bytes = text.clone();
                bytes[at] = byte;
                let [general, vector] = [16, 1 << 30].map(|most| {
                    outcome(query().with("start-column", start), format, &bytes, true, (1, most))
                });
                assert_eq!(vector, general);
            }
        }
    }
}

#[test]
fn damage_in_one_row_spoils_no_other_answer() {
    let (mut random, shape) = (Random(5), Shape::new(2, 3).unwrap());
    let truth = |start: &Board, goal: &Board| {
        let distance = Reference::new(goal.cells(), 3, false).distance(start.cells());
        distance.map_or(-1, i32::from).to_string()
    };
    let layouts = LAYOUTS.into_iter().filter(|layout| layout.2.matches('@').count() == 2);
    for layout in layouts.cycle().take(330) {
        let rows = rows(&mut random, layout, shape, 6);
        let expected: Vec<_> = rows.iter().map(|(_, pair)| truth(&pair[0], &pair[1])).collect();
        for _ in 0..20 {
            let (mut damaged, place) = (rows.clone(), random.below(4));
            damaged[place].0 = String::from_utf8_lossy(&mutate(&mut random, &rows[place].0)).into();
            let batch = query().with("shape", shape).with("format", "text").keep_going(|_| {});
            let input = file(layout, &damaged);
            let written = run_as(layout.0, batch, &input);
            let (answers, stop) = written.split_once('!').unwrap_or((&written, ""));
            let mut answers: Vec<_> = answers.lines().collect();
            // Where each line is a record, one that is broken in two makes two.
            let line_ends = |row: &str| row.matches(['\n', '\r']).count();
            if line_ends(&damaged[place].0) > line_ends(&rows[place].0) && answers.len() == 7 {
                let half = answers[place..][..2].iter().position(|&answer| answer == "error");
                answers.remove(place + half.expect(&input));
            }
            assert!(
                answers.len() == 6 || answers.len() < 6 && !stop.is_empty(),
                "{written} for {input}"
            );
            for (at, &answer) in answers.iter().enumerate().filter(|&(at, _)| at != place) {
                assert_eq!(answer, expected[at], "row {at} of {input}");
            }
        }
    }
}

#[test]
fn json_is_valid_just_where_another_parser_says_so() {
    let mut random = Random(6);
    for _ in 0..5000 {
        let [one, other] = [(); 2].map(|()| JSON_VALUES[random.below(JSON_VALUES.len())]);
        let values = mutate(&mut random, &format!("[{one},{other}]"));
        let object = [br#"{"start":123456780,"a":"#, &values[..], b"}"].concat();
        let is_valid = str::from_utf8(&object)
            .is_ok_and(|text| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok());
        let written = json(towards("last").with("format", "text"), &object);
        assert_eq!(written == "0\n", is_valid, "{written} for {}", object.escape_ascii());
    }
}

#[test]
fn a_tab_separated_field_with_stray_quotes_is_quoted_beside_an_answer_column() {
    let written =
        run_as(Format::Tsv, towards("last"), "note\tstart\tdistance\n\"a\"/b\"\t123.46758\t3\n");
    assert_eq!(written, "note\tstart\tdistance\n\"\"\"a\"\"/b\"\"\"\t123.46758\t3\n");
}
