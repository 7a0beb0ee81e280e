//! Table files: given, damaged and replaced.

use super::Sandbox;
use super::server::Server;

const QUESTION: &str = "/v1/distance?start=412/503&goal=last";
const DAMAGE: &str = "printf x | dd bs=1 seek=4200 conv=notrunc 2> /dev/null";

#[test]
fn damage_is_never_served_and_ends_with_a_new_file() {
    for (out, file, flags) in
        [("--out secret", "secret", "--table secret"), ("", "cache/2x3-stm.v1.slidebase", "")]
    {
        let (sandbox, generate) = (Sandbox::new(), format!("slidebase generate --shape 2x3 {out}"));
        sandbox.ok(&format!("{generate}; {DAMAGE} of={file}"));
        let server = Server::start_in(sandbox, flags);

        let response = server.get(QUESTION);
        response.refuses(500, "internal error");
        assert!(!server.get(&format!("{QUESTION}&details=true")).body.contains(file));
        assert!(server.sandbox.ok("cat log").contains(&format!("{file}: the table is damaged")));
        server.post("", "text/plain", "412/503 last").refuses(500, "internal error");
        server.get("/healthz").refuses(503, "damaged");
        assert_eq!(server.get("/v1/distance?start=1234567.8&goal=last").status, 200);

        server.sandbox.ok(&generate);
        assert_eq!(server.get(QUESTION).body, r#"{"distance":5}"#);
        assert_eq!(server.get("/healthz").body, "ok\n");
    }
}

#[test]
fn a_given_file_that_goes_away_is_still_served() {
    let sandbox = Sandbox::new();
    sandbox.ok("slidebase generate --shape 2x3 --out given");
    let server = Server::start_in(sandbox, "--table given");
    server.sandbox.ok("rm given; timeout 60 sh -c 'until grep -q keeping log; do sleep 0.1; done'");
    assert_eq!(server.get(QUESTION).body, r#"{"distance":5}"#);
    server.sandbox.fails("slidebase serve --listen 127.0.0.1:0 --table given", 1, "given");
}

#[test]
fn it_says_which_files_it_has_loaded() {
    let sandbox = Sandbox::new();
    sandbox.ok("slidebase generate --shape 2x3 --out given");
    let server = Server::start_in(sandbox, "--table given");
    server.await_metric(r#"slidebase_table_file_loaded{shape="2x3",metric="stm"} 1"#);
    server.await_metric(r#"slidebase_table_file_loaded{shape="4x4",metric="stm"} 0"#);
    assert!(!server.get("/metrics").body.contains("given"));

    assert!(server.sandbox.ok("grep loaded log").contains(r#""file":"given""#));
    let missing = server.sandbox.ok("grep missing log");
    assert!(missing.contains("4x4 stm") && !missing.contains("2x3"), "{missing}");
}
