"""Rewrites the tables of papers/study.md and the plots beside this file. Run by `make study`, in the
build folder, with the launcher in MPIEXEC and the matrices in SAMESUM_CASES/mtx."""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

MATRICES = ["LFAT5", "west0067", "olm1000", "bcsstk13"]
PLOTTED = ["olm1000", "ocean"]
RANKS = [1, 2, 3, 4, 7]
SAMESUM, CG = "verify/samesum", "verify/examples/cg"
HERE = Path(__file__).parent

Table = list[list[Any]]


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, check=False)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def study(*arguments: str | Path) -> dict[str, Any]:
    return json.loads(output_of(SAMESUM, "study", "--json", "-", *arguments))


def data_tables(files: list[Path], scratch: Path) -> dict[str, Table]:
    studies = [study(file, "--plots", scratch / file.stem) for file in files]
    for name in PLOTTED:
        shutil.copy(scratch / name / "worst_ulps_by_nodes.svg", HERE / f"{name}.svg")
    names = [file.stem for file in files]
    facts = [each["facts"] for each in studies]
    tables = {"data": [["Data", "Terms", "Exact sum", "Condition number", "Most nodes"]] + [
        [name, fact["terms"], fact["exact_sum"], f"{fact['condition_number']:.3g}",
         each["answers_by_nodes"][-1]["nodes"]] for name, fact, each in zip(names, facts, studies)]}
    for key in "worst_ulps", "answers":
        tables[key] = [["Method", *names]] + [
            [rows[0]["method"], *(row[key] for row in rows)]
            for rows in zip(*(each["methods"] for each in studies))]
    return tables


def solver_table(matrix: Path) -> Table:
    table: Table = [["Ranks", "Plain", "Plain, under the drop-in", "`samesum_global_dot_f64`"]]
    for ranks in RANKS:
        table.append([ranks])
        for program in [CG, "--plain"], [SAMESUM, "run", CG, "--plain"], [CG]:
            launcher = shlex.split(os.environ["MPIEXEC"])
            *_, last, ending = output_of(*launcher, "-n", str(ranks), *program, matrix).splitlines()
            if not ending.startswith("converged"):
                sys.exit(f"cg on {ranks} ranks: {ending}")
            table[-1].append(f"{last.split()[1]}, `{ending.split()[-1][:8]}`")
    return table


def site_tables(matrix: Path) -> dict[str, Table]:
    data = study("--launcher", os.environ["MPIEXEC"], "--", CG, "--plain", matrix)
    columns = ["site", "called_from", "calls", "inexact", "worst_ulps"]
    return {"sites": [["Site", "Called from", "Calls", "Inexact", "Worst ulps"]] +
                     [[site[key] for key in columns] for site in data["sites"]],
            "runs": [["Ranks", "MPI", "Calls", "Inexact"]] +
                    [[run["ranks"], run["mpi"].split(",")[0], run["calls"], run["inexact"]]
                     for run in data["runs"]]}


def markdown(table: Table) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in table]
    return lines[0] + "|---" * len(table[0]) + "|\n" + "".join(lines[1:])


def main() -> None:
    matrices = [Path(os.environ["SAMESUM_CASES"], "mtx", name + ".mtx") for name in MATRICES]
    for matrix in matrices:
        if not matrix.exists():
            sys.exit(f"there is no {matrix}: papers/study.md says where to get it")
    with tempfile.TemporaryDirectory() as scratch:
        ocean = Path(scratch, "ocean.txt")
        ocean.write_text(output_of("verify/examples/ocean"))
        tables = data_tables(matrices + [ocean], Path(scratch))
    tables |= {"solver": solver_table(matrices[-1])} | site_tables(matrices[-1])
    paper = HERE.with_suffix(".md")
    paper.write_text(re.sub(r"(<!-- table: (\w+) -->\n)(\|.*\n)*",
                            lambda found: found[1] + markdown(tables[found[2]]), paper.read_text()))


main()
