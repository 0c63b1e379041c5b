# The reader must read each public file as expected.tsv says, and every line of every public set.
. .ci/common.sh

# The workbench has a reader of its own, which must agree with `sudoku`.
node .ci/browser/same-puzzles.js "$programs/sudoku"

needs_public_puzzles "both readers on public puzzle files"
puzzles=$SHARED/puzzles
numbers=$programs/numbers

# What the error must say, for each reason in expected.tsv.
declare -A refusals=(
    ["rows have 8 or 9 fields"]=":2:[0-9]+: this row has 8 cells, but the row on line 1 has 9"
    ["8 rows of 9"]=":1:1: this puzzle has 8 rows of 9 cells"
    ["a candidate grid, not givens"]=":2:3: .*a grid of candidates"
)

files=0
while IFS='|' read -r file count box first; do
    status=0
    output=$("$numbers" <"$puzzles/files/$file" 2>&1) || status=$?
    if [ "$count" = 0 ]; then
        [[ $status = 2 && $output =~ ^standard\ input${refusals[$first]} ]] ||
            fail "$file should be refused ($first), but gave: $output"
    else
        [ "$status" = 0 ] || fail "$file: $output"
        [ "$(wc -l <<<"$output")" = "$count" ] || fail "$file should have $count puzzles"
        [ "${output%%$'\n'*}" = "$box"$'\t'"$first" ] || fail "$file should begin $box $first"
    fi
    files=$((files + 1))
done < <(tail -n +2 "$puzzles/files/expected.tsv" | tr '\t' '|')
[ "$files" -gt 0 ] || fail "expected.tsv lists no files"
echo "$files files read as expected"

# The sets have one symbol a cell, so sed can spell out their numbers.
spell='s/./&,/g; s/,$//; s/\./0/g'
value=10
for letter in {A..P}; do spell+="; s/$letter/$((value++))/g"; done
for set in "$puzzles"/sets/*.txt; do
    [ -s "$set" ] || fail "$set is missing or empty"
    cmp <("$numbers" <"$set" | cut -f2) <(LC_ALL=C sed "$spell" "$set") || fail "$set was misread"
done
cmp <("$numbers" <"$puzzles/sets/counts.tsv" | cut -f2) \
    <(tail -n +2 "$puzzles/sets/counts.tsv" | cut -f1 | sed "$spell") || fail "counts.tsv was misread"
echo "every set read cell for cell"
