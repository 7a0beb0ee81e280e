"""A tablebase for sliding-tile puzzles: the fewest moves between any two boards, in one lookup.

>>> import slidebase
>>> slidebase.distance("13524678.", "46758123.")
22
>>> slidebase.solve([[1, 2, 5], [3, 4, 0], [6, 7, 8]], "first")
'ULL'

A board is a string in any notation that the command line reads, or a list, nested lists or an
array of integers with 0 for the blank. A goal may also be "last", "first" or "spiral".

These keywords mean the same wherever they appear:

shape
    (rows, columns) or "RxC". By default the boards' own rows tell it; without rows it is 3x3.
metric
    "stm" counts each tile that moves; "mtm" counts a straight push of any number as one move.
convention
    U, D, L and R say where the "blank" goes or where the "tile" goes; or moves are tiles by
    "number".
order
    Ranks the four letters, and sets their case.

Bad input raises ValueError. A missing or damaged table raises OSError.
"""

from ._functions import best_moves, check, distance, distances, sample, solve
from ._native import __version__ as __version__
from ._table import Table
from ._types import Grade

__all__ = ["Grade", "Table", "best_moves", "check", "distance", "distances", "sample", "solve"]
