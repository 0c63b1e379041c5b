"""What the student's commands do on a terminal. Usage: terminal.py XTASK, from the top of a clone."""

import contextlib
import os
import pty
import select
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

PATIENCE_SECONDS = 120


def start(work: str, arguments: str, ignore_hang_up: bool = False) -> tuple[int, int]:
    """The process, and our end of its terminal."""
    process, terminal = pty.fork()
    if process == 0:
        if ignore_hang_up:
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
        environment = os.environ | {"TERM": "xterm"}
        command = ["xtask", "--unconfined", "--work", work, *arguments.split()]
        os.execve(sys.argv[1], command, environment)
    return process, terminal


def read_until(terminal: int, phrase: str) -> None:
    said = b""
    while phrase.encode() not in said:
        assert select.select([terminal], [], [], PATIENCE_SECONDS)[0], f"no {phrase!r} in {said!r}"
        said += os.read(terminal, 4096)


def read_all(terminal: int) -> bytes:
    said = b""
    # Linux reports the end of a terminal's output as an error.
    with contextlib.suppress(OSError):
        while more := os.read(terminal, 4096):
            said += more
    return said


def exit_status(process: int) -> int:
    for _ in range(PATIENCE_SECONDS * 10):
        ended, status = os.waitpid(process, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)
        time.sleep(0.1)
    os.kill(process, signal.SIGKILL)
    sys.exit("it is still running")


with tempfile.TemporaryDirectory() as work:
    for lab in ["1-grid", "2-propagation"]:
        shutil.copytree(f"solutions/{lab}/src", f"{work}/labs/{lab}/src")

    for command in ["watch 2", "trace 2"]:
        for ending in ["q", "SIGTERM", "a closed terminal", "a closed terminal and no signal"]:
            process, terminal = start(work, command, ignore_hang_up="no signal" in ending)
            read_until(terminal, "q quit")
            time.sleep(0.5)
            if ending == "q":
                os.write(terminal, b"q")
            elif ending == "SIGTERM":
                os.kill(process, signal.SIGTERM)
            else:
                os.close(terminal)
            assert exit_status(process) in ([0] if ending == "q" else [2, 130]), (command, ending)
            print(f"ok: {command} ends on {ending}")

    lib = Path(work, "labs/1-grid/src/lib.rs")
    for command, answer in [("starters", ""), ("reset 1", "n"), ("reset 1", "y")]:
        process, terminal = start(work, command)
        read_until(terminal, "Continue? [y/N]")
        os.write(terminal, f"{answer}\n".encode())
        assert exit_status(process) == 0 and ("todo!" in lib.read_text()) == (answer == "y")
        print(f"ok: {command} obeys the answer {answer!r}")

    # A title, a cleared screen, and the very codes that the commands use for colour.
    escapes = "\x1b]0;title\x07\x1b[2J\x1b[1mbold\x1b[0m\x9b"
    link = Path(work, f"labs/1-grid/src/{escapes}.rs")
    link.symlink_to("lib.rs")
    for command in ["check", "submit", f"grade --submission {work}", f"check 1 {escapes}"]:
        process, terminal = start(work, command)
        said = read_all(terminal).decode().split("error:", 1)[1].removeprefix("\x1b[0m")
        assert exit_status(process) == 2 and "bold" in said, said
        assert not set(said) & set("\x1b\x07\x9b"), (command, said)
        print(f"ok: {command.split()[0]} shows no control code from a file's name")
