"""Checks the ranking of the call sites of program.c. The argument is the built program."""
import sys
from pathlib import Path

from reports import MARKUP, Page, csv_rows, study

SOURCE = Path(__file__).with_name("program.c").read_text().splitlines()


def line_of(comment: str) -> str:
    return f"program.c:{[line.endswith(f'/* {comment} */') for line in SOURCE].index(True) + 1}"


data = study("-n", "3", "--", sys.argv[1], MARKUP)
sites = data["sites"]
assert [(site["site"], site["worst_ulps"], site["calls"], site["inexact"], site["not_measured"])
        for site in sites] == [
    (MARKUP, 128, 4, 1, 0), (line_of("shared"), 1, 1, 1, 0),
    (line_of("user operation"), None, 1, 0, 1), (line_of("shared"), 0, 1, 0, 0),
    (line_of("terms"), 0, 1, 0, 0)], sites
assert [sites[0][key] for key in ("function", "called_from", "worst_on_ranks", "worst_call")] == [
    "main", line_of("cancelling"), 3, 3]
assert [sites[i]["called_from"] for i in (1, 3)] == [line_of("one ulp"), line_of("integers")]
assert data["errors"] == [
    {"ulps": "0", "calls": 4}, {"ulps": "1", "calls": 1}, {"ulps": "128-255", "calls": 1}]
assert [row["site"] for row in csv_rows()][:2] == ["'" + MARKUP, line_of("shared")]
page = Page()
assert MARKUP in page.texts and len(page.plots) == 2

data = study("-n", "3,4", "--", sys.argv[1], "label", "abort", status=2)
assert len(data["runs"]) == 1 and "the run on 3 ranks failed" in data["problems"][0]
assert data["problems"][0] in Page().texts
