# The suites accept every right answer and catch every catalogued mistake.
# It comes last because it keeps every core busy, however many other scripts have ended.
. .ci/common.sh
cargo --quiet xtask verify --seeds 2 --solution-seeds 5
