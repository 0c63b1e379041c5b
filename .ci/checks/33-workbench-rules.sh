# The workbench's rules take the same steps as the Rust ones, in the same order and the same words.
# A long set is sampled evenly. MOST_PUZZLES=100000 compares all of each.
. .ci/common.sh
compare() { "$programs/rule-steps" | node .ci/browser/same-steps.js "$1"; }
compare puzzles.txt <puzzles.txt

needs_public_puzzles "the workbench's rules on public puzzles"
for file in "$sets"/*.txt "$sets/counts.tsv"; do
    puzzles=$(cut -f1 "$file" | grep -E '^[.0-9A-P]{81,}')
    # A larger grid has many more steps, so it counts as several puzzles.
    stride=$((${#puzzles} / 82 / ${MOST_PUZZLES:-100} + 1))
    awk -v stride="$stride" '(NR - 1) % stride == 0' <<<"$puzzles" | compare "$(basename "$file")"
done
