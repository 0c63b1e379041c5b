# Works through the course with plain cargo in a copy, which also runs the labs' doc examples and
# lints the right answers, neither of which is built anywhere else.
. .ci/common.sh

# The practice program is its original, and the chapter's breakpoint is on the line that it means.
diff solutions/practice/main.rs labs/practice/main.rs
line=$(grep -n push_back labs/practice/main.rs | cut -d: -f1)
grep -q "break main.rs:$line if" book/src/debugging.md || fail "the chapter should break on line $line"

copy_clone "$scratch/clone"
new_build_folder "$scratch/clone/target"
cd "$scratch/clone"

fails 1 '`new_grid` is not written yet: labs/1-grid/src/lib.rs:' cargo run --quiet --package lab1-grid puzzles.txt
equal "its lines" "$(wc -l <<< "$said")" 1

for lab in labs/[0-9]-*; do
    name=${lab#labs/}
    echo "-- $name"
    fails 101 "test result: FAILED. 0 passed" cargo test --quiet --package "lab$name" --test suite
    for answer in "solutions/mistakes/$name/right/"*.rs; do
        cp "$answer" "$lab/src/lib.rs"
        cargo clippy --quiet --package "lab$name" -- -D warnings
    done
    # The solution turns its examples off, because they name the lab.
    grep -vF '#![cfg(not(doctest))]' "solutions/$name/src/lib.rs" > "$lab/src/lib.rs"
    # Only the examples, since `cargo test` has run the suite on this solution already.
    says "test result: ok." cargo test --quiet --package "lab$name" --doc
    never "ok. 0 passed"
done
