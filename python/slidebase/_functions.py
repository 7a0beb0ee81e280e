"""The questions, each put to whichever table its boards need."""

import numpy as np
from numpy.typing import NDArray

from . import _arguments
from ._native import Engine
from ._types import Board, Boards, Count, Distance, Grade, Integer, Moves, Shape

_ENGINE = Engine()


def distance(start: Board, goal: Board, *, shape: Shape | None = None, metric: str = "stm") -> int:
    """The fewest moves from `start` to `goal`, or -1 if there is no way.

    >>> distance("123.46758", "last")
    3
    """
    # Even one more Python call would show in the time of this one.
    return _ENGINE.distance(start, goal, None if shape is None else _arguments.shape(shape), metric)


def distances(
    starts: Boards, goals: Board | Boards, *, shape: Shape | None = None, metric: str = "stm"
) -> NDArray[np.int8]:
    """The distance of each start from its goal, as an (N,) array with -1 where there is no way.

    `starts` is an (N, cells) or (N, rows, columns) array of any integer type, or a list or a
    pandas column of boards. `goals` is the same, or one goal for all. The first pair settles the
    shape. An error names the row at fault by its position, counted from 0.

    The work is done on the calling thread without the GIL: do not write to the arrays meanwhile.

    >>> distances(["123.46758", "12345687."], "last")
    array([ 3, -1], dtype=int8)
    """
    return _ENGINE.distances(*_arguments.pairs(starts, goals), _arguments.shape(shape), metric)


def best_moves(
    starts: Boards,
    goals: Board | Boards,
    *,
    shape: Shape | None = None,
    convention: str = "blank",
    order: str = "DLRU",
) -> NDArray[np.bool_]:
    """Which moves begin a shortest solution under "stm", as an (N, 4) mask.

    The columns are the letters of `order`: by default the blank goes down, left, right, up.
    A row is all False at the goal, and where there is no way. Boards are as for `distances`.

    >>> best_moves(["1234567.8"], "last")
    array([[False, False,  True, False]])
    """
    rows = _arguments.pairs(starts, goals)
    return _ENGINE.best_moves(*rows, _arguments.shape(shape), "stm", convention, order)


def solve(
    start: Board,
    goal: Board,
    *,
    shape: Shape | None = None,
    metric: str = "stm",
    convention: str = "blank",
    order: str = "DLRU",
) -> str | None:
    """The first shortest solution by `order`: "" at the goal, and None if there is no way.

    >>> solve("123.46758", "last")
    'RDR'
    >>> solve("123.46758", "last", convention="number")
    '4 5 8'
    """
    return _ENGINE.solve(start, goal, _arguments.shape(shape), metric, convention, order)


def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    shape: Shape | None = None,
    metric: str = "stm",
    convention: str = "blank",
) -> Grade:
    """Plays somebody's `moves` from `start`, and grades them.

    `moves` is a string or a list: of letters ("RDL", "R2"), words ("up, left") or, by convention,
    tile numbers. "unsolvable" claims that there is no way. Moves that cannot be read or played
    get a verdict, and raise nothing.

    >>> check("1234567.8", "last", "LRR")
    Grade(verdict='suboptimal', length=3, optimal=1, remaining=0)
    """
    text = _arguments.moves(moves)
    return Grade(*_ENGINE.check(start, goal, text, _arguments.shape(shape), metric, convention))


def sample(
    goal: Board,
    n: Count = 1,
    *,
    distance: Distance | None = None,
    seed: Integer | None = None,
    shape: Shape | None = None,
    metric: str = "stm",
) -> NDArray[np.uint8]:
    """`n` different boards, uniform among those at `distance` from `goal`, as (n, cells).

    `distance` is a number, a `range`, "A..B" with both ends, or "unsolvable"; by default, any
    solvable board may be drawn. A `seed` gives the boards that `slidebase sample` prints for it.
    `n="all"` lists every board, in lexicographic order. Asking for more than exist is an error.

    >>> sample("last", n=100, distance=range(10, 16), seed=1).shape
    (100, 9)
    """
    draw = _arguments.draw(n, distance, seed)
    return _ENGINE.sample(goal, *draw, _arguments.shape(shape), metric)
