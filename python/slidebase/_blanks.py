"""Arrays and lists in which another value than 0 marks the blank."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays
from ._native import ArrowColumn
from ._types import Blank

# The native module reads this as the blank, even beside a tile 0.
SYMBOL = "_"


def to_native(boards: Any, blank: Blank | None) -> Any:
    """One board or many, with the blank as the native module wants it. Text is left as it is."""
    if blank is None or _checked(blank) == 0:
        return boards
    if type(boards) is not np.ndarray or boards.dtype.kind not in "iu":
        return _replace(boards, blank)
    if boards.all():
        return boards * (boards != blank)
    # 0 is a tile, so only lists can show where the blank is.
    cells = boards.astype(object)
    cells[boards == blank] = SYMBOL
    return cells.tolist()


def from_native(
    boards: NDArray[np.uint8], blank: Blank | None, dtype: np.dtype[Any]
) -> NDArray[Any]:
    """Boards of type `dtype`, with `blank` in place of 0. If that is a string, of objects."""
    if blank is None:
        return boards.astype(dtype, copy=False)  # Every type holds every tile.
    if isinstance(_checked(blank), str):
        marked = boards.astype(object)
    elif 0 < int(blank) < boards.shape[-1]:
        raise ValueError(f"blank cannot be {blank}, which is a tile of these boards")
    elif dtype.kind != "f" and not np.iinfo(dtype).min <= int(blank) <= np.iinfo(dtype).max:
        raise ValueError(f"dtype {dtype} cannot hold the blank {blank}")
    else:
        marked = boards.astype(dtype)
    marked[boards == 0] = blank
    return marked


def mark(rows: list[list[Any]], blank: Blank | None) -> list[list[Any]]:
    """The rows of one board from the native module, with `blank` for its blank."""
    if blank is None:
        return rows
    native = SYMBOL if any(SYMBOL in row for row in rows) else 0
    return [[blank if cell == native else cell for cell in row] for row in rows]


def _checked(blank: Blank) -> Blank:
    if isinstance(blank, bool) or not isinstance(blank, int | np.integer | str):
        raise ValueError(f"blank must be an integer or a string, not {type(blank).__name__}")
    return blank


def _replace(value: Any, blank: Blank) -> Any:
    if isinstance(value, ArrowColumn):
        value = [value[row] for row in range(len(value))]
    elif hasattr(value, "__array__"):
        value = _arrays.of(value).tolist()
    if isinstance(value, list | tuple | range):
        return [_replace(item, blank) for item in value]
    return SYMBOL if type(value) in (int, str) and value == blank else value
