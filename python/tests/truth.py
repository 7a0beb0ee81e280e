"""A plain breadth-first search that shares nothing with the package."""

import random
from collections import deque
from functools import cache

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}

# The first of Korf's 100 boards (1985), with their distances from the goal "first".
KORF = {
    (14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3): 57,
    (13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6): 55,
    (14, 7, 8, 2, 13, 11, 10, 4, 9, 12, 5, 0, 3, 6, 1, 15): 59,
    (5, 12, 10, 7, 15, 11, 14, 0, 8, 2, 1, 13, 3, 4, 9, 6): 56,
}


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
def search(goal, cols, metric="stm", depth=None):
    """The distance of every board that can reach `goal`, up to any `depth`."""
    found, queue = {goal: 0}, deque([goal])
    while queue and found[queue[0]] != depth:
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


def nearby(shape, depth, metric="stm"):
    """The same for the goal "first"."""
    return search(tuple(range(shape[0] * shape[1])), shape[1], metric, depth)


def replay(board, cols, letters):
    for letter in letters:
        board = play(board, cols, letter)
    return board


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
