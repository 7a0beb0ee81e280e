"""From what callers may pass to the few forms that the engine takes."""

import secrets
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._types import Count, Distance, Integer, Moves, Shape

Rows: TypeAlias = list[Any] | NDArray[Any]

FEWEST_CELLS = 4
MOST_CELLS = 12


def shape(value: Shape | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_integer, value)):
        return f"{value[0]}x{value[1]}"
    raise ValueError(f'a shape is (rows, columns) or "RxC", not {value!r}')


def moves(value: Moves) -> str:
    if isinstance(value, str):
        return value
    if not _is_ordered(value):
        raise ValueError(f"moves are a string or a list, not {type(value).__name__}")
    return " ".join(map(str, value))


def draw(n: Count, distance: Distance | None, seed: Integer | None) -> tuple[int | None, str, int]:
    """The count, the range of distances and the seed of a sample."""
    return (
        None if n == "all" else _unsigned(n, "n"),
        _distances(distance),
        secrets.randbits(64) if seed is None else _unsigned(seed, "seed"),
    )


def pairs(starts: object, goals: object) -> tuple[Rows, Rows]:
    """The starts and the goals of a batch, one board a row."""
    if isinstance(starts, str | bytes):
        raise ValueError("starts is one string, not many boards: put it in a list")
    start_rows = _rows(starts, "start")
    goal_rows = [goals] if isinstance(goals, str | bytes) else _rows(goals, "goal")
    return start_rows, [goal_rows] if _is_one_board(goal_rows) else goal_rows


def _rows(boards: Any, role: str) -> Rows:
    """A list, or an aligned integer array of 2 or 3 dimensions in native byte order."""
    if not hasattr(boards, "__array__"):
        if not _is_ordered(boards):
            raise ValueError(f"{role}s must be a list or an array, not {type(boards).__name__}")
        return list(boards)
    array = np.asarray(boards)
    if not 1 <= array.ndim <= 3:
        raise ValueError(f"{role}s must have one board a row, not the dimensions {array.shape}")
    if array.ndim == 1 and array.dtype.kind in "iuf":
        # These are one board's cells, not rows. A masked one becomes None.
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


def _refuse_any(faults: NDArray[np.bool_], role: str, cause: str) -> None:
    if faults.any():
        row = np.unravel_index(faults.argmax(), faults.shape)[0]
        raise ValueError(f"row {row}, {role}: {cause}")


def _is_one_board(rows: Rows) -> bool:
    """Whether these are the cells or the rows of one board, valid or not."""
    head = rows[:MOST_CELLS]
    if all(map(_is_cell, head)):
        return any(cell is not None for cell in head)
    if not all(map(_is_row, head)) or not 2 <= len(rows) <= MOST_CELLS:
        return False
    cells, width = [cell for row in rows for cell in row], len(rows[0])
    if len(cells) > MOST_CELLS or not all(map(_is_cell, cells)):
        return False
    # Two rows of four are one 2x4 board or two 2x2 boards. Only in the second do tiles repeat.
    return width < FEWEST_CELLS or len(set(cells)) > (width + len(cells)) / 2


def _is_cell(value: object) -> bool:
    return value is None or isinstance(value, int | float | np.number)


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1


def _is_ordered(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, bytes | Mapping | Set)


def _is_integer(value: object) -> TypeGuard[Integer]:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _unsigned(value: object, name: str) -> int:
    if not _is_integer(value) or not 0 <= int(value) < 2**64:
        raise ValueError(f"{name} must be an integer from 0 to 2**64 - 1, not {value!r}")
    return int(value)


def _distances(value: Distance | None) -> str:
    if value is None:
        return "0.."
    if isinstance(value, str) or _is_integer(value):
        return str(value)
    if isinstance(value, range) and value and value.step == 1:
        return f"{value[0]}..{value[-1]}"
    raise ValueError(
        f'a distance is an integer, "A..B", "unsolvable" or a range with no gaps, not {value!r}'
    )
