# An instructor follows running-a-class.md. Its commands and its late.csv are taken from the page.
. .ci/common.sh
root=$PWD
page=$root/book/src/instructors/running-a-class.md
# Inside the clone, as the page says, but where `../week-2` is ours to remove.
mkdir -p target
scratch=$(mktemp -d "$root/target/running-a-class.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/clone"
cd "$scratch/clone"

# work FILE.zip LAB...: a submission with the solutions to those labs.
work() {
    rm -rf labs
    for lab in "${@:2}"; do
        mkdir -p "labs/$lab/src"
        cp "$root/solutions/$lab/src/lib.rs" "labs/$lab/src/"
    done
    python3 -m zipfile -c "$1" labs
    rm -rf labs
}

work lovelaceada_LATE_1815_9001_submission.zip 1-grid 2-propagation
work hoppergrace_1906_9002_submission.zip 1-grid
work noetheremmy_1882_9003_submission.zip 1-grid 2-propagation
python3 -m zipfile -c submissions.zip ./*_submission.zip
work 1843.zip 1-grid 2-propagation
blocks "$page" csv > late.csv
cat > gradebook.csv <<'END'
Student,ID,SIS Login ID,Section,Sudoku (77),Current Score
    Points Possible,,,,90.00,(read only)
"Lovelace, Ada",1815,ada,A,,
"Menabrea, Luigi",1843,luigi,A,,
"Noether, Emmy",1882,emmy,A,,
"Hopper, Grace",1906,grace,A,,
"Turing, Alan",1912,alan,A,,
END

blocks "$page" console > commands.sh
bash -euxo pipefail commands.sh

imported() { tail -n +3 ../week-2/gradebook-filled.csv | awk -F, '{ printf "%s=%s ", $3, $NF }'; }
python3 -m zipfile -t handout.zip
diff <(imported) <(printf '1815=72 1882=90 1906=36 1912=80 ')
grep '^1843,,45,.*Give days_late' ../week-2/changes.csv
test "$(python3 -m zipfile -l ../week-2/feedback.zip | grep -c _submission.zip)" = 3

echo '1843,1' >> late.csv
cargo xtask class --out ../week-2
diff <(imported) <(printf '1815=72 1843=81 1882=90 1906=36 1912=80 ')
