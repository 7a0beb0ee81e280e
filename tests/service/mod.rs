//! The HTTP service.

mod grading;
mod gzip;
mod http;
mod limits;
mod searches;
mod standards;
mod stopping;
mod tables;

use crate::common::*;

/// One of Korf and Felner's 5x5 boards, 95 moves from the goal `first`: no search here proves that.
const DEEP: &str = "12,3,9,22,1,18,24,4,14,19,21,5,15,0,10,8,13,6,2,17,7,23,16,20,11";

/// Starts a search that would take hours, on a server with `--max-effort 1T`.
fn endless_search(server: &server::Server) -> std::net::TcpStream {
    let stream = server.ask(&format!("/v1/distance?start={DEEP}&goal=first&effort=1T"));
    server.await_metric(r#"slidebase_jobs{kind="search"} 1"#);
    stream
}
