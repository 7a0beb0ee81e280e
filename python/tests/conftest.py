import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def empty_cache(tmp_path_factory):
    """Keeps the user's own tables out of every test, and out of the programs that they start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLIDEBASE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("SLIDEBASE_TABLE", raising=False)
        yield


@pytest.fixture(scope="session")
def cli():
    """Runs the command line, and returns what it printed."""
    manifest = Path(__file__).parents[2] / "Cargo.toml"
    binary = os.environ.get("SLIDEBASE_BIN")
    program = [binary] if binary else ["cargo", "run", "-q", "--manifest-path", manifest, "--"]

    def run(*args):
        return subprocess.check_output([*program, *map(str, args)], text=True)

    return run
