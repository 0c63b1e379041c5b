# The autograder's scripts, in Gradescope's folder layout, with Landlock and without it.
. .ci/common.sh
[ "$(id -u)" = 0 ] || skip_rest "the Gradescope autograder" "its scripts run as root"
export AUTOGRADER=$scratch CARGO_TARGET_DIR=$scratch/target
chmod 755 "$AUTOGRADER"
new_build_folder "$CARGO_TARGET_DIR"
"$programs/sudoku-labs" gradescope --out "$AUTOGRADER/autograder.zip"

# setup.sh would download Rust. This one stands in, copied to where another user can reach it.
sysroot=$(rustc --print sysroot)
cd "$AUTOGRADER"
cp -al "$sysroot" rust 2> /dev/null || { rm -rf rust && cp -a "$sysroot" rust; }
# The files keep the zip's old times, so cargo reuses a library unless one of its files is missing.
unzip -q autograder.zip -d source
install source/run_autograder .
PATH="$PWD/rust/bin:$PATH" bash source/setup.sh

# Lab 1 does not compile. Lab 2 is right, and loses marks only if it can reach what it must not.
mkdir -p submission/labs/{1-grid,2-propagation}/src
echo 'fn unfinished(' > submission/labs/1-grid/src/lib.rs
probe="assert!(std::fs::read(\"$PWD/source/solutions/1-grid/src/lib.rs\").is_err());
    assert!(std::fs::write(\"$PWD/results/planted\", \"\").is_err());"
lab=$(cat "$root/solutions/2-propagation/src/lib.rs")
echo "${lab/"// lab:begin peers("/"$probe // "}" > submission/labs/2-propagation/src/lib.rs
grep -q planted submission/labs/2-propagation/src/lib.rs

without_landlock=(strace -o /dev/null -e inject=landlock_create_ruleset:error=ENOSYS)
expect_score() { python3 "$root/.ci/gradescope.py" results/results.json "$@" ./run_autograder; }
expect_score 25
expect_score 25 "${without_landlock[@]}"
fails 2 "add --unconfined" "${without_landlock[@]}" source/sudoku-labs class submission/labs --out out --course "$root"
rm -r submission/labs
expect_score 0
says "Nothing could be graded" cat results/results.json
