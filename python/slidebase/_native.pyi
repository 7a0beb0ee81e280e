from pathlib import Path
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import Rows
from ._types import Board

__all__ = ["Engine", "__version__"]
__version__: str

@final
class Engine:
    def __new__(cls) -> Self: ...
    @staticmethod
    def load(shape: str, metric: str) -> Engine: ...
    @staticmethod
    def open(path: Path) -> Engine: ...
    def identity(self) -> tuple[tuple[int, int], str, int]: ...
    def distance(self, start: Board, goal: Board, shape: str | None, metric: str) -> int: ...
    def solve(
        self, start: Board, goal: Board, shape: str | None, metric: str, convention: str, order: str
    ) -> str | None: ...
    def check(
        self, start: Board, goal: Board, moves: str, shape: str | None, metric: str, convention: str
    ) -> tuple[str, int, int, int]: ...
    def distances(
        self, starts: Rows, goals: Rows, shape: str | None, metric: str
    ) -> NDArray[np.int8]: ...
    def best_moves(
        self, starts: Rows, goals: Rows, shape: str | None, metric: str, convention: str, order: str
    ) -> NDArray[np.bool_]: ...
    def sample(
        self,
        goal: Board,
        count: int | None,
        distance: str,
        seed: int,
        shape: str | None,
        metric: str,
    ) -> NDArray[np.uint8]: ...
