# The benchmark tells right from wrong, and the engine knows the public answers on every path.
. .ci/common.sh

echo "-- the benchmark"
head -n 3 solutions/sudoku/src/bin/sudoku/sets/easy.txt > "$scratch/easy.txt"
# Unoptimised, to share the tests' build: only the verdicts matter here.
status=0
cargo bench --quiet --locked --profile dev --bench ladder -- \
    "$scratch/easy.txt" --runs 1 --timeout 2 --peer 'idle=cat {puzzles}' --peer 'asleep=sleep 60' \
    > "$scratch/table" || status=$?
cat "$scratch/table"
[ "$status" = 1 ] || fail "a peer that solves nothing should give status 1, not $status"
for row in 'checkpoint 4[ 0-9.]+$' 'checkpoint 5[ 0-9.]+$' 'engine, portable[ 0-9.]+$' \
    'idle .*did not solve' 'asleep .*stopped'; do
    grep -qE "^$row" "$scratch/table" || fail "no row matches $row"
done
# The book tells the reader of a clone to run this one, which takes too long to run here.
cargo bench --quiet --locked --profile dev --bench steps --no-run

needs_public_puzzles "the engine's answers to public puzzles"
sudoku=$optimised/sudoku
answers=$(tail -n +2 "$sets/solutions.tsv" | grep .)
solve() { "$sudoku" solve --quiet --format line --timeout 10m "$@"; }
column() { tail -n +2 "$sets/counts.tsv" | cut -f "$1"; }

for path in portable avx2 avx512; do
    export SUDOKU_SIMD=$path
    if [[ $(solve "$scratch/easy.txt" 2>&1) == *"ignoring SUDOKU_SIMD"* ]]; then
        [ $path != portable ] || fail "every processor has the portable path"
        skipped "the engine's $path path" "this processor lacks it"
        continue
    fi
    echo "-- $path"
    while read -r file puzzles checksum; do
        # Only the 9x9 has paths.
        [[ $path = portable || $file != [12][56]x* ]] || continue
        [ "$(solve "$sets/$file" | sha256sum)" = "$checksum  -" ] || fail "$file is solved wrongly"
        echo "$file: $puzzles right"
    done <<< "$answers"
    column 1 | "$sudoku" count --quiet --limit 1000 | diff - <(column 2)
    [ "$("$sudoku" count --quiet --limit 2 "$sets/several-solutions.txt" | sort -u)" = 2 ] ||
        fail "a puzzle of several-solutions.txt was not found to have several"
    solve "$sets/several-solutions.txt" > "$scratch/$path"
    cmp "$scratch/portable" "$scratch/$path"
done
