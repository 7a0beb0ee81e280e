"""The types of arguments and answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class Array(Protocol):
    """An array, a tensor, or a pandas column or frame."""

    def __array__(self) -> NDArray[Any]: ...


Integer: TypeAlias = int | np.integer[Any]
Board: TypeAlias = str | Sequence[Integer] | Sequence[Sequence[Integer]] | Array
Boards: TypeAlias = Iterable[Board] | Array
Moves: TypeAlias = str | Iterable[str | Integer]
Shape: TypeAlias = tuple[int, int] | str
Distance: TypeAlias = Integer | range | str
Count: TypeAlias = Integer | Literal["all"]


@dataclass(frozen=True, slots=True)
class Grade:
    """How good an answer is.

    Attributes:
        verdict: "optimal"; "suboptimal" (solved, but longer); "unfinished" (legal, but not at
            the goal); "illegal"; "unreadable" (so nothing was played); or "wrong" (a false
            claim that there is no way).
        length: The number of moves that could be played.
        optimal: The start's distance, or -1 if there is no way.
        remaining: The distance from where play stopped, or -1.
    """

    verdict: str
    length: int
    optimal: int
    remaining: int
