//! What HTTP, CORS, OpenAPI and Prometheus ask for. `.ci/api` also reads the last two with their
//! own parsers.

use super::server::{Server, receive};

#[test]
fn a_request_names_one_host() {
    let server = Server::start("");
    let status = |version: &str, headers: &str| {
        receive(&mut server.send(&format!("GET /healthz HTTP/{version}\r\n{headers}\r\n"))).status
    };
    for headers in ["", "host: a\r\nhost: b\r\n", "host: a b\r\n", "host: user@a\r\n"] {
        assert_eq!(status("1.1", headers), 400, "{headers}");
    }
    assert_eq!([status("1.0", ""), status("1.1", "host: [::1]:80\r\n")], [200; 2]);
}

#[test]
fn refusals_of_whole_connections_have_the_usual_headers() {
    let slow = receive(&mut Server::start("--header-timeout 0.5").send("GET /healthz HT"));
    assert_eq!(slow.status, 408);
    httpdate::parse_http_date(slow.header("date").unwrap()).unwrap();

    let server = Server::start("--max-connections 1 --header-timeout 100 --cors http://page.test");
    let mut first = server.ask("/healthz");
    assert_eq!(receive(&mut first).status, 200);
    let refused = server.get("/healthz");
    refused.refuses(503, "connections");
    assert_eq!(refused.header("retry-after"), Some("1"));
    assert_eq!(refused.header("access-control-allow-origin"), Some("http://page.test"));
    assert_eq!(refused.header("connection"), Some("close"));
    assert!(refused.header("date").is_some());
}

#[test]
fn an_origin_matches_as_browsers_write_it_or_is_refused() {
    for (flags, is_allowed) in [
        ("", false),
        ("--cors http://other.test", false),
        ("--cors http://page.test:81", false),
        ("--cors http://page.test", true),
        ("--cors HTTP://Page.test:80/", true),
        ("--cors '*'", true),
    ] {
        let response = Server::start(flags).get("/healthz");
        assert_eq!(response.header("access-control-allow-origin").is_some(), is_allowed, "{flags}");
    }
    let sandbox = super::Sandbox::new();
    for origin in
        ["a.test", "http://a.test/page", "http://*.test", "http://a.test:x", "http://a.test?b"]
    {
        let serve = format!("timeout 60 slidebase serve --listen 127.0.0.1:0 --cors '{origin}'");
        sandbox.fails(&serve, 2, "write a scheme, a host");
    }
}

#[test]
fn a_reply_is_in_the_charset_that_it_names() {
    let server = Server::start("");
    let post = |charset: &str, body: &[u8]| {
        server.post_to("/v1/batch?goal=last", &format!("text/csv{charset}"), body)
    };
    let (rows, answer) =
        ("name,start\nRené€,1234567.8\n", "name,start,distance\nRené€,1234567.8,1\n");
    let western = b"name,start\nRen\xE9\x80,1234567.8\n";
    let wide: Vec<_> = rows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (charset, body) in [
        ("; charset=windows-1252", &western[..]),
        (";Charset=\"UTF-16BE\"", &wide),
        ("", rows.as_bytes()),
    ] {
        let response = post(charset, body);
        assert_eq!(response.body, answer);
        assert_eq!(response.header("content-type"), Some("text/csv; charset=utf-8"));
    }
    assert_eq!(post("", western).header("content-type"), Some("text/csv"));
    post("; charset=shift_jis", b"name,start\nRen\xE9,1234567.8\n")
        .refuses(400, "not valid in its declared charset");

    // Characters lie across every boundary between pieces.
    let long = [&b"name,start\n"[..], &b"\x80\x80\x80\x80\x80\x80\x80,1234567.8\n".repeat(50_000)];
    let response = post("; charset=cp1252", &long.concat());
    assert!(response.body.lines().skip(1).eq(["€€€€€€€,1234567.8,1"].repeat(50_000)));
    assert_eq!(response.header("content-type"), Some("text/csv; charset=utf-8"));
}

#[test]
fn every_described_parameter_is_explained_and_taken() {
    let server = Server::start("");
    let description = server.get("/openapi.json").json();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                assert!(parameter["description"].as_str().unwrap().ends_with('.'));
                let path = format!("{path}?{}=true", parameter["name"].as_str().unwrap());
                let response = match &**method {
                    "get" => server.get(&path),
                    _ => server.post_to(&path, "text/plain", b""),
                };
                let is_unknown = |words| response.body.contains(words);
                assert!(!is_unknown("unknown parameter") && !is_unknown("no option"), "{path}");
            }
        }
    }
    let batch = &description["paths"]["/v1/batch"]["post"];
    assert!(batch["responses"]["200"]["headers"]["slidebase-errors"].is_object());
}

#[test]
fn metrics_and_logs() {
    let server = Server::start("--log-level debug");
    assert!(server.get("/").headers.contains("content-security-policy"));
    server.get("/made/up");
    server.await_metric(r#"slidebase_requests_total{route="other",status="404"} 1"#);
    server.await_metric("# TYPE slidebase_requests_total counter");
    let log = server.sandbox.ok("cat log");
    let mut lines = log.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    assert!(lines.any(|line| line["status"] == 404));
}
