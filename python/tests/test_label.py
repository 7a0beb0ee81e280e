"""`label`, with real Polars, pandas, PyArrow and DuckDB."""

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from test_columns import DISTANCES, GOALS, STARTS, compact, every_type, flat, in_pieces

import slidebase
import truth

EVERY_FIELD = ["distance", "lower", "upper", "solution", "solution_count", "best_moves"]


def rows(columns, **keywords):
    frame = pa.table(columns) if isinstance(columns, dict) else columns
    return pa.table(slidebase.label(frame, **keywords)).to_pylist()


def column(name, columns, **keywords):
    return [row[name] for row in rows(columns, **keywords)]


def with_polars(source, target):
    pl.DataFrame(slidebase.label(pl.read_parquet(source))).write_parquet(target)


def with_pandas(source, target):
    pa.table(slidebase.label(pd.read_parquet(source))).to_pandas().to_parquet(target)


def with_pyarrow(source, target):
    file = pq.ParquetFile(source)
    batches = pa.RecordBatchReader.from_batches(file.schema_arrow, file.iter_batches(777))
    labelled = pa.RecordBatchReader.from_stream(slidebase.label(batches))
    with pq.ParquetWriter(target, labelled.schema) as writer:
        for batch in labelled:
            writer.write(batch)


def with_duckdb(source, target):
    duckdb.from_arrow(slidebase.label(duckdb.read_parquet(source))).write_parquet(target)


@pytest.mark.parametrize("form", [compact, flat])
@pytest.mark.parametrize("label", [with_polars, with_pandas, with_pyarrow, with_duckdb])
def test_from_parquet_and_back(tmp_path, form, label):
    source, target = str(tmp_path / "in.parquet"), str(tmp_path / "out.parquet")
    own = {"id": list(range(len(STARTS))), "start": form(STARTS), "goal": form(GOALS)}
    pq.write_table(pa.table(own), source, row_group_size=1000)
    label(source, target)
    assert pq.read_table(target).to_pydict() == {**own, "distance": DISTANCES}


@every_type
def test_every_type_with_nulls(form, kind):
    starts, goals, expected = form(STARTS), form(GOALS), list(DISTANCES)
    for row in [0, 1, 2047, 2048, 4999]:
        (starts if row % 2 else goals)[row] = expected[row] = None
    frame = pa.table({"start": in_pieces(starts, kind), "goal": pa.array(goals, kind)})
    labelled = pa.table(slidebase.label(frame, keep_going=True))
    labelled.validate(full=True)
    assert labelled["distance"].to_pylist() == expected
    errors = labelled["error"].to_pylist()
    assert [error is None for error in errors] == [distance is not None for distance in expected]
    assert errors[:2] == ["goal: a value is missing (null)", "start: a value is missing (null)"]


@pytest.mark.parametrize("threads", [1, 3])
def test_many_parts_stay_in_order(threads):
    frame = pl.concat([pl.DataFrame({"start": compact(STARTS), "goal": flat(GOALS)})] * 200)
    labelled = pl.DataFrame(slidebase.label(frame.rechunk()[3:], threads=threads))
    assert labelled["distance"].to_list() == (DISTANCES * 200)[3:]


@pytest.mark.parametrize(
    "flags", [{}, {"metric": "mtm"}, {"convention": "number", "order": "urdl"}]
)
def test_it_gives_what_the_command_line_does(cli, tmp_path, flags):
    frame = pl.DataFrame({"Board": compact(STARTS[:500]), "to": compact(GOALS[:500])})
    frame.write_ndjson(tmp_path / "in.jsonl")
    flags = {"start_column": "board", "goal_column": "to", "prefix": "true_", **flags}
    arguments = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    printed = cli(
        "solve", "-i", tmp_path / "in.jsonl", "--fields", ",".join(EVERY_FIELD), *arguments
    )
    assert rows(frame, fields=EVERY_FIELD, **flags) == pl.read_ndjson(printed.encode()).to_dicts()


def test_solutions_are_shortest():
    labelled = rows({"start": flat(STARTS), "goal": flat(GOALS)}, fields=["solution"])
    for start, goal, distance, row in zip(STARTS, GOALS, DISTANCES, labelled, strict=True):
        if distance < 0:
            assert row["solution"] == "unsolvable"
        else:
            assert (len(row["solution"]), truth.replay(start, 3, row["solution"])) == (
                distance,
                goal,
            )


