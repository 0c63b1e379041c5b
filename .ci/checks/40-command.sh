# The `sudoku` command installs both ways, gives the terminal back, and knows the public answers.
root=$PWD
scratch=$(mktemp -d)
tmux=(tmux -S "$scratch/tmux" -f /dev/null)
trap '"${tmux[@]}" kill-server 2> /dev/null || true; rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"

expect() {
    echo "$1: $2"
    [ "$2" = "$3" ] || { echo "expected: $3"; exit 1; }
}

echo "-- the library alone"
cargo check --quiet --locked --package sudoku-solver --no-default-features

echo "-- install from a git URL"
# A repository of the files as they are now, whether or not they are committed.
mkdir "$scratch/repository"
tar --create --exclude=.git --exclude=target --exclude=node_modules . | tar -xC "$scratch/repository"
git -C "$scratch/repository" init --quiet
git -C "$scratch/repository" add .
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@localhost commit --quiet --message snapshot
# Both installs are unoptimised, since they need only show that nothing is missing.
cargo install --quiet --debug --locked --root "$scratch/git" \
    --git "file://$scratch/repository" sudoku-solver

echo "-- install from packages"
cargo package --quiet --locked --allow-dirty --no-verify --package sudoku-kit --package sudoku-tools --package sudoku-solver
version=$(cargo pkgid --package sudoku-solver | sed 's/.*[@#]//')
for package in sudoku-kit sudoku-tools sudoku-solver; do
    tar -xzf "$CARGO_TARGET_DIR/package/$package-$version.crate" -C "$scratch"
done
cargo install --quiet --debug --root "$scratch/package" --path "$scratch/sudoku-solver-$version" \
    --config "patch.crates-io.sudoku-tools.path='$scratch/sudoku-tools-$version'" \
    --config "patch.crates-io.sudoku-kit.path='$scratch/sudoku-kit-$version'"

expect "one install solves what the other generates" \
    "$("$scratch/package/bin/sudoku" generate --seed 1 --count 3 |
        "$scratch/git/bin/sudoku" count | paste -sd,)" 1,1,1

cargo build --quiet --locked --release --package sudoku-solver
export PATH="$CARGO_TARGET_DIR/release:$PATH"

echo "-- a million puzzles in 50 MB"
sudoku generate --seed 1 --difficulty easy --count 1000 > "$scratch/thousand.txt"
if ! command -v tmux > /dev/null || [ ! -x /usr/bin/time ]; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq && $as_root apt-get install -qqy tmux time > /dev/null
fi
answers=$(for _ in {1..1000}; do cat "$scratch/thousand.txt"; done |
    /usr/bin/time --format %M --output "$scratch/kilobytes" sudoku solve --threads 2 | wc -l)
expect answers "$answers" 1000000
echo "peak: $(cat "$scratch/kilobytes") kB"
[ "$(cat "$scratch/kilobytes")" -lt 50000 ]

echo "-- in a terminal"
keys() { "${tmux[@]}" send-keys "$@"; }
await() {
    for _ in {1..200}; do
        [[ $("${tmux[@]}" capture-pane -p) == *"$1"* ]] && return
        sleep 0.1
    done
    "${tmux[@]}" capture-pane -p
    echo "expected on the screen: $1"
    exit 1
}
interrupt() {
    keys C-c
    await "ended with 130"
    expect "$1: alternate screen, cursor, wrapping" \
        "$("${tmux[@]}" display -p '#{alternate_on},#{cursor_flag},#{wrap_flag}')" 0,1,1
    cmp "$scratch/modes-before" "$scratch/modes-after"
}
# The modes are read before the shell's next prompt, which would mend them.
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
expect saved "$(sudoku convert "$scratch/puzzle.txt")" 12....2.........

launch "sudoku solve --animate --strategy plain-order --delay 1h puzzle.txt"
await "Guess that r1c3 is 3."
keys Right
await "2 moves"
interrupt animate

sets="$SHARED/puzzles/sets"
if [ ! -d "$sets" ]; then
    echo "skipped: no public puzzles at $sets"
    exit 0
fi

echo "-- how many puzzles each set of rules finishes"
finished() {
    sudoku rate --quiet "$sets/$1.txt" | awk '
        /propagation/ { p++ } /hidden singles/ { h++ } /locked candidates/ { l++ } /naked pairs/ { n++ }
        END { print NR, p + 0, p + h, p + h + l, p + h + l + n }'
}
while read -r set row; do
    expect "$set" "$(finished "$set")" "$row"
done << 'TABLE'
easy50 50 12 40 44 48
top95 95 0 0 10 14
hardest11 11 0 1 3 3
top1465 1465 0 0 60 110
17-clue 49158 0 21905 37375 39758
forum-hardest-1106 375 0 0 0 0
TABLE
