#!/usr/bin/env bash
# A student's day, from a handout to a zip that is ready to hand in.
#
#   bash .ci/student-day.sh HANDOUT.zip FOLDER
#
# Run it from the top of the clone, with full paths. It unpacks the handout in FOLDER, and leaves
# the work there. It must run on Linux, in Git Bash on Windows, and in macOS's bash 3.2.
set -euo pipefail
. .ci/expect.sh
handout=$1
solutions=$PWD/solutions
mkdir -p "$2"
cd "$2"
unzip -q "$handout"
cd sudoku-labs
xtask() { cargo --quiet xtask "$@"; }

echo "-- the first commands"
says "Sudoku Labs: 0 of 100" xtask
also "write \`starting_candidates\` in labs/1-grid/src/lib.rs"
says "status" xtask --help
never "For "
fails 2 "that is for instructors" xtask handout
says "The book is at" xtask book
says "Total 0 / 20" xtask grade --checkpoints 1
says "Hint 1 of 3" xtask hint

echo "-- code that never returns"
# runaway CODE STATUS CAUSE: with that code at the start of `new_grid`, a case ends so.
runaway() {
    awk -v code="$1" '/lab:begin new_grid\(/ { print code } { print }' \
        "$solutions/1-grid/src/lib.rs" > labs/1-grid/src/lib.rs
    fails 1 "$2" xtask check 1 --case in_25x25
    also "$3"
}
case $(cargo -vV) in
    *windows*) abort="exception 0xC0000409 (abort)" ;;
    *) abort="SIGABRT" ;;
esac
runaway 'loop { std::hint::black_box(0); }' "timeout:" "Endless loop"
runaway 'std::thread::sleep(std::time::Duration::from_secs(999));' "timeout:" "Asleep"
runaway 'fn deeper() -> u8 { deeper() + 1 } deeper();' "crashed:" "Stack overflow"
runaway 'std::process::abort();' "crashed:" "$abort"
runaway 'let mut all = vec![]; loop { all.push(vec![1_u8; 1000]); }' "out-of-memory:" "more than 32 MB"

echo "-- two checkpoints, the second with Windows' line ends"
cp "$solutions/1-grid/src/lib.rs" labs/1-grid/src/lib.rs
awk '{ printf "%s\r\n", $0 }' "$solutions/2-propagation/src/lib.rs" > labs/2-propagation/src/lib.rs
says "Checkpoint 1 passes" xtask check 1
says "The page is at" xtask trace 2 --page
says "is the starter again" xtask reset 2
says "back as it was" xtask reset 2 --undo
says "It scores 45 of 100" xtask submit
cp "$handout" handout.zip
says "You have that handout already" xtask update handout.zip
