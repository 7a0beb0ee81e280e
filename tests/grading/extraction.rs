//! Taking the final answer out of prose.

use proptest::prelude::*;
use slidebase::{Attempt, Convention, Grade, Metric, Solver, Verdict};

use super::*;

const REPLIES: &str = include_str!("replies.txt");

fn grade(reply: &str, convention: Convention) -> Grade {
    let attempt = Attempt::extract(reply, convention);
    Solver::new().check(&board("123406758"), &board("last"), &attempt).unwrap()
}

#[test]
fn replies_in_many_styles() {
    let (mut count, mut faults) = (0, String::new());
    for case in REPLIES.split("\n=== ").skip(1).filter(|case| !case.starts_with('#')) {
        let (label, reply) = case.split_once('\n').unwrap();
        for reply in [reply.into(), reply.replace('\n', "\r\n")] {
            let Grade { verdict, length, reason, .. } = grade(&reply, Convention::Blank);
            let attempt = Attempt::extract(&reply, Convention::Blank);
            let found = format!("{verdict} {length} | {}", attempt.extracted().unwrap_or_default());
            let is_explained = verdict != Verdict::Unreadable || reason.is_some();
            if !(is_explained && (found == label || found.starts_with(&format!("{label} |")))) {
                faults += &format!("\n--- {label}, not {found} ({reason:?})\n{reply}");
                break;
            }
        }
        count += 1;
    }
    assert!(count > 90 && faults.is_empty(), "{faults}");
}

#[test]
fn only_bare_directions_follow_the_convention() {
    use Convention::{Blank, Number, Tile};
    for (reply, conventions) in [
        ("So:\nSlide 5 up. Slide 8 left.", &[Blank, Tile, Number][..]),
        ("Move the blank down, then right.", &[Blank, Tile, Number]),
        ("1. Move the tile up\n2. Move the tile left", &[Blank, Tile, Number]),
        ("Easy.\nAnswer: up, left", &[Tile]),
        ("Easy.\nAnswer: 5, 8\nNumber of moves: 2", &[Number]),
        ("Easy.\n\\boxed{5 8}", &[Number]),
        ("Tiles to move:\n1. 5\n2. 8", &[Number]),
    ] {
        for convention in [Blank, Tile, Number] {
            let is_optimal = grade(reply, convention).verdict == Verdict::Optimal;
            assert_eq!(is_optimal, conventions.contains(&convention), "{convention:?}: {reply}");
        }
    }
}

#[test]
fn numbers_that_are_not_moves_are_told_from_tiles() {
    for reply in [
        "That leaves the goal state: [[1, 2, 3], [4, 5, 6], [7, 8, '_']]\n\nThe tiles to swap are [5, 8].",
        "The solution is 5.\nThen the solution is 8.\n\nThe answer is /my_moves/[5, 8]",
        "Hence the briefest run of tiles to trade with the gap is [5, 8].",
        "1. Swap the empty spot with 5\n2. Swap the empty spot with 8",
        "solution=[5, 8]\nsolution_len=2, opened=9, closed=5",
        "Solution: 5 8\nMoves: 2",
        "Solution: 5, 8\nNumber of moves: 2",
        "Solution: 5, 8\nThe result is 1 2 3/4 5 6/7 8 0.",
        "Ignoring the blank, the sequence is 1, 2, 3, 4, 6, 7, 5, 8.\nThe move sequence is 5, 8.",
        "Move these:\n- 5\n- 8",
        "move tile 5\nmove tile 8",
        "1) 5  2) 8",
        "Swap the blank with 5.\n1 2 3\n4 5 6\n7   8\nSwap the blank with 8.\n1 2 3\n4 5 6\n7 8",
        "2024-05-11 14:02:07 solver: path [5, 8]",
    ] {
        let Grade { verdict, length, .. } = grade(reply, Convention::Number);
        assert_eq!((verdict, length), (Verdict::Optimal, 2), "{reply}");
    }
}

#[test]
fn a_push_is_one_move_only_under_mtm() {
    for reply in ["Slide 8 left.", "123456078\n123456780\n", "The answer is R2."] {
        let attempt = Attempt::extract(reply, Convention::Blank);
        let grade =
            Solver::new().metric(Metric::Mtm).check(&board("123456078"), &board("last"), &attempt);
        assert_eq!(grade.unwrap().verdict, Verdict::Optimal, "{reply}");
    }
    let attempt = Attempt::extract("Slide 8 left.", Convention::Blank);
    let grade = Solver::new().check(&board("123456078"), &board("last"), &attempt);
    assert_eq!(grade.unwrap().verdict, Verdict::Illegal);
}

#[test]
fn a_doubt_names_its_line() {
    for (reply, reason) in [
        ("Well.\nAnswer: DR or RD", "`DR or RD` on line 2 is not a sequence of moves"),
        ("1. Down\n2. Jump", "`2. Jump` on line 2 is not a sequence of moves"),
        ("1. Down\nGood.\n2. Right", "`2. Right` on line 3 may be only a part of the answer"),
        ("<think>\n</think>\n\\boxed{DR", "the last marked answer, on line 3, is never closed"),
    ] {
        assert_eq!(grade(reply, Convention::Blank).reason.as_deref(), Some(reason));
    }
}

/// A quadratic way through any of these would take hours.
#[test]
fn long_replies_end() {
    for piece in [
        "answer: D (",
        "answer is ",
        "\\boxed{",
        "<answer>",
        "1. D ",
        "Slide 5 up. ",
        "D\n",
        "1 0\n",
        "(",
        "D -> ",
        "moves: D to ",
        "then ",
        ": ",
        "is , ",
        "'D', ",
        "no solution ",
        "-",
        "the ",
        "<move>D</move>",
        "Left. ",
        "1, ",
        "up ",
        "\\boxed{2} ",
        "[",
        "[D] ",
        "<|a|>",
        "</think>",
        "\"moves\": ",
    ] {
        let reply = format!("So: {}\n\\boxed{{DR", piece.repeat(200_000 / piece.len()));
        assert_ne!(grade(&reply, Convention::Blank).verdict, Verdict::Optimal);
        grade(reply.trim_end_matches("\n\\boxed{DR"), Convention::Blank);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// Whatever is before it, a last marked answer is the one.
    #[test]
    fn a_last_box_outweighs_any_scraps(scraps in prop::collection::vec((0..REPLIES.len(), 0..60usize), 0..6)) {
        let scrap = |&(at, len): &(usize, usize)| REPLIES.chars().skip(at).take(len).collect::<String>();
        let scraps: String = scraps.iter().map(scrap).collect();
        grade(&scraps, Convention::Number);
        grade(&scraps, Convention::Blank);
        let reply = format!("{scraps}</think>\nIn the end: \\boxed{{DR}}");
        prop_assert_eq!(grade(&reply, Convention::Blank).verdict, Verdict::Optimal);
    }
}
