"""Check what the built library exports, needs, calls and runs when it is loaded."""
import argparse
import itertools
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from headers import gsl_flags, public_headers


def output(*command: str | Path, given: str | None = None) -> str:
    return subprocess.check_output(command, input=given, text=True)


def declared(include: Path, with_gnn: bool, compiler: list[str]) -> set[str]:
    """The functions and variables that the public headers declare."""
    program = "".join(f"#include <{name}>\n" for name in public_headers(include, with_gnn))
    expanded = output(*compiler, "-E", "-xc", f"-I{include}", *gsl_flags(with_gnn), "-", given=program)
    _, *parts = re.split(r'^# \d+ "(.*)".*$', expanded, flags=re.MULTILINE)
    code = "".join(text for path, text in zip(parts[::2], parts[1::2]) if path.startswith(str(include)))
    code = re.sub(r"^#pragma.*|\[[^]]*\]", "", code, flags=re.MULTILINE)
    while "{" in code:  # Bodies go, innermost first. That of a function also ends its declaration.
        code = re.sub(r"\{[^{}]*\}", "", re.sub(r"\)\s*\{[^{}]*\}", ");", code))

    names = set()
    for declaration in code.split(";"):
        if match := re.match(r"(?!\s*(?:typedef|static)\b).*?(\w+)\)?\s*\((?!\*)", declaration, re.DOTALL):
            names.add(match[1])
        elif declaration.split()[:1] == ["extern"]:
            names.update(re.findall(r"(\w+)\s*(?:,|$)", declaration))
    return names


def listed(scripts: list[Path]) -> set[str]:
    """The entries of the version scripts, wildcards too."""
    text = "".join(script.read_text() for script in scripts)
    return {name for entries in re.findall(r"global:(.*?)(?:local:|\})", text, re.DOTALL)
            for name in entries.replace(";", " ").split()}


def exported(library: Path) -> dict[str, str]:
    """Each exported name with its version node, without the symbols that stand for the nodes themselves."""
    symbols = [line.split() for line in output("nm", "--dynamic", "--defined-only", library).splitlines()]
    parts = [symbol.replace("@@", "@").partition("@") for _, kind, symbol in symbols if kind != "A"]
    return {name: node for name, _, node in parts}


def export_faults(exports: dict[str, str], in_headers: set[str], in_scripts: set[str]) -> Iterator[str]:
    places = {"the headers": in_headers, "the version scripts": in_scripts, "the binary": set(exports)}
    for (here, present), (there, others) in itertools.permutations(places.items(), 2):
        yield from (f"{name} is in {here} but not in {there}" for name in sorted(present - others))
    for name, node in exports.items():
        if name.startswith("_Z") or not node.startswith("NODAL_"):
            yield f"{name} is not a C name in a NODAL_ version node"


def object_faults(archive: Path, exports: dict[str, str]) -> Iterator[str]:
    _, *parts = re.split(r"^File: .*\((.*)\)$", output("readelf", "--wide", "--sections", "--relocs", archive),
                         flags=re.MULTILINE)
    assert parts
    for member, text in zip(parts[::2], parts[1::2]):
        if re.search(r"\] \.(init_array|ctors)", text):
            yield f"{member} has a static constructor"
        if "__cxa_thread_atexit" in text:
            yield f"{member} has a thread_local with a destructor, which keeps dlclose from unloading the library"
        for name in sorted(exports.keys() & re.findall(r"R_\w+_(?:PLT32|CALL26|JUMP26) +\w+ (\w+)", text)):
            yield f"{member} calls {name}, which a program may define for itself"


def dependency_faults(library: Path, with_gnn: bool) -> Iterator[str]:
    dynamic = output("readelf", "--dynamic", library)
    needed = re.findall(r"\(NEEDED\).*\[(\w+)", dynamic)
    if "SYMBOLIC" in dynamic:
        yield "the library binds to its own symbols, so it would miss a program's copies of its variables"
    if "libgslcblas" in needed or "libgsl" in needed[:needed.index("libopenblas")]:
        yield f"GSL's CBLAS would be searched before OpenBLAS: {needed}"
    if not with_gnn and "libgsl" in needed:
        yield "the library needs GSL without the libgnn interface"
    for name in re.findall(r"\bcblas_\w+", output("nm", "--dynamic", "--undefined-only", library)):
        yield f"the library calls {name}, which a program's -lgslcblas would supply"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--static", type=Path, required=True)
    parser.add_argument("--scripts", type=Path, nargs="+", required=True)
    parser.add_argument("--include", type=Path, required=True)
    parser.add_argument("--gnn", choices=["true", "false"], required=True)
    parser.add_argument("--compiler", nargs=argparse.REMAINDER, required=True)
    given = parser.parse_args()

    with_gnn = given.gnn == "true"
    exports = exported(given.shared)
    faults = [*export_faults(exports, declared(given.include, with_gnn, given.compiler), listed(given.scripts)),
              *object_faults(given.static, exports), *dependency_faults(given.shared, with_gnn)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
