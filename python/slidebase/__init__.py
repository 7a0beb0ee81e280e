"""A tablebase for sliding-tile puzzles: the fewest moves between any two boards, in one lookup.

>>> import slidebase
>>> slidebase.distance("13524678.", "46758123.")
22
>>> slidebase.solve([[1, 2, 5], [3, 4, 0], [6, 7, 8]], "first")
'ULL'

A board is a string in any notation that the command line reads, a number such as 283104765, or a
list, nested lists or an array of integers with 0 for the blank. A goal may also be "last", "first"
or "spiral". In a goal, "?" stands for any tile. Tiles may repeat if the start and the goal have the
same ones. Boards above 12 cells, up to 10x10, are answered by a search.

These keywords mean the same wherever they appear:

shape
    (rows, columns) or "RxC". By default it is inferred from the boards' rows, or from a square
    number of cells. Otherwise it is 3x3.
metric
    "stm", the default, counts each tile that moves; "mtm" counts a straight push of any number as
    one move.
effort
    The most boards that one question's search may look at: a number, "500K", "2G" or "unlimited".
    By default there is no limit up to 12 cells and for 4x4, and elsewhere a few seconds' worth.
approx
    If the effort runs out before a solution is proved shortest, return the best one found.
threads
    The number of threads for searches, audits and `label`, by default one per core. Distances
    do not change.
table
    A `Table` to answer from, whose shape and metric are then the defaults.
convention
    With "blank", the default, U, D, L and R are the blank's direction, and with "tile" the tile's.
    With "number", a move is the number of the tile that moves.
order
    When several solutions are shortest, prefer moves in this order. Write it in lower case for
    lower-case output. It also numbers the actions: with the default "DLRU", D is 0 and U is 3.
    If you give no order, a board of more than 16 cells gets whichever shortest solution is found
    first.
runs
    Write equal letters in a row of a solution as a letter and a count: "R2D" for "RRD".

Bad input raises ValueError, and too little effort its subclass EffortError. A missing or damaged
table raises OSError. Long calls release the GIL, and can be interrupted with Ctrl-C.
"""

import os

from . import _native
from ._audit import audit
from ._game import Game
from ._grading import check, check_batch
from ._labelling import label
from ._native import EffortError
from ._native import __version__ as __version__
from ._questions import best_moves, distance, distances
from ._sampling import sample
from ._solving import solve, solve_batch
from ._stepping import legal_moves, step
from ._table import Table
from ._types import Audit, Bounds, ExtractedGrade, Grade, Level, Valued

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)

__all__ = [
    "Audit",
    "Bounds",
    "EffortError",
    "ExtractedGrade",
    "Game",
    "Grade",
    "Level",
    "Table",
    "Valued",
    "audit",
    "best_moves",
    "check",
    "check_batch",
    "distance",
    "distances",
    "label",
    "legal_moves",
    "sample",
    "solve",
    "solve_batch",
    "step",
]
