"""Shortest solutions."""

from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _blanks, _mixed, _native
from ._types import AnyTable, Blank, Board, Boards, Effort, Fields, Reply, Shape, Styled


class _Solving(Styled, total=False):
    runs: bool
    approx: bool


@overload
def solve(
    start: Board, goal: Board, *, all: Literal[False] = False, **keywords: Unpack[_Solving]
) -> str | None: ...
@overload
def solve(
    start: Board, goal: Board, *, all: Literal[True], **keywords: Unpack[_Solving]
) -> list[str]: ...
@overload
def solve(start: Board, goal: Board, *, fields: Fields, **keywords: Unpack[_Solving]) -> Reply: ...
def solve(
    start: Board,
    goal: Board,
    *,
    shape: Shape | None = None,
    blank: Blank | None = None,
    metric: str | None = None,
    convention: str = "blank",
    order: str | None = None,
    runs: bool = False,
    all: bool = False,
    fields: Fields | None = None,
    approx: bool = False,
    effort: Effort | None = None,
    threads: int | None = None,
    table: AnyTable | None = None,
) -> Any:
    """A shortest solution, the first by `order`: "" at the goal, and None if it is unsolvable.

    With `all`, returns a list of every shortest solution. With `fields`, returns a dictionary of
    the named fields: distance, lower, upper, solution, solution_count, best_moves or solutions.
    With `approx`, a solution may not be shortest; its distance is then None.

    >>> solve("123.46758", "last")
    'RDR'
    >>> solve("123.46758", "last", convention="number")
    '4 5 8'
    >>> solve("123456.78", "last", runs=True)
    'R2'
    >>> solve("123.46758", "last", fields=["solution_count", "best_moves"])
    {'solution_count': 1, 'best_moves': ['R']}
    """
    keywords = table, shape, metric, effort, approx, threads
    if blank is not None:
        start, goal = _blanks.to_native(start, blank), _blanks.to_native(goal, blank)
    style = convention, order, bool(runs)
    if not all:
        return _native.solve(start, goal, keywords, style, _arguments.fields(fields))
    if fields is not None:
        raise ValueError('all cannot go with fields: ask for the field "solutions"')
    return _native.solve(start, goal, keywords, style, "solutions")["solutions"]


@overload
def solve_batch(
    starts: Boards,
    goals: Board | Boards,
    *,
    actions: Literal[False] = False,
    **keywords: Unpack[_Solving],
) -> list[str | None]: ...
@overload
def solve_batch(
    starts: Boards, goals: Board | Boards, *, actions: Literal[True], **keywords: Unpack[_Solving]
) -> NDArray[np.int8]: ...
@overload
def solve_batch(
    starts: Boards, goals: Board | Boards, *, fields: Fields, **keywords: Unpack[_Solving]
) -> list[Reply]: ...
def solve_batch(
    starts: Boards,
    goals: Board | Boards,
    *,
    shape: Shape | None = None,
    blank: Blank | None = None,
    metric: str | None = None,
    convention: str = "blank",
    order: str | None = None,
    runs: bool = False,
    actions: bool = False,
    fields: Fields | None = None,
    approx: bool = False,
    effort: Effort | None = None,
    threads: int | None = None,
    table: AnyTable | None = None,
) -> Any:
    """Solves each start as `solve` does, and returns a list. Boards are as for `distances`.

    With `actions`, returns an (N, longest) int8 array of action numbers for `step`, padded with
    -1. A row is all -1 if its start is already solved or is unsolvable.

    >>> solve_batch(["123.46758", "1234567.8", "12345687."], "last")
    ['RDR', 'R', None]
    >>> solve_batch(["123.46758", "1234567.8"], "last", actions=True)
    array([[ 2,  0,  2],
           [ 2, -1, -1]], dtype=int8)
    """
    rows = _arguments.pairs(starts, goals, blank)
    keywords = table, shape, metric, effort, approx, threads
    if actions and fields is not None:
        raise ValueError("actions cannot go with fields")

    def solve_one_shape(starts: _arguments.Rows, goals: _arguments.Rows) -> Any:
        if actions:
            return _native.solve_actions(starts, goals, keywords, convention, order)
        names = _arguments.fields(fields)
        return _native.solve_batch(starts, goals, keywords, (convention, order, bool(runs)), names)

    return _mixed.by_shape(solve_one_shape, keywords, *rows)
