"""Runs every command that the book tells a student to type, and checks the output that it quotes.

Usage: student-commands.py CLONE HANDOUT.zip, from the top of that handout, unzipped.

In a student's chapter, each `text` block needs one of these comments on the line before it:

    <!-- output of: COMMAND -->                          on the starters
    <!-- output of: COMMAND; with: CHECKPOINT/MISTAKE --> on the solutions, but for that mistake
    <!-- output of: COMMAND; with: the listing above -->  with that listing as checkpoint 1
    <!-- not output -->
    <!-- recorded once -->                               from a tool whose output differs in each run
    <!-- your file: NAME -->                             for solutions/own-project/tests/chapter.rs

A `console` block after `<!-- your check -->` or `<!-- in your project -->` is not for the course's
folder, and is not run. Output is checked while labs/practice has its bug, and commands after the fix.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CLONE = Path(sys.argv[1])
BOOK = CLONE / "book/src"
CHAPTERS = sorted(
    page
    for pattern in ["*.md", "labs/*.md", "why/*.md", "students/*.md"]
    for page in BOOK.glob(pattern)
)
LABS = sorted(lab.name for lab in Path("labs").glob("[0-9]-*"))
FENCE = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?```([^\n]*)\n(.*?)^```\n", re.M | re.S)
# These are named in prose, and not typed as they stand.
NAMES = {"cargo new", "cargo run", "cargo test"}
IN_OWN_PROJECT = {"your check", "in your project"}
NOT_CHECKED = ("not output", "recorded once", "your file:")


def run(command: str) -> tuple[int, str]:
    """The exit status and the output. `watch` is stopped once it has shown its first screen."""
    with subprocess.Popen(
        ["bash", "-c", f"exec {command}"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        said = ""
        for line in process.stdout or []:
            said += line
            if line.startswith("Watching for a save"):
                process.terminate()
                return 0, said
        return process.wait(), said


def put_labs(folder: Path) -> None:
    for lab in LABS:
        Path(f"labs/{lab}/src/lib.rs").write_text((folder / lab / "src/lib.rs").read_text())


def put_work(work: str | None, listing: str) -> None:
    put_labs(CLONE / "solutions" if work else Path(".pristine/labs"))
    if work == "the listing above":
        Path(f"labs/{LABS[0]}/src/lib.rs").write_text(re.sub(r"(?m)^# ", "", listing))
    elif work:
        lab, name = work.split("/")
        catalogue = tomllib.loads((CLONE / f"solutions/mistakes/{lab}/mistakes.toml").read_text())
        (mistake,) = (entry for entry in catalogue["mistake"] if entry["name"] == name)
        lib = Path(f"labs/{lab}/src/lib.rs")
        lib.write_text(lib.read_text().replace(mistake["find"], mistake["put"]))


def fix_practice() -> None:
    """Makes the change that the chapter on bugs ends with."""
    blocks = FENCE.findall((BOOK / "debugging.md").read_text())
    (diff,) = (text for _, language, text in blocks if language == "diff")
    before, after = (line[1:] for line in diff.splitlines())
    program = Path("labs/practice/main.rs")
    program.write_text(program.read_text().replace(before, after))


def words(text: str) -> str:
    """The text without its layout, or the line numbers in a compiler's margin."""
    return " ".join(re.sub(r"(?m)^ *\d+ \|", "|", text).split())


def wrong_quotes(page: Path) -> list[str]:
    wrong, listing = [], ""
    for comment, language, text in FENCE.findall(page.read_text()):
        if language == "text" and not comment.startswith(NOT_CHECKED):
            source = re.fullmatch(r"output of: (.*?)(?:; with: (.*))?", comment)
            if not source:
                wrong.append(f"{page}: say what this is the output of:\n{text}")
                continue
            put_work(source[2], listing)
            said = run(source[1])[1]
            if not words(text) or words(text) not in words(said):
                wrong.append(f"{page} quotes:\n{text}\nbut `{source[1]}` says:\n{said}")
        listing = text
    return wrong


def commands(page: Path) -> list[str]:
    text, found = page.read_text(), []
    for comment, language, block in FENCE.findall(text):
        if language == "console" and comment not in IN_OWN_PROJECT:
            found += [re.sub(r"^\$ | +#.*", "", line) for line in block.splitlines()]
    for code in re.findall(r"`([^`\n]+)`", FENCE.sub("", text)):
        if code.startswith("cargo ") and code not in NAMES:
            found.append(re.sub(r"\bN\b", "2", re.sub(r" \[\w+\]", "", code)))
        elif code.startswith("-- "):
            runs = [command for command in found if re.fullmatch(r"cargo run (?!.* -- ).*", command)]
            found.append(f"{runs[-1]} {code}")
    return found


def main() -> None:
    wrong = [fault for page in [CLONE / "README.md", *CHAPTERS] for fault in wrong_quotes(page)]
    typed = list(dict.fromkeys(command for page in CHAPTERS for command in commands(page)))
    # Only a clone has the solutions' benchmark, so checks/45-engine.sh builds it there.
    typed.remove("cargo bench -p solution5-bitsets")
    put_labs(CLONE / "solutions")
    fix_practice()
    shutil.copy(sys.argv[2], "FILE.zip")
    Path("my-puzzle.txt").write_text("12.. .4.2 2.4. ..21\n")
    with tempfile.TemporaryDirectory() as browsers:
        Path(browsers, "xdg-open").symlink_to("/bin/true")
        os.environ["PATH"] = f"{browsers}:{os.environ['PATH']}"
        # Last, and in the book's order, since they take the solved labs or the build away.
        for command in sorted(typed, key=lambda it: (it == "cargo clean", " reset " in it)):
            status, said = run(command)
            print(f"{'FAIL' if status else 'ok'}: {command}", flush=True)
            if status:
                wrong.append(f"`{command}` ended with {status}:\n{said}")
    sys.exit("\n\n".join(wrong) or None)


main()
