//! Saying exactly what is graded: the expected kind of answer, and the answer's marker.

use slidebase::batch::Format;
use slidebase::request::{Options, Question};
use slidebase::{ErrorKind, Monitor, Solver};

use super::*;

/// The verdict and the length for each reply to a board whose one shortest solution is `DR`.
fn grades(batch: Batch, replies: &[&str]) -> Vec<String> {
    let record =
        |reply| serde_json::json!({"start": "123406758", "moves": reply}).to_string() + "\n";
    let batch = batch.with("format", "text").with("fields", "verdict,length");
    let output = run_as(Format::Json, batch, replies.iter().map(record).collect::<String>());
    output.lines().map(String::from).collect()
}

#[test]
fn only_the_expected_kind_counts() {
    let answers = ["DR", "down, right", "2", "-1", "DR"];
    assert_eq!(
        grades(check(), &answers),
        ["optimal 2", "optimal 2", "unreadable 0", "wrong 0", "optimal 2"]
    );
    assert_eq!(
        grades(check().with("expect", "distance"), &answers),
        ["unreadable 0", "unreadable 0", "optimal 0", "wrong 0", "unreadable 0"]
    );
    let by_number = batch(Task::Check).with("convention", "number").goal("last".parse().unwrap());
    assert_eq!(grades(by_number.with("expect", "distance"), &["2"]), ["optimal 0"]);
}

#[test]
fn the_expected_kind_chooses_the_labels_and_the_lists() {
    let replies = [
        "Moves: D R\nDistance: 2",
        "The distance is 2.\nSolution: D R",
        "The solution is D R.\nNumber of moves: 2",
        "Here:\nDR\n\n2 moves",
        "Minimum number of moves = 2\n1. Down\n2. Right",
    ];
    for (kind, grade) in [("moves", "optimal 2"), ("distance", "optimal 0")] {
        assert_eq!(
            grades(check().with("extract", true).with("expect", kind), &replies),
            [grade; 5],
            "{kind:?}"
        );
    }
    let reason = |kind: &str, reply: &str| {
        run(
            check().with("extract", true).with("expect", kind).with("fields", "reason"),
            format!("123406758\t{reply}"),
        )
    };
    for reply in ["2", "Answer: 2", "\\boxed{DR} makes \\boxed{2} in all."] {
        says(&reason("moves", reply), &["the answer is a distance", "--expect distance"]);
    }
    let distances = [
        "The answer is 2.",
        "We need $\\boxed{2}$ moves.",
        "The Manhattan distance is 2. Minimum number of moves: 4",
        "Final answer: 4 moves",
    ];
    assert_eq!(
        grades(check().with("extract", true).with("expect", "distance"), &distances),
        ["optimal 0", "optimal 0", "wrong 0", "wrong 0"]
    );
    says(&reason("distance", "Answer: D R"), &["the answer is moves, but a distance"]);
}

#[test]
fn the_answer_is_what_follows_the_last_marker() {
    for (marker, reply, grade) in [
        ("####", "#### L\nNo, \\boxed{L} is wrong.\n#### down\nright\n", "optimal 2"),
        ("Answer:", "**Answer:** `DR`", "optimal 2"),
        ("Answer:", "Answer: This puzzle is not solvable.", "wrong 0"),
        ("Answer:", "Answer: **DR**.", "optimal 2"),
        ("Answer:", "**Answer**: DR", "optimal 2"),
        ("Answer:", "Answer: DR<|im_end|>\n<|endoftext|>", "optimal 2"),
        ("Answer:", "Answer: D<|im_end|>R", "unreadable 0"),
        ("answer:", "{\"answer\": \"down\\nright\", \"length\": 2}", "optimal 2"),
        ("\"moves\":", "```json\n{\"moves\": [\"D\", \"R\"]}\n```", "optimal 2"),
        ("\"moves\"", "{\"moves\": \"DR\"}", "optimal 2"),
        ("\"moves\":", "{\"moves\": \"DR", "unreadable 0"),
        ("[answer]", "[answer]DR[/answer]", "optimal 2"),
        ("<answer>", "<answer>D R</answer> Done.", "optimal 2"),
        ("\\boxed{", "So $\\boxed{DR}$.", "optimal 2"),
        ("\\boxed{", "So \\boxed{DR", "unreadable 0"),
        ("Answer:", "Answer: DR or RD", "unreadable 0"),
        ("Answer:", "answer: DR", "unreadable 0"),
        ("Answer:", "DR", "unreadable 0"),
    ] {
        assert_eq!(
            grades(check().with("answer-marker", marker), &[reply; 2]),
            [grade; 2],
            "{reply}"
        );
    }
    says(&run(check().with("answer-marker", ""), "123406758\tDR"), &["! --answer-marker: "]);
}

