"""Tries the fenced examples of the documents, in the current folder.

c, fortran   is compiled; a program is also run, on two ranks if it uses MPI
output       is what the program before it prints
sh           has valid syntax, and gives samesum only options that it has
console      likewise; a command that pipes printf into samesum must print what follows it
"""

import functools
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from documents import ROOT, Block, blocks, pages

BUILD = Path(sys.argv[1])
LIBRARIES = BUILD / "lib/.libs"
COMMAND = re.compile(r"(?<![\w.-])samesum ([a-z]+)\b((?:(?! -- |[|#]).)*)")


class Fault(Exception):
    pass


class Skip(Exception):
    pass


def words(variable: str) -> list[str]:
    return shlex.split(os.environ[variable])


def need(part: str) -> None:
    if part not in words("parts"):
        raise Skip(f"this build has no {part}")


def run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    if done.returncode != 0:
        raise Fault(f"{shlex.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(printed: str, shown: str) -> None:
    if printed != shown:
        raise Fault(f"printed\n{printed}and not\n{shown}")


def try_source(block: Block, output: str | None) -> None:
    uses_mpi = bool(re.search(r"MPI_|\bcomm\b", block.text))
    libraries = ["-lsamesum_mpi", "-lsamesum"] if "mpi" in words("parts") else ["-lsamesum"]
    if uses_mpi:
        need("mpi")
    if block.language == "c":
        source, is_program = "example.c", "int main(" in block.text
        compiler = words("compile_c") + [f"-I{ROOT}/include"]
        libraries += words("link_c")
    else:
        need("mpi_fortran" if uses_mpi else "fortran")
        source, is_program = "example.f90", bool(re.search(r"^program ", block.text, re.MULTILINE))
        compiler = words("compile_fortran") + [f"-I{BUILD}"]
        libraries = ["-lsamesum_fortran", *libraries, *words("link_fortran")]
    Path(source).write_text(block.text, encoding="utf-8")
    if not is_program:
        run(*compiler, "-c", source)
        return
    folders = [f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}"]
    run(*compiler, "-o", "example", source, *folders, *libraries, "-lm")
    printed = run(*(words("MPIEXEC") + ["-n", "2"] if uses_mpi else []), "./example")
    if output is not None:
        expect(printed, output)


@functools.cache
def options_of(command: str) -> set[str]:
    return set(re.findall(r"(?<!\w)--?[\w-]+", run("samesum", command, "--help")))


def try_script(script: str) -> None:
    run("bash", "-n", "-c", script)
    for command, arguments in COMMAND.findall(re.sub(r"'.*?'", "", script)):
        if command == "run":  # the program's own options follow its name
            need("mpi")
            arguments = re.split(r" (?:\./|lmp |python3 )", arguments)[0]
        unknown = set(re.findall(r" (--[\w-]+|-[a-z])", arguments)) - options_of(command)
        if unknown:
            raise Fault(f"samesum {command} has no option {', '.join(sorted(unknown))}")


def try_console(text: str) -> None:
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        try_script(command)
        if command.startswith("printf "):
            expect(run("bash", "-c", f"{command} 2>&1 || true"), shown)


def try_block(block: Block, following: list[Block]) -> None:
    if block.language == "sh":
        try_script(block.text)
    elif block.language == "console":
        try_console(block.text)
    else:
        shows_output = following and following[0].language == "output"
        try_source(block, following[0].text if shows_output else None)


def main() -> int:
    passed = failed = 0
    for page in pages():
        found = blocks(page)
        for index, block in enumerate(found):
            if block.language not in {"c", "fortran", "sh", "console"}:
                continue
            try:
                try_block(block, found[index + 1 :])
                passed += 1
            except Skip as reason:
                print(f"{block.place}: skipped, as {reason}")
            except Fault as fault:
                print(f"{block.place}: FAILED: {fault}")
                failed += 1
    print(f"{passed} examples passed, {failed} failed")
    return 1 if failed or not passed else 0


sys.exit(main())
