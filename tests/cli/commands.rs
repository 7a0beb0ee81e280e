//! Flags, exit statuses and messages.

use super::Sandbox;

#[test]
fn answers() {
    let sandbox = Sandbox::new();
    for (script, expected) in [
        ("printf '13524678.\\n46758123.\\n' | slidebase query", "22\n"),
        ("slidebase query < data/pairs.txt | cmp - data/pairs.answers.txt", ""),
        ("slidebase query --engine astar -i data/pairs.txt | cmp - data/pairs.answers.txt", ""),
        (
            "for kernel in avx512 avx2 sse4.2 neon portable; do
                SLIDEBASE_KERNEL=$kernel slidebase query -i data/pairs.txt | cmp - data/pairs.answers.txt || exit
            done",
            "",
        ),
        ("slidebase query '13524678. 46758123.'", "22\n"),
        ("slidebase query 12345687. --goal last", "-1\n"),
        ("slidebase query 412503 last --shape 3x2", "9\n"),
        ("slidebase query 412503 '1 2 3/4 5 0'", "5\n"),
        ("slidebase query 8672543.1 last --metric mtm", "20\n"),
        ("slidebase query --engine astar '1 2 3 4/5 6 7 8/9 0 10 11' last", "2\n"),
        ("slidebase check 123456.78 --goal last RR", "optimal 2 2 0\n"),
        ("slidebase check 123456.78 last --metric mtm R2", "optimal 1 1 0\n"),
        ("slidebase query < /dev/null", ""),
        ("slidebase check 12345687. -1 --goal last", "optimal 0 -1 -1\n"),
        (
            "slidebase solve -i data/pairs.txt | slidebase check -i data/pairs.txt --answers - | cut -d' ' -f1 | uniq",
            "optimal\n",
        ),
        (
            "slidebase sample --goal random -n 9 --distance 17 --notation grid | slidebase query | uniq -c | tr -d ' '",
            "917\n",
        ),
        (
            "slidebase sample --goal last --distance unsolvable --pairs -n 9 | slidebase query | uniq",
            "-1\n",
        ),
        (
            "slidebase sample --goal last --all --format csv | sed -n '1p;$='",
            "start,goal,distance\n181441\n",
        ),
        ("slidebase stats --goal last | tail -1", "total 181440, mean 21.9724, maximum 31\n"),
        (
            "slidebase stats --goal spiral --format jsonl | tail -1",
            "{\"distance\":30,\"count\":148}\n",
        ),
        (
            "slidebase stats --goal last --shape 2x2 --format tsv | sed -n 1,2p",
            "distance\tcount\n0\t1\n",
        ),
    ] {
        assert_eq!(sandbox.ok(script), expected, "{script}");
    }
}