def test_other_ways_to_give_boards():
    cells = {f"c{at}": [tile] for at, tile in enumerate([1, 2, 3, 4, 5, 6, 7, 0, 8])}
    assert column("distance", cells, start_column="c0:c8", goal="last") == [1]
    assert column("distance", {"start": [123456708, 123456078]}, goal="last") == [1, 2]
    assert column("distance", {"start": ["1234567.8"], "goal": ["last"]}) == [1]
    assert column("distance", {"start": ["abcdefg.h"] * 3}, goal="abcdefgh.") == [1] * 3
    assert column("distance", {"start": ["12345."]}, goal=[[1, 2, 3], [4, 0, 5]]) == [1]
    table = slidebase.Table(shape=(2, 4), metric="mtm")
    assert pa.table(table.label(pa.table({"start": ["1234.567"]}), goal="last"))[1][0].as_py() == 1


def test_bad_rows():
    starts = ["12", "1234567.8", "123455780", "123/455", "1234567.8", "1234567.8"]
    goals = [None, None, "", "last", "first", "12345678."]
    found = rows({"start": starts, "goal": goals}, goal="last", keep_going=True)
    assert [row["distance"] for row in found] == [None, 1, None, None, None, 1]
    assert found[2]["error"] == "start: tile 5 appears twice and tile 6 is missing"
    assert found[4]["error"] == "this question has a goal of its own, but goal gives one for all"


@pytest.mark.parametrize(
    "read", [pa.table, pl.DataFrame, lambda it: duckdb.from_arrow(it).fetchall()]
)
def test_without_keep_going_the_reader_raises(read):
    starts = pa.chunked_array([["1234567.8"] * 20_000, ["1234567.8", "12\0"]])
    with pytest.raises(Exception, match="row 20001: start: "):
        read(slidebase.label(pa.table({"start": starts}), goal="last"))


@pytest.mark.parametrize(
    ("columns", "keywords", "message"),
    [
        ({"board": ["1"]}, {"goal": "last"}, "no column `start` .*: name it with start_column$"),
        ({"start": ["1"]}, {}, "no column `goal` .*goal_column"),
        ({"start": [[1.0]]}, {"goal": "last"}, '"start" has the type'),
        ({"start": ["1"], "distance": [True]}, {"goal": "last"}, "prefix"),
        ({"start": ["1"]}, {"goal": "nowhere"}, "^goal: "),
        ({"start": ["1"]}, {"goal": "last", "fields": ["verdict"]}, "^fields: `verdict`"),
    ],
)
def test_wrong_arguments_are_refused_at_once(columns, keywords, message):
    with pytest.raises(ValueError, match=message):
        slidebase.label(pa.table(columns), **keywords)


def test_only_frames_are_taken():
    with pytest.raises(ValueError, match="takes a data frame"):
        slidebase.label(["1234567.8"], goal="last")
    with pytest.raises(ValueError, match="takes a data frame"):
        slidebase.label(pl.Series(["1234567.8"]), goal="last")


def test_own_answers_are_filled_in_or_must_agree():
    frame = {"distance": [1.0, None, 5.0], "start": ["1234567.8"] * 3}
    found = rows(frame, goal="last", keep_going=True)
    assert list(found[0]) == ["distance", "start", "error"]
    assert [row["distance"] for row in found] == [1, 1, None]
    assert "keep both with prefix (its field `distance` was `5`)" in found[2]["error"]
    assert column("our_distance", frame, goal="last", prefix="our_") == [1] * 3


def test_labelled_rows_can_be_fixed_and_labelled_again():
    keywords = {"goal": "last", "fields": EVERY_FIELD, "keep_going": True}
    starts = ["123.46758", "12345687.", "12345678.", "1234567.8"]
    once = pl.DataFrame(slidebase.label(pl.DataFrame({"start": [*starts[:3], "?"]}), **keywords))
    again = rows(once.with_columns(start=pl.Series(starts)), **keywords)
    assert again == rows({"start": starts}, **keywords)
    assert not any(row["error"] for row in again)


def test_searches():
    near = truth.nearby((4, 4), 6)
    starts = [*near, None, *truth.KORF]
    found = column("distance", {"start": starts}, goal="first", keep_going=True)
    assert found == [*near.values(), None, *truth.KORF.values()]

    hard = {"start": slidebase.sample("last", shape=(6, 6), seed=1).tolist()}
    (row,) = rows(hard, goal="last", effort="10K", approx=True)
    assert row["distance"] is None and row["lower"] < row["upper"]
    (row,) = rows(hard, goal="last", effort="10K", keep_going=True)
    assert row["distance"] is None and "approx=True" in row["error"]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("places", [[0], [1], [5000, 5001, 60_000], range(0, 70_000, 7)])
def test_rows_of_other_shapes_change_no_other_answer(places, threads):
    others = ["1./32", "123/.45", "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"]
    boards = (["8672543.1", "123.46758", "12345687."] * 30_000)[:70_000]
    expected = ([31, 3, -1] * 30_000)[:70_000]
    for count, place in enumerate(places):
        boards[place], expected[place] = others[-count % 3], [1, 2, 3][-count % 3]
    frame = pa.Table.from_batches(pa.table({"start": boards}).to_batches(20_000))
    assert column("distance", frame, goal="last", threads=threads) == expected


