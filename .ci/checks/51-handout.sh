# From a clone to a grade: `sudoku-labs` installs both ways, and a handout works far from the clone.
# Run .ci/prepare.sh first.
. .ci/common.sh
root=$PWD
target="${CARGO_TARGET_DIR:-$root/target}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Unoptimised and with the workspace's settings, so that the crates built already are used.
install() {
    cargo install --quiet --debug --target-dir "$target" \
        --config 'profile.dev.package."*".debug=false' \
        --config 'profile.dev.package."*".strip="none"' "$@"
}

echo "-- install from a git URL"
git init --quiet "$scratch/repository"
git ls-files -z | xargs -0 cp --parents --target-directory "$scratch/repository"
git -C "$scratch/repository" add .
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@localhost commit --quiet --message all
install --locked --root "$scratch/git" --git "file://$scratch/repository" sudoku-labs

echo "-- install from packages"
cargo package --quiet --locked --allow-dirty --no-verify -p sudoku-kit -p sudoku-tools -p xtask -p sudoku-labs
version=$(cargo pkgid --package sudoku-labs | sed 's/.*[@#]//')
for package in sudoku-kit sudoku-tools xtask sudoku-labs; do
    tar -xzf "$target/package/$package-$version.crate" -C "$scratch"
done
install --root "$scratch/package" --path "$scratch/sudoku-labs-$version" \
    --config "patch.crates-io.sudoku-tools.path='$scratch/sudoku-tools-$version'" \
    --config "patch.crates-io.sudoku-kit.path='$scratch/sudoku-kit-$version'" \
    --config "patch.crates-io.xtask.path='$scratch/xtask-$version'"

echo "-- the handout, with no registry to turn to"
cp target/ci/handout.zip "$scratch"
cd "$scratch"
says "there is no course here" git/bin/sudoku-labs
python3 -m zipfile --extract handout.zip "a student"
cd "a student/sudoku-labs"
student() { env -u CARGO_TARGET_DIR CARGO_HOME="$scratch/no-crates" CARGO_NET_OFFLINE=true "$@"; }
says "Sudoku Labs: 0 of 100" student cargo xtask
says "that is for instructors" student cargo xtask handout
says "status" student cargo xtask --help
[[ $said != *"For "* ]]
cp "$root/solutions/1-grid/src/lib.rs" labs/1-grid/src/
cp "$root/solutions/2-propagation/src/lib.rs" labs/2-propagation/src/
says "It scores 45 of 100" student cargo xtask submit
# A student's own zip is graded even after more work. Anyone else's is not run.
echo "// More work." >> labs/2-propagation/src/lib.rs
says "Total 20 / 20" student cargo xtask grade --submission submission.zip --checkpoints 1
says "Checkpoint 1 passes" student cargo xtask check 1 --work .
mkdir -p ../theirs/labs/1-grid/src
echo "// Theirs." > ../theirs/labs/1-grid/src/lib.rs
says "add --unconfined" student cargo xtask grade --submission ../theirs
says "add --unconfined" student cargo xtask check 1 --work ../theirs
says "Checkpoint 2 passes" student "$scratch/package/bin/sudoku-labs" check 2
student python3 .github/autograder.py
says '"score": 45' cat result.json
says "package lab3-hidden-singles" student bash -c "cargo test --locked 2>&1 | sed 's/-p /package /'"

echo "-- every command that the book gives a student"
cp submission.zip "$scratch/ada.zip"
(cd "$root" && cargo bench --quiet --package solution5-bitsets --no-run --profile dev)
student python3 "$root/.ci/student-commands.py" "$root" "$scratch/handout.zip"

echo "-- graded by the installed command, outside the clone"
mkdir "$scratch/class"
mv "$scratch/ada.zip" "$scratch/class/"
cd "$scratch"
git/bin/sudoku-labs class class --out grades --course "$root"
says "ada,45,100,graded" cat grades/grades.csv
