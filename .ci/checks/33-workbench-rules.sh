# The workbench's rules take the same steps as the Rust ones, in the same order and the same words.
# A long set is sampled evenly. MOST_PUZZLES=100000 compares all of each.
command -v node >/dev/null || { apt-get update -qq && apt-get install -y -qq nodejs; }
compare() {
    cargo run --quiet --locked --package sudoku-book --features build --example rule-steps |
        node .ci/browser/same-steps.js "$1"
}
compare puzzles.txt <puzzles.txt

sets="$SHARED/puzzles/sets"
if [ ! -d "$sets" ]; then
    echo "skipped: no public puzzles at $sets"
    exit 0
fi
for file in "$sets"/*.txt "$sets/counts.tsv"; do
    puzzles=$(cut -f1 "$file" | grep -E '^[.0-9A-P]{81,}')
    # A larger grid has many more steps, so it counts as several puzzles.
    stride=$((${#puzzles} / 82 / ${MOST_PUZZLES:-100} + 1))
    awk -v stride="$stride" '(NR - 1) % stride == 0' <<<"$puzzles" | compare "$(basename "$file")"
done
