"""Measuring a heuristic, or a value network, against the true distances."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._sampling import sample
from ._types import AnyTable, Array, Audit, Board, Boards, Level, Shape, Valued

_Values: TypeAlias = Sequence[float] | Array
_Function: TypeAlias = Callable[[NDArray[np.uint8]], _Values]


def audit(
    function_or_values: _Function | str | Mapping[Any, float] | tuple[Boards, _Values] | _Values,
    goal: Board,
    *,
    shape: Shape | None = None,
    metric: str | None = None,
    threads: int | None = None,
    table: AnyTable | None = None,
) -> Audit:
    """Proves or refutes that a heuristic is admissible and consistent. It needs a full table.

    The heuristic is one of these:

    - a function from an (N, cells) uint8 array of boards to their N values. It is called on this
      thread, with thousands of boards at a time;
    - "misplaced", "manhattan" or "conflict";
    - a dictionary from boards to values, or a pair `(boards, values)`, for all boards or some;
    - a value for each board of `sample(goal, "all")`.

    >>> found = audit(lambda boards: (boards != [1, 2, 3, 4, 5, 6, 7, 8, 0]).sum(axis=1), "last")
    >>> found.overestimate  # because it counts the blank
    Valued(board='12345.786', value=2.0, distance=1)
    """
    given: Any = function_or_values
    keywords = table, shape, metric, None, False, threads
    if isinstance(given, str):
        return _report(_native.audit_heuristic(given, goal, keywords))
    if callable(given):
        return _report(_native.audit_function(lambda cells: _floats(given(cells)), goal, keywords))

    boards: object
    if isinstance(given, Mapping):
        boards, values = list(given), list(given.values())
    elif isinstance(given, tuple) and len(given) == 2:
        boards, values = given
    else:
        boards, values = sample(goal, "all", shape=shape, metric=metric, table=table), given
    rows = _arguments.rows(boards, "board")
    return _report(_native.audit_values(rows, _floats(values), [goal], keywords))


def _floats(values: object) -> NDArray[np.float64]:
    array = np.asanyarray(values)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"values must be numbers, not {array.dtype}")
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"there must be one value a board, not the dimensions {array.shape}")
    return np.asarray(np.ma.filled(array.astype(np.float64), np.nan)).ravel()


def _report(found: tuple[Any, ...]) -> Audit:
    *totals, levels, examples = found
    over, jump, greedy = (tuple(map(Valued._make, boards)) or None for boards in examples)
    fields: list[Any] = [*totals, tuple(map(Level._make, levels)), over and over[0], jump, greedy]
    return Audit(*fields)
