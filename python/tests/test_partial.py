"""Partial goals and repeated tiles, against a plain search."""

import copy

import numpy as np
import polars as pl
import pytest

import slidebase
import truth

ROW = [[1, 2, 3], ["?", "?", "?"]]
STARTS = truth.boards(6, 3000, seed=1)


def nearest(start):
    matches = ((1, 2, 3, *rest) for rest in truth.search((4, 5, 0), 3) | truth.search((5, 4, 0), 3))
    return min(truth.search(goal, 3).get(start, 99) for goal in matches)


@pytest.mark.parametrize("goal", [ROW, "1 2 3/* * *", [1, 2, 3, "?", "?", "?"]])
def test_every_function_takes_a_partial_goal(goal):
    expected, keywords = [nearest(start) for start in STARTS], {"shape": (2, 3)}
    assert slidebase.distance(STARTS[0], goal, **keywords) == expected[0]
    assert slidebase.distances(np.array(STARTS), goal, **keywords).tolist() == expected
    assert slidebase.distances(STARTS[:2], [goal] * 2, **keywords).tolist() == expected[:2]
    solutions = slidebase.solve_batch(STARTS, goal, **keywords)
    assert list(map(len, solutions)) == expected
    ends = {truth.replay(start, 3, own)[:3] for start, own in zip(STARTS, solutions, strict=True)}
    assert ends == {(1, 2, 3)}
    grades = slidebase.check_batch(STARTS, goal, solutions, **keywords)
    assert {grade.verdict for grade in grades} == {"optimal"}
    best = slidebase.best_moves(STARTS, goal, **keywords)
    firsts = [own[:1] for own in solutions]
    assert ["DLRU"[mask.argmax()] if mask.any() else "" for mask in best] == firsts
    frame = pl.DataFrame({"start": list(map(list, STARTS))})
    labelled = pl.DataFrame(slidebase.label(frame, goal=goal, **keywords))
    assert labelled["distance"].to_list() == expected


def test_goals_differ_from_row_to_row():
    starts = ["412053786", "123456708", "aab/bcc/d_d", "123456708"] * 600
    goals = ["123??????", "last", "aab/bcc/dd_", "1234567?0"] * 600
    assert slidebase.distances(starts, goals).tolist() == [4, 1, 1, 1] * 600
    assert slidebase.solve_batch(starts, goals) == ["URRD", "R", "R", "R"] * 600


def test_a_large_goal_in_rows_is_one_goal():
    start = [[1, 2, 3, 0], [5, 6, 7, 4], [9, 10, 11, 8], [13, 14, 15, 12]]
    assert slidebase.distances([start] * 4, [[1, 2, 3, 4], *[["?"] * 4] * 3]).tolist() == [1] * 4
    colours = [[1, 1, 2, 2], [1, 1, 2, 2], [3, 3, 4, 4], [3, 3, 4, 0]]
    assert slidebase.distances([colours] * 4, colours).tolist() == [0] * 4


@pytest.mark.parametrize(
    ("start", "goal"), [("412053786", "123??????"), ("1 2 1/0 1 2/3 3 2", "111/222/33.")]
)
def test_a_saved_game_keeps_its_goal(start, goal):
    game = copy.deepcopy(slidebase.Game(start, goal))
    while move := game.hint():
        game.play(move)
    assert "".join(game.moves) == slidebase.solve(start, goal)


def test_errors_name_the_row_and_the_cause():
    with pytest.raises(ValueError, match=r"^row 1, goal: the start has no tile 9"):
        slidebase.distances(["412053786"] * 2, ["123??????", "129??????"])
    with pytest.raises(ValueError, match=r"^row 1: some tiles are equal"):
        slidebase.solve_batch(["12/03", "11/02"], ["12/30", "11/20"], convention="number")
    with pytest.raises(ValueError, match="stands for any tile"):
        slidebase.sample("123??????")
