# `watch` and `trace` end with their terminal, and nothing replaces work without asking.
. .ci/common.sh
python3 .ci/terminal.py "$(built xtask-launcher)"
