//! Text input, as contests, courses and people have it.

use slidebase::batch::{Format, Input};

use super::{With, query, run, run_as, says, towards};

#[test]
fn judge_and_course_formats() {
    for (goal, input, expected) in [
        ("last", "2  3  4  1  5  x  7  6  8", "19\n"),
        ("spiral", "283104765\n", "4\n"),
        ("last", "1 0 3\n4 2 5\n7 8 6\n", "3\n"),
        ("first", "1,2,5,3,4,0,6,7,8", "3\n"),
        ("last", "[[1,2,3],[4,0,6],[7,5,8]]", "2\n"),
        ("last", "8 2 0/4 6 1/3 7 5", "24\n"),
        ("last", "(1, 3, 4, 8, 0, 2, 7, 6, 5)", "-1\n"),
        ("spiral", "(1, 3, 4, 8, 0, 2, 7, 6, 5)", "4\n"),
        ("last", "# a comment\n3#side\n 1  0  3 #1 2 3\n 4  2  5\n\t7  8  6\n\n", "3\n"),
        ("last", "2\n 1  2 \n 0  3 \n\n\n1 2\n3 0\n3\n103\n425\n786", "1\n0\n3\n"),
        ("last", "[[4,1,2],[5,0,3]]\n1 2 3 4 5 0\n", "5\n0\n"),
        (
            "last",
            "1 2 3\n\n4 5 6\n\n7 0 8\n\n1 2 3\n4 5 6\n\n0 7 8\n1 2 3\n4 5 6\n7 8 0\n",
            "1\n2\n0\n",
        ),
        ("123/450", "3\n1 2 3\n4 0 5\n1 2 3\n0 4 5\n1 2 3\n4 5 0\n", "1\n2\n0\n"),
        ("123450", "412/503", "5\n"),
        ("1 2 3/4 5 0", "412503", "5\n"),
    ] {
        assert_eq!(run(towards(goal), input), expected, "{input}");
    }
    assert_eq!(run(query(), "1\n564178X23\n7568X4123\n"), "8\n");
    assert_eq!(run(query(), "1 2 3/4 5 0;4 1 2/5 0 3\n[[1,2,3,4,5,0],[4,1,2,5,0,3]]"), "5\n5\n");
    assert_eq!(run(query(), ""), "");
}

#[test]
fn a_lone_number_is_a_board_a_side_or_a_count() {
    let boards = |count| "12345678.\n".repeat(count);
    for count in [0, 1, 2, 3, 4, 9, 18, 123] {
        assert_eq!(
            run(towards("last"), format!("{count}\n{}", boards(count))),
            "0\n".repeat(count)
        );
    }
    assert_eq!(run(towards("last"), "123\n456\n708\n"), "1\n");
    assert_eq!(
        run(towards("last"), format!("100\n{}", "123\n456\n708\n".repeat(100))),
        "1\n".repeat(100)
    );
    assert_eq!(run(towards("last"), "2\n3\n1 2 3\n4 5 6\n7 0 8\n2\n1 2\n3 0"), "1\n0\n");
    for (input, expected) in [
        (
            format!("3\n{}", boards(2)),
            "0\n0\n! in:1: this line announces 3 questions, but the file has 2",
        ),
        (format!("20000000\n{}", boards(1)), "0\n! in:1: this line announces 20000000 questions"),
        (format!("12345678\n{}", boards(2)), "! in:1: there are 8 digits, but no blank"),
        (format!("123456788\n{}", boards(2)), "! in:1: tile 8 appears twice"),
        (format!("12345670\n{}", boards(2)), "! in:1: found 8 cells"),
        (format!("{}2\n{}", boards(1), boards(2)), "0\n! in:2: found 1 cell"),
        (format!("12345578\n{}", boards(2)), "! in:1: found 8 cells"),
        (format!("1234567\n{}", boards(2)), "! in:1: found 7 cells"),
        (format!("1048576\n{}", boards(1)), "! in:1: this line is neither a board nor a size"),
        ("412503\n".into(), "! in:1: found 6 cells"),
        ("123\n456\n788\n".into(), "! in:1: tile 8 appears twice"),
        ("4\n1 2 3 4\n".into(), "! in:2: this grid ends after 1 row, but a 4x4 board has 4"),
    ] {
        says(&run(towards("last"), input), &[expected]);
    }
    says(
        &run(towards("last").with("shape", "3x3"), "2\n1 2\n3 0\n"),
        &["! in:1: this line says 2x2"],
    );
}

