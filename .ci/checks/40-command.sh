# The `sudoku` command streams its input, and gives the terminal back.
. .ci/common.sh
export PATH="$optimised:$PATH"
tmux=(tmux -S "$scratch/tmux" -f /dev/null)
trap '"${tmux[@]}" kill-server 2> /dev/null || true; rm -rf "$scratch"' EXIT

echo "-- a million puzzles in 50 MB"
sudoku generate --seed 1 --difficulty easy --count 1000 > "$scratch/thousand.txt"
answers=$(for _ in {1..1000}; do cat "$scratch/thousand.txt"; done |
    /usr/bin/time --format %M --output "$scratch/kilobytes" sudoku solve --threads 2 | wc -l)
equal answers "$answers" 1000000
echo "peak: $(cat "$scratch/kilobytes") kB"
[ "$(cat "$scratch/kilobytes")" -lt 50000 ] || fail "it used 50 MB or more"

echo "-- in a terminal"
keys() { "${tmux[@]}" send-keys "$@"; }
await() {
    for _ in {1..200}; do
        [[ $("${tmux[@]}" capture-pane -p) == *"$1"* ]] && return
        sleep 0.1
    done
    fail "$("${tmux[@]}" capture-pane -p)" "expected on the screen: $1"
}
interrupt() {
    keys C-c
    await "ended with 130"
    equal "$1: alternate screen, cursor, wrapping" \
        "$("${tmux[@]}" display -p '#{alternate_on},#{cursor_flag},#{wrap_flag}')" 0,1,1
    cmp "$scratch/modes-before" "$scratch/modes-after"
}
# The modes are read before the shell's next prompt, which would restore them.
launch() {
    keys "clear; stty -g > modes-before; $1; s=\$?; stty -g > modes-after; echo ended with \$s" Enter
}
"${tmux[@]}" new-session -d -x 80 -y 24 -c "$scratch" "bash --norc"

launch "sudoku enter --size 4"
await "0 givens"
keys 12 Down 2 Up 1
await "1 is given twice in row 1, at r1c1 and r1c4."
keys BSpace Enter
await "There are several solutions."
keys C-s Enter
await "Saved as puzzle.txt."
interrupt enter
equal saved "$(sudoku convert "$scratch/puzzle.txt")" 12....2.........

launch "sudoku solve --animate --strategy plain-order --delay 1h puzzle.txt"
await "Guess that r1c3 is 3."
keys Right
await "2 moves"
interrupt animate
