"""From the boards that callers may pass to the few forms that the native part takes."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._types import Fields, Integer

Rows: TypeAlias = list[Any] | NDArray[Any]

FEWEST_CELLS = 4
MOST_SIDE = 10


def fields(names: Fields | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)


def pairs(starts: object, goals: object) -> tuple[Rows, Rows]:
    """The starts and the goals of a batch, one board a row."""
    start_rows = rows(starts, "start")
    if isinstance(goals, str | bytes) or is_integer(goals):
        return start_rows, [goals]
    goal_rows = rows(goals, "goal")
    return start_rows, [goal_rows] if _is_one_board(goal_rows) else goal_rows


def rows(boards: Any, role: str) -> Rows:
    """A list, or an aligned integer array of 2 or 3 dimensions in native byte order."""
    if isinstance(boards, str | bytes):
        raise ValueError(f"{role}s is one string, not many boards: put it in a list")
    if not hasattr(boards, "__array__"):
        if not is_ordered(boards):
            raise ValueError(f"{role}s must be a list or an array, not {type(boards).__name__}")
        return list(boards)
    array = np.asarray(boards)
    if not 1 <= array.ndim <= 3:
        raise ValueError(f"{role}s must have one board a row, not the dimensions {array.shape}")
    if array.ndim == 1 and array.dtype.kind in "iuf":
        # These are one board's cells, or boards as numbers. A masked one becomes None.
        return list(np.asanyarray(boards).tolist())
    if isinstance(boards, np.ma.MaskedArray):
        _refuse_any(np.ma.getmaskarray(boards), role, "a value is masked")
    if array.dtype.kind == "f":
        _refuse_any(np.isnan(array), role, "a value is missing (nan)")
    if array.dtype.kind not in "iuOSTU" and array.size:
        raise ValueError(f"{role}s must be integers or strings, not {array.dtype}")
    if array.dtype.kind in "iu":
        return np.require(array, array.dtype.newbyteorder("="), ["ALIGNED"])
    return list(array.tolist())


def is_ordered(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, bytes | Mapping | Set)


def is_integer(value: object) -> TypeGuard[Integer]:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _refuse_any(faults: NDArray[np.bool_], role: str, cause: str) -> None:
    if faults.any():
        row = np.unravel_index(faults.argmax(), faults.shape)[0]
        raise ValueError(f"row {row}, {role}: {cause}")


def _is_one_board(rows: Rows) -> bool:
    """Whether these are the cells or the rows of one board, valid or not."""
    head = rows[:MOST_SIDE]
    if all(map(_is_cell, head)):
        # Larger numbers are whole boards.
        return any(cell is not None and cell <= MOST_SIDE**2 for cell in head)
    # One of too many rows is taken too, so that the error can name its shape.
    if not all(map(_is_row, head)) or not 2 <= len(rows) <= 2 * MOST_SIDE:
        return False
    cells, width = [cell for row in head for cell in row], len(head[0])
    if not all(map(_is_cell, cells)):
        return False
    # Four rows of four are one 4x4 board or four 2x2 boards. Only in the second do tiles repeat.
    return width < FEWEST_CELLS or len(set(cells)) > (width + len(cells)) / 2


def _is_cell(value: object) -> bool:
    return value is None or isinstance(value, int | float | np.number)


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1
