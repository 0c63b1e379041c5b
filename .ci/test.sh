. .ci/common.sh
cargo test --locked --no-fail-fast
