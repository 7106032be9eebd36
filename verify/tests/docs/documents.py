"""The documents, split into prose and fenced blocks."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(os.environ["top_srcdir"]).resolve()
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    place: str
    language: str
    text: str


def pages() -> list[Path]:
    return [ROOT / "README", *sorted((ROOT / "papers").rglob("*.md"))]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def prose(page: Path) -> str:
    return FENCED.sub("", read(page))


def blocks(page: Path) -> list[Block]:
    text = read(page)
    return [
        Block(f"{page.relative_to(ROOT)}:{len(text[:m.end(1)].splitlines())}", m[1], m[2])
        for m in FENCED.finditer(text)
    ]
