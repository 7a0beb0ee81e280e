"""Grading answers."""

import functools
import itertools
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, Unpack, overload

import numpy as np

from . import _arguments, _arrays, _blanks, _mixed, _native
from ._types import (
    AnyTable,
    Array,
    Blank,
    Board,
    Boards,
    Effort,
    ExtractedGrade,
    Fields,
    Grade,
    Moves,
    Reply,
    Shape,
    Styled,
)

_EXTRACTED = "verdict,length,optimal,remaining,extracted,reason"


class _Grading(Styled, total=False):
    expect: Literal["moves", "distance"]


@overload
def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    extract: Literal[False] = False,
    **keywords: Unpack[_Grading],
) -> Grade: ...
@overload
def check(
    start: Board, goal: Board, moves: Moves, *, extract: Literal[True], **keywords: Unpack[_Grading]
) -> ExtractedGrade: ...
@overload
def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    answer_marker: str,
    extract: bool = False,
    **keywords: Unpack[_Grading],
) -> ExtractedGrade: ...
@overload
def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    fields: Fields,
    answer_marker: str | None = None,
    extract: bool = False,
    **keywords: Unpack[_Grading],
) -> Reply: ...
def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    shape: Shape | None = None,
    blank: Blank | None = None,
    metric: str | None = None,
    convention: str = "blank",
    order: str = "DLRU",
    expect: Literal["moves", "distance"] = "moves",
    answer_marker: str | None = None,
    extract: bool = False,
    fields: Fields | None = None,
    effort: Effort | None = None,
    threads: int | None = None,
    table: AnyTable | None = None,
) -> Any:
    """Plays `moves` from `start`, and grades them.

    `moves` is a string or a list of letters ("RDL", "R2") or words ("up, left"). A list of integers
    holds actions, as for `step`. With `convention="number"`, numbers are tiles instead.
    "unsolvable" claims that there is no solution. Unreadable or illegal moves, and too little
    effort, give a verdict and never an exception.

    With `expect="distance"`, the answer is a number, and moves are unreadable. With
    `answer_marker`, the answer is what follows the last occurrence of that text. With `extract`,
    it is found in prose that has no fixed marker. Either way, the grade says what was graded.
    `moves` may also be a chat: a list of messages, of which the assistant's last is graded.

    With `fields` the result is a dictionary of the named `ExtractedGrade` attributes. Two more
    fields review the answer: "wasted" lists the moves, numbered from 1, that are proved not to
    bring the board nearer the goal, and "shorter" is a shorter solution, or None.

    >>> check("1234567.8", "last", "LRR")
    Grade(verdict='suboptimal', length=3, optimal=1, remaining=0)
    >>> check("1234567.8", "last", "Left looks wrong.\\nAnswer: R", extract=True).extracted
    'R'
    >>> check("1234567.8", "last", "LRR", fields=["wasted", "shorter"])
    {'wasted': [1], 'shorter': 'R'}
    """
    keywords = table, shape, metric, effort, False, threads
    if blank is not None:
        start, goal = _blanks.to_native(start, blank), _blanks.to_native(goal, blank)
    reading, grade = _reading(convention, order, expect, answer_marker, extract, fields)
    return grade(*_native.check(start, goal, _answer(moves), keywords, reading))


_Answers = Iterable[Moves | None] | Array


@overload
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    extract: Literal[False] = False,
    **keywords: Unpack[_Grading],
) -> list[Grade]: ...
@overload
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    extract: Literal[True],
    **keywords: Unpack[_Grading],
) -> list[ExtractedGrade]: ...
@overload
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    answer_marker: str,
    extract: bool = False,
    **keywords: Unpack[_Grading],
) -> list[ExtractedGrade]: ...
@overload
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    fields: Fields,
    answer_marker: str | None = None,
    extract: bool = False,
    **keywords: Unpack[_Grading],
) -> list[Reply]: ...
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    shape: Shape | None = None,
    blank: Blank | None = None,
    metric: str | None = None,
    convention: str = "blank",
    order: str = "DLRU",
    expect: Literal["moves", "distance"] = "moves",
    answer_marker: str | None = None,
    extract: bool = False,
    fields: Fields | None = None,
    effort: Effort | None = None,
    threads: int | None = None,
    table: AnyTable | None = None,
) -> Any:
    """Grades each answer as `check` does, and returns a list. Boards are as for `distances`.

    `moves` has one answer for each start; None or NaN is "missing". It may be an (N, steps) array
    of actions, padded with -1.

    >>> grades = check_batch(["1234567.8"] * 4, "last", ["R", [1, 2, 2], 5, None])
    >>> [grade.verdict for grade in grades]
    ['optimal', 'suboptimal', 'unreadable', 'missing']
    """
    keywords = table, shape, metric, effort, False, threads
    reading, grade = _reading(convention, order, expect, answer_marker, extract, fields)
    rows = _arguments.pairs(starts, goals, blank)
    replies = _mixed.by_shape(
        lambda s, g, own: _native.check_batch(s, g, own, keywords, reading),
        keywords,
        *rows,
        _answers(moves, expect),
    )
    # Plain grades repeat a lot, and a cache lookup is faster than constructing a Grade.
    return list(itertools.starmap(functools.cache(grade) if grade is Grade else grade, replies))


