"""Compile every public header alone and twice over, without a warning.

usage: headers.py INCLUDE_FOLDER true|false COMPILER..., where the second argument says whether libgnn is built.
"""
import subprocess
import sys
import tempfile
from pathlib import Path

LANGUAGES = [["-xc", "-std=gnu89"], ["-xc", "-std=c17"], ["-xc++", "-std=c++11"], ["-xc++", "-std=c++20"]]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wundef", "-Wredundant-decls", "-Werror"]


def public_headers(include: Path, with_gnn: bool) -> list[str]:
    names = sorted(str(path.relative_to(include)) for path in include.rglob("*.h"))
    return [name for name in names if with_gnn or not name.startswith("libgnn")]


def gsl_flags(with_gnn: bool) -> list[str]:
    return subprocess.check_output(["pkg-config", "--cflags", "gsl"], text=True).split() if with_gnn else []


def main() -> None:
    include, with_gnn, compiler = Path(sys.argv[1]), sys.argv[2] == "true", sys.argv[3:]
    headers = public_headers(include, with_gnn)
    programs = {name.replace("/", "-"): [name, name] for name in headers} | {"all": headers, "reversed": headers[::-1]}
    command = [*compiler, "-fsyntax-only", f"-I{include}", *gsl_flags(with_gnn), *WARNINGS]

    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(folder, f"{name}.c") for name in programs]
        for source, names in zip(sources, programs.values()):
            source.write_text("".join(f"#include <{name}>\n" for name in names) + "int main(void) { return 0; }\n")
        failures = [language[1] for language in LANGUAGES if subprocess.call([*command, *language, *sources])]
    sys.exit(f"the headers fail under {' '.join(failures)}" if failures else None)


if __name__ == "__main__":
    main()
