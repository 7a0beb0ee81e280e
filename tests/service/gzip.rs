//! Compressed bodies.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::server::{Response, Server, receive};

const PAIR: &str = "13524678.\n46758123.\n";

fn compress(text: &str, level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn pairs(count: usize) -> Vec<u8> {
    compress(&PAIR.repeat(count), Compression::fast())
}

fn post(server: &Server, path: &str, encoding: &str, body: &[u8]) -> Response {
    let mut stream =
        server.begin_at(path, &format!("content-encoding: {encoding}\r\n"), body.len());
    stream.write_all(body).unwrap();
    receive(&mut stream)
}

#[test]
fn a_compressed_body_gives_the_answers_of_a_plain_one() {
    let server = Server::start("");
    for (encoding, count) in [("gzip", 0), ("gzip", 1), ("GZIP", 100_000), ("x-gzip", 2)] {
        assert_eq!(post(&server, "/v1/batch", encoding, &pairs(count)).body, "22\n".repeat(count));
    }
    let members = [pairs(2), pairs(3)].concat();
    assert_eq!(post(&server, "/v1/batch", "gzip", &members).body, "22\n".repeat(5));

    let answer = compress("RDR", Compression::fast());
    let grade = post(&server, "/v1/check?start=123.46758&goal=last", "gzip", &answer);
    assert_eq!(grade.json()["verdict"], "optimal");
    post(&server, "/v1/batch", "br", &pairs(1)).refuses(415, "gzip");
}

#[test]
fn the_limit_holds_after_decompression() {
    let server = Server::start("--max-body 1MB");
    assert_eq!(post(&server, "/v1/batch", "gzip", &pairs(50_000)).status, 200);
    post(&server, "/v1/batch", "gzip", &pairs(50_001)).refuses(413, "limit of 1000000 bytes");
    post(&server, "/v1/check?start=123.46758&goal=last", "gzip", &pairs(50_001))
        .refuses(413, "limit of 1000000 bytes");
}

#[test]
fn damage_is_named_as_the_cause() {
    let server = Server::start("");
    let whole = compress(&PAIR.repeat(200_000), Compression::none());
    let mut changed = whole.clone();
    changed[100] = b'?';
    for body in [&whole[..whole.len() / 2], &whole[..whole.len() - 1], &changed, PAIR.as_bytes()] {
        post(&server, "/v1/batch", "gzip", body).refuses(400, "not valid gzip data");
    }
    let invalid = compress(&format!("11324678.\n{}", PAIR.repeat(200_000)), Compression::fast());
    post(&server, "/v1/batch", "gzip", &invalid).refuses(400, "body:1");
}
