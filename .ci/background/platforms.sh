# The whole workspace passes `cargo check` for Windows and for Apple silicon. Nothing is run there.
renice -n 19 -p $$ > /dev/null
targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
folder="${CARGO_TARGET_DIR:-$PWD/target}/platforms"

has_target() { [ -d "$(rustc --print target-libdir --target "$1")" ]; }
if ! has_target "${targets[0]}" || ! has_target "${targets[1]}"; then
    if ! command -v micromamba > /dev/null; then
        echo "skipped: run \`rustup target add ${targets[*]}\`, or install micromamba"
        exit 0
    fi
    [ -x "$folder/rust/bin/cargo" ] ||
        micromamba create --yes --quiet --prefix "$folder/rust" --channel conda-forge \
            rust=1.96 "${targets[@]/#/rust-std-}"
    PATH="$folder/rust/bin:$PATH"
fi
RUSTFLAGS="-D warnings" cargo check --quiet --locked --workspace --all-targets \
    --target-dir "$folder" "${targets[@]/#/--target=}"
