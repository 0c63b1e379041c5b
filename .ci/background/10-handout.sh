# A handout works far from the clone and with no registry, and so does every command in the book.
. .ci/common.sh
says ".github/workflows/grade.yml" unzip -l "$handout"
never "student-day"

export CARGO_HOME=$scratch/no-crates CARGO_NET_OFFLINE=true
bash .ci/student-day.sh "$handout" "$scratch/Zoë at home"
cd "$scratch/Zoë at home/sudoku-labs"

echo "-- a student's own zip is graded even after more work, and nobody else's work is run"
echo "// More work." >> labs/2-propagation/src/lib.rs
says "Total 20 / 20" cargo xtask grade --submission submission.zip --checkpoints 1
says "Checkpoint 1 passes" cargo xtask check 1 --work .
mkdir -p ../theirs/labs/1-grid/src
echo "// Theirs." > ../theirs/labs/1-grid/src/lib.rs
fails 2 "add --unconfined" cargo xtask grade --submission ../theirs
fails 2 "add --unconfined" cargo xtask check 1 --work ../theirs

echo "-- other ways to grade the same work"
says "Checkpoint 2 passes" "$programs/sudoku-labs" check 2
python3 .github/autograder.py
says '"score": 45' cat result.json
fails 101 "-p lab3-hidden-singles" cargo test --locked

echo "-- every command that the book gives a student"
python3 "$root/.ci/student-commands.py" "$root" "$handout"
