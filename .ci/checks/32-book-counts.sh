# Each set of rules finishes the known number of public puzzles, and the book quotes those numbers.
. .ci/common.sh
needs_public_puzzles "the book's counts of public puzzles"

# Prints the number of puzzles, and how many of them each set of rules finishes.
finished() {
    "$optimised/sudoku" rate --quiet "$sets/$1.txt" | awk '
        /propagation/ { p++ } /hidden singles/ { h++ } /locked candidates/ { l++ } /naked pairs/ { n++ }
        END { printf "%d [%d, %d, %d, %d]", NR, p, p + h, p + h + l, p + h + l + n }'
}

quoted_sets=$(grep '^file = ' book/public-sets.toml | cut -d '"' -f 2)
for set in $quoted_sets; do
    equal "$set" "$(finished "$set")" "$(in_the_book "$set" puzzles) $(in_the_book "$set" solved)"
done
equal hardest11 "$(finished hardest11)" "11 [0, 1, 3, 3]"
