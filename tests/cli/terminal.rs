//! What only a terminal is told. Every other test asserts that nothing else is.

#![cfg(target_os = "linux")]

use super::Sandbox;

fn on_terminal(script: &str) -> String {
    Sandbox::new()
        .ok(&format!(
            "TERM=xterm script -qec 'stty cols 40 rows 24; {script}' /dev/null < /dev/null"
        ))
        .replace('\r', "")
}

#[test]
fn an_unsolvable_question_is_explained() {
    let said = on_terminal("slidebase query 134802765 last");
    assert!(
        said.starts_with("-1\nhint: ")
            && said.contains("parity")
            && said.contains("--goal spiral (1238.4765)"),
        "{said}"
    );
    assert_eq!(on_terminal("slidebase query 134802765 spiral"), "4\n");
}

#[test]
fn a_batch_is_summed_up() {
    assert_eq!(on_terminal("slidebase query -i data/pairs.txt > out"), "6 start/goal pairs\n");
    let graded = on_terminal(
        "slidebase check -i data/homework.txt --goal last --answers data/homework.moves.txt > out",
    );
    assert_eq!(graded, "4 starts: 3 optimal, 1 illegal\n");
}

#[test]
fn the_other_convention_is_suggested() {
    assert!(on_terminal("slidebase check 125340678 first DRR").contains("try --convention tile"));
    assert!(!on_terminal("slidebase check 125340678 first DRL").contains("hint"));
}

#[test]
fn pictures_fit_the_width_and_honour_no_color() {
    let plain = on_terminal("NO_COLOR=1 slidebase solve 8672543.1 last --show");
    assert!(
        plain.lines().all(|line| line.len() <= 40)
            && !plain.contains('\x1b')
            && plain.contains("[8]"),
        "{plain}"
    );
    assert!(on_terminal("slidebase solve 1234567.8 last --show").contains("\x1b[7m[8]"));
}
