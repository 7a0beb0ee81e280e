"""Batches whose boards have several shapes. The native module takes one shape at a time."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _native
from ._arguments import Rows


def by_shape(call: Callable[..., Any], keywords: Any, starts: Rows, goals: Rows, *more: Any) -> Any:
    """Returns `call(starts, goals, *more)`, where each of `more` has an item for each row.

    If the shapes differ, it makes one call for each shape, and puts the answers back in order.
    It looks at the shapes only after an error, since that takes longer than answering most batches.
    """
    try:
        return call(starts, goals, *more)
    except _native.EffortError:
        raise
    except ValueError:
        is_plain = isinstance(starts, np.ndarray) or any(len(own) != len(starts) for own in more)
        groups = [] if is_plain else _native.rows_by_shape(starts, goals, keywords)
        if len(groups) < 2:
            raise

    def pick(column: Any, rows: list[int]) -> Any:
        return [column[row] for row in rows] if len(column) > 1 else column

    parts = [call(*(pick(column, rows) for column in (starts, goals, *more))) for rows in groups]
    return _merge(parts, np.argsort(np.concatenate(groups)))


def _merge(parts: Sequence[Any], order: Any) -> Any:
    """Joins lists, arrays, or tuples of arrays, and takes their rows in this `order`."""
    if isinstance(parts[0], tuple):
        return tuple(_merge(side, order) for side in zip(*parts, strict=True))
    if isinstance(parts[0], list):
        answers = [answer for part in parts for answer in part]
        return [answers[at] for at in order]
    if parts[0].ndim == 2:
        # Only rows of actions differ in length, and those are padded with -1.
        width = max(part.shape[1] for part in parts)
        parts = [np.pad(p, [(0, 0), (0, width - p.shape[1])], constant_values=-1) for p in parts]
    return np.concatenate(parts)[order]
