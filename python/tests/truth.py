"""A plain breadth-first search that shares nothing with the package."""

import random
from collections import deque
from functools import cache

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def play(board, cols, letter):
    """The board after the blank takes one step, or None at the edge."""
    blank = board.index(0)
    row, col = blank // cols + STEPS[letter][0], blank % cols + STEPS[letter][1]
    if not (0 <= row < len(board) // cols and 0 <= col < cols):
        return None
    cells = list(board)
    cells[blank], cells[row * cols + col] = cells[row * cols + col], 0
    return tuple(cells)


@cache
def search(goal, cols, metric="stm"):
    """The distance of every board that can reach `goal`."""
    found, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        for letter in STEPS:
            pushed = board
            while pushed := play(pushed, cols, letter):
                if pushed not in found:
                    found[pushed] = found[board] + 1
                    queue.append(pushed)
                if metric == "stm":
                    break
    return found


def boards(cells, count, seed):
    """Random boards, solvable or not."""
    rng = random.Random(seed)
    return [tuple(rng.sample(range(cells), cells)) for _ in range(count)]


def pairs(shape, count, metric="stm", goals=2):
    """Random starts, each with one of a few goals, and their distances."""
    cells = shape[0] * shape[1]
    starts = boards(cells, count, seed=1)
    ends = random.Random(2).choices(boards(cells, goals, seed=3), k=count)
    both = zip(starts, ends, strict=True)
    return starts, ends, [search(goal, shape[1], metric).get(start, -1) for start, goal in both]
