"""Random runs of the program: a command, its flags and its input."""

from dataclasses import dataclass, field
from random import Random

from inputs import ANSWERS, Questions, damage, encode

FORMATS = ["text", "csv", "tsv", "jsonl"]
FIELDS = {
    "query": ["distance", "lower", "upper"],
    "solve": ["distance", "solution", "solution_count", "best_moves", "lower", "upper"],
    "check": ["verdict", "length", "optimal", "remaining", "extracted", "reason", "answers"],
}


@dataclass
class Case:
    command: str
    arguments: list[str] = field(default_factory=list)
    # A switch has the value None.
    flags: dict[str, str | None] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    stdin: bytes = b""
    # The most bytes that one read of standard input brings.
    read_size: int = 4096

    def command_line(self) -> list[str]:
        flags = [f"--{k}" if value is None else f"--{k}={value}" for k, value in self.flags.items()]
        return [self.command, *flags, *self.arguments]

    def maybe(self, random: Random, chance: float, flag: str, *values: str) -> None:
        if random.random() < chance:
            self.flags[flag] = random.choice(values) if values else None


def random_case(random: Random) -> Case:
    commands = ["query"] * 10 + ["solve"] * 4 + ["check"] * 6 + ["sample", "draw", "audit", "stats"]
    case = Case(random.choice(commands))
    case.maybe(random, 0.1, "metric", "mtm")
    case.flags["threads"] = random.choice("1123")
    if case.command in FIELDS:
        add_answer_flags(random, case)
        add_questions(random, case)
    elif case.command == "draw":
        case.maybe(random, 0.4, random.choice(["solution", "animate", "pairs"]))
        add_questions(random, case)
    elif case.command == "sample":
        add_sample_flags(random, case)
    else:
        case.flags |= {"goal": "last", "shape": "2x3", "format": random.choice(FORMATS)}
        if case.command == "audit":
            add_estimates(random, case)
    return case


def add_answer_flags(random: Random, case: Case) -> None:
    case.maybe(random, 0.4, "format", *FORMATS)
    case.maybe(random, 0.5, "keep-going")
    case.maybe(random, 0.05, "prefix", "my_", 'a"b,')
    case.maybe(random, 0.1, "notation", "compact", "rows", "spaced", "grid", "list")
    case.maybe(random, 0.05, "blank", "x", ".")
    case.maybe(random, 0.2, "fields", ",".join(random.sample(FIELDS[case.command], 2)))
    case.maybe(random, 0.1, "effort", "0", "20", "100K")
    if case.command == "query":
        case.maybe(random, 0.03, "engine", "astar")
    else:
        case.maybe(random, 0.2, "convention", "tile", "number")
    if case.command == "check":
        case.maybe(random, 0.3, "extract")
        case.maybe(random, 0.1, "summary")
        case.maybe(random, 0.1, "require", "optimal", "solved")
    else:
        case.maybe(random, 0.1, "approx")
    if case.command == "solve":
        case.maybe(random, 0.2, "order", "udlr", "RLDU")
        case.maybe(random, 0.2, "all")
        case.maybe(random, 0.1, "show")


def add_questions(random: Random, case: Case) -> None:
    # The largest count fills enough blocks for several threads.
    count = random.choice([1, 2, 3, 4, 6, 20, 70] * 6 + [400, 20_000])
    if case.command == "draw" or {"engine", "all", "show"} & case.flags.keys():
        count = min(count, 6)
    case.maybe(random, 0.5, "goal", "last", "last", "last", "first")
    answer_files = random.choice([0, 0, 0, 1, 2]) if case.command == "check" else 0
    has_answers = case.command == "check" and not answer_files
    questions = Questions(random, count, "goal" not in case.flags, has_answers)
    rows, cols = questions.shape
    case.maybe(random, 0.25, "shape", f"{rows}x{cols}")
    if rows * cols > 9:
        case.flags.setdefault("effort", "2K")

    def content(text: str) -> bytes:
        encoded = encode(random, text)
        for _ in range(random.choice([0, 0, 1, 1, 3])):
            encoded = damage(random, encoded)
        return encoded

    for number in range(answer_files):
        end = random.choice(["\n", "\n", "\n\n"])
        answers = "".join(random.choice(ANSWERS) + end for _ in range(count))
        case.files[f"answers{number}.txt"] = content(answers)
        case.arguments += ["--answers", f"answers{number}.txt"]
    extension = random.choice(["txt"] * 5 + ["csv", "csv", "tsv", "jsonl", "jsonl"])
    source = random.choice(["file"] * 4 + ["pipe"] * 4 + ["files", "arguments"])
    if source == "arguments" and not answer_files:
        boards = [questions.board("rows") for _ in range(1 + questions.has_goals)]
        case.arguments += ["--", *boards] + [random.choice(ANSWERS)] * has_answers
    elif source == "pipe":
        case.flags["input-format"] = "text" if extension == "txt" else extension
        case.stdin = content(questions.write(extension))
        case.read_size = random.choice([1, 5, 24, 4096] if len(case.stdin) < 500 else [300, 4096])
    else:
        for number in range(2 if source == "files" else 1):
            case.files[f"in{number}.{extension}"] = content(questions.write(extension))
            case.arguments += ["-i", f"in{number}.{extension}"]


def add_sample_flags(random: Random, case: Case) -> None:
    case.flags["goal"] = random.choice(["last", "spiral", "random"])
    case.flags["seed"] = str(random.randrange(100))
    case.flags["count"] = random.choice(["1", "3", "20"])
    case.maybe(random, 0.5, "shape", "2x3", "4x2", "4x4", "5x5")
    case.flags["effort"] = "50K"
    case.maybe(random, 0.5, "distance", "7", "3..12", "max", "unsolvable")
    case.maybe(random, 0.1, "each")
    case.maybe(random, 0.2, "walk", "15")
    case.maybe(random, 0.2, "pairs")
    case.maybe(random, 0.6, "format", *FORMATS)


def add_estimates(random: Random, case: Case) -> None:
    if random.random() < 0.3:
        case.flags["heuristic"] = random.choice(["misplaced", "manhattan", "conflict"])
        return
    boards = Questions(random, 1, has_goals=False, has_answers=False)
    boards.shape = (2, 3)
    lines = "".join(f"{boards.board('rows')}\t4\n" for _ in range(30))
    case.files["values.txt"] = damage(random, lines.encode())
    case.arguments += ["-i", "values.txt"]
