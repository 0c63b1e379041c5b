# mdBook's own command builds the book too, with its figures.
. .ci/common.sh
needs_installed tools "a build by mdBook's own command"
mdbook build book --dest-dir "$scratch/book"
grep -q 'class="sudoku-player"' "$scratch/book/why/propagation.html" || fail "the page has no player"
