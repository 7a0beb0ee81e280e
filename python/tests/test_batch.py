"""`distances` and `best_moves`."""

import numpy as np
import pandas as pd
import pytest

import slidebase
import truth

# Over two chunks, and not a whole number of vectors.
COUNT = 5003
STARTS, GOALS, EXPECTED = truth.pairs((3, 3), COUNT)
INTEGERS = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">u2", ">i4", ">i8"]
BATCH_CALLS = [slidebase.distances, slidebase.best_moves]


def unaligned(boards):
    records = np.zeros(len(boards), [("flag", "u1"), ("cells", boards.dtype, 9)])
    records["cells"] = boards
    return records["cells"]


LAYOUTS = {
    "c": lambda boards: boards,
    "fortran": np.asfortranarray,
    "grids": lambda boards: boards.reshape(-1, 3, 3),
    "fortran grids": lambda boards: np.asfortranarray(boards.reshape(-1, 3, 3)),
    "transposed grids": lambda boards: (
        boards.reshape(-1, 3, 3).swapaxes(1, 2).copy().swapaxes(1, 2)
    ),
    "reversed": lambda boards: np.flip(np.flip(boards).copy()),
    "strided": lambda boards: boards.repeat(2, 0).repeat(2, 1)[::2, ::2],
    "unaligned": unaligned,
}


def texts(boards):
    return ["".join(map(str, board)) for board in boards]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("dtype", INTEGERS)
def test_any_integer_type_in_any_layout(dtype, layout):
    found = slidebase.distances(layout(np.array(STARTS, dtype)), layout(np.array(GOALS, dtype)))
    assert found.dtype == np.int64
    assert found.tolist() == EXPECTED


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("dtype", INTEGERS)
@pytest.mark.parametrize("role", ["start", "goal"])
def test_no_value_wraps_into_a_tile(role, dtype, layout):
    sides = {"start": np.array(STARTS, dtype), "goal": np.array(GOALS, dtype)}
    limits, tile = np.iinfo(dtype), int(sides[role][4500, 2])
    for value in (tile + offset for offset in (16, 128, 256, -256, 2**32, 2**63, limits.min)):
        if limits.min <= value <= limits.max and value != tile:
            sides[role][4500, 2] = value
            with pytest.raises(ValueError, match=rf"^row 4500, {role}: .* tile {value}\b"):
                slidebase.distances(*map(layout, sides.values()))


@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        texts,
        lambda boards: [int(text) if text[0] != "0" else text for text in texts(boards)],
        pd.DataFrame,
        pd.Series,
        lambda boards: np.array(texts(boards)),
        lambda boards: np.array(texts(boards), "S"),
        lambda boards: np.array(boards, object),
        lambda boards: list(np.array(boards)),
        lambda boards: pd.DataFrame(boards, dtype="Int64"),
        lambda boards: pd.Series(texts(boards), index=range(COUNT, 0, -1)),
        lambda boards: pd.Series(texts(boards), dtype="category"),
    ],
)
def test_lists_and_columns(form):
    assert slidebase.distances(form(STARTS), form(GOALS)).tolist() == EXPECTED
    assert slidebase.distances(np.array(STARTS), form(GOALS)).tolist() == EXPECTED


@pytest.mark.parametrize("metric", ["stm", "mtm"])
@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)])
def test_other_shapes(shape, metric):
    starts, goals, expected = truth.pairs(shape, 300, metric)
    grids = np.reshape(starts, (-1, *shape))
    assert slidebase.distances(grids, goals, metric=metric).tolist() == expected
    assert slidebase.distances(starts, goals, shape=shape, metric=metric).tolist() == expected
    assert slidebase.Table(shape, metric).distances(starts, goals).tolist() == expected


def test_one_goal_serves_all():
    goal = np.array(GOALS[0])
    expected = [truth.search(GOALS[0], 3).get(start, -1) for start in STARTS]
    for form in goal, goal[None], goal.reshape(1, 3, 3), np.broadcast_to(goal, (COUNT, 9)):
        assert slidebase.distances(np.array(STARTS), form).tolist() == expected


def test_the_rows_of_one_goal_are_told_from_small_goals():
    wide, small = np.arange(8), np.array([[0, 1, 2, 3], [1, 0, 2, 3]])
    assert slidebase.distances([wide, wide], wide.reshape(2, 4)).tolist() == [0, 0]
    assert slidebase.distances(small, small, shape=(2, 2)).tolist() == [0, 0]


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
def test_a_column_of_numbers(form):
    starts, goals = form([283104765, 123456708]), form([123804765, 123456780])
    assert slidebase.distances(starts, goals).tolist() == [4, 1]
    assert slidebase.distances(starts, 123804765).tolist() == [4, -1]
    with pytest.raises(ValueError, match="row 1, start: there are 8 digits, but no blank"):
        slidebase.distances(form([283104765, 12345678]), "last")


