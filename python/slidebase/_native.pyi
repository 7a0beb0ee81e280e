from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import Rows
from ._types import AnyTable, ArrowStream, Board, Effort, Shape

# The table, shape, metric, effort, approx and threads.
_Keywords: TypeAlias = tuple[
    AnyTable | None, Shape | None, str | None, Effort | None, bool, int | None
]
# The convention, order and runs.
_MoveStyle: TypeAlias = tuple[str, str | None, bool]
# The convention, order, extract, answer_marker, expect and fields, by their names.
_Reading: TypeAlias = dict[str, Any]
_Answer: TypeAlias = str | bytes | list[int] | None
_Values: TypeAlias = tuple[Any, ...]

__all__ = [
    "ArrowColumn",
    "EffortError",
    "GameHandle",
    "Labelled",
    "TableHandle",
    "__version__",
    "after_fork",
    "audit_function",
    "audit_heuristic",
    "audit_values",
    "best_moves",
    "check",
    "check_batch",
    "distance",
    "distances",
    "label",
    "legal_moves",
    "rows_by_shape",
    "sample",
    "solve",
    "solve_actions",
    "solve_batch",
    "step",
]
__version__: str

class EffortError(ValueError): ...

@final
class ArrowColumn:
    @staticmethod
    def of(source: object) -> ArrowColumn | None: ...
    @property
    def dtype(self) -> str | None: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, row: int, /) -> Any: ...

@final
class GameHandle:
    @staticmethod
    def begin(start: Board, goal: Board, keywords: _Keywords, convention: str) -> GameHandle: ...
    @staticmethod
    def restore(saved: dict[str, str], keywords: _Keywords) -> GameHandle: ...
    def save(self) -> dict[str, str]: ...
    def board(self) -> str: ...
    def moves(self) -> list[str]: ...
    def legal_moves(self) -> list[str]: ...
    def is_solved(self) -> bool: ...
    def play(self, moves: str) -> None: ...
    def undo(self) -> str | None: ...
    def hint(self, keywords: _Keywords) -> str | None: ...
    def bounds(self, keywords: _Keywords) -> tuple[int, int]: ...

@final
class Labelled:
    def __arrow_c_schema__(self) -> Any: ...
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...

@final
class TableHandle:
    @staticmethod
    def load(keywords: _Keywords) -> TableHandle: ...
    @staticmethod
    def open(path: Path) -> TableHandle: ...
    def identity(self) -> tuple[tuple[int, int], str, int | None]: ...

def after_fork() -> None: ...
def rows_by_shape(starts: Rows, goals: Rows, keywords: _Keywords) -> list[list[int]]: ...
def distance(start: Board, goal: Board, keywords: _Keywords) -> Any: ...
def distances(starts: Rows, goals: Rows, keywords: _Keywords) -> Any: ...
def best_moves(
    starts: Rows, goals: Rows, keywords: _Keywords, convention: str, order: str
) -> NDArray[np.bool_]: ...
def solve(
    start: Board, goal: Board, keywords: _Keywords, style: _MoveStyle, fields: str | None
) -> Any: ...
def solve_batch(
    starts: Rows, goals: Rows, keywords: _Keywords, style: _MoveStyle, fields: str | None
) -> list[Any]: ...
def solve_actions(
    starts: Rows, goals: Rows, keywords: _Keywords, convention: str, order: str | None
) -> NDArray[np.int8]: ...
def check(
    start: Board, goal: Board, answer: _Answer, keywords: _Keywords, reading: _Reading
) -> _Values: ...
def check_batch(
    starts: Rows, goals: Rows, answers: list[_Answer], keywords: _Keywords, reading: _Reading
) -> list[_Values]: ...
def label(
    source: ArrowStream,
    goal: Board | None,
    keywords: _Keywords,
    options: dict[str, str | None],
    keep_going: bool,
    blank: int | None,
    access: Literal["repeated", "once", "copy"],
) -> Labelled: ...
def step(
    boards: Rows, actions: NDArray[np.int64], keywords: _Keywords, convention: str, order: str
) -> NDArray[np.uint8]: ...
def legal_moves(
    boards: Rows, keywords: _Keywords, convention: str, order: str
) -> NDArray[np.bool_]: ...
def sample(goal: Board, keywords: _Keywords, draw: dict[str, Any]) -> list[NDArray[np.uint8]]: ...
def audit_heuristic(name: str, goal: Board, keywords: _Keywords) -> _Values: ...
def audit_function(
    function: Callable[[NDArray[np.uint8]], NDArray[np.float64]], goal: Board, keywords: _Keywords
) -> _Values: ...
def audit_values(
    starts: Rows, values: NDArray[np.float64], goal: list[Board], keywords: _Keywords
) -> _Values: ...
