//! The service's limits: each refuses clearly, and gives back what it held.

use std::io::{Read, Write};

use super::server::{Server, receive, receive_head};

const PAIR: &str = "13524678.\n46758123.\n";
const EXPECT: &str = "expect: 100-continue\r\n";

#[test]
fn a_large_body_is_refused_however_it_is_sent() {
    let server = Server::start("--max-body 1kB");
    assert_eq!(server.post("", "text/plain", &PAIR.repeat(50)).status, 200);
    server.post("", "text/plain", &PAIR.repeat(1_000_000)).refuses(413, "limit of 1000 bytes");
    receive(&mut server.begin("", EXPECT, 1001)).refuses(413, "limit");
    let chunks = format!("14\r\n{PAIR}\r\n").repeat(51);
    let chunked = format!(
        "POST /v1/batch HTTP/1.1\r\nhost: test\r\ntransfer-encoding: chunked\r\n\r\n{chunks}0\r\n\r\n"
    );
    receive(&mut server.send(&chunked)).refuses(413, "limit");
}

#[test]
fn batches_at_once() {
    let server = Server::start("--max-batches 1 --body-timeout 100");
    let mut first = server.begin("", EXPECT, PAIR.len());
    assert_eq!(receive_head(&mut first).status, 100);
    server.post("", "text/plain", &PAIR.repeat(1_000_000)).refuses(503, "batches");
    assert_eq!(server.get("/v1/sample?goal=last").status, 200);
    first.write_all(PAIR.as_bytes()).unwrap();
    assert_eq!(receive(&mut first).body, "22\n");
    assert_eq!(server.post("", "text/plain", PAIR).body, "22\n");
}

#[test]
fn connections_at_once() {
    let server = Server::start("--max-connections 1 --header-timeout 100");
    let mut first = server.send("GET /healthz HTTP/1.1\r\nhost: test\r\n\r\n");
    assert_eq!(receive(&mut first).status, 200);
    server.post("", "text/plain", &PAIR.repeat(1_000_000)).refuses(503, "connections");
    drop(first);
    server.await_metric("slidebase_connections 1");
}

#[test]
fn slow_headers_and_stalled_bodies() {
    receive(&mut Server::start("--header-timeout 1").send("GET /healthz HT"))
        .refuses(408, "headers");
    receive(&mut Server::start("--body-timeout 0.1").begin("", "", 100)).refuses(408, "stalled");
}

#[test]
fn a_trickle_is_refused_though_it_never_pauses_for_long() {
    let server = Server::start("--body-timeout 0.5");
    let mut stream = server.begin("", "", 100_000);
    let mut writer = stream.try_clone().unwrap();
    std::thread::spawn(move || {
        while writer.write_all(b"\n").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    });
    receive(&mut stream).refuses(408, "at least 10000 bytes a second");
}

#[test]
fn a_cut_upload_frees_its_place_before_it_is_refused() {
    let server = Server::start("--max-batches 1");
    for _ in 0..50 {
        let mut cut = server.begin("", "", 1000);
        cut.write_all(PAIR.as_bytes()).unwrap();
        cut.shutdown(std::net::Shutdown::Write).unwrap();
        receive(&mut cut).refuses(400, "cut short");
        assert_eq!(server.post("", "text/plain", PAIR).body, "22\n");
    }
}

/// Asks for a reply of 34 MB, more than a socket holds, and reads just its head.
fn stall(server: &Server) -> std::net::TcpStream {
    let body = PAIR.repeat(500_000);
    let mut stream = server.begin("?format=jsonl", "", body.len());
    stream.write_all(body.as_bytes()).unwrap();
    assert_eq!(receive_head(&mut stream).status, 200);
    stream
}

#[test]
fn replies_share_one_budget() {
    let server = Server::start("--max-buffered 40MB --write-timeout 100");
    server
        .post("?format=jsonl", "text/plain", &PAIR.repeat(600_000))
        .refuses(413, "the reply would be over");
    let stalled = stall(&server);
    server.post("?format=jsonl", "text/plain", &PAIR.repeat(500_000)).refuses(503, "buffers");
    drop(stalled);
    server.await_metric("slidebase_buffered_bytes 0");
}

#[test]
fn a_stalled_reader_is_dropped() {
    let server = Server::start("--write-timeout 0.2");
    let (mut stalled, mut rest) = (stall(&server), Vec::new());
    server.await_metric("slidebase_buffered_bytes 0");
    let _ = stalled.read_to_end(&mut rest);
    assert!(rest.len() < 30_000_000);
}

#[test]
#[cfg(target_os = "linux")]
fn too_many_threads_are_named_as_the_cause() {
    // Huge stacks, so that it is a thread that finds no room, and never a small allocation.
    let serve = "ulimit -v 3800000; export RUST_MIN_STACK=1000000000
        timeout 60 slidebase serve --listen 127.0.0.1:0 --threads 256";
    super::Sandbox::new().fails(serve, 1, "cannot start 256 threads");
}
