//! Running the program as its users do.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_slidebase");

/// A folder to work in, with a copy of `data/` and a cache of its own.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path().join("data")).unwrap();
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("data"))
            .unwrap()
            .map(Result::unwrap)
        {
            if file.path().extension().is_none_or(|extension| extension != "slidebase") {
                fs::copy(file.path(), sandbox.path().join("data").join(file.file_name())).unwrap();
            }
        }
        sandbox
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// A shell that finds `slidebase`.
    pub fn command(&self, script: &str) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(PROGRAM).parent().unwrap().display(),
            env::var("PATH").unwrap()
        );
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", script]).current_dir(self.path());
        shell.env("PATH", path).env("SLIDEBASE_DIR", "cache").env("no_proxy", "127.0.0.1");
        shell.env_remove("SLIDEBASE_TABLE").env_remove("NO_COLOR").env_remove("COLUMNS");
        shell
    }

    /// The exit status, the output and the errors of a script.
    pub fn run(&self, script: &str) -> (i32, String, String) {
        let output = self.command(script).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap_or(-1), out, errors)
    }

    /// The output of a script that succeeds without a word on standard error.
    #[track_caller]
    pub fn ok(&self, script: &str) -> String {
        let (status, out, errors) = self.run(script);
        assert_eq!((status, &*errors), (0, ""), "{script}");
        out
    }

    #[track_caller]
    pub fn fails(&self, script: &str, status: i32, message: &str) {
        let (found, _, errors) = self.run(script);
        assert!(
            found == status && errors.starts_with("error: ") && errors.contains(message),
            "{script}: {found}, {errors}"
        );
    }
}
