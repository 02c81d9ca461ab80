"""What the benchmark's sections share: building their programs, and timing those against each other."""
import contextlib
import dataclasses
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclasses.dataclass
class Bench:
    build: Path
    rows: list[str]  # substrings; empty for all
    rounds: int
    effort: float  # scales the time that a side gets in each round
    peak: float = math.nan
    failed: bool = False

    def wants(self, row: str) -> bool:
        return not self.rows or any(part in row for part in self.rows)

    def target(self, name: str, kind: str = "executable") -> str | None:
        """Builds a target and returns its path, or None if Meson did not find what it needs."""
        for target in json.loads((self.build / "meson-info/intro-targets.json").read_text()):
            if (target["name"], target["type"]) == (name, kind):
                path: str = target["filename"][0]
                self.ninja(os.path.relpath(path, self.build))
                return path
        return None

    def program(self, name: str) -> str:
        return self.target(name) or sys.exit(f"{self.build} has no target {name}; it needs Check and the option tests")

    def ninja(self, target: str) -> None:
        done = subprocess.run(["ninja", "-C", self.build, target], stdout=subprocess.PIPE, text=True)
        if done.returncode:
            sys.exit(done.stdout)

    def agree(self, results: Iterable[list[float]], tolerance: float) -> bool:
        """Whether all results match the first, which must not be zero, relative to its largest value."""
        first, *others = results
        limit = tolerance * max(abs(value) for value in first)
        same = any(first) and all(len(other) == len(first) and all(abs(a - b) <= limit for a, b in zip(first, other))
                                  for other in others)
        self.failed |= not same
        return same

    def race(self, sides: dict[str, "Side"], seconds: float) -> dict[str, float]:
        """Gives the sides turns, and returns the best time of each."""
        turns = [{name: float(side.ask(str(seconds * self.effort))) for name, side in sides.items()}
                 for _ in range(self.rounds)]
        return {name: min(turn[name] for turn in turns) for name in sides}


class Side:
    """A timed program, in a process of its own so that it shares no BLAS or thread pool. See serve() in problem.h."""

    def __init__(self, *command: str, **environment: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                                        env=os.environ | environment)

    def __enter__(self) -> "Side":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def ask(self, request: str | None = None) -> str:
        assert self.process.stdin and self.process.stdout
        if request:
            print(request, file=self.process.stdin, flush=True)
        answer: str = self.process.stdout.readline()
        if not answer:
            sys.exit(f"{self.process.args!r} ended with status {self.process.wait()}")
        self.settle()
        return answer

    def result(self, request: str | None = None) -> list[float]:
        return [float(word) for word in self.ask(request).split()]

    def settle(self) -> None:
        """Pauses until this side's threads have stopped spinning, or they would slow the next side."""
        threads = Path(f"/proc/{self.process.pid}/task")
        for _ in range(250):
            time.sleep(0.002)
            try:
                if not any(") R " in stat.read_text() for stat in threads.glob("*/stat")):
                    return
            except OSError:  # a thread has just ended
                pass


@contextlib.contextmanager
def scratch_folder(parent: Path) -> Iterator[None]:
    """Says where the timed programs put their files, and removes any that they leave."""
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        os.environ["NODAL_BENCH_SCRATCH"] = folder
        yield
        del os.environ["NODAL_BENCH_SCRATCH"]


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    unit, scale = ("ns", 1e9) if seconds < 1e-6 else ("us", 1e6) if seconds < 1e-3 else ("ms", 1e3)
    value = seconds * scale
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {unit}"


def peers_python() -> str:
    return os.environ.get("NODAL_BENCH_PYTHON", sys.executable)


def peers_have(module: str) -> bool:
    """Whether the peers' Python has the module. Names it if not."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))"
    found = subprocess.run([peers_python(), "-c", probe, module]).returncode == 0
    if not found:
        print(f"Skipped: {module} is not in {peers_python()}. Set NODAL_BENCH_PYTHON to a Python that has it.")
    return found
