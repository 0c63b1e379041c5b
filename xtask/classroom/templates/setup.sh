#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image. All slow work is done here.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

if ! command -v cc >/dev/null || ! command -v curl >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates curl gcc libc6-dev
fi
# The Rust that made this zip, and on which its solutions were known to pass.
rust=@RUST@
if ! command -v cargo >/dev/null || [[ $(rustc -V) != *"$rust"* ]]; then
    # Not in root's home, because the compiler runs as another user.
    export RUSTUP_HOME=/opt/rust/rustup CARGO_HOME=/opt/rust/cargo
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        sh -s -- -y --profile minimal --no-modify-path --default-toolchain "$rust"
    PATH="$CARGO_HOME/bin:$PATH"
fi
# run_autograder starts with none of this.
for name in PATH RUSTUP_HOME CARGO_HOME CARGO_TARGET_DIR; do
    if [ -n "${!name:-}" ]; then printf 'export %s=%q\n' "$name" "${!name}"; fi
done >environment

cargo build --locked --package sudoku-labs
cp "${CARGO_TARGET_DIR:-target}/debug/sudoku-labs" .
chmod 700 .
# A broken suite or limit then fails this build, and not a student's submission.
./sudoku-labs autograde @ARGUMENTS@
