# The whole workspace passes `cargo check` for Windows and for Apple silicon. Nothing is run there.
. .ci/common.sh
use_rust newest-rust "\`cargo check\` for Windows and macOS"
RUSTFLAGS="-D warnings" cargo check --quiet --locked --workspace --all-targets \
    --target-dir target/platforms "${other_platforms[@]/#/--target=}"