def _reading(
    convention: str,
    order: str,
    expect: str,
    answer_marker: str | None,
    extract: bool,
    fields: Fields | None,
) -> tuple[dict[str, Any], Callable[..., Any]]:
    """Returns the options for the native module, and a function that builds each result."""
    names, grade = _result_format(extract or answer_marker is not None, fields)
    options = {"convention": convention, "order": order, "expect": expect, "fields": names}
    return {**options, "answer_marker": answer_marker, "extract": extract}, grade


def _result_format(extract: bool, fields: Fields | None) -> tuple[str | None, Callable[..., Any]]:
    """Returns the fields to request, and a function that builds the result from their values."""
    names = _arguments.fields(fields)
    if names is None:
        return (_EXTRACTED, ExtractedGrade) if extract else (None, Grade)
    keys = [name.strip().lower() for name in names.split(",")]
    return names, lambda *values: dict(zip(keys, values, strict=True))


def _answer(moves: Any) -> str | bytes | list[int]:
    """Converts an answer to text, to a chat in JSON, or to a list of action or tile numbers."""
    if isinstance(moves, str):
        return moves
    # The usual form of a chat comes first, since the tests below would double its cost.
    if type(moves) is list and moves and all(type(step) is dict for step in moves):
        return _CHAT_ENCODER.encode(moves).encode()
    moves = _plain(moves)
    # A column of numbers with a gap in it holds floats.
    if _arguments.is_integer(moves) or isinstance(moves, float):
        return str(moves).removesuffix(".0")
    if isinstance(moves, Mapping) and "role" in moves:
        moves = [moves]
    if not _arguments.is_ordered(moves):
        raise ValueError(f"moves are a string or a list, not {type(moves).__name__}")
    steps = list(moves)
    if all(_arguments.is_integer(step) and abs(int(step)) < 2**63 for step in steps):
        return steps
    if all(isinstance(step, Mapping) for step in steps):
        return _CHAT_ENCODER.encode(steps).encode()
    for step in steps:
        if not isinstance(step, str) and not _arguments.is_integer(step):
            raise ValueError(f"a move is a string or an integer, not {type(step).__name__}")
    return " ".join(step if isinstance(step, str) else str(step) for step in steps)


def _plain(value: Any) -> Any:
    """A column, an array or one of their scalars, as Python's own lists and numbers."""
    # As an array, a column of messages would lose their keys.
    for name in "to_pylist", "to_list", "tolist":
        if hasattr(value, name) and not hasattr(type(value), "columns"):
            return getattr(value, name)()
    return _arrays.of(value).tolist() if hasattr(value, "__array__") else value


def _as_json(value: object) -> object:
    """What stands in a chat for a value that JSON lacks. Anything such as an image is no text."""
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if isinstance(value, np.ndarray) else None


_CHAT_ENCODER = json.JSONEncoder(default=_as_json, skipkeys=True)


def _answers(moves: Any, expect: str) -> list[str | bytes | list[int] | None]:
    if type(moves) is np.ndarray and moves.ndim == 2 and moves.dtype.kind in "iu":
        return list(moves.tolist())
    is_one_column = hasattr(type(moves), "columns") and len(moves.columns) == 1
    moves = _plain(moves)
    if is_one_column:
        # An integer is a row of one action, unless it is to be a distance.
        moves = [row if expect == "moves" and type(row[0]) is int else row[0] for row in moves]
    if isinstance(moves, str) or not _arguments.is_ordered(moves):
        raise ValueError(f"moves must be a list with one answer a row, not {type(moves).__name__}")
    answers: list[str | bytes | list[int] | None] = []
    try:
        for answer in moves:
            answers.append(None if _is_missing(answer) else _answer(answer))
    except ValueError as error:
        raise ValueError(f"row {len(answers)}: {error}") from None
    return answers


def _is_missing(answer: object) -> bool:
    if isinstance(answer, str):
        return False
    if isinstance(answer, float | np.floating):
        return bool(answer != answer)
    return answer is None or type(answer).__name__ == "NAType"
