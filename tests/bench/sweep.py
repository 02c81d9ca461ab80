"""Times each feature against a plain C loop, and default threads against one."""
import math
import subprocess
from pathlib import Path

from race import Bench, Side, duration, scratch_folder

NOISE = 0.05
MEMORY_FOLDER = Path("/dev/shm")


def run(bench: Bench) -> None:
    print(f"Files are in {MEMORY_FOLDER}, so no row waits for a disk.")
    with scratch_folder(MEMORY_FOLDER):
        compare_all(bench)


def compare_all(bench: Bench) -> None:
    program = bench.program("bench-sweep")
    print('Unless a row says "vs", its reference is a plain loop. Ratios are the other time over that of nodal.')
    print(f"A ratio below its goal is flagged, in capitals if by more than {NOISE:.0%}.")
    print(f"{'Row, net, patterns':54}{'nodal':>10}{'reference':>10}{'ratio':>7}{'1 thread':>10}{'ratio':>7}")
    flags = []
    for line in subprocess.check_output([program], text=True).splitlines():
        name, small, large, tolerance, allowance = line.split("\t")
        for size, case in (("small", small), ("large", large)):
            label = f"{name}: {size} {case.split()[0] if name.split()[1] == 'one' else case}"
            if bench.wants(label):
                flags.append(compare(bench, label, [program, name], case.split(), float(tolerance), float(allowance)))
    print(f"Of {len(flags)} rows:", ", ".join(f"{sum(flag in row for row in flags)} {flag}" for flag in
                                              ("SLOWER", "slower", "THREADS", "threads", "DISAGREES", "UNREPEATABLE")))


def compare(bench: Bench, label: str, row: list[str], case: list[str], tolerance: float, allowance: float) -> list[str]:
    """Prints a row and returns its flags."""
    with (Side(*row, "library", *case) as library,
          Side(*row, "reference", *case) as reference,
          Side(*row, "library", *case, NODAL_NUM_THREADS="1") as serial):
        result = library.result()
        flags = [] if bench.agree([result, reference.result()], tolerance) else ["DISAGREES"]
        flags += [] if bench.agree([result, serial.result()], 0) else ["UNREPEATABLE"]
        sides = {"library": library, "reference": reference, "serial": serial}
        ours, theirs, alone = first = list(bench.race(sides, 0.01).values())
        if min(theirs * (1 + allowance), alone) < (1 - NOISE) * ours:  # look twice before blaming the library
            ours, theirs, alone = (min(pair) for pair in zip(first, bench.race(sides, 0.02).values()))

    for flag, ratio in (("slower", theirs * (1 + allowance) / ours), ("threads", alone / ours)):
        if ratio < 1:
            flags.append(flag.upper() if ratio < 1 - NOISE else flag)
    against = f"{duration(theirs):>10}{theirs / ours:7.2f}" if math.isfinite(allowance) else f"{'-':>10}{'-':>7}"
    print(f"{label:54}{duration(ours):>10}{against}{duration(alone):>10}{alone / ours:7.2f}", *flags)
    return flags
