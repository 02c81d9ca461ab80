#!/usr/bin/env python3
"""Runs nodal's benchmarks. The status is 1 if results disagree or a program fails; a slow row is only flagged.

To profile a row, run its program alone and give it the seconds to spend:
  echo 5 | perf record BUILD/tests/bench/bench-nodal grad 8-16-1 10000 > /dev/null
  echo 5 | perf record BUILD/tests/bench/bench-sweep 'nodelib one Hv' library 12-8-1 209 > /dev/null

NODAL_BENCH_PYTHON names a Python with PyTorch, JAX and scikit-learn. A missing peer is skipped.
NODAL_SIMD and NODAL_NUM_THREADS choose nodal's vector target and threads, and leave the peers alone.
"""
import argparse
import io
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import peers  # noqa: E402
import scaling  # noqa: E402
import sweep  # noqa: E402
from race import HERE, Bench, peers_have, peers_python  # noqa: E402


def svm(bench: Bench) -> None:
    if program := bench.target("bench-svm"):
        bench.failed |= subprocess.run([program]).returncode != 0
    else:
        print("Skipped: libsvm (libsvm-dev) was not found when the build was configured.")


def quality(bench: Bench) -> None:
    data = HERE.parents[2] / "shared/data"
    if not data.is_dir():
        print(f"Skipped: there is no data in {data}.")
    elif peers_have("sklearn") and (library := bench.target("nodal", "shared library")):
        bench.failed |= subprocess.run([peers_python(), HERE / "quality.py", library, data]).returncode != 0


SECTIONS = {"peers": peers.run, "sweep": sweep.run, "scaling": scaling.run, "svm": svm, "quality": quality}


def describe_machine(bench: Bench) -> None:
    core, target, threads, peak = subprocess.check_output([bench.program("bench-machine")], text=True).split()
    bench.peak = float(peak)
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    options = json.loads((bench.build / "meson-info/intro-buildoptions.json").read_text())
    level = next(option["value"] for option in options if option["name"] == "optimization")
    print(f"Processor: {model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
          f"load {os.getloadavg()[0]:.1f}")
    print(f"nodal: -O{level}, BLAS core {core}, vector target {target}, {threads} threads")
    print(f"Multiply-add peak with that target and those threads: {bench.peak / 1e9:.0f} GFLOP/s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="Meson's build folder, which ./run bench supplies")
    parser.add_argument("sections", nargs="*", metavar="section", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("-k", "--rows", action="append", default=[], metavar="TEXT",
                        help="only the rows of peers, sweep and scaling that contain this; may be repeated")
    parser.add_argument("--coretype", metavar="NAME", help="OPENBLAS_CORETYPE for every side (default: unset)")
    parser.add_argument("--rounds", type=int, default=3, help="turns for each side, of which the best counts")
    parser.add_argument("--effort", type=float, default=1, help="scales the length of a turn")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    if arguments.coretype:  # OPENBLAS_L2_SIZE stays: without it, a forced core type can crash OpenBLAS
        os.environ["OPENBLAS_CORETYPE"] = arguments.coretype
    else:
        for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
            os.environ.pop(name, None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)

    bench = Bench(arguments.build.resolve(), arguments.rows, arguments.rounds, arguments.effort)
    bench.ninja("build.ninja")
    describe_machine(bench)
    for section in arguments.sections or SECTIONS:
        print(f"\n== {section}")
        SECTIONS[section](bench)
    return int(bench.failed)


if __name__ == "__main__":
    sys.exit(main())
