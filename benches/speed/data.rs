//! Seeded input files, in a folder that goes when the benchmark ends.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::measure::{compare, race};
use crate::reference::Random;

pub struct Data(TempDir);

impl Data {
    pub fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// A command line, split at spaces, that runs in this folder and writes to /dev/null.
    pub fn command(&self, line: &str) -> Command {
        let program =
            |word| if word == "slidebase" { env!("CARGO_BIN_EXE_slidebase") } else { word };
        let mut words = line.split_whitespace().map(program);
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.0.path()).stdout(Stdio::null());
        // Cargo's library path would slow the start of every process.
        command
            .env("LC_ALL", "C")
            .env("SLIDEBASE_DIR", ".")
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("SLIDEBASE_TABLE");
        command
    }

    /// The same as [`Self::command`] for `slidebase` and these `words`, but with the other build of the
    /// program that `SLIDEBASE_BASELINE` names, if it is set.
    pub fn baseline(&self, words: &str) -> Option<Command> {
        Some(self.command(&format!("{} {words}", std::env::var("SLIDEBASE_BASELINE").ok()?)))
    }

    /// Prints the time of `slidebase` with these `words` against that of the other build, if there is one.
    pub fn compare_builds(&self, what: &str, rounds: usize, words: &str) {
        if let Some(baseline) = self.baseline(words) {
            let [ours, theirs] =
                race(rounds, [self.command(&format!("slidebase {words}")), baseline]);
            compare(what, ours, OTHER_BUILD, theirs);
        }
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut shell = self.command("sh -c");
        shell.arg(script.replace("slidebase", env!("CARGO_BIN_EXE_slidebase")));
        shell
    }

    /// Writes `head`, then `count` copies of `pattern` with a random board for each `@`, a name of
    /// 3 to 24 letters for `&`, and the copy's number for `%`. `board` has a `?` for each cell, and
    /// then the blank. In both, `~` stands for up to two spaces.
    pub fn write(&self, name: &str, head: &str, pattern: &str, board: &str, count: usize) {
        // A file that is written in large pieces is the quickest to read, and so the hardest baseline.
        let mut out = BufWriter::with_capacity(8 << 20, File::create(self.path(name)).unwrap());
        let mut random = Random(1);
        let (blank, board) = board.as_bytes().split_last().unwrap();
        let size = board.iter().filter(|&&byte| byte == b'?').count();
        let mut text = head.as_bytes().to_vec();
        for number in 0..count {
            for byte in pattern.bytes() {
                match byte {
                    b'%' => write!(text, "{number}").unwrap(),
                    b'&' => text.extend(&NAMES[random.below(16)..][..3 + random.below(22)]),
                    b'~' => text.extend(&b"  "[..random.below(3)]),
                    b'@' => {
                        let mut cells = random.cells(size).into_iter();
                        for &byte in board {
                            match (byte == b'?').then(|| cells.next().unwrap()) {
                                Some(0) => text.push(*blank),
                                Some(tile @ 1..10) => text.push(b'0' + tile),
                                Some(tile) => text.extend([b'1', b'0' + tile - 10]),
                                None if byte == b'~' => text.extend(&b"  "[..random.below(3)]),
                                None => text.push(byte),
                            }
                        }
                    }
                    _ => text.push(byte),
                }
            }
            out.write_all(&text).unwrap();
            text.clear();
        }
        // Now, so that writing back does not disturb a measurement.
        out.into_inner().unwrap().sync_all().unwrap();
    }

    /// Two lines for each pair, as the contest has them.
    pub fn write_pairs(&self, name: &str, count: usize) {
        self.write(name, "", "@\n@\n", COMPACT, count);
    }
}

pub const OTHER_BUILD: &str = "the other build";
pub const COMPACT: &str = "?????????.";
const NAMES: &[u8; 40] = b"the far end of a long and winding puzzle";
