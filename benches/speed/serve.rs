//! The service on loopback. It needs `wrk` and `curl`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use slidebase::{Board, Shape};

use crate::data::Data;
use crate::measure::{self, compare, median, megabytes, race, row};
use crate::reference::{Random, Reference};

const QUERY: &str = "v1/distance?start=13524678.&goal=46758123.";

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn run(data: &Data) {
    let mut command = data.command("slidebase serve --listen 127.0.0.1:0 --log-level warn");
    let mut server = Server(command.stdout(Stdio::piped()).spawn().unwrap());
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let wrk = |flags: &str, path: &str| {
        let output = data
            .command(&format!("wrk -t1 --latency {flags} {url}/{path}"))
            .stdout(Stdio::piped())
            .output();
        let report = String::from_utf8(output.expect("wrk is installed").stdout).unwrap();
        assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
        move |label: &str| {
            report
                .lines()
                .find_map(|line| line.trim().strip_prefix(label))
                .unwrap()
                .trim()
                .to_owned()
        }
    };

    let rate = |path| wrk("-c64 -d2s", path)("Requests/sec:").parse::<f64>().unwrap();
    let rounds: Vec<_> = (0..7).map(|_| [rate("healthz"), rate(QUERY)]).collect();
    let [health, distance] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at])));
    let share =
        format_args!("{:.0}% of `/healthz` ({health:.0} a second)", 100.0 * distance / health);
    row("`GET /v1/distance`, 64 connections", format_args!("{distance:.0} a second"), share);

    data.write_pairs("pairs", 5_000_000);
    let post =
        || data.command(&format!("curl -sSf --noproxy 127.0.0.1 -X POST -T pairs {url}/v1/batch"));
    let [by_command, by_post] = race(15, [data.command("slidebase query -i pairs"), post()]);
    compare("a POST of 5 million pairs, by curl", by_post, "the command", by_command);
    let address = &url["http://".len()..];
    let mut query = data.command("slidebase query -i pairs");
    let rounds: Vec<_> = (0..15)
        .map(|_| [measure::run(&mut query), measure::seconds(|| bare_post(data, address))])
        .collect();
    let [by_command, by_post] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at])));
    compare("the same by a bare client", by_post, "the command", by_command);

    let latency = |what| {
        let report = wrk("-c1 -d5s", QUERY);
        row(what, format_args!("p50 {}, p99 {}", report("50%"), report("99%")), "");
    };
    latency("one query at a time");
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        let began = Instant::now();
        let is_wanted =
            |began: Instant| !done.load(Ordering::Relaxed) && began.elapsed().as_secs() < 10;
        scope.spawn(move || {
            while is_wanted(began) {
                measure::run(&mut post());
            }
        });
        latency("the same beside a running batch");
        done.store(true, Ordering::Relaxed);
    });
    soak(&server.0, address);
}

/// Posts the file with the least work that a client can do, which leaves the cores to the server.
fn bare_post(data: &Data, address: &str) {
    let mut file = std::fs::File::open(data.path("pairs")).unwrap();
    let (mut stream, len) = (TcpStream::connect(address).unwrap(), file.metadata().unwrap().len());
    let head = format!(
        "POST /v1/batch HTTP/1.1\r\nhost: bench\r\nconnection: close\r\ncontent-length: {len}\r\n\r\n"
    );
    stream.write_all(head.as_bytes()).unwrap();
    let mut body = BufReader::with_capacity(1 << 18, &mut file);
    io::copy(&mut body, &mut stream).unwrap();
    let (mut reply, mut status) = (BufReader::with_capacity(1 << 18, stream), String::new());
    reply.read_line(&mut status).unwrap();
    assert_eq!(status, "HTTP/1.1 200 OK\r\n");
    assert!(io::copy(&mut reply, &mut io::sink()).unwrap() > len / 10);
}

/// 1,000 connections for 30 s, each checking every answer against a plain BFS.
fn soak(server: &Child, address: &str) {
    let (truth, end) = (
        &Reference::new(&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3, false),
        Instant::now() + Duration::from_secs(30),
    );
    let client = |seed| -> io::Result<[u64; 2]> {
        let (mut stream, mut random, mut counts) =
            (TcpStream::connect(address)?, Random(seed), [0; 2]);
        stream.set_read_timeout(Some(Duration::from_secs(10)))?;
        while Instant::now() < end {
            let start = Board::new(Shape::default(), &random.cells(9)).unwrap();
            stream.write_all(
                format!("GET /v1/distance?start={start}&goal=last HTTP/1.1\r\nhost: bench\r\n\r\n")
                    .as_bytes(),
            )?;
            let (mut reply, mut len) = ([0; 512], 0);
            while !reply[..len].ends_with(b"}") {
                len += Some(stream.read(&mut reply[len..])?)
                    .filter(|&more| more > 0)
                    .ok_or(io::ErrorKind::UnexpectedEof)?;
            }
            let expected =
                format!("{{\"distance\":{}}}", truth.distance(start.cells()).map_or(-1, i32::from));
            counts[usize::from(!reply[..len].ends_with(expected.as_bytes()))] += 1;
        }
        Ok(counts)
    };
    thread::scope(|scope| {
        let clients: Vec<_> = (0..1000).map(|seed| scope.spawn(move || client(seed))).collect();
        let memory = [5, 20].map(|pause| {
            thread::sleep(Duration::from_secs(pause));
            megabytes(server, "RssAnon")
        });
        let counts: Vec<_> =
            clients.into_iter().filter_map(|client| client.join().unwrap().ok()).collect();
        let [right, wrong] = [0, 1].map(|at| counts.iter().map(|counts| counts[at]).sum::<u64>());
        let measured = format_args!(
            "{right} right, {wrong} wrong, {} failed connections",
            1000 - counts.len()
        );
        row("1,000 connections for 30 s", measured, "");
        row(
            "the server's memory after 5 s and after 25 s",
            format_args!("{:.1} MB, {:.1} MB", memory[0], memory[1]),
            "",
        );
    });
}
