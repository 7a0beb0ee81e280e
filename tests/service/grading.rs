//! Grading answers, singly and in batches, and the samples that set the questions.

use serde_json::json;

use super::server::Server;

const CHECK: &str = "/v1/check?start=123456.78&goal=last";

#[test]
fn claimed_distances_and_reasons() {
    let server = Server::start("");
    assert_eq!(server.get(&format!("{CHECK}&moves=2")).json()["verdict"], "unreadable");
    assert_eq!(
        server.get(&format!("{CHECK}&moves=2&expect=distance")).json()["verdict"],
        "optimal"
    );
    let wrong =
        server.get(&format!("{CHECK}&moves=3&expect=distance&fields=verdict,reason")).json();
    assert!(wrong["verdict"] == "wrong" && wrong["reason"].is_string(), "{wrong}");
}

#[test]
fn a_partial_goal() {
    let (server, question) = (Server::start(""), "start=412053786&goal=123%3F%3F%3F%3F%3F%3F");
    assert_eq!(server.get(&format!("/v1/distance?{question}")).json(), json!({"distance": 4}));
    assert_eq!(server.get(&format!("/v1/solve?{question}")).json()["solution"], "URRD");
    assert_eq!(
        server.get(&format!("/v1/check?{question}&moves=URRD")).json()["verdict"],
        "optimal"
    );
    assert_eq!(server.post("?goal=aab/bcc/dd_", "text/plain", "aab/bcc/d_d\n").body, "1\n");
}

#[test]
fn a_review() {
    let query = format!("{CHECK}&moves=4,4,7,8&convention=number&fields=wasted,shorter");
    assert_eq!(Server::start("").get(&query).json(), json!({"wasted": [1], "shorter": "7 8"}));
}

#[test]
fn a_marker_and_an_expected_kind() {
    let (server, rules) = (Server::start(""), "expect=moves&answer_marker=A:");
    let verdict =
        |moves| server.get(&format!("{CHECK}&{rules}&moves={moves}")).json()["verdict"].clone();
    assert_eq!(["A:RR", "A:2", "RR"].map(verdict), ["optimal", "unreadable", "unreadable"]);
    let batch = format!("?task=check&goal=last&fields=verdict&{rules}");
    let graded = server.post(&batch, "text/plain", "123456.78\tA:RR\n123456.78\tA:2\n");
    assert_eq!(graded.body, "optimal\nunreadable\n");
}

#[test]
fn moves_name_tiles_of_any_number() {
    let (server, pair) = (Server::start(""), "start=300,20/_,7&goal=300,20/7,_&convention=number");
    assert_eq!(server.get(&format!("/v1/solve?{pair}")).json()["solution"], "7");
    assert_eq!(
        server.get(&format!("/v1/check?{pair}&moves=300,300,7")).json()["verdict"],
        "suboptimal"
    );
}

#[test]
fn a_long_answer_is_posted() {
    let (server, path) = (Server::start(""), format!("{CHECK}&extract=true"));
    let thoughts = "Let me think this through, right from the top.\n";
    let prose = thoughts.repeat(10_000) + "\\boxed{RR}";
    assert_eq!(
        server.post_to(&path, "text/plain", prose.as_bytes()).body,
        r#"{"verdict":"optimal","length":2,"optimal":2,"remaining":0,"extracted":"RR"}"#
    );
    let too_long = thoughts.repeat(100_000);
    server.post_to(&path, "text/plain", too_long.as_bytes()).refuses(413, "4000000 bytes");
    server.post_to(&path, "text/plain", b"\xFF").refuses(400, "UTF-8");
    server.await_metric("slidebase_buffered_bytes 0");
}

#[test]
fn batches_solve_and_check() {
    let server = Server::start("");
    let post = |query, body| server.post(query, "application/x-ndjson", body);
    let solved = post("?task=solve&goal=last&order=udlr&format=text", r#"{"start":"123456.78"}"#);
    assert_eq!(solved.body, "rr\n");

    let replies = r#"{"start":"123456.78","reply":{"text":"So the answer is \\boxed{RR}"}}
{"start":"123456.78","reply":{"text":"**Answer:** R"}}"#;
    let graded = post("?task=check&goal=last&extract=true&moves-column=reply.text", replies).body;
    let rows = graded.lines().map(|row| row.parse::<serde_json::Value>().unwrap());
    assert!(rows.map(|row| row["verdict"].clone()).eq(["optimal", "unfinished"]), "{graded}");

    let query = "?task=check&goal=last&extract=true&moves_column=reply.text&summary=true";
    let counts = post(query, replies).json();
    assert_eq!((&counts["questions"], &counts["optimal"]), (&json!(2), &json!(1)));
    post("?extract=true", replies).refuses(400, "`extract` does not go with `task=query`");
}

#[test]
fn samples_by_level_by_walk_and_at_the_greatest_distance() {
    let server = Server::start("--max-n 10");
    let distances = |query: &str| -> Vec<_> {
        let boards = server.get(&format!("/v1/sample?goal=last&{query}")).json()["boards"].take();
        let boards = boards.as_array().unwrap().iter().map(|board| board.as_str().unwrap());
        let body = boards.collect::<Vec<_>>().join("\n");
        let answers = server.post("?goal=last", "text/plain", &body).body;
        answers.lines().map(|line| line.parse::<u8>().unwrap()).collect()
    };
    assert_eq!(distances("distance=29..max&each=true&n=3"), [29, 29, 29, 30, 30, 30, 31, 31]);
    assert_eq!(distances("walk=3&n=2&shape=6x6"), [3, 3]);
    server.get("/v1/sample?goal=last&distance=10..20&each=true").refuses(400, "limit of 10");
}
