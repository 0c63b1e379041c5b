"""The students, the assistants and the last look of checks/54-check-off.sh."""

import csv
import io
import sys
import zipfile
from pathlib import Path

OUT = Path("../week-2")
LABS = ["1-grid", "2-propagation"]
NAMES = {1815: "Lovelace, Ada", 1906: "Hopper, Grace"} | {n: f"Student, {n}" for n in range(24, 30)}
ABSENT = 29


def write_download(name: str, labs_by_id: dict[int, list[str]], attachment: int) -> None:
    with zipfile.ZipFile(name, "w") as download:
        for number, labs in labs_by_id.items():
            work = io.BytesIO()
            with zipfile.ZipFile(work, "w") as submission:
                for lab in labs:
                    answers = sorted(Path("solutions/mistakes", lab, "right").glob("*.rs"))
                    submission.write(answers[number % len(answers)], f"labs/{lab}/src/lib.rs")
            student = "".join(filter(str.isalnum, NAMES[number].lower()))
            download.writestr(f"{student}_{number}_{attachment + number}_work.zip", work.getvalue())


def rows(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def save(name: str, table: list[list[object]]) -> None:
    with open(name, "w", newline="") as file:
        csv.writer(file).writerows(table)


def download() -> None:
    write_download("submissions.zip", {n: LABS for n in NAMES} | {1906: LABS[:1]}, 5000)
    write_download("resubmissions.zip", {1906: LABS}, 9000)
    students = [[name, n, "Tuesday" if n < 28 else "Monday", ""] for n, name in NAMES.items()]
    header = [["Student", "ID", "Section", "Sudoku (7)"], ["Points Possible", "", "", 55]]
    save("gradebook.csv", header + students)


def mark() -> None:
    printed = {row[0]: row for row in rows(Path("printed.csv"))}
    for section in ["Monday", "Tuesday"]:
        for folder in ["check-off", "check-off-keys"]:
            assert (OUT / folder / f"sections/{section}.html").read_text().count("<article") == 4
        filled = []
        for student, name, *_ in rows(OUT / f"marks/{section}.csv"):
            if student in printed:
                filled.append(printed[student])
            else:
                number = int(student.split("_")[1])
                filled.append([student, name, "" if number == ABSENT else number % 11, "", ""])
        save(f"{section.lower()}.csv", filled)


def upload() -> None:
    """Puts the import in the gradebook, and exports that again."""
    imported = {row[1]: row[-1] for row in rows(OUT / "gradebook-filled.csv")[2:]}
    save("gradebook.csv", [[*row[:-1], imported.get(row[1], row[-1])] for row in rows(Path("gradebook.csv"))])


def check() -> None:
    assert len(rows(OUT / "gradebook-filled.csv")[2:]) == 1
    upload()
    marks = {n: n % 11 for n in NAMES if n != ABSENT} | {1815: 9, 1906: 6.5}
    imported = {int(row[1]): float(row[-1]) for row in rows(Path("gradebook.csv"))[2:] if row[-1]}
    assert imported == {n: 45 + mark for n, mark in marks.items()}, imported
    assert "Clear on why it stalls." in (OUT / "feedback/lovelaceada_1815.html").read_text()
    assert "her own loop" not in (OUT / "feedback/hoppergrace_1906.html").read_text()
    assert "her own loop" in (OUT / "class.html").read_text()
    sheets = {page.read_text().split("<ol>")[1] for page in OUT.glob("check-off/*.html")}
    assert len(sheets) == len(NAMES), len(sheets)


{"download": download, "mark": mark, "upload": upload, "check": check}[sys.argv[1]]()
