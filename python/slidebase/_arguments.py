"""Converts the many accepted forms of boards to the few that the native module takes."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _blanks
from ._native import ArrowColumn
from ._types import Blank, Fields, Integer

Rows: TypeAlias = list[Any] | NDArray[Any] | ArrowColumn

MIN_CELLS = 4
MAX_SIDE = 10


def fields(names: Fields | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)


def pairs(starts: object, goals: object, blank: Blank | None) -> tuple[Rows, Rows]:
    """The starts and the goals of a batch, one board a row."""
    start_rows = rows(starts, "start", blank)
    if isinstance(goals, str | bytes) or is_integer(goals):
        return start_rows, [goals]
    goal_rows = rows(goals, "goal", blank)
    if not _is_one_board(goal_rows, start_rows):
        return start_rows, goal_rows
    return start_rows, [_head(goal_rows, len(goal_rows))]


def rows(boards: Any, role: str, blank: Blank | None) -> Rows:
    """Converts boards to a list, a column, or an aligned 2-D or 3-D array of native integers."""
    converted: Rows = _blanks.to_native(_rows(boards, role), blank)
    return converted


def _rows(boards: Any, role: str) -> Rows:
    if isinstance(boards, str | bytes):
        raise ValueError(f"{role}s is one string, not many boards: put it in a list")
    if (column := _arrow_column(boards)) is not None:
        return column
    if not hasattr(boards, "__array__"):
        if not is_ordered(boards):
            found = type(boards).__name__
            raise ValueError(f"{role}s must be a list or an array, or one column, not {found}")
        return list(boards)
    array = _arrays.of(boards)
    if array.shape[1:] == (1,):  # A frame of one column.
        array = array[:, 0]
    if not 1 <= array.ndim <= 3:
        raise ValueError(f"{role}s must have one board a row, not the dimensions {array.shape}")
    if array.ndim == 1 and array.dtype.kind in "iuf":
        # Either one board's cells, or boards such as 283104765. Masked values become None.
        return list(array.tolist())
    if isinstance(array, np.ma.MaskedArray):
        _raise_if_any(np.ma.getmaskarray(array), role, "a value is masked")
    array = np.asarray(array)
    if array.dtype.kind == "f":
        _raise_if_any(np.isnan(array), role, "a value is missing (nan)")
    if array.dtype.kind not in "iuOSTU" and array.size:
        raise ValueError(f"{role}s must be integers or strings, not {array.dtype}")
    if array.dtype.kind in "iu":
        return np.require(array, array.dtype.newbyteorder("="), ["ALIGNED"])
    return list(array.tolist())


def _arrow_column(boards: Any) -> ArrowColumn | None:
    """The boards as an Arrow column, if they are one of strings or of lists."""
    kind = type(boards)
    if not hasattr(kind, "__arrow_c_stream__") and not hasattr(kind, "__arrow_c_array__"):
        return None
    # A frame with a column for each cell is an array.
    if hasattr(kind, "columns") and len(boards.columns) > 1:
        return None
    # pandas would convert Python objects that are no boards, such as sets.
    if any(dtype is np.dtype(object) for dtype in np.ravel(getattr(boards, "dtypes", ()))):
        return None
    # pandas would export the index of a filtered frame as one more column.
    if is_pandas := hasattr(kind, "reset_index"):
        boards = boards.reset_index(drop=True)
    try:
        return ArrowColumn.of(boards)
    except Exception:
        # pandas can export a column only if PyArrow is installed, and has a type for it.
        if is_pandas:
            return None
        raise


def is_ordered(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, bytes | Mapping | Set)


def is_integer(value: object) -> TypeGuard[Integer]:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _raise_if_any(invalid: NDArray[np.bool_], role: str, cause: str) -> None:
    if invalid.any():
        row = np.unravel_index(invalid.argmax(), invalid.shape)[0]
        raise ValueError(f"row {row}, {role}: {cause}")


def _is_one_board(rows: Rows, starts: Rows) -> bool:
    """Whether these are the cells or the rows of one board, valid or not."""
    head = _head(rows, MAX_SIDE)
    if all(map(_is_cell, head)):
        # Larger numbers are whole boards.
        cells = _head(rows, MAX_SIDE**2)
        return any(_is_cell(cell) and _is_small(cell) for cell in cells)
    # Accept a board with too many rows, so that the error can name its shape.
    if not all(map(_is_row, head)) or not 2 <= len(rows) <= 2 * MAX_SIDE:
        return False
    cells, width = [cell for row in head for cell in row], len(head[0])
    if not all(map(_is_cell, cells)):
        return False
    # Four rows of four are one 4x4 board or four 2x2 boards. Repeated tiles mean the latter.
    if width < MIN_CELLS or len(set(cells)) > (width + len(cells)) / 2:
        return True
    # But a partial goal has those too. It has at most one blank, and shorter rows than a start.
    has_one_blank = sum(cell in (0, _blanks.SYMBOL) for cell in cells) <= 1
    return has_one_blank and all(np.size(start) != width for start in _head(starts, 1))


def _head(rows: Rows, count: int) -> list[Any] | NDArray[Any]:
    if isinstance(rows, ArrowColumn):
        return [rows[at] for at in range(min(count, len(rows)))]
    return rows[:count]


def _is_cell(value: object) -> bool:
    is_symbol = isinstance(value, str) and len(value) == 1
    return value is None or is_symbol or isinstance(value, int | float | np.number)


def _is_small(cell: Any) -> bool:
    return isinstance(cell, str) or (cell is not None and cell <= MAX_SIDE**2)


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1
