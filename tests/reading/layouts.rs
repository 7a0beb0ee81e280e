//! The layouts that people save: sizes, captions, numbers, and blanks written as nothing.

use slidebase::batch::Task;

use super::{With, batch, query, run, says, towards};

const START: &str = "4 1 3\n7 2 6\n0 5 8\n";
const GOAL: &str = "1 2 3\n4 5 6\n7 8 0\n";

#[test]
fn size_lines() {
    for size in ["3", "03", "3 3", "3x3", "3,3"] {
        assert_eq!(run(towards("last"), format!("{size}\n{START}")), "6\n", "{size}");
        assert_eq!(run(query(), format!("{size}\n{START}{size}\n{GOAL}")), "6\n", "{size}");
    }
    assert_eq!(run(towards("last"), "03\n04 01 03\n07 02 06\n00 05 08\n"), "6\n");
    assert_eq!(run(towards("last"), "x 2 3\n1 4 5\n7 8 6\n"), "4\n");
    // These numbers are counts.
    assert_eq!(run(towards("last"), format!("3\n{}", "12/30/54\n".repeat(3))), "1\n".repeat(3));
    let small = towards("last").with("shape", "2x2");
    assert_eq!(run(small, format!("12\n{}", "2\n1 2\n0 3\n".repeat(12))), "1\n".repeat(12));
    let two_shapes = "2 3\n1 2 3\n4 0 5\n2\n1 2\n0 3\n3 2\n1 2\n3 0\n5 4\n";
    assert_eq!(run(towards("last"), two_shapes), "1\n1\n1\n");
}

#[test]
fn each_line_may_begin_with_its_side() {
    let fifteen = "1 2 3 4 5 6 7 8 9 10 11 12 13";
    let text = format!(
        "3 1 2 3 7 4 5 0 8 6 1 2 3 4 5 6 7 8 0\n4 {fifteen} 0 14 15 {fifteen} 14 15 0\n2 1 2 0 3 1 2 3 0\n"
    );
    assert_eq!(run(query(), text), "4\n2\n1\n");
}

#[test]
fn a_size_that_could_be_a_row_is_told_by_what_follows() {
    let grid = "4 1\n0 5\n2 3\n";
    let tall = || towards("last").with("shape", "3x2");
    for (input, expected) in [
        (format!("3 2\n{grid}"), "10\n"),
        (format!("3 2\n{grid}{grid}"), "10\n10\n"),
        (format!("3 2\n{grid}3 2\n{grid}"), "10\n10\n"),
        ("3 2\n4 1\n0 5\n".into(), "15\n"),
        (format!("3 2\n4 1\n0 5\n{grid}"), "15\n10\n"),
        (format!("3 2\n{grid}4 1\n0 5\n"), "15\n-1\n"),
    ] {
        assert_eq!(run(tall(), &input), expected, "{input}");
        assert_eq!(run(towards("last"), &input), expected, "{input}");
    }
    says(&run(tall(), "3 2\n4 1\n0 5\n2 2\n"), &["! in:2: tile 2 appears twice"]);
}

#[test]
fn grids_of_any_width_need_no_shape() {
    let wide = "1 2 3 4\n5 0 6 8\n9 10 7 11\n\n1 2 3 4\n5 6 7 8\n9 10 11 0\n";
    assert_eq!(run(query(), wide), "3\n");
    assert_eq!(run(query(), format!("1\n{wide}")), "3\n");
    let fifteen = "1 2 3 4\n5 6 7 8\n9 10 11 0\n13 14 15 12\n";
    assert_eq!(run(towards("last"), fifteen), "1\n");
    assert_eq!(run(towards("last"), format!("2\n{fifteen}{fifteen}")), "1\n1\n");
    assert_eq!(run(towards("first"), "1 0 2\n3 4 5\n6 7 8\n9 10 11\n"), "1\n");
    assert_eq!(run(towards("last"), "12\n03\n"), "1\n");

    // Its first row is a 3x3 board too.
    let row = |at: usize| (9 * at..9 * at + 9).map(|tile| format!("{tile} ")).collect::<String>();
    let nine: String = (0..9).map(|at| row(at) + "\n").collect();
    assert_eq!(run(towards("first"), &nine), "0\n");
    assert_eq!(run(towards("first"), format!("9\n{nine}")), "0\n");

    // The top of a damaged board is not taken for a smaller one.
    says(&run(towards("last"), "1 2 3\n4 0 5\n7 8 5\n"), &["! in:1: tile 5 appears twice"]);
    says(&run(towards("last"), format!("1 2 3\n4 0 5\n\n{GOAL}")), &["! in:1: tile 1 appears"]);
    says(
        &run(query(), wide.replacen('7', "6", 1)),
        &["! in:1: tile 6 appears twice and tile 7 is"],
    );
}

