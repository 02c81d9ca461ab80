"""Times nodal beside FANN, PyTorch and JAX."""
import contextlib
import itertools
import statistics
from typing import NamedTuple

from race import HERE, Bench, Side, duration, peers_have, peers_python

GOAL_RATIO, GOAL_SHARE, GOAL_MEAN = 2, 0.7, 4
FANN_JOBS = ("grad", "test", "forward")


class Job(NamedTuple):
    kind: str
    shape: str
    patterns: int

    def operations(self) -> float:
        """Counts the multiplications and additions in the matrix products that the job cannot do without."""
        sizes = [int(size) for size in self.shape.split("-")]
        links = [n * m for n, m in itertools.pairwise(sizes)]
        forward = 2 * sum(links)
        gradient = 3 * forward - 2 * links[0]
        weights, columns = sum(links) + sum(sizes[1:]), sizes[-2] + 1
        return self.patterns * {
            "forward": forward,
            "test": forward,
            "grad": gradient,
            "rbf": gradient,
            "solve": forward - 2 * links[-1] + 2 * columns * (columns + 2 * sizes[-1]),  # Householder's QR
            "hessian": gradient + sizes[-1] * weights * (weights + 1),  # symmetric outer products
        }[self.kind]


GROUPS = {
    "standard": [
        Job("grad", "12-8-1", 209),
        Job("grad", "8-16-1", 10000),
        Job("grad", "32-64-64-4", 20000),
        Job("grad", "784-256-10", 5000),
        Job("rbf", "8-128-1", 10000),
        Job("test", "32-64-64-4", 20000),
        Job("forward", "12-8-1", 1),
        Job("forward", "32-64-64-4", 1),
        Job("solve", "16-256-2", 20000),
        Job("hessian", "8-16-1", 1000),
    ],
    "odd": [
        Job("grad", "5-7-3", 331),
        Job("grad", "19-37-23-5", 7919),
        Job("grad", "301-129-7", 3001),
        Job("rbf", "11-53-3", 4999),
        Job("test", "13-101-3", 12347),
        Job("forward", "17-29-11-3", 1),
        Job("solve", "7-91-3", 9973),
        Job("hessian", "5-9-7-2", 613),
    ],
}


def run(bench: Bench) -> None:
    nodal, fann = bench.program("bench-nodal"), bench.target("bench-fann")
    if not fann:
        print("Skipped: FANN (libfann-dev) was not found when the build was configured.")
    with contextlib.ExitStack() as stack:
        pythons = {}
        for name, module in (("PyTorch", "torch"), ("JAX", "jax")):
            if peers_have(module):
                pythons[name] = stack.enter_context(Side(peers_python(), str(HERE / "peer_python.py"), module, nodal))
                print(name, pythons[name].ask().strip())

        print(f"{'Job, net, patterns':34}{'nodal':>10}{'FANN':>10}{'PyTorch':>10}{'JAX':>10}{'ratio':>8}{'peak':>6}"
              f"  {GOAL_RATIO} times or {GOAL_SHARE:.0%}")
        for group, jobs in GROUPS.items():
            ratios = []
            for job in jobs:
                label = f"{group} {job.kind} {job.shape} {job.patterns}"
                if bench.wants(label):
                    programs = {"nodal": nodal} | ({"FANN": fann} if fann and job.kind in FANN_JOBS else {})
                    ratios += compare(bench, label, job, programs, pythons)
            if ratios:
                mean = statistics.geometric_mean(ratios)
                print(f"Geometric mean of {len(ratios)} {group} jobs: {mean:.2f} times the fastest peer "
                      f"({'meets' if mean >= GOAL_MEAN else 'MISSES'} {GOAL_MEAN})")


def compare(bench: Bench, label: str, job: Job, programs: dict[str, str], pythons: dict[str, Side]) -> list[float]:
    """Prints a row, and returns its ratio if it has one."""
    words = [str(field) for field in job]
    with contextlib.ExitStack() as stack:
        sides = {name: stack.enter_context(Side(path, *words)) for name, path in programs.items()}
        results = {name: side.result() for name, side in sides.items()}
        results |= {name: side.result(" ".join(words)) for name, side in pythons.items()}
        if wrong := [name for name in results if not bench.agree([results["nodal"], results[name]], 1e-9)]:
            print(f"{label:34}DISAGREES with {', '.join(wrong)}")
            return []
        times = bench.race(sides | pythons, 0.1)

    cells = "".join(f"{duration(times.get(name)):>10}" for name in ("nodal", "FANN", "PyTorch", "JAX"))
    ours = times.pop("nodal")
    share = job.operations() / ours / bench.peak
    if not times:
        print(f"{label:34}{cells}{'-':>8}{share:6.0%}  no peer")
        return []
    ratio = min(times.values()) / ours
    verdict = "yes" if ratio >= GOAL_RATIO or share >= GOAL_SHARE else "MISS"
    print(f"{label:34}{cells}{ratio:8.2f}{share:6.0%}  {verdict}")
    return [ratio]
