# Works through the course with plain cargo in a copy, which also runs the labs' doc examples and
# lints the right answers, neither of which is built anywhere else.
rustfmt --check --edition 2024 solutions/mistakes/*/right/*.rs

# The practice program is its original, and the chapter's breakpoint is on the line that it means.
diff solutions/practice/main.rs labs/practice/main.rs
line=$(grep -n push_back labs/practice/main.rs | cut -d: -f1)
grep -q "break main.rs:$line if" book/src/debugging.md

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z | xargs -0 cp --parents --target-directory "$copy"
# A target folder of its own, or cargo would later take these solved labs for the starters.
mkdir "$copy/target"
cp -a target/debug "$copy/target/"
cd "$copy"
unset CARGO_TARGET_DIR

said=$(cargo run --quiet --package lab1-grid puzzles.txt 2>&1) && { echo "the starter ran"; exit 1; }
echo "$said"
[[ $said == '`new_grid` is not written yet: labs/1-grid/src/lib.rs:'* && $said != *$'\n'* ]]

for lab in labs/[0-9]-*; do
    name=${lab#labs/}
    if cargo test --quiet --package "lab$name" >starter.log 2>&1; then
        echo "the starter of $name passes its suite"
        exit 1
    fi
    grep -q 'test result: FAILED. 0 passed' starter.log
    for answer in "solutions/mistakes/$name/right/"*.rs; do
        cp "$answer" "$lab/src/lib.rs"
        cargo clippy --quiet --package "lab$name" -- -D warnings
    done
    cp "solutions/$name/src/lib.rs" "$lab/src/lib.rs"
    cargo test --quiet --package "lab$name"
done
