"""Adding answers to data frames."""

from typing import Literal

from . import _arguments, _blanks, _native, _polars
from ._types import AnyTable, ArrowStream, Blank, Board, Effort, Fields, Shape


def label(
    frame: ArrowStream,
    *,
    goal: Board | None = None,
    start_column: str | None = None,
    goal_column: str | None = None,
    fields: Fields | None = None,
    prefix: str = "",
    keep_going: bool = False,
    shape: Shape | None = None,
    blank: Blank | None = None,
    metric: str | None = None,
    convention: str = "blank",
    order: str | None = None,
    runs: bool = False,
    approx: bool = False,
    effort: Effort | None = None,
    threads: int | None = None,
    table: AnyTable | None = None,
) -> ArrowStream:
    """The rows of `frame` in order, with the answer's `fields` added as columns.

    `frame` is anything with `__arrow_c_stream__`: a Polars or pandas frame, a PyArrow table or
    reader, a DuckDB relation. So is the result. It is computed as it is read, batch by batch and
    on all cores, so an error in a row is raised by whatever reads it. If `frame` is a stream,
    the result can be read only once. A DuckDB relation is first copied to a temporary file.

    goal
        One goal for all. Without it, each row needs its own.
    start_column, goal_column
        The columns with the boards, by default "start" and "goal". "FIRST:LAST" names columns with
        one cell in each.
    fields
        Any of distance (the default), lower, upper, solution, solution_count and best_moves. If the
        frame has such a column already, its values must be null or agree with the answers.
    prefix
        Text to put before the name of each added column.
    blank
        The number that marks the blank in columns of integers, such as -1.
    keep_going
        Give a null or invalid row null answers, and a message in the column "error".

    >>> import polars
    >>> frame = polars.DataFrame({"start": ["123.46758", None]})
    >>> polars.DataFrame(label(frame, goal="last", keep_going=True)).rows()
    [('123.46758', 3, None), (None, None, 'start: a value is missing (null)')]
    """
    options = {
        "start-column": start_column,
        "goal-column": goal_column,
        "fields": _arguments.fields(fields),
        "prefix": prefix,
        "convention": convention,
        "order": order,
        "runs": "true" if runs else None,
    }
    keywords = table, shape, metric, effort, approx, threads
    number = int(blank) if _arguments.is_integer(blank) and blank != 0 else None
    goal = _blanks.to_native(goal, blank)

    def label_rows(rows: ArrowStream) -> ArrowStream:
        return _native.label(rows, goal, keywords, options, keep_going, number, _access(rows))

    if _polars.has_own_types(frame):
        return _polars.LabelledFrame(frame, label_rows)
    return label_rows(frame)


def _access(frame: object) -> Literal["repeated", "once", "copy"]:
    """How the rows of `frame` can be read without losing any."""
    # A relation's stream dies when its connection runs another query, such as the one that reads
    # the result. Depending on DuckDB's version, that is an error, a deadlock, or a silent end.
    if type(frame).__name__ == "DuckDBPyRelation":
        return "copy"
    # A stream does not know its length. A labelled one finds out from its own source.
    is_frame = hasattr(frame, "__len__") or isinstance(
        frame, _native.Labelled | _polars.LabelledFrame
    )
    return "repeated" if is_frame else "once"