#[test]
fn one_commands_output_feeds_the_next() {
    for (format, input) in [("csv", "csv"), ("tsv", "tsv"), ("jsonl", "json")] {
        let graded = Sandbox::new().ok(&format!(
            "slidebase sample --goal random -n 50 --format {format} | slidebase solve --input-format {input} \
             | slidebase check --input-format {input} | slidebase check --input-format {input} --format text"
        ));
        assert_eq!(graded.lines().filter(|line| line.starts_with("optimal ")).count(), 50);
    }
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_2() {
    let sandbox = Sandbox::new();
    for (arguments, status, message) in [
        ("query 12345578. last", 1, "start: tile 5 appears twice"),
        ("query 12345678.", 1, "--goal"),
        ("query 12345678. first --goal last", 1, "a goal of its own"),
        ("query --goal 1234567.. < /dev/null", 1, "--goal: the blank appears twice"),
        ("query --goal middle < /dev/null", 1, "last, first or spiral"),
        ("query -i nowhere.txt", 1, "nowhere.txt: No such file"),
        ("query -i data", 1, "data: Is a directory"),
        ("query 12/30 last --shape 3x3", 1, "this board is 2x2"),
        ("query 1234567.8 last --engine astar --metric mtm", 2, "stm only"),
        (
            "stats --goal last --shape 3x4",
            1,
            "`slidebase generate --shape 3x4` once, which writes 959 MB",
        ),
        (
            "stats --goal last --shape 6x2 --metric mtm",
            1,
            "--shape 6x2 --metric mtm` once, which writes 719 MB",
        ),
        ("sample --goal spiral --distance 31", 1, "the maximum is 30"),
        ("generate --out data", 1, "data: this is a folder"),
        ("generate --out nowhere/table", 1, "nowhere/table: No such file"),
        ("verify data/pairs.txt", 1, "data/pairs.txt: not a slidebase table"),
        ("query --shape 11x4", 2, "over the limit of 10 rows"),
        ("query data/pairs.txt", 2, "put -i before it"),
        ("query --threads 0", 2, "--threads"),
        ("query 12345678. last -i data/pairs.txt", 2, "cannot be used with"),
        ("solve 12345678. last --order ABCD", 2, "--order"),
        ("solve 12345678. last --show --format csv", 2, "--show"),
        ("check 12345678.", 2, "required"),
        ("check --answers - < /dev/null", 2, "both"),
        ("sample --goal last --blank '='", 2, "--blank"),
        ("sample --goal last --distance far", 2, "not a distance"),
        ("stats", 2, "--goal"),
    ] {
        sandbox.fails(&format!("slidebase {arguments}"), status, message);
    }
    assert_eq!(sandbox.ok("ls"), "data\n");
}

#[test]
fn a_judge_tells_bad_answers_from_bad_questions() {
    let sandbox = Sandbox::new();
    sandbox.ok("slidebase check 1234567.8 last LRR --require solved");
    sandbox.ok("slidebase check 13524678. 46758123. 22 --expect distance --require optimal");
    sandbox.ok("mkdir none; echo 1234567.8 last > in; printf 'R\\nLRR' > more; : > less");
    for (arguments, status, message) in [
        ("1234567.8 last LRR --require optimal", 3, "the answer is not optimal"),
        ("1234567.8 last LRR --require optimal --fields length", 3, "not optimal"),
        ("1234557.8 last R --require optimal", 1, "tile 5 appears twice"),
        ("-i in --answers less --require solved", 3, "not solved"),
        (
            "-i in --answers more --require solved",
            3,
            "more:2: there are 2 lines of answers for 1 question",
        ),
        (
            "-i in --answers more --answers less",
            1,
            "more:2: there are 2 lines of answers for 1 question",
        ),
        ("-i in --answers nowhere --require solved", 1, "nowhere: No such file"),
        ("-i in --answers none", 1, "none: this folder holds no answers"),
        ("-i in --fields distance", 2, "--fields: `distance` is not a field"),
    ] {
        sandbox.fails(&format!("slidebase check {arguments}"), status, message);
    }
}

#[test]
fn a_folder_is_graded_on_questions_from_a_pipe() {
    let graded = Sandbox::new()
        .ok("mkdir -p class/{a,b}; echo R > class/a/out; echo L > class/b/out; \
         echo > class/.hidden; echo 1234567.8 last | slidebase check --answers class");
    assert_eq!(graded, "optimal 1 1 0 class/a/out\nunfinished 1 1 2 class/b/out\n");
}

#[test]
fn keep_going_reports_each_error_and_fails_at_the_end() {
    let (status, out, errors) = Sandbox::new()
        .run("printf '1234567.8\\nx\\n12345678.' | slidebase query --goal last --keep-going");
    assert_eq!((status, &*out), (1, "1\nerror\n0\n"));
    assert!(
        errors.starts_with("error: <stdin>:2: found 1 cell")
            && errors.ends_with("1 of 3 questions could not be answered\n"),
        "{errors}"
    );
}

#[test]
fn a_table_file_gives_the_shape_and_the_metric() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.ok(
            "umask 022; slidebase generate --shape 2x3 --metric mtm --out t; ls -l t | cut -c1-10"
        ),
        "t\n-rw-r--r--\n"
    );
    assert_eq!(
        sandbox.ok(
            "slidebase query 123045 last --table t; SLIDEBASE_TABLE=t slidebase query 02/14/35 last"
        ),
        "1\n2\n"
    );
    assert!(sandbox.ok("slidebase verify t").starts_with("t: ok, 2x3 mtm, 720 entries proved"));
    sandbox.fails(
        "slidebase query 123045 last --table t --metric stm",
        1,
        "the table counts in mtm",
    );
    sandbox.fails("slidebase query --table t --shape 3x3 < /dev/null", 1, "the table is for 2x3");
    sandbox.fails("slidebase query 123/456/780 last --table t", 1, "the table is for 2x3");
}

#[test]
fn later_commands_find_a_cached_table() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("slidebase generate --shape 4x2"), "cache/2x4-stm.v1.slidebase\n");
    assert!(
        sandbox.ok("slidebase verify --shape 2x4").starts_with("cache/2x4-stm.v1.slidebase: ok")
    );
    assert!(sandbox.ok("slidebase verify").starts_with("built-in: ok, 3x3 stm, 1632960 entries"));
    sandbox.fails("slidebase generate --out cache/2x4-stm.v1.slidebase; slidebase stats --shape 2x4 --goal last", 1, "cache/2x4");
}

