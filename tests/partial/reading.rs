//! How partial goals are written, and what stays an error.

use slidebase::batch::{Format, Task};

use super::*;

const START: &str = "4 1 2/0 5 3/7 8 6";

#[test]
fn every_notation_gives_the_same_distance() {
    for goal in [
        "1 2 3/? ? ?/? ? ?",
        "1 2 3/* * */* * *",
        "1 2 3/? * ?/* ? ?",
        "123??????",
        "123******",
        "123/***/???",
        "1 2 3/?? ?? ??/** ** **",
        r#"[[1,2,3],["?","?","?"],["?","?","?"]]"#,
        "1 2 3/? ? 0/? ? ?",
        "1 2 3/? ? */? ? ?",
        "123??x???",
    ] {
        assert_eq!(run(towards(goal), START), "4\n", "{goal}");
        for input in [format!("{START} {goal}"), format!("2\n{START}\n{goal}\n\n{START}\n{goal}")] {
            says(&run(query(), &input), &["4\n"]);
        }
        let csv = format!("start,goal\n{START},\"{}\"", goal.replace('"', "\"\""));
        assert!(run_as(Format::Csv, query(), csv).ends_with(",4\n"), "{goal}");
    }
}

#[test]
fn layouts_hold_partial_and_ordinary_goals_side_by_side() {
    for input in [
        "4 1 2\n0 5 3\n7 8 6\n\n1 2 3\n? ? ?\n? ? ?\n\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\n",
        "412\n.53\n786\n123\n***\n***\n123\n456\n7*8\n123\n456\n78*\n",
        "Start: 412053786\nGoal: 123??????\nStart: 123456708\nGoal: last\n",
        "start: 412053786, goal: 123??????\nstart: 123456708, goal: last\n",
        "baa/.ba/ccb aaa/???/???\n123456708 last\n",
        "211\n021\n332\n\n111\n???\n???\n\naab\nbcc\nd_d\n\naab\nbcc\ndd_\n",
    ] {
        assert_eq!(run(query(), input), "4\n1\n", "{input}");
    }
    let colours = "aabb/aabb/ccdd/cc_d\naabb/aabb/ccdd/ccd_\n";
    for input in [colours, &colours.replace('/', "\n"), "1 1\n0 2\n\n1 1\n2 0\n"] {
        assert_eq!(run(query(), input), "1\n", "{input}");
    }
    assert_eq!(run(towards("aabbaabbccddccd_"), colours.replace('/', "")), "1\n0\n");
    assert_eq!(run(towards("aabb/aabb/ccdd/ccd_"), colours.replace('/', "\n")), "1\n0\n");
    let spread = "start,a,b,c,d\n12/30,*,*,?,2\n";
    assert!(run_as(Format::Csv, query().with("goal-column", "a:d"), spread).ends_with(",1\n"));
}

#[test]
fn tiles_keep_their_names() {
    for (question, row) in [
        ("AB/_C A?/C?", "A B/_ C,A ?/C ?,1"),
        ("10 200/0 30 10 200/? 0", "10 200/0 30,10 200/? 0,1"),
        (
            "123456789abcde0f ????/????/????/??f?",
            "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15,? ? ? ?/? ? ? ?/? ? ? ?/? ? 15 ?,1",
        ),
        ("11/02 11/20", "1 1/0 2,1 1/2 0,1"),
    ] {
        let output = run(query().with("format", "csv"), question);
        assert_eq!(output, format!("start,goal,distance\n{row}\n"));
        assert_eq!(run_as(Format::Csv, query(), &output), output);
    }
}

