"""Reads what `samesum study` writes."""
import csv
import json
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Record = dict[str, Any]
MARKUP = "=<img src=x onerror=\"alert('&amp;')\"><script>`touch ran`, é"


def study(*arguments: str, status: int = 0) -> Record:
    """Also leaves report.html and report.csv."""
    command = ["samesum", "study", "-o", "report.html", "--csv", "report.csv", "--json", "-"]
    done = subprocess.run(command + list(arguments), stdout=subprocess.PIPE, check=False)
    assert done.returncode == status, (arguments, done.returncode)
    return json.loads(done.stdout)


def csv_rows() -> list[Record]:
    with open("report.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, strict=True))


class Page(HTMLParser):
    """report.html, checked to be self-contained and to have well-formed plots."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        source = Path("report.html").read_text(encoding="utf-8")
        self.feed(source)
        self.plots = [ElementTree.fromstring("<svg" + rest.split("</svg>")[0] + "</svg>")
                      for rest in source.split("<svg")[1:]]
        assert not Path("ran").exists()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        assert tag not in ("script", "img", "link", "iframe"), tag
        for name, value in attrs:
            assert name != "src" and not name.startswith("on"), name
            assert not name.endswith("href") or str(value).startswith("#"), value

    def handle_data(self, data: str) -> None:
        self.texts.append(data)
