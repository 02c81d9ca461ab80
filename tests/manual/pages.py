"""Check that the manual is whole: pages.py LIBRARY PAGE..., given the pages that are installed."""
import collections
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SECTIONS = ["NAME", "SYNOPSIS", "DESCRIPTION", "RETURN VALUE", "ERRORS", "OWNERSHIP", "THREAD SAFETY", "EXAMPLES",
            "SEE ALSO"]
TOPICS = ["nodal", "nodal-architecture", "nodal-formats", "nodal-migrating", "nodal-performance"]
OWN_NAME = re.compile(r"nodal|nn_|gnn_|opt_|dsm_|dataset|series|svm|smorch")


def sections(page: Path) -> dict[str, str]:
    _, *parts = re.split(r'^\.SH "?(.*?)"?\n', page.read_text(), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2]))


def links(page: Path) -> set[str]:
    """The files that are installed for a page."""
    names = sections(page)["NAME"].split("\\- ")[0].replace("\\-", "-").replace(",", " ").split()
    return {name + page.suffix for name in names} | {page.name}


def faults(exports: list[str], installed: list[Path]) -> Iterator[str]:
    pages = sorted(installed[0].parent.glob("*.[1-9]"))
    with_gnn = any(name.startswith("gnn_") for name in exports)
    for page in pages:
        if page not in installed and (with_gnn or "gnn" not in page.name):
            yield f"man/meson.build does not list {page.name}"

    owners = collections.Counter(link for page in pages for link in links(page))
    yield from (f"{count} pages claim the name {link}" for link, count in owners.items() if count > 1)
    yield from (f"no page's NAME section lists {name}" for name in exports if f"{name}.3" not in owners)
    yield from (f"there is no page {topic}.7" for topic in TOPICS if f"{topic}.7" not in owners)

    for page in pages:
        for name, section in re.findall(r"^\.BR (\S+) \((\d)\)", page.read_text().replace("\\-", "-"), re.MULTILINE):
            if OWN_NAME.match(name) and f"{name}.{section}" not in owners:
                yield f"{page.name} refers to {name}({section}), which does not exist"
        if page.suffix == ".3":
            found = sections(page)
            yield from (f"{page.name} has no section {title}" for title in SECTIONS if title not in found)
            if " main(" not in found.get("EXAMPLES", ""):
                yield f"{page.name} has no complete program among its examples"


def main() -> None:
    library, *pages = sys.argv[1:]
    symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", library], text=True)
    exports = re.findall(r"(\w+)@@", symbols)
    assert exports
    sys.exit("\n".join(faults(exports, [Path(page) for page in pages])) or None)


if __name__ == "__main__":
    main()
