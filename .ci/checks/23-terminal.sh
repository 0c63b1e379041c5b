# `watch` and `trace` end with their terminal, nothing replaces work without asking, and no file's
# name can control the terminal.
. .ci/common.sh
python3 .ci/terminal.py "$programs/xtask"