def test_letters_are_read_beside_their_goal():
    assert slidebase.distances(["ABCDEFG.H", "ABCDEF.GH"], "ABCDEFGH.").tolist() == [1, 2]
    assert slidebase.distances(["1234567.8", "RATEYOU.S"], ["last", "RATEYOUS."])[1] == 1
    with pytest.raises(ValueError, match=r"row 1, .*letters"):
        slidebase.distances(["ABCDEFG.H", "1234567.8"], "ABCDEFGH.")


def test_distances_are_safe_for_arithmetic_unless_a_dtype_is_given():
    starts = slidebase.sample("last", 10, distance=25, seed=1)
    assert (slidebase.distances(starts, "last") ** 2).mean() == 625
    assert slidebase.distances(starts, "last", approx=True).upper.dtype == np.int64
    assert slidebase.distances(starts, "last", dtype=np.int8).dtype == np.int8
    found = slidebase.distances(STARTS, GOALS, dtype=float)
    assert (found**2).sum() == sum(distance**2 for distance in EXPECTED)
    with pytest.raises(ValueError, match="dtype uint8 cannot hold -1"):
        slidebase.distances(STARTS, GOALS, dtype=np.uint8)
    with pytest.raises(ValueError, match="not bool"):
        slidebase.distances(STARTS, GOALS, dtype=bool)


def test_goals_may_be_names():
    assert slidebase.distances(["102345678"] * 2, ["last", "first"]).tolist() == [21, 1]


@pytest.mark.parametrize("empty", [[], np.array([]), np.empty((0, 9), int), pd.Series(dtype=str)])
def test_no_boards(empty):
    assert slidebase.distances(empty, "last").shape == (0,)
    assert slidebase.best_moves(empty, empty).shape == (0, 4)


@pytest.mark.parametrize("call", BATCH_CALLS)
@pytest.mark.parametrize("bad", ["123455780", "1234/5670", "", None, np.nan, pd.NA, 5, [257] * 9])
def test_the_first_bad_row_is_named(call, bad):
    starts, goals = texts(STARTS), texts(GOALS)
    starts[3001], goals[3000] = None, bad
    with pytest.raises(ValueError, match=r"^row 3000, goal: "):
        call(starts, pd.Series(goals, dtype=object))


GOOD = np.array(STARTS[:4])
HOLE = np.arange(36).reshape(4, 9) == 20


@pytest.mark.parametrize("call", BATCH_CALLS)
@pytest.mark.parametrize(
    ("starts", "goals", "message"),
    [
        (GOOD.astype(float), "last", "starts must be integers or strings, not float64"),
        (GOOD, GOOD.astype(bool), "goals must be integers or strings, not bool"),
        (np.where(HOLE, np.nan, GOOD), "last", "row 2, start: a value is missing"),
        (np.ma.array(GOOD, mask=HOLE), "last", "row 2, start: a value is masked"),
        (pd.DataFrame(GOOD, dtype="Int64").mask(HOLE), "last", "row 2, start: .*missing"),
        (pd.Series(["123046758", None]), "last", "row 1, start: .*missing"),
        (GOOD, GOOD[:2], "starts has 4 boards but goals has 2"),
        (GOOD, [], "starts has 4 boards but goals has 0"),
        (GOOD[:, :7], "last", "row 0, start: found 7 cells"),
        (GOOD[:, :0], "last", "row 0, start: there is no board"),
        (GOOD, GOOD[:, :7], "row 0, goal: found 7 cells"),
        (GOOD, np.ones((3, 3), int), "row 0, goal: the board has no blank"),
        (GOOD, np.ma.masked_equal(range(9), 0), "row 0, goal: .*missing"),
        (GOOD, np.arange(9.0).reshape(3, 3).tolist(), "row 0, goal: .*not float"),
        (GOOD.reshape(2, 2, 3, 3), "last", "one board a row"),
        (GOOD[0], "last", "row 0, start: a board is .*, not int"),
        ("123046758", "last", "put it in a list"),
        (GOOD, None, "goals must be a list or an array"),
    ],
)
def test_bad_batches_are_explained(call, starts, goals, message):
    with pytest.raises(ValueError, match=message):
        call(starts, goals)


@pytest.mark.parametrize("shape", [(3, 3), (2, 2), (2, 4), (4, 2)])
def test_best_moves_are_those_that_lead_closer(shape):
    starts, goals, distances = truth.pairs(shape, COUNT)
    expected = [
        [truth.search(goal, shape[1]).get(truth.play(start, shape[1], m)) == d - 1 for m in "DLRU"]
        for start, goal, d in zip(starts, goals, distances, strict=True)
    ]
    mask = slidebase.best_moves(np.array(starts), np.array(goals), shape=shape)
    assert mask.dtype == np.bool_
    assert mask.tolist() == expected
    table = slidebase.Table(shape)
    assert (table.best_moves(starts, goals, order="udLR") == mask[:, [3, 0, 1, 2]]).all()
    assert (table.best_moves(starts, goals, convention="tile") == mask[:, ::-1]).all()


def test_best_moves_need_single_steps_with_directions():
    with pytest.raises(ValueError, match="needs stm"):
        slidebase.Table(metric="mtm").best_moves(GOOD, "last")
    with pytest.raises(ValueError, match="use blank or tile"):
        slidebase.best_moves(GOOD, "last", convention="number")
