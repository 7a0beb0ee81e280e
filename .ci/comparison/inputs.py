"""Random input files in every layout that the program reads, valid and damaged."""

import json
from random import Random

Board = list[list[int]]

SHAPES = [(3, 3)] * 8 + [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 4), (4, 4), (5, 5)]
ANSWERS = [
    *["", "R", "RD", "ULDR", "R2", "up, left", "5 8", "2", "22", "-1", "unsolvable", "Moves: D R"],
    *["I think \\boxed{DR}", "Answer: L. No, that is wrong. Slide 5 up.", "=SUM(A1)", "héllo"],
]
NOTES = ["plain", "a,b", 'say "hi"', "two\nlines", "=1+1", "naïve", ""]
STRAY_BYTES = b'0011223456789:;.x \t\n\n\r,/#-|"{}[]a\xff'
STRAY_LINES = ["", "# note", "-----", "/////", "#N/A", "3", "1 2", "hello there", "Goal:", "```"]


def board(random: Random, rows: int, cols: int) -> Board:
    """Any small board, or a large one that is a few moves from the goal `last`."""
    cells = [*range(1, rows * cols), 0]
    if rows * cols <= 9:
        random.shuffle(cells)
    for _ in range(random.randrange(12)):
        blank = cells.index(0)
        beside = [at for at in (blank - 1, blank + 1) if at // cols == blank // cols]
        above_and_below = [at for at in (blank - cols, blank + cols) if 0 <= at < len(cells)]
        tile = random.choice(beside + above_and_below)
        cells[blank], cells[tile] = cells[tile], 0
    return [cells[row * cols : (row + 1) * cols] for row in range(rows)]


def write_board(rows: Board, notation: str, blank: str) -> str:
    if notation == "list":
        return json.dumps(rows)
    if notation == "wrapped":
        return json.dumps(rows).replace("], ", "],\n ")
    between_cells, between_rows = {
        "compact": ("", "") if len(rows) * len(rows[0]) <= 10 else (" ", " "),
        "rows": (" ", "/"),
        "spaced": (" ", " "),
        "commas": (",", ","),
        "grid": (" ", "\n"),
        "double-spaced": (" ", "\n\n"),
        "drawn": (" | ", "\n--+--\n"),
        "column": ("\n", "\n"),
    }[notation]
    return between_rows.join(between_cells.join(str(t or blank) for t in row) for row in rows)


class Questions:
    """Some questions of one shape, which can be written in each format."""

    def __init__(self, random: Random, count: int, has_goals: bool, has_answers: bool) -> None:
        self.random = random
        self.shape = random.choice(SHAPES if count < 1000 else SHAPES[:12])
        self.count = count
        self.has_goals = has_goals
        self.has_answers = has_answers
        self.blank = random.choice("00.x_")

    def board(self, notation: str) -> str:
        return write_board(board(self.random, *self.shape), notation, self.blank)

    def text(self) -> str:
        random, (rows, cols) = self.random, self.shape
        one_line = ["compact"] * 4 + ["rows", "spaced", "commas", "list"]
        several_lines = ["grid"] * 3 + ["double-spaced", "drawn", "wrapped", "column"]
        notation = random.choice(one_line + several_lines)
        sizes = [f"{cols}\n", f"{rows} {cols}\n", f"{rows}x{cols}\n"]
        head = random.choice([""] * 6 + [f"{self.count}\n", "# boards\n", *sizes])
        labels = ["{}. ", "{}\n", "Case {}:\n", "Start:\n", "start: ", *sizes]
        label = random.choice([""] * 12 + labels)
        between = random.choice(["\n", "\n", "\n\n", " ", "\t", "\nGoal:\n", ", goal: "])
        end = random.choice(["\n", "\n", "\n", "\n\n", " # note\n", "\n/////\n"])
        for number in range(1, self.count + 1):
            head += label.format(number) + self.board(notation)
            if self.has_goals:
                head += between + ("last" if random.random() < 0.02 else self.board(notation))
            if self.has_answers:
                head += "\t" + random.choice(ANSWERS)
            head += end
        return head

    def records(self) -> list[dict[str, str]]:
        random = self.random
        notation = random.choice(["compact", "compact", "rows", "spaced", "list", "grid"])
        notes = random.choice([NOTES, NOTES[:1], []])
        old_field = random.choice([None] * 6 + ["distance", "error", "id"])
        records = []
        for number in range(self.count):
            record = {"id": str(number)} if notes else {}
            record["start"] = self.board(notation)
            if self.has_goals:
                record["goal"] = self.board(notation)
            if notes:
                record["note"] = random.choice(notes)
            if self.has_answers:
                record["moves"] = random.choice(ANSWERS)
            if old_field:
                record[old_field] = random.choice(["", "", "", "-1"])
            records.append(record)
        return records

    def delimited(self, delimiter: str) -> str:
        def field(text: str) -> str:
            needs_quotes = any(mark in text for mark in (delimiter, '"', "\n"))
            return '"' + text.replace('"', '""') + '"' if needs_quotes else text

        records = self.records()
        rows = [list(records[0]), *(list(record.values()) for record in records)]
        title = self.random.choice(["", "", "", "My levels\n\n"])
        return title + "".join(delimiter.join(map(field, row)) + "\n" for row in rows)

    def json(self) -> str:
        records = [
            {key: json.loads(text) if text[:1] == "[" else text for key, text in record.items()}
            for record in self.records()
        ]
        layout = self.random.choice(["lines", "lines", "array", "indented"])
        if layout == "lines":
            return "".join(json.dumps(record) + "\n" for record in records)
        return json.dumps(records, indent=2 if layout == "indented" else None)

    def write(self, extension: str) -> str:
        if extension == "csv":
            return self.delimited(self.random.choice(",,;"))
        if extension == "tsv":
            return self.delimited("\t")
        return self.json() if extension == "jsonl" else self.text()


def encode(random: Random, text: str) -> bytes:
    """The text as some system would save it."""
    text = text.replace("\n", random.choice(["\n"] * 8 + ["\r\n", "\r"]))
    return text.encode(random.choice(["utf-8"] * 20 + ["utf-8-sig", "utf-16"]))


def damage(random: Random, content: bytes) -> bytes:
    """The content with one slip: a byte or a line changed, lost or added, or its end cut off."""
    # The first lines decide how the rest is read, so they get half of the damage.
    at = random.randrange(1 + min(len(content), random.choice([40, len(content)])))
    line = content.rfind(b"\n", 0, at) + 1
    next_line = content.find(b"\n", at) + 1 or len(content)
    byte = bytes([random.choice(STRAY_BYTES)])
    start, end, new = random.choice(
        [
            (at, at + 1, byte),
            (at, at + 1, byte),
            (at, at + 1, b""),
            (at, at, byte),
            (line, next_line, b""),
            (line, line, random.choice(STRAY_LINES).encode() + b"\n"),
            (at, len(content), b""),
        ]
    )
    return content[:start] + new + content[end:]
