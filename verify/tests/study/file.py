"""Checks the study of a file against a second model, which has rational numbers for reference."""
import math
import operator
import random
import struct
from collections import Counter
from fractions import Fraction
from functools import reduce
from pathlib import Path
from typing import Callable

from reports import MARKUP, Page, Record, csv_rows, study

Summer = Callable[[list[float]], float]


def naive(x: list[float]) -> float:
    return reduce(operator.add, x, 0.0)


def pairwise(x: list[float]) -> float:
    return naive(x) if len(x) < 2 else pairwise(x[:len(x) // 2]) + pairwise(x[len(x) // 2:])


def neumaier(x: list[float]) -> float:
    total = lost = 0.0
    for term in x:
        small, large = sorted((total, term), key=abs)
        total += term
        lost += (large - total) + small
    return total + lost


def exact(x: list[float]) -> float:
    return float(sum(map(Fraction, x)))


def binomial(x: list[float]) -> float:
    return x[0] if len(x) == 1 else binomial([naive(x[i:i + 2]) for i in range(0, len(x), 2)])


def by_halves(x: list[float]) -> float:
    span = 1 << (len(x) - 1).bit_length() >> 1
    return x[0] if len(x) == 1 else by_halves([naive(x[i::span]) for i in range(span)])


TREES: dict[str, Summer] = {
    "chain": naive, "binomial": binomial, "halving": by_halves,
    "two-level": lambda x: binomial([naive(x[i:i + 16]) for i in range(0, len(x), 16)])}
LOCAL: dict[str, Summer] = {"pairwise": pairwise, "kahan-neumaier": neumaier}
MODES: dict[str, Summer] = {"ordered": naive, "extended": neumaier, "drop-in": exact}


def predict(terms: list[float], run: Record) -> float | None:
    """None for a run that is random."""
    nodes, method = run["modelled_nodes"], run["method"]
    combine = MODES.get(method) or TREES.get(run["tree"])
    if method == "exact":
        return math.fsum(terms)
    if not combine or run["partition"] not in ("blocks", "cyclic"):
        return None
    starts = [i * (len(terms) // nodes) + min(i, len(terms) % nodes) for i in range(nodes + 1)]
    shares = [terms[i::nodes] if run["partition"] == "cyclic" else terms[starts[i]:starts[i + 1]]
              for i in range(nodes)]
    return combine([LOCAL.get(method, naive)(share) for share in shares])


def ordinal(value: float) -> int:
    steps = struct.unpack("q", struct.pack("d", abs(value)))[0]
    return -steps if value < 0 else steps


def save(terms: list[float], name: str = "terms") -> str:
    Path(name).write_text("".join(f"{term!r}\n" for term in terms))
    return name


def check_tables(data: Record) -> None:
    for row in data["methods"]:
        runs = [run for run in data["runs"] if run["method"] == row["method"]]
        errors = sorted(run["ulps"] for run in runs)
        dealings = Counter(key[:3] for key in {
            (run["modelled_nodes"], run["partition"], run["sample"], run["hex"]) for run in runs})
        assert list(row.values())[1:] == [
            len(runs), errors.count(0), errors[len(runs) // 2], errors[-1],
            len({run["hex"] for run in runs}), max(dealings.values())], row
        for axis, key in ("nodes", "modelled_nodes"), ("partition", "partition"), ("tree", "tree"):
            assert {each[axis] for each in data["answers_by_" + axis]} == {run[key] for run in runs}
            for worst, answers in zip(data["worst_ulps_by_" + axis], data["answers_by_" + axis]):
                group = [run for run in runs if run[key] == worst[axis]]
                assert worst[row["method"]] == max(run["ulps"] for run in group)
                assert answers[row["method"]] == len({run["hex"] for run in group})


def check_model(terms: list[float]) -> None:
    data = study("-n", "1-3,6,37,64,100,700,3", save(terms, MARKUP))
    total = exact(terms)
    assert float.fromhex(data["facts"]["exact_sum_in_hex"]) == total
    condition = sum(abs(Fraction(term)) for term in terms) / abs(sum(map(Fraction, terms)))
    assert data["facts"]["condition_number"] == float(condition)
    assert Counter((math.frexp(term)[1] - 1, term < 0) for term in terms if term) == Counter({
        (row["exponent"], sign == "negative"): row[sign]
        for row in data["exponents"] for sign in ("positive", "negative")})
    assert len(data["runs"]) == 7 * 8 * 8 * 5
    for run, row in zip(data["runs"], csv_rows(), strict=True):
        answer = float.fromhex(run["hex"])
        assert predict(terms, run) in (None, answer), run
        assert float(run["answer"]) == answer and run["ulps"] == abs(ordinal(answer) - ordinal(total))
        assert row == {key: str(value) for key, value in run.items()}
    check_tables(data)
    assert [row["answers_from_trees"] > 1 for row in data["methods"]] == [True] * 3 + [False] * 4
    page = Page()
    assert len(page.plots) == 5 and "Rounding errors in " + MARKUP in page.texts


def check_seeds(terms: list[float]) -> None:
    first = study("-n", "5,50", "--seed", "7", save(terms))
    page = Path("report.html").read_bytes()
    assert study("-n", "5,50", "--seed", "7", "terms") == first
    assert Path("report.html").read_bytes() == page
    wider = study("-n", "2,5,50", "--seed", "7", "--samples", "4", "terms")["runs"]
    assert [run for run in wider if run["modelled_nodes"] > 2 and run["sample"] < 4] == first["runs"]
    other = study("-n", "5,50", "--seed", "8", "terms")
    changed = [a for a, b in zip(first["runs"], other["runs"]) if a != b]
    assert all(predict(terms, run) is None for run in changed)
    assert {run["partition"] for run in changed} == {"blocks", "cyclic", "ragged", "shuffled"}


def check_edges() -> None:
    # Integers add exactly, so every run is right unless a node or a term is lost or doubled.
    data = study("--samples", "1", save([float(i) for i in range(1, 70001)]))
    assert data["answers_by_nodes"][-1]["nodes"] == 65536
    assert {run["answer"] for run in data["runs"]} == {str(70000 * 70001 // 2)}

    for terms, total, condition, worst in (
            ([1.7e308, 1.7e308, -1.7e308], "1.7e+308", 3, "inf"), ([0.0], "0", "nan", 0),
            ([5e-324, -5e-324], "0", "inf", 0), ([math.inf, 1, -math.inf], "nan", "nan", 0)):
        data = study(save(terms))
        assert (data["facts"]["exact_sum"], data["facts"]["condition_number"]) == (total, condition)
        assert (data["methods"][0]["worst_ulps"], data["methods"][-1]["worst_ulps"]) == (worst, 0)
        assert data["answers_by_nodes"][-1]["nodes"] == len(terms) and len(Page().plots) >= 4


def main() -> None:
    generator = random.Random(1)
    terms = [math.ldexp(generator.uniform(-1, 1), generator.randrange(24)) for _ in range(250)]
    terms += [generator.random() - term for term in terms] + [0.0]
    generator.shuffle(terms)
    check_model(terms)
    check_seeds(terms)
    check_edges()


main()
