"""Checks that the documents name only what exists, and leave out no setting or core function."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from documents import ROOT, pages, prose, read

NAME = re.compile(r"\b(?:samesum_[a-z0-9_]*[a-z0-9]|SAMESUM_[A-Z0-9_]*[A-Z0-9])\b")
SETTING = re.compile(r'(?:getenv|variable|setting_choice|setting_count)\(\s*"(\w+)"')


def sources(*folders: str) -> str:
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return "\n".join(path.read_text("latin-1") for path in paths if is_source(path))


def is_source(path: Path) -> bool:
    return path.suffix in {".c", ".h", ".cu", ".f90", ".F90", ".inc", ".mk", ".sh", ".bash"}


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!\w+:)([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link to {link} is broken"


def missing_files(page: Path) -> Iterator[str]:
    for path in re.findall(r"`((?:bench|include|lib|papers|verify)/[\w/-]+\.\w+)`", prose(page)):
        if is_source(Path(path)) and not (ROOT / path).exists():
            yield f"there is no {path}"


def unknown_names(page: Path, known: set[str]) -> Iterator[str]:
    for name in sorted(set(NAME.findall(prose(page))) - known):
        yield f"the code has no {name}"


def omissions(page: Path, names: set[str]) -> Iterator[str]:
    assert names, f"found nothing that {page} should list"
    for name in sorted(names - set(re.findall(r"\w+", prose(page)))):
        yield f"{name} is not listed"


def main() -> int:
    known = set(NAME.findall(sources("include", "lib", "verify", "bench")))
    known |= {name.removesuffix("_f64") for name in known}
    checks = [(page, check(page)) for page in pages() for check in (broken_links, missing_files)]
    checks += [(page, unknown_names(page, known)) for page in pages()]

    settings, api = ROOT / "papers/manual/settings.md", ROOT / "papers/manual/api.md"
    product = sources("lib", "verify/cli", "verify/formats", "verify/study", "verify/traces")
    checks.append((settings, omissions(settings, set(SETTING.findall(product)))))
    functions = re.findall(r"SAMESUM_API .*?(samesum_\w+)\(", read(ROOT / "include/samesum.h"))
    checks.append((api, omissions(api, {f.replace("_f32", "_f64") for f in functions})))

    faults = [f"{page.relative_to(ROOT)}: {fault}" for page, found in checks for fault in found]
    print(*faults, f"{len(pages())} pages, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


sys.exit(main())
