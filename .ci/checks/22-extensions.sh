# The programs of checkpoints 5 and 6 work together, and the generator's chapter quotes them truly.
. .ci/common.sh
run() { "$optimised/solution$1" "${@:2}"; }
# The chapter lays its quotations out with spaces of its own.
quoted() { says "${1// /}" sed 's/ //g' book/src/labs/6-generator.md; }

made=$scratch/made.txt
run 6-generator --seed 1 --count 1000 >"$made"

quoted "$(sed -n 3,11p "$made" | tr -d ' \n')"
for rating in 2:Propagation 3:HiddenSingles 4:Backtracking; do
    mapfile -t clues < <(sed -nE "s/^# ([0-9]+) clues, checkpoint ${rating%:*} .*/\1/p" "$made" | sort -n)
    quoted "| \`${rating#*:}\` | ${#clues[@]} | ${clues[0]} | ${clues[-1]} |"
done

equal "with one solution" "$(run 6-generator "$made" | grep -c ': 1 solution,')" 1000
equal solved "$(run 5-bitsets "$made" | grep -c 'fewest options  solved')" 1000
run 5-bitsets puzzles.txt | grep -A1 sixteen-in-hiding | grep 'plain order  *gave up'

refused() { fails 2 "$1" run "${@:2}"; }
refused "gave up on seed 1" 6-generator --seed 1 --size 16
refused "no grid has size 7" 6-generator --seed 1 --size 7
refused "add a seed" 6-generator --count 3
refused "not both" 6-generator puzzles.txt --seed 1
refused "--budget needs a whole number" 5-bitsets puzzles.txt --budget lots
refused "--repeat needs a number from 5" 5-bitsets puzzles.txt --repeat 0
refused "cannot open nowhere.txt" 5-bitsets nowhere.txt
