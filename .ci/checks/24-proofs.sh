# Checkpoint 7's solution finishes exactly the known numbers of puzzles, and each par is its code's.
. .ci/common.sh
pars=$("$programs/xtask" bench --solutions)
# Times differ from run to run. The counts do not.
equal "the pars" "$(sed 's/, time.*//' <<< "$pars")" "$(grep ', time' labs/bench.toml | sed 's/, time.*//')"

needs_public_puzzles "checkpoint 7's counts on public puzzles"
finished() {
    "$optimised/solution7-proofs" "$sets/$1.txt" --brief --needs "$2" | sed -nE '$s/.*: ([0-9]+) solved.*/\1/p'
}
expect() { equal "$1" "[$(finished "$1" 1), $(finished "$1" 2), $(finished "$1" 3)]" "$2"; }

expect easy50 "$(in_the_book easy50 proved)"
expect top95 "$(in_the_book top95 proved)"
expect hardest11 "[3, 3, 6]"
