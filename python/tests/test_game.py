"""Games, against a plain search."""

import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import slidebase
import truth
from slidebase import Game


def cells(game):
    return tuple(cell for row in game.board for cell in row)


def state(game):
    return game.board, game.moves, game.hint(), game.lower, game.upper


def large_game(**keywords):
    start = slidebase.sample("last", shape=(6, 6), seed=1)[0]
    return Game(start, "last", effort="10K", **keywords)


@pytest.mark.parametrize("metric", ["stm", "mtm"])
@pytest.mark.parametrize("convention", ["blank", "tile", "number"])
def test_hints_follow_a_plain_search(metric, convention):
    distances, rng = truth.nearby((2, 3), None, metric), random.Random(1)
    game = Game(list(distances)[-1], "first", shape=(2, 3), metric=metric, convention=convention)
    for _ in range(200):
        before, hint = distances[cells(game)], game.hint()
        assert (game.lower, game.upper, game.is_solved) == (before, before, hint is None)
        if hint and rng.random() < 0.4:
            game.play(hint)
            assert distances[cells(game)] == before - 1
        elif game.moves and rng.random() < 0.3:
            assert game.moves[-1] == game.undo()
        else:
            game.play(rng.choice(game.legal_moves))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("L", "over the left edge"),
        ("RRR", "move 3"),
        ("", "no move"),
        (7, "convention"),
        (b"U", "bytes"),
    ],
)
def test_an_illegal_move_changes_nothing(move, cause):
    game = Game("123.46758", "last")
    before = state(game)
    with pytest.raises(ValueError, match=cause):
        game.play(move)
    assert state(game) == before
    assert game.undo() is None


def test_an_unsolvable_game_can_be_played():
    game = Game("12345687.", "last")
    game.play("U")
    assert state(pickle.loads(pickle.dumps(game)))[1:] == (["U"], None, -1, -1)


@pytest.mark.parametrize(
    ("start", "goal", "blank", "move"),
    [
        ([[1, 2], [-1, 3]], "last", -1, 3),
        ([[0, 1], [9, 2]], [[0, 1], [2, 9]], 9, 2),
        ([[10, 20], [0, 300]], [[10, 20], [300, 0]], None, 300),
        ([["a", "b"], ["_", "c"]], "ab/c_", None, "c"),
    ],
)
def test_tiles_stay_as_they_were_given(start, goal, blank, move):
    game = copy.deepcopy(Game(start, goal, blank=blank, convention="number"))
    assert (game.board, game.hint()) == (start, str(move))
    game.play(move)
    assert game.is_solved


def test_a_pickled_game_keeps_its_solution():
    game = large_game(metric="mtm", convention="tile")
    game.play(game.legal_moves[0])
    game.play(game.hint())
    restored = pickle.loads(pickle.dumps(game))
    assert game.lower < game.upper
    while not game.is_solved:
        assert state(restored) == state(game)
        restored.play(restored.hint())
        game.play(game.hint())
    assert restored.is_solved


def test_a_damaged_pickle_is_an_error():
    saved = pickle.dumps(Game("123.46758", "last"))
    with pytest.raises(ValueError, match="the saved game is damaged"):
        pickle.loads(saved.replace(b"1 2 3/0 4 6", b"1 3 2/0 6 4"))


def test_threads_wait_for_a_search():
    game = large_game()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: (game.hint(), game.upper), range(8)))) == 1


def test_a_game_takes_its_metric_from_a_table():
    game = Game("1234.567", "last", table=slidebase.Table((2, 4), "mtm"))
    assert pickle.loads(pickle.dumps(game)).hint() == "R3"
