"""The types of arguments and answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._native import TableHandle


class Array(Protocol):
    """An array, a tensor, or a pandas column or frame."""

    def __array__(self) -> NDArray[Any]: ...


class ArrowStream(Protocol):
    """A data frame or a column, by Arrow's PyCapsule interface."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


class AnyTable(Protocol):
    """Stands for `Table` in the modules that `_table` imports, to avoid a circular import."""

    _handle: TableHandle


Integer: TypeAlias = int | np.integer[Any]
Blank: TypeAlias = Integer | str
Cell: TypeAlias = Integer | str
Board: TypeAlias = str | Integer | Sequence[Cell] | Sequence[Sequence[Cell]] | Array
Boards: TypeAlias = Iterable[Board] | Array | ArrowStream
Chat: TypeAlias = Sequence[Mapping[str, Any]]
Moves: TypeAlias = str | Integer | float | Iterable[str | Integer] | Array | Chat
Shape: TypeAlias = tuple[int, int] | str
Distance: TypeAlias = Integer | range | str
Count: TypeAlias = Integer | Literal["all"]
Effort: TypeAlias = Integer | str
Fields: TypeAlias = str | Sequence[str]
Reply: TypeAlias = dict[str, Any]


class Search(TypedDict, total=False):
    """The keyword arguments common to all queries, for type checkers."""

    shape: Shape | None
    blank: Blank | None
    metric: str | None
    effort: Effort | None
    threads: int | None
    table: AnyTable | None


class Styled(Search, total=False):
    """The keyword arguments of the functions that read or write moves, for type checkers."""

    convention: str
    order: str


Number = TypeVar("Number")


class Bounds(NamedTuple, Generic[Number]):
    """Bounds on a distance, or arrays of bounds. The distance is exact where they are equal.

    Attributes:
        lower: No solution is shorter. It is -1 if there is no solution.
        upper: The length of a real solution, or -1.
    """

    lower: Number
    upper: Number


@dataclass(frozen=True, slots=True)
class Grade:
    """How good an answer is.

    Attributes:
        verdict: "optimal"; "suboptimal" (solved, but longer); "solved" (not proved optimal,
            but nothing shorter was found); "unfinished" (legal, but not at the goal); "illegal";
            "unreadable" (so nothing was played); "wrong" (a false distance, or a false claim of
            "unsolvable"); or "missing" (None, in a batch).
        length: The number of moves that could be played.
        optimal: The start's distance: -1 if there is no solution, and None if it is not proved.
        remaining: The distance left after the last legal move, with -1 and None as for `optimal`.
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
        reason: Why it is unreadable, illegal or wrong, and where.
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
        complete: Whether every solvable board had one. If not, the results cover only those given.
        overestimates: Boards whose value exceeds their distance: 0 means admissible.
        inconsistent_moves: Pairs of neighbours whose values differ by more than 1: 0 means
            consistent.
        mean_error: The mean of the absolute difference from the distance.
        greedy_optimal: The fraction of boards whose lowest-valued neighbours are all best moves.
            It leaves out the goal and any board with a neighbour that has no value.
        levels: The values by distance.
        overestimate: The overestimated board that is nearest to the goal.
        inconsistency: A board and a neighbour whose value is lower by more than 1.
        greedy_mistake: A board and a lowest-valued neighbour that is no closer to the goal.
            Like `inconsistency`, it is the example nearest to the goal.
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
