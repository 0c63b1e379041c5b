# A class of eight follows check-off.md. Its commands, its item and its marks are taken from the page.
. .ci/common.sh
# First, each key is held against an independent run, for every answer of the catalogue.
says "test result: ok. 2 passed" cargo test --quiet --locked --test grading -- --ignored keys::
page=$root/book/src/instructors/check-off.md
keep_scratch_in_the_clone
# A copy of the course inside the clone, so that its course.toml can be changed.
mkdir -p "$scratch/clone/book"
cp -r labs solutions "$scratch/clone"
cp -r book/src "$scratch/clone/book"
cd "$scratch/clone"
blocks "$page" toml >> labs/course.toml
blocks "$page" csv > printed.csv
python3 "$root/.ci/check-off.py" download

mapfile -t commands < <(blocks "$page" console)
says "no total, for 8 of them" bash -c "${commands[0]}"
python3 "$root/.ci/check-off.py" mark
python3 "$root/.ci/check-off.py" upload
says "no total, for 1 of them: student29_29." bash -c "${commands[1]}"
python3 "$root/.ci/check-off.py" upload
says "hoppergrace_1906: 26.5 to 51.5. Their work changed." bash -c "${commands[2]}"
python3 "$root/.ci/check-off.py" check
