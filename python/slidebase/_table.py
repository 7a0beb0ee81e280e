"""One table, which can be sent to other processes."""

import os
from pathlib import Path
from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from . import _arguments
from ._native import Engine
from ._types import Board, Boards, Count, Distance, Grade, Integer, Moves, Shape

_Reference: TypeAlias = tuple[str | None, tuple[int, int], str, str]


@final
class Table:
    """The distances for one shape, and its transpose, under one metric.

    Its methods are the module's functions, except that boards without rows have the table's
    shape. Any number of threads may ask at once.

    A table pickles by reference: as its path if it was opened, else as its shape and metric.
    Unpickling finds it again, and raises OSError if the digest differs.

    >>> Table(shape=(2, 4), metric="mtm").solve("1234.567", "last")
    'R3'
    """

    __slots__ = ("_digest", "_engine", "_metric", "_path", "_shape")

    def __init__(self, shape: Shape = (3, 3), metric: str = "stm") -> None:
        """Finds the table in the cache folder or, up to 10 cells, builds it in memory.

        For 12 cells, run `slidebase generate` once: without its file this is FileNotFoundError.
        """
        self._adopt(Engine.load(str(_arguments.shape(shape)), metric), None)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Memory-maps a file that `slidebase generate` wrote.

        Replace a file that may be open by renaming another over it, never by writing in place.
        """
        table, path = cls.__new__(cls), Path(path).absolute()
        table._adopt(Engine.open(path), path)
        return table

    def _adopt(self, engine: Engine, path: Path | None) -> None:
        self._engine, self._path = engine, path
        self._shape, self._metric, self._digest = engine.identity()

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._shape

    @property
    def metric(self) -> str:
        """What counts as one move: "stm" or "mtm"."""
        return self._metric

    @property
    def digest(self) -> str:
        """A hash of the entries, in hexadecimal: equal for equal tables, wherever made."""
        return f"{self._digest:016x}"

    def distance(self, start: Board, goal: Board, *, shape: Shape | None = None) -> int:
        """The fewest moves, or -1. See `slidebase.distance`."""
        return self._engine.distance(start, goal, _arguments.shape(shape), self._metric)

    def distances(
        self, starts: Boards, goals: Board | Boards, *, shape: Shape | None = None
    ) -> NDArray[np.int8]:
        """The distance of each start from its goal. See `slidebase.distances`."""
        rows = _arguments.pairs(starts, goals)
        return self._engine.distances(*rows, _arguments.shape(shape), self._metric)

    def best_moves(
        self,
        starts: Boards,
        goals: Board | Boards,
        *,
        shape: Shape | None = None,
        convention: str = "blank",
        order: str = "DLRU",
    ) -> NDArray[np.bool_]:
        """The (N, 4) mask of optimal moves, for "stm" only. See `slidebase.best_moves`."""
        rows, shape = _arguments.pairs(starts, goals), _arguments.shape(shape)
        return self._engine.best_moves(*rows, shape, self._metric, convention, order)

    def solve(
        self,
        start: Board,
        goal: Board,
        *,
        shape: Shape | None = None,
        convention: str = "blank",
        order: str = "DLRU",
    ) -> str | None:
        """A shortest solution, or None. See `slidebase.solve`."""
        shape = _arguments.shape(shape)
        return self._engine.solve(start, goal, shape, self._metric, convention, order)

    def check(
        self,
        start: Board,
        goal: Board,
        moves: Moves,
        *,
        shape: Shape | None = None,
        convention: str = "blank",
    ) -> Grade:
        """Grades somebody's moves. See `slidebase.check`."""
        text, shape = _arguments.moves(moves), _arguments.shape(shape)
        return Grade(*self._engine.check(start, goal, text, shape, self._metric, convention))

    def sample(
        self,
        goal: Board,
        n: Count = 1,
        *,
        distance: Distance | None = None,
        seed: Integer | None = None,
        shape: Shape | None = None,
    ) -> NDArray[np.uint8]:
        """Different boards at a chosen distance. See `slidebase.sample`."""
        draw = _arguments.draw(n, distance, seed)
        return self._engine.sample(goal, *draw, _arguments.shape(shape), self._metric)

    def __repr__(self) -> str:
        if self._path is None:
            return f"Table(shape={self.shape}, metric={self.metric!r})"
        return f"Table.open({str(self._path)!r})"

    def __getstate__(self) -> _Reference:
        return None if self._path is None else str(self._path), self.shape, self.metric, self.digest

    def __setstate__(self, reference: _Reference) -> None:
        path, shape, metric, digest = reference
        found = Table(shape, metric) if path is None else Table.open(path)
        if (found.shape, found.metric, found.digest) != (shape, metric, digest):
            raise OSError(
                f"{found!r} is not the table that was pickled: expected {shape} {metric} with "
                f"digest {digest}, found {found.shape} {found.metric} with digest {found.digest}"
            )
        self._adopt(found._engine, found._path)
