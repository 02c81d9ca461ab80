#!/usr/bin/env python3
"""Compare a build with the recorded ABI, or record it anew. Additions pass; any other change fails.

The build needs gcc on x86-64, -Ddebug=true and the libgnn interface. There are two records: library.abi has the
exports and the types that they reach, and types.abi every struct, enum and integer constant of the headers, many of
which no function's signature mentions.
"""
import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from headers import gsl_flags, public_headers

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parent.parent / "include"
SUPPRESSIONS = ["--suppressions", str(HERE / "ignored.ini")]
ABIDW = ["abidw", "--exported-interfaces-only", "--drop-undefined-syms", "--no-corpus-path", "--no-comp-dir-path",
         "--no-show-locs", "--no-elf-needed", "--no-parameter-names", "--no-write-default-sizes",
         "--type-id-style", "hash"]
# The division into source files, their paths, and attributes that are the same for every C name.
NOISE = re.compile(r"</abi-instr>\s*<abi-instr .*\s*| (path|mangled-name|linkage-name)='[^']*'"
                   r"| visibility='default'| binding='global'| access='public'|^ +", re.M)


def describe(library: Path, *options: str | Path) -> str:
    text = subprocess.check_output([*ABIDW, *options, library], text=True)
    if "<class-decl" not in text:
        sys.exit(f"{library} has no debug information: configure the build with -Ddebug=true")
    return NOISE.sub("", text)


def build_library_of_types(library: Path) -> None:
    """Gives each struct and enum of the headers an exported variable, and gathers their integers in one more enum."""
    headers = public_headers(INCLUDE, with_gnn=True)
    code = re.sub(r"/\*.*?\*/", "", "".join((INCLUDE / name).read_text() for name in headers), flags=re.S)
    definition = r"^(?:typedef )?(?:struct|enum|union) ?(\w*) \{.*?\} ?(\w*);"
    types = {match[2] or f"{match[0].split()[0]} {match[1]}" for match in re.finditer(definition, code, re.M | re.S)
             if match[1] or match[2]}
    integers = re.findall(r"^#define (?!NODAL_VERSION)(\w+) +\(?-?\d\w*\)? *$", code, re.M)
    integers += re.findall(r"\bNODAL_\w+", "".join(re.findall(r"^enum \{.*?\}", code, re.M | re.S)))

    program = [f"#include <{name}>" for name in headers]
    program += [f"{name} *a_{name.replace(' ', '_')};" for name in sorted(types)]
    program += ["enum integers {", *(f"value_of_{name} = {name}," for name in sorted(set(integers))), "} integers;"]
    subprocess.run(["gcc", "-g", "-shared", "-fPIC", f"-I{INCLUDE}", *gsl_flags(with_gnn=True), "-xc", "-", "-o",
                    library], input="\n".join(program), text=True, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--record", action="store_true", help="replace the records, as each release should")
    given = parser.parse_args()

    changed = []
    with tempfile.TemporaryDirectory() as folder:
        types = Path(folder, "types.so")
        build_library_of_types(types)
        library = describe(given.build / "capi/libnodal.so", "--headers-dir", INCLUDE, "--drop-private-types")
        for name, description in {"library.abi": library, "types.abi": describe(types)}.items():
            current = (HERE if given.record else Path(folder)) / name
            current.write_text(description)
            if subprocess.call(["abidiff", "--no-added-syms", "--no-default-suppression", *SUPPRESSIONS,
                                HERE / name, current]):
                changed.append(name)
    sys.exit(f"the ABI is incompatible with {' and '.join(changed)}" if changed else None)


if __name__ == "__main__":
    main()
