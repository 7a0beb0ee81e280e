"""Finding, opening and pickling tables."""

import os
import pickle
import subprocess
import sys

import pytest

import slidebase
import truth
from slidebase import Table


@pytest.fixture
def path(cli, tmp_path):
    path = tmp_path / "wide.slidebase"
    cli("generate", "--shape", "2x4", "--metric", "mtm", "--out", path)
    return path


def test_a_file_serves_its_shape_and_the_transpose(path):
    table = Table.open(path)
    assert (table.shape, table.metric, table.digest) == ((2, 4), "mtm", Table("2x4", "mtm").digest)
    for given, shape in (None, (2, 4)), ((4, 2), (4, 2)):
        starts, goals, expected = truth.pairs(shape, 100, "mtm")
        assert table.distances(starts, goals, shape=given).tolist() == expected
    with pytest.raises(ValueError, match="the table is for 2x4, not 3x3"):
        table.distances(["123/456/780"], "last")


def test_a_table_keeps_the_shape_that_was_asked_for():
    assert [Table(shape).shape for shape in ("2x3", (3, 2))] == [(2, 3), (3, 2)]


def test_missing_tables(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        Table.open(tmp_path / "absent")
    with pytest.raises(FileNotFoundError, match="slidebase generate --shape 3x4"):
        slidebase.audit("manhattan", "last", shape=(3, 4))


def test_a_table_without_a_file_searches_its_own_shape():
    table = pickle.loads(pickle.dumps(Table((4, 4))))
    assert (table.shape, table.digest) == ((4, 4), None)
    assert table.solve([*range(1, 15), 0, 15], "last") == "R"
    with pytest.raises(ValueError, match="the table is for 4x4, not 3x3"):
        table.distances(["123/456/780"], "last")
    with pytest.raises(ValueError, match="counts in stm, not mtm"):
        table.distance("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", "last", metric="mtm")


def test_the_4x4_file_is_opened_and_pickled(cli, tmp_path):
    path = tmp_path / "fifteen.slidebase"
    cli("generate", "--shape", "4x4", "--out", path)
    table = pickle.loads(pickle.dumps(Table.open(path)))
    assert (table.shape, table.metric, len(table.digest)) == ((4, 4), "stm", 16)
    assert table.distances(list(truth.KORF), "first").tolist() == list(truth.KORF.values())
    path.unlink()


def test_damage_is_not_blamed_on_the_input(path):
    damaged = bytearray(path.read_bytes())
    damaged[-1] ^= 1
    path.write_bytes(damaged)
    boards = truth.boards(8, 500, seed=1)
    with pytest.raises(OSError, match="damaged"):
        Table.open(path).distances(boards, boards)


def test_pickles_are_references_that_another_process_can_follow(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    tables = [Table.open(path.name), Table((4, 2)), Table()]
    pickled = pickle.dumps(tables)
    assert len(pickled) < 1000
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    arrived = subprocess.check_output([sys.executable, "-c", code], input=pickled, cwd="..")
    assert arrived.decode().strip() == str(tables)


@pytest.mark.parametrize(("shape", "metric"), [("2x4", "stm"), ("4x2", "mtm")])
def test_another_table_at_the_path_is_refused(cli, path, shape, metric):
    pickled = pickle.dumps(Table.open(path))
    cli("generate", "--shape", shape, "--metric", metric, "--out", path.with_name("other"))
    os.replace(path.with_name("other"), path)
    with pytest.raises(OSError, match="not the table that was pickled"):
        pickle.loads(pickled)


def test_the_digest_alone_is_enough_to_refuse():
    pickled = pickle.dumps(Table()).replace(Table().digest.encode(), b"0" * 16)
    with pytest.raises(OSError, match=r"expected .* digest 0000"):
        pickle.loads(pickled)