#[test]
fn a_failed_killed_or_doubled_generate_leaves_one_whole_table() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkdir out; slidebase generate --out out/t");
    sandbox.fails(
        "trap '' XFSZ; ulimit -f 100; slidebase generate --metric mtm --out out/t",
        1,
        "out/t: not enough disk space",
    );
    // Its threads start only once the new file is open. Status 137 shows that it was still running.
    let killed = sandbox.ok("slidebase generate --shape 2x6 --threads 1 --out out/t &
        while grep -qx 'Threads:.1' /proc/$!/status; do sleep 0.01; done
        kill -9 $!; wait $! 2>/dev/null || echo $?");
    assert_eq!(killed, "137\n");
    assert_eq!(sandbox.ok("ls -A out; slidebase query 8672543.1 last --table out/t"), "t\n31\n");
    sandbox.ok("for run in 1 2 3; do slidebase generate --shape 2x5 --out out/t & done; wait");
    assert_eq!(
        sandbox.ok("ls -A out; slidebase verify out/t | cut -d, -f1-2"),
        "t\nout/t: ok, 2x5 stm\n"
    );
}

#[test]
fn help_has_examples_and_completions_have_flags() {
    let sandbox = Sandbox::new();
    for command in
        ["", "query", "solve", "check", "sample", "stats", "generate", "verify", "completions"]
    {
        assert!(
            sandbox.ok(&format!("slidebase {command} --help")).contains("\nExample"),
            "{command}"
        );
    }
    assert!(sandbox.ok("slidebase solve --help").contains("where the BLANK goes"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(sandbox.ok(&format!("slidebase completions {shell}")).contains("keep-going"));
    }
}

#[test]
fn the_short_help_has_few_flags_and_the_long_help_has_all() {
    let sandbox = Sandbox::new();
    let flags = |command: &str| -> Vec<String> {
        // Each flag's name begins in the seventh column.
        let help = sandbox.ok(&format!("slidebase {command}"));
        let names = help.lines().filter_map(|line| line.get(6..)?.split(' ').next());
        names.filter(|name| name.starts_with("--")).map(String::from).collect()
    };
    for (command, common, rare) in [
        ("query", "--input", "--keep-going"),
        ("solve", "--convention", "--runs"),
        ("check", "--answer-marker", "--require"),
        ("sample", "--distance", "--walk"),
        ("audit", "--heuristic", "--value-column"),
        ("draw", "--animate", "--pairs"),
        ("generate", "--shape", "--threads"),
    ] {
        let (short, long) = (flags(&format!("{command} -h")), flags(&format!("{command} --help")));
        assert!(short.len() <= 10 && short.iter().all(|flag| long.contains(flag)), "{short:?}");
        assert!(short.contains(&common.into()) && !short.contains(&rare.into()), "{short:?}");
        assert!(long.contains(&rare.into()), "{long:?}");
    }
}

#[test]
fn a_board_without_quotes_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.fails("slidebase query 1 2 3 4 5 6 7 0 8 --goal last", 2, "needs quotes");
    sandbox.fails("slidebase check 1234567.8 last L R R", 2, "needs quotes");
    sandbox.fails("slidebase check 123 456 708 --goal last", 1, "put it in quotes");
}

#[test]
fn runs_shorten_the_text_of_a_solution_and_nothing_else() {
    let sandbox = Sandbox::new();
    let solve =
        |flags: &str| sandbox.ok(&format!("slidebase solve 125340678 first --runs {flags}"));
    assert_eq!(solve("--fields solution,distance,best_moves"), "UL2 3 U\n");
    assert_eq!(solve("--convention tile --order dlru"), "dr2\n");
    assert_eq!(solve("--convention number"), "5 2 1\n");
    assert_eq!(solve("--metric mtm"), "UL2\n");
    let grades = sandbox.ok(
        "slidebase sample --goal last -n 300 --seed 1 > starts
         slidebase solve -i starts --goal last --runs > moves; grep -q 2 moves && ! grep -qE '(.)\\1' moves &&
         slidebase check -i starts --goal last --answers moves --fields verdict | sort -u",
    );
    assert_eq!(grades, "optimal\n");
}

/// The error for a file that is no table shows which file was opened.
#[test]
fn the_newest_format_in_the_cache_folder_is_used() {
    let sandbox = Sandbox::new();
    for version in [1, 2] {
        let path = format!("cache/5x5-stm.patterns.v{version}.slidebase");
        let script = format!("mkdir -p cache; echo nothing > {path}; slidebase verify --shape 5x5");
        sandbox.fails(&script, 1, &path);
    }
}
