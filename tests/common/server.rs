//! A server of a test's own, and a client plain enough to misbehave.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use super::Sandbox;

pub struct Server {
    pub address: String,
    pub child: Child,
    pub sandbox: Sandbox,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: String,
    pub body: String,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_in(Sandbox::new(), flags)
    }

    pub fn start_in(sandbox: Sandbox, flags: &str) -> Self {
        Self::start_with(sandbox, &[], flags)
    }

    pub fn start_with(sandbox: Sandbox, environment: &[(&str, &str)], flags: &str) -> Self {
        let mut command =
            sandbox.command(&format!("exec slidebase serve --listen 127.0.0.1:0 {flags} 2> log"));
        let mut child = command.envs(environment.to_vec()).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { address: url.strip_prefix("http://").unwrap().into(), child, sandbox }
    }

    /// Connects, and sends these bytes.
    pub fn send(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // This only turns a hang into a failure.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// Sends a GET from the origin `http://page.test`, and leaves its reply unread.
    pub fn ask(&self, path: &str) -> TcpStream {
        self.send(&format!("GET {path} HTTP/1.1\r\nhost: test\r\norigin: http://page.test\r\n\r\n"))
    }

    pub fn get(&self, path: &str) -> Response {
        receive(&mut self.ask(path))
    }

    /// Begins a batch whose body has `len` bytes.
    pub fn begin(&self, query: &str, headers: &str, len: usize) -> TcpStream {
        self.begin_at(&format!("/v1/batch{query}"), headers, len)
    }

    pub fn begin_at(&self, path: &str, headers: &str, len: usize) -> TcpStream {
        self.send(&format!(
            "POST {path} HTTP/1.1\r\nhost: test\r\n{headers}content-length: {len}\r\n\r\n"
        ))
    }

    /// Posts a batch.
    pub fn post(&self, query: &str, content_type: &str, body: &str) -> Response {
        self.post_to(&format!("/v1/batch{query}"), content_type, body.as_bytes())
    }

    /// Sends the whole body before it reads, as simple clients do.
    pub fn post_to(&self, path: &str, content_type: &str, body: &[u8]) -> Response {
        let mut stream =
            self.begin_at(path, &format!("content-type: {content_type}\r\n"), body.len());
        stream.write_all(body).unwrap();
        receive(&mut stream)
    }

    /// Waits until the metrics have this line.
    pub fn await_metric(&self, line: &str) {
        let has_line = |_| {
            std::thread::sleep(Duration::from_millis(20));
            self.get("/metrics").body.lines().any(|found| found == line)
        };
        assert!((0..3000).any(has_line), "{line}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reads up to the body.
pub fn receive_head(stream: &mut TcpStream) -> Response {
    let (mut headers, mut byte) = (String::new(), [0]);
    while !headers.ends_with("\r\n\r\n") {
        stream.read_exact(&mut byte).unwrap();
        headers.push(byte[0].into());
    }
    Response { status: headers[9..12].parse().unwrap(), headers, body: String::new() }
}

pub fn receive(stream: &mut TcpStream) -> Response {
    let mut response = receive_head(stream);
    let mut body = vec![0; response.header("content-length").unwrap().parse().unwrap()];
    stream.read_exact(&mut body).unwrap();
    response.body = String::from_utf8_lossy(&body).into();
    response
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(&self) -> serde_json::Value {
        self.body.parse().unwrap_or_default()
    }

    #[track_caller]
    pub fn refuses(&self, status: u16, cause: &str) {
        let json = self.json();
        assert!(
            self.status == status
                && json["error"].as_str().is_some_and(|error| error.contains(cause)),
            "{self:?}"
        );
    }
}