#[test]
fn every_encoding_and_line_end() {
    let text = "# déjà vu 🧩\n13524678.\n46758123.\n12345678.\n123.46758";
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{FEFF}{}", text.replace('\n', end));
        assert_eq!(run(query(), &text), "22\n3\n");
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16: Vec<_> = text.encode_utf16().flat_map(bytes).collect();
            assert_eq!(run(query(), &utf16), "22\n3\n");
            says(
                &run(query(), &utf16[..utf16.len() - 1]),
                &["22\n! in: the text has a character that is not valid UTF-16"],
            );
        }
        says(&run(query(), format!("{text}{end}?")), &["22\n3\n! in:6: "]);
    }
    assert_eq!(run(query(), b"# d\xE9j\xE0\n13524678.\xA046758123."), "22\n");
}

#[test]
fn errors_give_the_line_and_the_cause_after_every_earlier_answer() {
    for (input, expected) in [
        ("12345678.\n12345578.\n", &["3\n! in:4: tile 5 appears twice and tile 6 is missing"][..]),
        ("12345678.\n", &["3\n! in:3: this start has no goal", "--goal"]),
        ("12345678.\n/////\n12345678.\n", &["3\n! in:3: this start has no goal"]),
        ("12345678.\n12345678. 12345678.\n", &["3\n! in:3: this start has no goal"]),
        ("1 2 3\n4 5\n6 7 8 0\n", &["3\n! in:4: a cell is missing"]),
        ("1 2 3\n4 5 6\n", &["3\n! in:3: this grid ends after 2 rows"]),
        ("1 2 3   1 2 3\n", &["3\n! in:3: ", "two grids side by side"]),
        ("1 2 3 4\n", &["3\n! in:3: ", "it is too long: a row has 3"]),
        ("12345678 0123456780\n", &["3\n! in:3: start: the rows differ in length"]),
        ("1 2/3 0\n", &["3\n! in:3: this board is 2x2, but the shape here is 3x3"]),
        ("#N/A\n12345678.\n", &["3\n! in:3: unexpected character `#`"]),
        (
            "12345678.,1234567.8\n12345678.,\n12345678.,\n",
            &["3\n1\n! in:4: this start has no goal"],
        ),
        ("4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n0 7 8\n\n", &["3\n! in:3: a row seems to be missing"]),
        ("[]\n12345678.\n", &["3\n! in:3: there is no board here"]),
    ] {
        says(&run(query(), format!("12345678.\n123.46758\n{input}")), expected);
    }
    says(
        &run(towards("last"), "12345678. 12345678."),
        &["! in:1: this question has a goal of its own"],
    );
}

#[test]
fn other_kinds_of_file_are_named() {
    says(&run(query(), b"PK\x03\x04\x14\0"), &["! in: ", ".xlsx"]);
    says(&run_as(Format::Csv, query(), b"\x1F\x8B\x08\0"), &["! in: ", "gzip"]);
    says(&run(query(), b"1\x002\x003\x00"), &["! in:1: ", "binary"]);
    says(&run(query(), "id,start,goal\n"), &["! in:1: ", "--input-format csv"]);
    says(&run(query(), "board\ttarget\n"), &["! in:1: ", "--input-format tsv"]);
    says(&run(query(), "[\n {\n"), &["! in:2: ", "--input-format json"]);
}

#[test]
fn pairs_sizes_and_counts_stay_within_their_file() {
    let files = |texts: [&str; 2], format| {
        let mut output = Vec::new();
        let inputs = [("a", texts[0]), ("b", texts[1])]
            .map(|(name, text)| Input::reader(name, text.as_bytes()));
        let outcome = query().with("format", format!("{format:?}")).run(inputs, &mut output);
        outcome.map(|_| String::from_utf8(output).unwrap()).map_err(|error| error.to_string())
    };
    says(
        &files(["12345678.", "12345678."], Format::Text).unwrap_err(),
        &["a:1: this start has no goal"],
    );
    assert_eq!(
        files(["1\n2\n1 2\n0 3\nlast", "\n1234567.8 last\n"], Format::Csv).unwrap(),
        "file,line,start,goal,distance\na,3,1 2/0 3,1 2/3 0,1\nb,2,1 2 3/4 5 6/7 0 8,1 2 3/4 5 6/7 8 0,1\n"
    );
}
