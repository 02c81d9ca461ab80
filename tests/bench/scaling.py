"""Shows how time and memory grow with the patterns."""
import re
import subprocess
import time
from pathlib import Path

from race import Bench, Side, duration, scratch_folder

MB = 1 << 20
GOAL_RATIO, GOAL_EXTRA, GOAL_RESIDENT, FILE_SIZE = 11, 64 * MB, 256 * MB, 2048 * MB

# Rows of the sweep, with the smaller count, and the doubles that each pattern gives back to the caller.
ROWS = [
    ("nodelib link l", "32-64-4", 50000, 0),
    ("nodelib link e", "8-128-1", 50000, 0),
    ("nodelib link recurrent", "12-8-1", 50000, 0),
    ("nodelib test", "32-64-4", 50000, 0),
    ("nodelib hessian", "8-16-1", 2000, 0),
    ("nodelib engine bfgs", "16-24-2", 20000, 0),
    ("nodelib engine marquardt", "8-16-1", 10000, 0),
    ("nodelib solve", "16-64-2", 30000, 0),
    ("nodelib kmeans", "8-32-1", 30000, 0),
    ("nodelib rbf builder", "8-64-1", 20000, 0),
    ("gnn node weight, tanh", "32-64-4", 50000, 0),
    ("gnn momentum, batch all", "16-24-2", 20000, 0),
    ("nodal predict vs nn_offline_test", "32-64-4", 50000, 4),
    ("nodal fit, marquardt", "8-16-1", 10000, 0),
    ("nodal fit, lbfgs", "32-16-4", 30000, 0),
    ("nodal fit, adam", "32-16-4", 30000, 0),
]


def memory(process: int, field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) * 1024 if found else 0


def run(bench: Bench) -> None:
    program = bench.program("bench-sweep")
    offered = {line.split("\t")[0] for line in subprocess.check_output([program], text=True).splitlines()}
    print(f"{'Row, net, patterns':54}{'time':>10}{'10 times':>10}{'ratio':>7}{'more memory':>13}"
          f"  {GOAL_RATIO} times and {GOAL_EXTRA // MB} MB")
    for name, shape, patterns, returned in ROWS:
        label = f"{name}: {shape} {patterns}"
        if name not in offered or not bench.wants(label):
            continue
        with (Side(program, name, "library", shape, str(patterns)) as few,
              Side(program, name, "library", shape, str(10 * patterns)) as many):
            few.result(), many.result()
            short, long = bench.race({"few": few, "many": many}, 0.1).values()
            inputs, *_, outputs = map(int, shape.split("-"))
            data = 9 * patterns * 8 * (inputs + outputs + returned)
            extra = memory(many.process.pid, "VmHWM") - memory(few.process.pid, "VmHWM") - data
        print(f"{label:54}{duration(short):>10}{duration(long):>10}{long / short:7.1f}{extra / MB:10.1f} MB  "
              f"{'yes' if long <= GOAL_RATIO * short and extra <= GOAL_EXTRA else 'MISS'}")
    if bench.wants("large dsm_file"):
        with scratch_folder(bench.build):  # /tmp may be in memory
            large_file(bench)


def large_file(bench: Bench) -> None:
    peak = 0
    with subprocess.Popen([bench.program("bench-large-file"), str(FILE_SIZE)], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            peak = max(peak, memory(process.pid, "RssAnon"))
            time.sleep(0.005)
        words = process.communicate()[0].split()
    if process.returncode:
        bench.failed = True
        return
    size, before, after = map(float, words)
    bench.failed |= not after < before
    print(f"large dsm_file: {size / MB:.0f} MB, error from {before:.3g} to {after:.3g} by nn_train and nn_solve, "
          f"in {peak / MB:.1f} MB of anonymous memory ({'meets' if peak <= GOAL_RESIDENT else 'MISSES'} "
          f"{GOAL_RESIDENT // MB})")
