//! The service on loopback. It needs `wrk` and `curl`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use slidebase::{Board, Shape};

use crate::data::{Data, OTHER_BUILD};
use crate::measure::{self, compare, median, megabytes, race, row};
use crate::reference::{Random, Reference};

const PAIRS: usize = 5_000_000;
const QUERY: &str = "v1/distance?start=13524678.&goal=46758123.";
/// One of Korf and Felner's 5x5 boards, which would take hours.
const ENDLESS: &str = "v1/distance?goal=first&effort=1T\
    &start=12,3,9,22,1,18,24,4,14,19,21,5,15,0,10,8,13,6,2,17,7,23,16,20,11";

pub fn run(data: &Data) {
    let server =
        Server::start(data, data.command("slidebase serve --max-effort 1T --max-searches 4"));
    data.write_pairs("pairs", PAIRS);
    throughput(&server);
    posts(&server);
    latencies(&server);
    soak(&server);
}

struct Server<'a> {
    data: &'a Data,
    child: Child,
    address: String,
}

impl<'a> Server<'a> {
    fn start(data: &'a Data, mut command: Command) -> Self {
        command.args(["--listen", "127.0.0.1:0", "--log-level", "warn"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { data, child, address: url.replace("http://", "") }
    }

    /// Runs wrk, and gives the means to look up a line of its report.
    fn wrk(&self, flags: &str, path: &str) -> impl Fn(&str) -> String + use<> {
        let line = format!("wrk -t1 --latency {flags} http://{}/{path}", self.address);
        let output = self.data.command(&line).stdout(Stdio::piped()).output();
        let report = String::from_utf8(output.expect("wrk is installed").stdout).unwrap();
        assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
        move |label| {
            report.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap().trim().into()
        }
    }

    fn post(&self) -> Command {
        post(self.data, &self.address)
    }

    /// Asks, and leaves the reply unread.
    fn ask(&self, path: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request = format!("GET /{path} HTTP/1.1\r\nhost: bench\r\nconnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn await_searches(&self, count: usize) {
        let line = format!("slidebase_jobs{{kind=\"search\"}} {count}\n");
        let has_line = |_| {
            thread::sleep(Duration::from_millis(5));
            io::read_to_string(self.ask("metrics")).unwrap().contains(&line)
        };
        assert!((0..5000).any(has_line), "{line}");
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn throughput(server: &Server) {
    let rate = |path| server.wrk("-c64 -d1s", path)("Requests/sec:").parse::<f64>().unwrap();
    let rounds: Vec<_> = (0..7).map(|_| [rate("healthz"), rate(QUERY)]).collect();
    let [health, distance] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at])));
    let share =
        format_args!("{:.0}% of `/healthz` ({health:.0} a second)", 100.0 * distance / health);
    row("`GET /v1/distance`, 64 connections", format_args!("{distance:.0} a second"), share);
}

fn post(data: &Data, address: &str) -> Command {
    let url = format!("http://{address}/v1/batch");
    data.command(&format!("curl -sSf --noproxy 127.0.0.1 -X POST -T pairs {url}"))
}

/// Starts a server that only takes a body of `len` bytes and sends a fixed reply of the usual size.
/// No server can answer the same client faster. Returns its address.
fn start_idle_server(len: u64) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, reply) = (listener.local_addr().unwrap(), "22\n".repeat(PAIRS));
    let answer = move |mut stream: &TcpStream| -> io::Result<()> {
        let mut request = BufReader::with_capacity(1 << 20, stream);
        while request.read_line(&mut String::new())? > "\r\n".len() {}
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        io::copy(&mut request.take(len), &mut io::sink())?;
        write!(stream, "HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{reply}", reply.len())
    };
    thread::spawn(move || listener.incoming().try_for_each(|stream| answer(&stream?)));
    address.to_string()
}

fn posts(server: &Server) {
    const WHAT: &str = "a POST of 5 million pairs, by curl";
    let query = server.data.command("slidebase query -i pairs");
    let idle = start_idle_server(server.data.path("pairs").metadata().unwrap().len());
    let [by_command, by_post, unanswered] =
        race(15, [query, server.post(), post(server.data, &idle)]);
    compare(WHAT, by_post, "the command", by_command);
    compare("the same to a server that computes nothing", unanswered, "the command", by_command);
    if let Some(serve) = server.data.baseline("serve") {
        let baseline = Server::start(server.data, serve);
        let [before, now] = race(31, [baseline.post(), server.post()]);
        compare(WHAT, now, OTHER_BUILD, before);
    }
}

fn latencies(server: &Server) {
    let latency = |what| {
        let report = server.wrk("-c1 -d3s", QUERY);
        row(what, format_args!("p50 {}, p99 {}", report("50%"), report("99%")), "");
    };
    latency("one query at a time");

    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            let began = Instant::now();
            while !done.load(Relaxed) && began.elapsed().as_secs() < 10 {
                measure::run(&mut server.post());
            }
        });
        latency("the same beside a running batch");
        done.store(true, Relaxed);
    });

    let searches = [(); 4].map(|()| server.ask(ENDLESS));
    server.await_searches(searches.len());
    latency("the same beside 4 searches");
    drop(searches);
    let seconds = measure::seconds(|| server.await_searches(0));
    row("from their clients' leaving until they have ended", measure::time(seconds), "");
}

/// 1,000 connections for 15 s, each checking every answer against a plain BFS.
fn soak(server: &Server) {
    let (truth, end) = (
        &Reference::new(&[1, 2, 3, 4, 5, 6, 7, 8, 0], 3, false),
        Instant::now() + Duration::from_secs(15),
    );
    let client = |seed| -> io::Result<[u64; 2]> {
        let (mut stream, mut random, mut counts) =
            (TcpStream::connect(&server.address)?, Random(seed), [0; 2]);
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
        let memory = [4, 10].map(|pause| {
            thread::sleep(Duration::from_secs(pause));
            megabytes(&server.child, "RssAnon")
        });
        let counts: Vec<_> =
            clients.into_iter().filter_map(|client| client.join().unwrap().ok()).collect();
        let [right, wrong] = [0, 1].map(|at| counts.iter().map(|counts| counts[at]).sum::<u64>());
        let measured = format_args!(
            "{right} right, {wrong} wrong, {} failed connections",
            1000 - counts.len()
        );
        row("1,000 connections for 15 s", measured, "");
        row(
            "the server's memory after 4 s and after 14 s",
            format_args!("{:.1} MB, {:.1} MB", memory[0], memory[1]),
            "",
        );
    });
}
