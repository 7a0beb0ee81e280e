"""The `Table` class, which can be pickled and sent to other processes."""

import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Protocol, Self, TypeAlias, TypeVar, Unpack, cast, final, overload

from . import _native
from ._audit import audit
from ._grading import check, check_batch
from ._labelling import label
from ._questions import best_moves, distance, distances
from ._sampling import sample
from ._solving import solve, solve_batch
from ._stepping import legal_moves, step
from ._types import Board, Bounds, Search, Shape

_Reference: TypeAlias = tuple[str | None, tuple[int, int], str, str | None]
_Function = TypeVar("_Function", bound=Callable[..., Any], covariant=True)


class _Method(Protocol[_Function]):
    def __get__(self, table: "Table", owner: object = None, /) -> _Function: ...


def _method(function: _Function) -> _Method[_Function]:  # type: ignore[misc]
    """Wraps `function` as a method that passes `self` as its `table` argument."""

    @functools.wraps(function, assigned=["__name__", "__doc__"])
    def method(self: "Table", /, *arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, table=self, **keywords)

    own, given = inspect.signature(method, follow_wrapped=False), inspect.signature(function)
    others = [other for other in given.parameters.values() if other.name != "table"]
    vars(method)["__signature__"] = given.replace(parameters=[own.parameters["self"], *others])
    method.__qualname__ = f"Table.{function.__name__}"
    return cast(_Method[_Function], method)


@final
class Table:
    """The distances for one shape, and its transpose, under one metric.

    Its methods are the module's functions, except that boards without rows have the table's
    shape. It is safe to use from many threads at once.

    A table pickles by reference: as its path if it was opened, else as its shape and metric.
    Unpickling finds it again, and raises OSError if the digest differs.

    >>> Table(shape=(2, 4), metric="mtm").solve("1234.567", "last")
    'R3'
    """

    __slots__ = ("_digest", "_handle", "_metric", "_path", "_shape")

    def __init__(self, shape: Shape = (3, 3), metric: str = "stm") -> None:
        """Finds the table in the cache folder or, up to 10 cells, builds it in memory.

        If there is no full table, it answers by searching, as the functions do.
        """
        self._set_handle(_native.TableHandle.load((None, shape, metric, None, False, None)), None)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Memory-maps a file that `slidebase generate` wrote: a full table or pattern tables.

        Replace a file that may be open by renaming another over it, never by writing in place.
        """
        table, path = cls.__new__(cls), Path(path).absolute()
        table._set_handle(_native.TableHandle.open(path), path)
        return table

    def _set_handle(self, handle: _native.TableHandle, path: Path | None) -> None:
        self._handle, self._path = handle, path
        self._shape, self._metric, self._digest = handle.identity()

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._shape

    @property
    def metric(self) -> str:
        """What counts as one move: "stm" or "mtm"."""
        return self._metric

    @property
    def digest(self) -> str | None:
        """A hash of the entries, in hexadecimal. Equal tables have equal digests on any machine.

        It is None for a table that answers by searching and was not opened from a file.
        """
        return None if self._digest is None else f"{self._digest:016x}"

    @overload
    def distance(
        self, start: Board, goal: Board, *, approx: Literal[False] = False, **more: Unpack[Search]
    ) -> int: ...
    @overload
    def distance(
        self, start: Board, goal: Board, *, approx: Literal[True], **more: Unpack[Search]
    ) -> Bounds[int]: ...
    def distance(self, start: Board, goal: Board, **more: Any) -> Any:
        """The fewest moves, or -1. See `slidebase.distance`."""
        if more:
            return distance(start, goal, table=self, **more)
        # Call the native module directly: one more Python call would measurably slow a lookup.
        return _native.distance(start, goal, (self, None, None, None, False, None))

    audit = _method(audit)
    best_moves = _method(best_moves)
    check = _method(check)
    check_batch = _method(check_batch)
    distances = _method(distances)
    label = _method(label)
    legal_moves = _method(legal_moves)
    sample = _method(sample)
    solve = _method(solve)
    solve_batch = _method(solve_batch)
    step = _method(step)

    def __repr__(self) -> str:
        if self._path is None:
            return f"Table(shape={self.shape}, metric={self.metric!r})"
        return f"Table.open({str(self._path)!r})"

    def __getstate__(self) -> _Reference:
        return None if self._path is None else str(self._path), self.shape, self.metric, self.digest

    def __setstate__(self, reference: _Reference) -> None:
        path, shape, metric, digest = reference
        found = Table(shape, metric) if path is None else Table.open(path)
        # A table that searches has no digest, but gives the same distances as one with a file.
        digests = {digest, found.digest} - {None}
        if (found.shape, found.metric) != (shape, metric) or len(digests) > 1:
            raise OSError(
                f"{found!r} is not the table that was pickled: expected {shape} {metric} with "
                f"digest {digest}, found {found.shape} {found.metric} with digest {found.digest}"
            )
        self._set_handle(found._handle, found._path)
