# The book builds in both editions, and its pages work in Chromium and Firefox.
. .ci/common.sh
out=target/book-checks
"$programs/sudoku-book" build --out "$out/full"
"$programs/sudoku-book" build --out "$out/week-2" --student --checkpoints 1-grid,2-propagation
"$programs/viewer-page" > "$out/viewer.html"
"$programs/viewer-page" --small > "$out/small-viewer.html"

# A build empties its folder, so it must refuse one that holds anything else.
fails 2 "is not an earlier build of the book" "$programs/sudoku-book" build --out "$out"
[ -f "$out/viewer.html" ] || fail "the build emptied a folder that was not a book"

node --test --test-concurrency=1 --test-reporter=spec .ci/browser/*.test.js
