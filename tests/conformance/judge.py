#!/usr/bin/env python3
"""Run one conformance probe in an empty folder and judge what it prints.

A probe with NAME.expected beside its source must print that text: words and integers exactly, other numbers
within a tolerance. A line "tolerance RELATIVE ABSOLUTE" sets the tolerance for the lines after it.
Any other probe checks itself: it must print at least one "ok ..." line and no "FAIL ..." line.

Every probe must exit with status 0, or with 77 on finding that the sample files it needs are absent.
It then counts as skipped, provided that what it had printed so far is right.
"""
import argparse
import math
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

SKIPPED = 77
SAMPLE_FOLDERS = {"DATA": "data", "LEGACY_FILES": "legacy-files"}


def same_word(want: str, got: str, relative: float, absolute: float) -> bool:
    if want == got:
        return True
    if want.removeprefix("-").isdecimal() and got.removeprefix("-").isdecimal():
        return int(want) == int(got)
    try:
        a, b = float(want), float(got)
    except ValueError:
        return False
    return (math.isnan(a) and math.isnan(b)) or math.isclose(a, b, rel_tol=relative, abs_tol=absolute)


def differences(expected: list[str], printed: list[str], finished: bool) -> list[str]:
    found = []
    tolerance = (1e-9, 1e-12)
    for number, (want_line, got_line) in enumerate(zip(expected, printed), 1):
        want, got = want_line.split(), got_line.split()
        if len(want) != len(got) or not all(same_word(a, b, *tolerance) for a, b in zip(want, got)):
            found.append(f"line {number}:\n  expected {want_line}\n  got      {got_line}")
        if want[:1] == ["tolerance"]:
            tolerance = (float(want[1]), float(want[2]))
    if len(printed) > len(expected) or (finished and len(printed) < len(expected)):
        found.append(f"expected {len(expected)} lines, got {len(printed)}")
    return found


def failed_checks(printed: list[str], finished: bool) -> list[str]:
    found = [line for line in printed if line.startswith("FAIL")]
    if finished and not found and not any(line.startswith("ok") for line in printed):
        found.append("the probe checked nothing")
    return found


def run(program: Path, samples: Path) -> tuple[int, list[str]]:
    environment = {name: value for name, value in os.environ.items() if name not in SAMPLE_FOLDERS}
    for name, folder in SAMPLE_FOLDERS.items():
        if (samples / folder).is_dir():
            environment[name] = str(samples.resolve() / folder)
    command = [*shlex.split(os.environ.get("MESON_EXE_WRAPPER", "")), str(program.resolve())]  # set in a cross build
    with tempfile.TemporaryDirectory() as empty_folder:
        result = subprocess.run(command, cwd=empty_folder, env=environment, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, text=True, errors="replace")
    return result.returncode, result.stdout.splitlines()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="the built probe")
    parser.add_argument("source", type=Path, help="its source file")
    parser.add_argument("samples", type=Path, help="the folder that may hold data/ and legacy-files/")
    arguments = parser.parse_args()

    status, printed = run(arguments.program, arguments.samples)
    recording = arguments.source.with_suffix(".expected")
    if recording.exists():
        faults = differences(recording.read_text().splitlines(), printed, finished=status == 0)
    else:
        faults = failed_checks(printed, finished=status == 0)
    if status not in (0, SKIPPED):
        faults.append(f"the probe ended with status {status}")
    for fault in faults:
        print(fault)
    return 1 if faults else status


if __name__ == "__main__":
    sys.exit(main())
