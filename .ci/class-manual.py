"""An instructor follows the manual's two pages of tasks, against a made-up Canvas.

The commands and the files come from the pages, and each command must print what its page shows.
With --rewrite, the pages take the output that the commands give now.
"""

import csv
import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "book/src/instructors" / page for page in ["running-a-class.md", "reruns.md"]]
IMPORT = Path("../week-2/gradebook-filled.csv")
LABS = ["1-grid", "2-propagation"]
NAMES = {
    1815: "Lovelace, Ada",
    1843: "Menabrea, Luigi",
    1882: "Noether, Emmy",
    1906: "Hopper, Grace",
    1912: "Turing, Alan",
    1950: "Germain, Sophie",
}
# A heading, or a fenced block with its language and its text.
PART = re.compile(r"^## ([^\n]*)$|^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

# By id: each student's cell in Canvas.
canvas: dict[int, str] = {1815: "", 1843: "", 1882: "", 1906: "", 1912: ""}


def work(labs: list[str], style: int) -> bytes:
    """A submission with one of the catalogue's right answers to each lab."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as submission:
        for lab in labs:
            # Only the first three, so that a longer catalogue does not change the manual's output.
            answers = sorted((ROOT / "solutions/mistakes" / lab / "right").glob("*.rs"))[:3]
            submission.write(answers[style % len(answers)], f"labs/{lab}/src/lib.rs")
    return archive.getvalue()


def write_download(name: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(name, "w") as download:
        for file, contents in files.items():
            download.writestr(f"{file}_submission.zip", contents)


def export() -> None:
    with open("gradebook.csv", "w", newline="") as file:
        table = csv.writer(file)
        table.writerows([["Student", "ID", "Section", "Sudoku (77)"], ["Points Possible", "", "", 90]])
        table.writerows([NAMES[number], number, "A", cell] for number, cell in canvas.items())


def upload() -> None:
    for row in list(csv.reader(IMPORT.read_text().splitlines()))[2:]:
        canvas[int(row[1])] = row[-1]


def act_in_canvas(heading: str) -> None:
    if heading == "Change a grade in the gradebook":
        canvas[1882] = "0"
    if heading == "A student joins or drops":
        canvas[1950] = ""
        del canvas[1912]


def run(command: str) -> str:
    if "--gradebook" in command:
        export()
    print("$", command, flush=True)
    ended = subprocess.run(command, shell=True, capture_output=True, text=True)
    _, is_error, error = ended.stderr.partition("error: ")
    assert ended.returncode == (2 if is_error else 0), ended.stderr
    if IMPORT.exists():
        upload()
    return ended.stdout + is_error + error


def without_chance(output: str) -> str:
    return re.sub(r"seed \d+|\d{4}-\d\d-\d\d \d\d:\d\d UTC", "", output)


def follow(page: Path) -> None:
    output = ""
    is_shown = True

    def check_that_an_error_was_shown() -> None:
        assert is_shown or "error: " not in output, f"{page.name} does not show this error:\n{output}"

    def step(part: re.Match[str]) -> str:
        nonlocal output, is_shown
        heading, language, text = part.groups()
        if heading:
            act_in_canvas(heading)
        elif language == "csv":
            Path("late.csv").write_text(text)
        elif language == "console":
            check_that_an_error_was_shown()
            output = run(text.strip())
            is_shown = False
        else:
            is_shown = True
            if "--rewrite" in sys.argv:
                return f"```text\n{output}```"
            assert without_chance(text) == without_chance(output), f"{page.name} should show:\n{output}"
        return part.group()

    followed = PART.sub(step, page.read_text())
    check_that_an_error_was_shown()
    if "--rewrite" in sys.argv:
        page.write_text(followed)


def main() -> None:
    week_2 = {
        "lovelaceada_LATE_1815_9001": work(LABS, 0),
        "noetheremmy_1882_9002": work(LABS, 1),
        "hoppergrace_1906_9003": work(LABS[:1], 2),
    }
    write_download("submissions.zip", week_2)
    week_3 = {"lovelaceada_1815_9101": work(LABS, 1), "noetheremmy_1882_9102": b"", "hoppergrace_1906_9103": work(LABS, 1)}
    write_download("week-3.zip", week_3)
    Path("1843.zip").write_bytes(work(LABS, 3))
    for page in PAGES:
        follow(page)
    assert canvas == {1815: "72", 1843: "81", 1882: "0", 1906: "60", 1950: ""}, canvas
    assert zipfile.ZipFile("handout.zip").testzip() is None


main()