#[test]
fn one_cell_a_line() {
    let cells = "3\n1\n4\n2\n6\n5\n8\n7\n3\n0\n";
    assert_eq!(run(towards("first"), cells), "8\n");
    assert_eq!(run(towards("first"), cells.repeat(3)), "8\n8\n8\n");
    assert_eq!(run(query(), format!("{cells}3\n1\n2\n0\n4\n5\n6\n7\n8\n")), "9\n");
    says(&run(towards("first"), &cells[..18]), &["! in:2: ", "8"]);
}

#[test]
fn running_numbers() {
    let (a, b) = ("1 4 2 6 5 8 7 3 0", "1 4 2 0 5 8 3 6 7");
    for mark in ["", "  ", ".", ")", ":", ",", "\t"] {
        let input = format!(" 1{mark} {a}\n 2{mark} {b}\n");
        assert_eq!(run(towards("first"), input), "8\n7\n", "{mark}");
    }
    assert_eq!(run(towards("first"), format!("1. {a}")), "8\n");
    assert_eq!(run(query(), "1 1234567.8 last\n2 123456.78 12345678.\n"), "1\n2\n");
    let above: String = (1..=4).map(|number| format!("{number}\n{START}")).collect();
    assert_eq!(run(towards("last"), above), "6\n".repeat(4));
    // A cell too many is no running number.
    says(&run(towards("first"), format!("1 {a}\n{b}\n{b}\n")), &["! in:1: found 10 cells"]);
    says(&run(towards("first"), format!("1 {a}\n2 {a}\n{b}\n")), &["8\n8\n! in:3: found 8 cells"]);
}

#[test]
fn captions_tell_the_start_from_the_goal() {
    let solve = || batch(Task::Solve);
    let moves = run(solve(), format!("{START}{GOAL}"));
    assert_eq!(moves, "UURDDR\n");
    for input in [
        format!("Start:\n{START}Goal:\n{GOAL}"),
        format!("Goal state\n{GOAL}\nInitial state\n{START}"),
        format!("Case 1:\n**Start:**\n{START}**Target:**\n{GOAL}"),
        format!("3\nStart:\n{START}Goal: last\n"),
        format!("{START}goal\n{GOAL}"),
        "start = [[4,1,3],[7,2,6],[0,5,8]]\ngoal_state = [[1,2,3],[4,5,6],[7,8,0]]\n".into(),
        "Goal: 12345678., Start: 413726.58\n".into(),
        "Goal: last\nStart: 413726.58\n".into(),
    ] {
        assert_eq!(run(solve(), input.repeat(2)), moves.repeat(2), "{input}");
    }
    assert_eq!(run(towards("last"), format!("Puzzle 1\n{START}Puzzle 2\n{GOAL}")), "6\n0\n");
    for (input, expected) in [
        (format!("Goal:\n{GOAL}{START}"), "! in:2: this goal has no start"),
        (format!("Start:\n{START}Start:\n{GOAL}"), "! in:2: this start has no goal"),
        (format!("start\n{START}{START}"), "! in:2: this start has no goal"),
        (
            format!("{START}{GOAL}Goal:\n{GOAL}Start:\n{START}"),
            "6\n! in:8: this question's captions",
        ),
        (format!("{START}{GOAL}Start:\n"), "6\n! in:7: no board follows"),
        (format!("Ziel:\n{GOAL}{START}"), "! in:1: unexpected character `Z`"),
    ] {
        says(&run(query(), input), &[expected]);
    }
    says(&run(towards("last"), format!("Goal:\n{GOAL}")), &["! in:2: this question has a goal of"]);
}