#[test]
fn mistakes_are_errors_with_their_true_cause() {
    for (start, goal, cause) in [
        ("1 2 3/4 ? 6/7 5 8", "last", "stands for any tile"),
        ("1 2 3/? ? ?/? ? ?", "1 2 3/? ? ?/? ? ?", "stands for any tile"),
        ("1 2 3/* * */* * *", "last", "several `*`"),
        ("1 1 3/4 5 6/7 8 0", "last", "tile 1 appears twice"),
        ("1 1 3/4 5 6/7 8 0", "1 ? ?/? ? ?/? ? ?", "tile 1 appears twice"),
        (START, "1 1 3/4 5 6/7 8 0", "tile 1 appears twice"),
        (START, "1 1 ?/? ? ?/? ? ?", "tile 1 appears 2 times, but in the start 1 time"),
        (START, "1 2 9/? ? ?/? ? ?", "the start has no tile 9"),
        (START, "a b c/? ? ?/? ? ?", "it has letters, but the start's tiles are numbers"),
        (START, "1 2 3/0 0 ?/? ? ?", "the blank appears twice"),
        (START, "1 2 3/4 5 6/7 * 0", "the blank"),
        ("1 1 1/2 2 2/3 0 0", "1 1 1/2 2 2/3 0 0", "the blank appears twice"),
        (
            "1 1 1/2 2 2/3 3 0",
            "1 1 2/2 2 2/3 3 0",
            "tile 2 appears 4 times, but in the start 3 times",
        ),
        ("4 1 2/0 5 3/7 8 _", "123??????", "the blank"),
        ("4 1 2/0 5 3/7 88 6", "1 2 3/? ? ?/? ? ?", "a 3x3 board has no tile 88"),
        ("111222303", "1????????", "tiles may repeat only"),
        ("aab/bcc/d_d", "aab/bcc/ddd", "the board has no blank"),
        (START, "1 2 3/? ? ?/? ?", " cells"),
        (START, "* * */* * */* * *", "the blank appears 9 times"),
    ] {
        says(&Parser::default().question(start, goal).unwrap_err().to_string(), &["", cause]);
        for input in [format!("{start}\n{goal}\n"), format!("{START} last\n{start} {goal}\n")] {
            says(&run(query(), &input), &["", "! in:", cause]);
        }
    }
    says(&run(query(), "0 1 2/3 4 5/6 70 _\n0 1 70/? ? ?/? ? ?"), &["! in:1: goal: ", "tile 0"]);
    let letters = "rate/your/mind/pal_";
    let misfit = Parser::default().shape(slidebase::Shape::default()).question(letters, letters);
    says(&misfit.unwrap_err().to_string(), &["", "4x4, but the shape here is 3x3"]);
    // A row of stars above a goal is more likely a border than its first row.
    says(&run(query(), "412\n053\n786\n* * *\n123\n456\n780\n"), &["! in:4: "]);
    says(&run(query(), "412\n053\n786\n123\n??\n???\n"), &["! in:5: a cell is missing"]);
    let miscounted = "412053786\n123?????\n412053786\n123??????\n";
    says(&run(query(), miscounted), &["! in:2: found 8 cells"]);
    assert_eq!(run(query().keep_going(|_| {}), miscounted), "error\n4\n");
    says(&run(batch(Task::Search), format!("{START} 123??????")), &["! in:1: A* takes no goal"]);
    says(
        &Parser::default().goal("123??????").unwrap_err().to_string(),
        &["", "stands for any tile"],
    );
}

#[test]
fn equal_tiles_are_never_told_apart_by_their_number() {
    let numbers = |task| batch(task).with("convention", "number").with("goal", "1 1 2/2 3 0");
    says(&run(numbers(Task::Solve), "1 1 2/2 0 3"), &["! in:1: some tiles are equal"]);
    let check = numbers(Task::Check).with("fields", "verdict,length,reason");
    assert_eq!(
        run(check, "1 1 2/2 0 3\t3\n1 2 2/1 0 3\t1 1\n1 1 2/2 0 3\t2 down\n"),
        "optimal 1 -\nunreadable 0 move 2 names tile 1, but several such tiles could move\n\
         illegal 0 move 1 slides tile 2 down, which is not possible in 1 1 2/2 0 3\n"
    );
}