#[test]
fn a_sentence_that_denies_a_solution_is_a_plain_answer() {
    let verdict = |answer| run(check().with("fields", "verdict"), format!("213456780\t{answer}"));
    for answer in [
        "This puzzle is not solvable.",
        "This board is not solvable.",
        "No valid sequence of moves exists.",
        "A solution does not exist",
        "It isn't possible to reach the goal.",
        "Impossible",
    ] {
        assert_eq!(verdict(answer), "optimal\n", "{answer}");
    }
    for answer in [
        "It is not unsolvable.",
        "Is it unsolvable?",
        "DR, or else unsolvable",
        "No shorter solution",
        "I found no solution.",
        "Timeout: no solution found",
        "That file does not exist.",
        "No route to host",
        "solvable unsolvable",
    ] {
        assert_eq!(verdict(answer), "unreadable\n", "{answer}");
    }
}

#[test]
fn the_last_message_of_a_chat_is_graded() {
    let chat = r#"{"start":"123406758","moves":[{"content":"Answer: L"},{"content":"So:\nD\nR"}]}
{"start":"123406758","moves":[{"role":"assistant","content":[{"text":"\\boxed{DR"}]}]}
{"start":"123406758","moves":[{"content":"Say \\boxed{DR}"},{"role":"assistant","tool_calls":[]}]}
{"start":"123406758","moves":{"role":"assistant","content":"\\boxed{DR"}}"#;
    let batch = check().with("extract", true).with("format", "text").with("fields", "verdict");
    assert_eq!(run_as(Format::Json, batch, chat), format!("optimal\n{}", "unreadable\n".repeat(3)));
}

#[test]
fn only_the_assistant_earns_a_grade() {
    let (said, wrong) = (r#""content":"Answer: DR""#, r#""content":"Answer: L""#);
    let parts = r#"{"type":"text","text":"Answer:"},"DR",{"type":"tool_use"},{"type":"thinking","text":"L"}"#;
    for (chat, expected) in [
        (format!(r#"[{{"from":"gpt",{wrong}}},{{"from":"human",{said}}}]"#), "unfinished -"),
        (format!(r#"[{{"role":"assistant",{wrong}}},{{"role":null,{said}}}]"#), "unfinished -"),
        (format!(r#"[{{"role":"assistant",{wrong}}},{{"role":"tool",{said}}}]"#), "unfinished -"),
        (format!(r#"[{{"type":"ai",{wrong}}},{{"type":"human",{said}}}]"#), "unfinished -"),
        (format!(r#"[{{"role":"Model",{said}}},{{"role":"user",{wrong}}}]"#), "optimal -"),
        (format!(r#"[{{"role":"assistant","content":[{parts}]}}]"#), "optimal -"),
        (
            format!(r#"{{"role":"user",{said}}}"#),
            "unreadable the chat has no message from the assistant",
        ),
        (
            format!(r#"[{{"role":"assistant",{said}}},{{"role":"assistant","content":null}}]"#),
            "unreadable the assistant's last message has no text",
        ),
    ] {
        let batch = check().with("answer-marker", "Answer:").with("fields", "verdict,reason");
        let records = format!("{{\"start\":\"123406758\",\"moves\":{chat}}}\n").repeat(2);
        let found = run_as(Format::Json, batch.with("format", "text"), records);
        assert_eq!(found, format!("{expected}\n").repeat(2), "{chat}");
    }
}

#[test]
fn extraction_can_be_cancelled() {
    let (monitor, mut options) = (Monitor::new(), Options::default());
    options.extract = true;
    monitor.cancel();
    let (solver, start) = (Solver::new().monitor(&monitor), board("123406758"));
    let error =
        Question::new(start, board("last")).check(&options, &solver, "Let me think.").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}
