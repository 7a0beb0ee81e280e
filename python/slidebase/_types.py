"""The types of arguments and answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._native import TableHandle


class Array(Protocol):
    """An array, a tensor, or a pandas column or frame."""

    def __array__(self) -> NDArray[Any]: ...


class AnyTable(Protocol):
    """A `Table`, as the functions that it is made of know it."""

    _handle: TableHandle


Integer: TypeAlias = int | np.integer[Any]
Board: TypeAlias = str | Integer | Sequence[Integer] | Sequence[Sequence[Integer]] | Array
Boards: TypeAlias = Iterable[Board] | Array
Moves: TypeAlias = str | Integer | Iterable[str | Integer] | Array
Shape: TypeAlias = tuple[int, int] | str
Distance: TypeAlias = Integer | range | str
Count: TypeAlias = Integer | Literal["all"]
Effort: TypeAlias = Integer | str
Fields: TypeAlias = str | Sequence[str]
Reply: TypeAlias = dict[str, Any]


class Search(TypedDict, total=False):
    """The keywords of every question, for type checkers."""

    shape: Shape | None
    metric: str | None
    effort: Effort | None
    threads: int | None
    table: AnyTable | None


class Styled(Search, total=False):
    """Those of a question with moves."""

    convention: str
    order: str


Number = TypeVar("Number")


class Bounds(NamedTuple, Generic[Number]):
    """What is known of a distance, or of each in an array. It is proved where the two are equal.

    Attributes:
        lower: No solution is shorter. It is -1 if there is no way.
        upper: The length of a real solution, or -1.
    """

    lower: Number
    upper: Number


@dataclass(frozen=True, slots=True)
class Grade:
    """How good an answer is.

    Attributes:
        verdict: "optimal"; "suboptimal" (solved, but longer); "solved" (the effort cannot tell
            which); "unfinished" (legal, but not at the goal); "illegal"; "unreadable" (so nothing
            was played); "wrong" (a false distance, or a false claim that there is no way); or
            "missing" (None, in a batch).
        length: The number of moves that could be played.
        optimal: The start's distance: -1 if there is no way, and None if it is not proved.
        remaining: The same from where play stopped.
    """

    verdict: str
    length: int
    optimal: int | None
    remaining: int | None


@dataclass(frozen=True, slots=True)
class ExtractedGrade(Grade):
    """How good the final answer in some prose is.

    Attributes:
        extracted: The text that was graded, if any.
        reason: Why it is unreadable, illegal or wrong, with the place.
    """

    extracted: str | None
    reason: str | None


class Level(NamedTuple):
    """A heuristic's values on the boards at one distance."""

    distance: int
    boards: int
    min: float
    mean: float
    max: float
    overestimates: int


class Valued(NamedTuple):
    """A board, a heuristic's value for it, and its true distance."""

    board: str
    value: float
    distance: int


@dataclass(frozen=True, slots=True)
class Audit:
    """How a heuristic compares with the true distances.

    Attributes:
        boards: How many solvable boards had a value.
        complete: Whether that is all of them. If not, a pass proves nothing of the others.
        overestimates: Boards whose value exceeds their distance: 0 means admissible.
        inconsistent_moves: Pairs of neighbours whose values differ by more than 1: 0 means
            consistent.
        mean_error: The mean of the absolute difference from the distance.
        greedy_optimal: The share of boards where every neighbour of least value is a best move.
            It leaves out the goal and any board with a neighbour that has no value.
        levels: The values by distance.
        overestimate: The overestimated board that is nearest to the goal.
        inconsistency: The nearest board with a neighbour that is lower by over 1, and that one.
        greedy_mistake: The nearest board with a least neighbour that is no nearer, and that one.
    """

    boards: int
    complete: bool
    overestimates: int
    inconsistent_moves: int
    mean_error: float
    greedy_optimal: float | None
    levels: tuple[Level, ...] = field(repr=False)
    overestimate: Valued | None
    inconsistency: tuple[Valued, Valued] | None
    greedy_mistake: tuple[Valued, Valued] | None
