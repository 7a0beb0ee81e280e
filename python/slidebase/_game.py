"""A puzzle that is being played."""

import json
import threading
from typing import Any, final

from . import _arguments, _blanks, _native
from ._types import AnyTable, Blank, Board, Effort, Integer, Shape


@final
class Game:
    """A puzzle that is being played, with hints that always lead to the goal.

    A game keeps the best solution that it knows. A hint that is followed lowers `upper` by at least
    1, and any other move raises it by at most 1. After such a move, the next hint or bound takes a
    search, which `effort` limits. Too little effort is never an error.

    A game can be pickled and copied, with its moves and its best solution.

    >>> game = Game("123.46758", "last")
    >>> game.play("U")
    >>> game.board, game.legal_moves, game.upper
    ([[0, 2, 3], [1, 4, 6], [7, 5, 8]], ['D', 'R'], 4)
    >>> while move := game.hint():
    ...     game.play(move)
    >>> game.moves, game.is_solved
    (['U', 'D', 'R', 'D', 'R'], True)
    """

    __slots__ = ("_blank", "_handle", "_keywords", "_lock")

    def __init__(
        self,
        start: Board,
        goal: Board,
        *,
        shape: Shape | None = None,
        blank: Blank | None = None,
        metric: str | None = None,
        convention: str = "blank",
        effort: Effort | None = None,
        threads: int | None = None,
        table: AnyTable | None = None,
    ) -> None:
        start, goal = _blanks.to_native(start, blank), _blanks.to_native(goal, blank)
        self._keywords = table, shape, metric, effort, False, threads
        self._handle = _native.GameHandle.begin(start, goal, self._keywords, convention)
        # A search releases the GIL, and other threads must then wait for it.
        self._blank, self._lock = blank, threading.RLock()

    def hint(self) -> str | None:
        """The first move of the best known solution: None at the goal, or if it is unsolvable."""
        with self._lock:
            return self._handle.hint(self._keywords)

    def play(self, move: str | Integer) -> None:
        """Plays a move, or several such as "RDL". If any is illegal, raises and plays none."""
        if not isinstance(move, str) and not _arguments.is_integer(move):
            raise ValueError(f"a move is a string or an integer, not {type(move).__name__}")
        with self._lock:
            self._handle.play(str(move))

    def undo(self) -> str | None:
        """Takes back the last move and returns it, or None if no move has been played."""
        with self._lock:
            return self._handle.undo()

    @property
    def board(self) -> list[list[Any]]:
        """The rows of the current board, with its tiles as they were given."""
        with self._lock:
            return _blanks.mark(json.loads(self._handle.board()), self._blank)

    @property
    def moves(self) -> list[str]:
        """The moves that have been played, and not undone."""
        with self._lock:
            return self._handle.moves()

    @property
    def legal_moves(self) -> list[str]:
        """The moves that can be played now."""
        with self._lock:
            return self._handle.legal_moves()

    @property
    def is_solved(self) -> bool:
        """Whether the board is at the goal."""
        with self._lock:
            return self._handle.is_solved()

    @property
    def lower(self) -> int:
        """No solution from the current board is shorter. It is -1 if there is no solution."""
        with self._lock:
            return self._handle.bounds(self._keywords)[0]

    @property
    def upper(self) -> int:
        """The hints reach the goal in at most this many moves. If proved, it equals `lower`."""
        with self._lock:
            return self._handle.bounds(self._keywords)[1]

    def __repr__(self) -> str:
        return f"<Game at {self.board}>"

    def __getstate__(self) -> tuple[dict[str, str], Any, Blank | None]:
        with self._lock:
            return self._handle.save(), self._keywords, self._blank

    def __setstate__(self, state: tuple[dict[str, str], Any, Blank | None]) -> None:
        saved, self._keywords, self._blank = state
        self._handle = _native.GameHandle.restore(saved, self._keywords)
        self._lock = threading.RLock()
