# The solutions' programs must give the known verdicts on public puzzles.
. .ci/common.sh
needs_public_puzzles "the labs' programs on public puzzles"

run() { "$programs/solution$1" "$SHARED/puzzles/$2"; }
verdicts() { run "$@" | sed -nE 's/^Puzzle .*\): ([a-z]+( solution| up)?).*/\1/p' | paste -sd,; }
tally() { run "$@" | tail -n 1; }
expect() {
    local expected=$1 actual
    shift
    actual=$("$@")
    equal "$*" "$actual" "$expected"
}

expect solved,solved,impossible,stalled,stalled,solved,solved,stalled,solved,stalled \
    verdicts 2-propagation files/rpi-lab.txt
expect solved,solved,impossible,impossible,stalled,solved,solved,solved,solved,solved \
    verdicts 3-hidden-singles files/rpi-lab.txt
expect "solved,solved,no solution,no solution,solved,solved,solved,solved,solved,solved" \
    verdicts 4-backtracking files/rpi-lab.txt
expect "50 puzzles: 12 solved, 38 stalled" tally 2-propagation files/project-euler-96.txt
expect "50 puzzles: 40 solved, 10 stalled" tally 3-hidden-singles files/project-euler-96.txt
expect "50 puzzles: 50 solved" tally 4-backtracking files/project-euler-96.txt
expect "95 puzzles: 95 solved" tally 4-backtracking sets/top95.txt
