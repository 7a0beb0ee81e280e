"""Runs two builds of the program on the same random cases, and reports where they differ.

The output, the exit status and the places that errors name must be equal. A message may be worded
differently, on standard error or in a row's `error` field: such cases are only counted.
"""

import argparse
import csv
import fcntl
import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
import termios
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from cases import FIELDS, Case, random_case

PLACE = re.compile(rb"^error: (?:([\w.<>]+:\d+): )?", re.MULTILINE)
JSON_MESSAGE = re.compile(rb'("(?:[^"\\]|\\.)*error": ?)"(?:[^"\\]|\\.)*"')


def error_messages(table: str) -> set[str]:
    """The messages in the `error` columns of CSV or TSV, whatever their delimiter and prefix."""
    for delimiter in ",;\t":
        rows = csv.DictReader(io.StringIO(table, newline=""), delimiter=delimiter)
        if names := [name for name in (rows.fieldnames or [])[1:] if name.endswith("error")]:
            # A message has a space. Other values in those columns were in the input.
            return {row[name] for row in rows for name in names if " " in (row[name] or "")}
    return set()


def without_error_column(output: bytes) -> bytes:
    """Takes the messages out of a table, and leaves every other byte as it is."""
    text = output.decode("latin-1")
    messages = error_messages(text) if "error" in text.partition("\n")[0] else set()
    for message in sorted(messages, key=len, reverse=True):
        text = text.replace('"' + message.replace('"', '""') + '"', "").replace(message, "")
    return text.encode("latin-1")


class Outcome(NamedTuple):
    status: int
    output: bytes
    errors: bytes

    def without_messages(self) -> tuple[int, bytes, list[bytes]]:
        output = without_error_column(JSON_MESSAGE.sub(rb"\1", self.output))
        return self.status, output, PLACE.findall(self.errors)


def run(program: Path, case: Case, folder: Path) -> Outcome:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        pipe, writer = os.pipe()
        process = subprocess.Popen(
            ["slidebase", *case.command_line()],
            executable=program,
            cwd=folder,
            env={"SLIDEBASE_DIR": "."},
            stdin=pipe,
            stdout=output,
            stderr=errors,
        )
        for at in range(0, len(case.stdin), case.read_size):
            os.write(writer, case.stdin[at : at + case.read_size])
            # Waiting until each piece is taken gives both programs the same reads.
            while any(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))) and process.poll() is None:
                time.sleep(0)
            if process.poll() is not None:
                break
        os.close(writer)
        os.close(pipe)
        status = process.wait(timeout=120)
        output.seek(0)
        errors.seek(0)
        return Outcome(status, output.read(), errors.read())


@contextmanager
def server(program: Path, folder: Path) -> Iterator[str]:
    """Starts the service on a free loopback port, and yields its address."""
    command = [program, "serve", "--listen", "127.0.0.1:0", "--log-level", "off"]
    with subprocess.Popen(command, env={"SLIDEBASE_DIR": folder}, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout
            yield child.stdout.readline().decode().strip().removeprefix("http://")
        finally:
            child.terminate()


def request(address: str, case: Case) -> Outcome:
    """Asks the service what the case asks the command."""
    only_flags = {"threads", "engine", "show", "require"}
    parameters = {k: value or "true" for k, value in case.flags.items() if k not in only_flags}
    if case.stdin:
        method, route = "POST", "batch"
        parameters["task"] = case.command
    else:
        method, route = "GET", case.command.replace("query", "distance")
        names = ["start", "moves"] if "goal" in parameters else ["start", "goal", "moves"]
        parameters |= dict(zip(names, case.arguments[1:], strict=False))
        for name in ("format", "keep-going", "prefix", "summary"):
            parameters.pop(name, None)
        if "count" in parameters:
            parameters["n"] = parameters.pop("count")
    connection = HTTPConnection(address, timeout=120)
    connection.request(method, f"/v1/{route}?{urlencode(parameters)}", case.stdin or None)
    response = connection.getresponse()
    outcome = Outcome(response.status, response.read(), b"")
    connection.close()
    return outcome


def judge(old: Outcome, new: Outcome) -> str:
    if old == new:
        return "equal"
    return "reworded" if old.without_messages() == new.without_messages() else "different"


def report(title: str, case: Case, old: Outcome, new: Outcome) -> None:
    print(f"{title}: slidebase {shlex.join(case.command_line())}")
    for name, content in {**case.files, f"stdin by {case.read_size}": case.stdin}.items():
        print(f"  {name}: {content[:300]!r}")
    shorter = min(len(old.output), len(new.output))
    difference = next((at for at in range(shorter) if old.output[at] != new.output[at]), shorter)
    same = max(difference - 80, 0)
    for name, (status, output, errors) in {"old": old, "new": new}.items():
        print(f"  {name}: status {status}, {output[same : same + 300]!r}, {errors[-300:]!r}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, type=lambda path: Path(path).resolve(strict=True))
    parser.add_argument("--cases", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show-reworded", action="store_true")
    options = parser.parse_args()

    verdicts: Counter[str] = Counter()
    statuses: Counter[int] = Counter()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        addresses = [stack.enter_context(server(program, folder)) for program in options.programs]
        for number in range(options.cases):
            case = random_case(Random(f"{options.seed} {number}"))
            for name, content in case.files.items():
                (folder / name).write_bytes(content)
            outcomes = {"command": [run(program, case, folder) for program in options.programs]}
            if case.command in (*FIELDS, "sample") and not case.files:
                outcomes["service"] = [request(address, case) for address in addresses]
            for front_end, (old, new) in outcomes.items():
                verdict = judge(old, new)
                verdicts[verdict] += 1
                statuses[old.status] += 1
                if verdict == "different" or (verdict == "reworded" and options.show_reworded):
                    report(f"case {number}, {front_end}, {verdict}", case, old, new)
    print(f"runs: {dict(verdicts)}; by status: {dict(sorted(statuses.items()))}")
    return 1 if verdicts["different"] else 0


if __name__ == "__main__":
    sys.exit(main())
