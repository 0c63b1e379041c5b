# A student's day with Windows' own cargo.exe and rustc.exe, under Wine. Run .ci/prepare.sh first.
. .ci/common.sh
if ! has_windows; then
    echo "skipped: it needs x86-64, and micromamba to install Rust for Windows"
    exit 0
fi
root=$PWD
handout=$root/target/ci/handout.zip
. "$cache/windows/env"
unset CARGO_TARGET_DIR
scratch=$(mktemp -d)
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
python3 -m zipfile --extract "$handout" "$scratch/Zoë at home"
cd "$scratch/Zoë at home/sudoku-labs"
# Kept running, or Wine would start afresh for each command. The one from the set-up must end first.
wineserver --wait
wineserver --persistent=600
wineboot > /dev/null 2>&1
# Now and then Wine itself fails to start a process, which it reports as error 1359.
retry() {
    local output status
    for _ in 1 2 3; do
        status=0
        output=$(LC_ALL=C.UTF-8 "$@" 2>&1) || status=$?
        [[ $output == *"os error 1359"* ]] || break
    done
    printf '%s\n' "$output"
    return $status
}
xtask() { retry wine cargo.exe --quiet xtask "$@"; }

# Only the first build gives way to the other checks: a case that gets no CPU would count as asleep.
says "Usage" retry nice -n 19 wine cargo.exe --quiet xtask --help
says "Total 0 / 20" xtask grade --checkpoints 1
also 'write `starting_candidates` in labs/1-grid/src/lib.rs'
says "Hint 1 of 3" xtask hint

solution=$(cat "$root/solutions/1-grid/src/lib.rs")
runaway() {
    echo "${solution/"// lab:begin new_grid("/"$1 // "}" > labs/1-grid/src/lib.rs
    says "$2" xtask check 1 --case in_25x25
    also "$3"
}
runaway 'loop { std::hint::black_box(0); }' "timeout:" "Endless loop"
runaway 'std::thread::sleep(std::time::Duration::from_secs(999));' "timeout:" "Asleep"
runaway 'fn deeper() -> u8 { deeper() + 1 } deeper();' "crashed:" "Stack overflow"
runaway 'std::process::abort();' "crashed:" "exception 0xC0000409 (abort)"
runaway 'let mut all = vec![]; loop { all.push(vec![1_u8; 1000]); }' "out-of-memory:" "more than 32 MB"

echo "$solution" > labs/1-grid/src/lib.rs
sed 's/$/\r/' "$root/solutions/2-propagation/src/lib.rs" > labs/2-propagation/src/lib.rs
says "The page is at" xtask trace 2 --page
says "is the starter again" xtask reset 2
says "back as it was" xtask reset 2 --undo
says "It scores 45 of 100" xtask submit
cp "$handout" .
says "You have that handout already" xtask update handout.zip