@pytest.mark.parametrize("board", ["123/.45", "1./32"])
def test_cells_without_rows_do_not_take_the_shape_of_the_row_before(board):
    boards = ["123.46758", *[board] * 2000, board.replace("/", "")]
    errors = column("error", {"start": boards}, goal="last", keep_going=True)
    assert [at for at, error in enumerate(errors) if error] == [2001]


def test_it_reads_only_as_far_as_it_is_read():
    batch, taken = pa.record_batch({"start": ["1234567.8"] * 1000}), []

    def endless():
        while True:
            taken.append(None)
            yield batch

    labelled = slidebase.label(
        pa.RecordBatchReader.from_batches(batch.schema, endless()), goal="last"
    )
    assert not taken
    reader = pa.RecordBatchReader.from_stream(labelled)
    assert reader.read_next_batch()["distance"].to_pylist() == [1] * 1000
    assert len(taken) == 1


def test_other_columns_pass_through_and_the_result_can_be_read_again():
    frame = pl.DataFrame(
        {
            "start": ["1234567.8", "123456.78"],
            "kind": pl.Series(["a", "b"], dtype=pl.Categorical),
            "when": pl.Series([1, None], dtype=pl.Datetime("ms", "UTC")),
            "more": [{"x": [1.5]}, None],
            "nothing": pl.Series([None, None], dtype=pl.String),
        }
    )
    labelled = slidebase.label(frame, goal="last")
    for _ in range(2):
        assert pl.DataFrame(labelled).equals(frame.with_columns(distance=pl.Series([1, 2])))
    assert pl.DataFrame(slidebase.label(frame[:0], goal="last")).shape == (0, 6)


def test_polars_own_types_pass_through():
    frame = pl.DataFrame(
        {
            "nothing": [None],
            "start": pl.Series([123456708], dtype=pl.Int128),
            "wide": pl.Series([2**127 - 1], dtype=pl.Int128),
            "empty": [[]],
            "record": [{"absent": None}],
        }
    )
    labelled = slidebase.label(frame, goal="last")
    for _ in range(2):
        found, expected = pl.DataFrame(labelled), frame.with_columns(distance=pl.Series([1]))
        assert (found.schema, found.rows()) == (expected.schema, expected.rows())
    unfilled = pl.DataFrame({"distance": [None], "start": ["1234567.8"], "nothing": [None]})
    assert rows(unfilled, goal="last") == [{"distance": 1, "start": "1234567.8", "nothing": None}]


@pytest.mark.parametrize("batches_read", [1, 2])
def test_a_second_read_of_a_stream_is_an_error(batches_read):
    stream = pa.table({"start": ["1234567.8"] * 2}).to_reader(max_chunksize=1)
    labelled = slidebase.label(slidebase.label(stream, goal="last"), goal="last", prefix="again_")
    first = pa.RecordBatchReader.from_stream(labelled)
    for _ in range(batches_read):
        assert first.read_next_batch()["again_distance"].to_pylist() == [1]
    with pytest.raises(ValueError, match="has been read already"):
        pa.table(labelled)


def test_reading_on_after_an_error_skips_no_rows():
    starts = pa.chunked_array([["1234567.8"] * 3, ["1234567.8", "?"], ["1234567.8"]])
    reader = pa.RecordBatchReader.from_stream(
        slidebase.label(pa.table([starts], ["start"]), goal="last")
    )
    assert len(reader.read_next_batch()) == 3
    for _ in range(2):
        with pytest.raises(pa.ArrowInvalid, match="row 4: start"):
            reader.read_next_batch()


def test_asking_for_the_schema_does_not_use_up_a_reader():
    labelled = slidebase.label(pa.table({"start": ["1234567.8"]}).to_reader(), goal="last")
    pa.RecordBatchReader.from_stream(labelled).close()
    assert pa.table(labelled)["distance"].to_pylist() == [1]


def test_pandas_keeps_its_index_and_gets_the_answers_as_integers():
    cells = pd.DataFrame([[1, 2, 3, 4, 5, 6, 7, 0, 8]], index=["a"])
    labelled = pa.table(slidebase.label(cells, start_column="0:8", goal="last")).to_pandas()
    assert labelled["distance"].to_dict() == {"a": 1}

    frame = pd.DataFrame({"start": [123456708, None], "distance": pd.array([None] * 2, "string")})
    labelled = pa.table(slidebase.label(frame, goal="last", keep_going=True)).to_pandas()
    assert labelled["distance"].fillna(99).tolist() == [1, 99]
    assert labelled["error"][1] == "start: a value is missing (null)"
