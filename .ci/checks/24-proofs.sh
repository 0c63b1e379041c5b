# Checkpoint 7's solution finishes exactly the known numbers of puzzles, and each par is its code's.
pars=$(cargo --quiet xtask bench --solutions)
echo "$pars"
# Times differ from run to run. The counts do not.
diff <(sed 's/, time.*//' <<<"$pars") <(sed -n 's/, time.*//p' labs/bench.toml)

sets="$SHARED/puzzles/sets"
if [ ! -d "$sets" ]; then
    echo "skipped: no public puzzles at $sets"
    exit 0
fi
finished() {
    cargo run --quiet --release --package solution7-proofs -- "$sets/$1.txt" --brief --needs "$2" |
        sed -nE '$s/.*: ([0-9]+) solved.*/\1/p'
}
expect() {
    local counts
    counts="[$(finished "$1" 1), $(finished "$1" 2), $(finished "$1" 3)]"
    echo "$1: $counts"
    [ "$counts" = "$2" ] || { echo "expected $2"; exit 1; }
}
in_the_book() { sed -n "/^file = \"$1\"/,/^proved/s/^proved = //p" book/public-sets.toml; }

expect easy50 "$(in_the_book easy50)"
expect top95 "$(in_the_book top95)"
expect hardest11 "[3, 3, 6]"