#[test]
fn blanks_of_any_kind() {
    assert_eq!(run(towards("first"), "142 b58 367\n"), "7\n");
    for input in [
        "4\t1\t3\n7\t \t6\n5\t2\t8\n",
        "4 1 3\n7   6\n5 2 8\n",
        "4,1,3\n7,,6\n5,2,8\n",
        "4 1 3\n7 -1 6\n5 2 8\n",
    ] {
        assert_eq!(run(towards("last"), input.repeat(2)), "8\n8\n", "{input}");
    }
    assert_eq!(run(towards("first"), "\t1\t2\n3\t4\t5\n6\t7\t8\n".repeat(2)), "0\n0\n");
    assert_eq!(run(towards("last"), " 1  2  3  4\n 5  6  7  8\n 9 10 11   \n13 14 15 12\n"), "1\n");
    says(&run(towards("last"), "1 2 3\n4 6\n7 5 8\n"), &["! in:2: a cell is missing"]);
    says(&run(towards("last"), "1 2 3\n4 5 6\n7 8 9\n"), &["! in:1: the tiles run from 1 to 9"]);
}

#[test]
fn lists_may_wrap_anywhere() {
    let pretty = "[\n  [\n    1,\n    2,\n    3\n  ],\n  [\n    4,\n    0,\n    5\n  ]\n]\n";
    for input in [
        pretty,
        "[[1, 2, 3], [4, 5, 0],\n [7, 8, 6]]\n",
        "[[1, 2, 3, 4], [5, 6, 7, 8],\n [9, 10, 11, 12], [13, 14, 0, 15]]\n",
        "[1, 2, 3, 4, 5, 6, 7, 8,\n 9, 10, 11, 12, 13, 14, 0, 15]\n",
    ] {
        assert_eq!(run(towards("last"), input.repeat(2)), "1\n1\n", "{input}");
    }
}

#[test]
fn a_spreadsheets_mark_is_no_comment() {
    let marks = "#NULL! #SPILL! #N/A #NV #WERT! #¿NOMBRE? #¡DIV/0! #ЗНАЧ! #Н/Д #HIÁNYZIK #名前? \
                 #GETTING_DATA ######## Err:502";
    for mark in marks.split(' ') {
        let input = format!("1234567.8\n{mark}\n123456.78\n{mark}\n12345678.\n1234567.8\n");
        says(&run(query(), input), &["! in:2: unexpected character"]);
        says(&run(towards("last"), format!("1234567.8\t{mark}\n")), &["! in:1: unexpected"]);
    }
    let comments = "#########\n# Easy! #\n#########\n#TODO\n#\n## 1/2\n1234567.8 #WOW! so near\n";
    assert_eq!(run(towards("last"), comments), "1\n");
}

#[test]
fn moves_follow_a_board_in_any_layout() {
    for input in [
        "1 2 3 4\n5 6 7 8\n9 10 0 11\tR\n",
        "1\t2\t3\t4\n5\t6\t7\t8\n9\t10\t0\t11\tR\n",
        "1.\t1234567.8\tR\n",
        "Start: 1234567b8\tR\n",
        "2\n1\n2\n0\n3\tR\n",
        "[[1, 2, 3], [4,\n 0, 5]]\tR\n",
    ] {
        let check = batch(Task::Check);
        let grades = run(check.goal("last".parse().unwrap()), input.repeat(2));
        assert_eq!(grades, "optimal 1 1 0\n".repeat(2), "{input}");
    }
}
