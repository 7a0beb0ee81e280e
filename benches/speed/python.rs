//! The Python package, built into a fresh virtual environment, against the Rust call.

use std::process::Stdio;

use crate::data::Data;
use crate::{measure, solve};

pub fn run(data: &Data) {
    let root = env!("CARGO_MANIFEST_DIR");
    measure::run(&mut data.command("python3 -m venv venv"));
    // Unpinned, pip may settle on a very old version of this peer to suit a newer NumPy.
    measure::run(
        data.command("env venv/bin/pip install -q slidingpuzzle==0.1.5")
            .arg(format!("{root}/python")),
    );
    let nanoseconds = solve::packed_call(10_000_000).1 * 1e9;
    let arguments = [format!("{root}/benches/python.py"), nanoseconds.to_string()];
    measure::run(data.command("env venv/bin/python").args(arguments).stdout(Stdio::inherit()));

    // The peer holds NumPy at a version that is too old for PyArrow.
    measure::run(&mut data.command("env venv/bin/pip uninstall -q -y slidingpuzzle"));
    measure::run(&mut data.command("env venv/bin/pip install -q -U numpy polars pyarrow"));
    let arguments = [&format!("{root}/benches/columns.py"), env!("CARGO_BIN_EXE_slidebase")];
    measure::run(data.command("env venv/bin/python").args(arguments).stdout(Stdio::inherit()));
}
