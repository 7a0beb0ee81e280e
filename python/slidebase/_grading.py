"""Grading answers."""

import functools
import itertools
from collections.abc import Callable, Iterable
from typing import Any, Literal, Unpack, overload

import numpy as np

from . import _arguments, _native
from ._types import (
    AnyTable,
    Array,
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


@overload
def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    extract: Literal[False] = False,
    **keywords: Unpack[Styled],
) -> Grade: ...
@overload
def check(
    start: Board, goal: Board, moves: Moves, *, extract: Literal[True], **keywords: Unpack[Styled]
) -> ExtractedGrade: ...
@overload
def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    fields: Fields,
    extract: bool = False,
    **keywords: Unpack[Styled],
) -> Reply: ...
def check(
    start: Board,
    goal: Board,
    moves: Moves,
    *,
    shape: Shape | None = None,
    metric: str | None = None,
    convention: str = "blank",
    order: str = "DLRU",
    extract: bool = False,
    fields: Fields | None = None,
    effort: Effort | None = None,
    threads: int | None = None,
    table: AnyTable | None = None,
) -> Any:
    """Plays `moves` from `start`, and grades them.

    `moves` is a string or a list of letters ("RDL", "R2") or words ("up, left"). A list of integers
    holds actions, as for `step`. With `convention="number"`, numbers are tiles instead. Otherwise
    a lone number claims the distance. "unsolvable" claims that there is no solution. Unreadable or
    illegal moves, and too little effort, give a verdict and never an exception.

    With `extract`, the final answer is taken out of prose, and the grade says what that was.
    With `fields` the result is a dictionary of the named `ExtractedGrade` attributes.

    >>> check("1234567.8", "last", "LRR")
    Grade(verdict='suboptimal', length=3, optimal=1, remaining=0)
    >>> check("1234567.8", "last", "Left looks wrong.\\nAnswer: R", extract=True).extracted
    'R'
    """
    keywords = table, shape, metric, effort, False, threads
    names, grade = _result_format(extract, fields)
    answer, reading = _answer(moves), (convention, order, extract, names)
    return grade(*_native.check(start, goal, answer, keywords, reading))


_Answers = Iterable[Moves | None] | Array


@overload
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    extract: Literal[False] = False,
    **keywords: Unpack[Styled],
) -> list[Grade]: ...
@overload
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    extract: Literal[True],
    **keywords: Unpack[Styled],
) -> list[ExtractedGrade]: ...
@overload
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    fields: Fields,
    extract: bool = False,
    **keywords: Unpack[Styled],
) -> list[Reply]: ...
def check_batch(
    starts: Boards,
    goals: Board | Boards,
    moves: _Answers,
    *,
    shape: Shape | None = None,
    metric: str | None = None,
    convention: str = "blank",
    order: str = "DLRU",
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
    ['optimal', 'suboptimal', 'wrong', 'missing']
    """
    keywords = table, shape, metric, effort, False, threads
    names, grade = _result_format(extract, fields)
    rows, reading = _arguments.pairs(starts, goals), (convention, order, extract, names)
    replies = _native.check_batch(*rows, _answers(moves), keywords, reading)
    # Plain grades repeat a lot, and a cache lookup is faster than constructing a Grade.
    return list(itertools.starmap(functools.cache(grade) if names is None else grade, replies))


def _result_format(extract: bool, fields: Fields | None) -> tuple[str | None, Callable[..., Any]]:
    """Returns the fields to request, and a function that builds the result from their values."""
    names = _arguments.fields(fields)
    if names is None:
        return (_EXTRACTED, ExtractedGrade) if extract else (None, Grade)
    keys = [name.strip().lower() for name in names.split(",")]
    return names, lambda *values: dict(zip(keys, values, strict=True))


def _answer(moves: Any) -> str | list[int]:
    """Converts an answer to text, or to a list of action or tile numbers."""
    if isinstance(moves, str):
        return moves
    if hasattr(moves, "tolist"):
        moves = moves.tolist()
    if _arguments.is_integer(moves):
        return str(moves)
    if not _arguments.is_ordered(moves):
        raise ValueError(f"moves are a string or a list, not {type(moves).__name__}")
    steps = list(moves)
    if all(_arguments.is_integer(step) and abs(int(step)) < 2**63 for step in steps):
        return steps
    return " ".join(map(str, steps))


def _answers(moves: Any) -> list[str | list[int] | None]:
    if hasattr(moves, "__array__"):
        array = np.asanyarray(moves)
        if array.ndim == 2 and array.dtype.kind in "iu" and not np.ma.is_masked(array):
            return list(array.tolist())
        moves = array.tolist()
    if isinstance(moves, str) or not _arguments.is_ordered(moves):
        raise ValueError(f"moves must be a list with one answer a row, not {type(moves).__name__}")
    answers: list[str | list[int] | None] = []
    try:
        for answer in moves:
            answers.append(None if _is_missing(answer) else _answer(answer))
    except ValueError as error:
        raise ValueError(f"row {len(answers)}: {error}") from None
    return answers


def _is_missing(answer: object) -> bool:
    if isinstance(answer, float):
        return answer != answer
    return answer is None or type(answer).__name__ == "NAType"
