# The suites accept every right answer and catch every catalogued mistake.
cargo --quiet xtask verify --seeds 2 --solution-seeds 5
