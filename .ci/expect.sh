# Checks of what a command prints. They also run in Git Bash, and in macOS's bash 3.2.

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# fails STATUS PHRASE COMMAND...: the command must end with that status, and print the phrase.
# Its output stays in $said, for `also` and `never`.
fails() {
    local expected=$1 phrase=$2 status=0
    shift 2
    said=$("$@" 2>&1 < /dev/null) || status=$?
    [ "$status" = "$expected" ] || fail "$said" "\`$*\` ended with status $status, and not $expected"
    also "$phrase"
}

# says PHRASE COMMAND...: the command must succeed, and print the phrase.
says() { fails 0 "$@"; }

# also PHRASE: the last command printed this too, wherever its lines broke.
also() {
    was_said "$1" || fail "$said" "expected: $1"
    echo "ok: $1"
}

# never PHRASE: the last command did not print this.
never() {
    if was_said "$1"; then
        fail "$said" "did not expect: $1"
    fi
    echo "ok: no $1"
}

was_said() {
    [ -n "$1" ] || fail "an empty phrase would match any output"
    [[ $(LC_ALL=C tr -s '[:space:]' ' ' <<< "$said") == *"$1"* ]]
}

# equal NAME ACTUAL EXPECTED
equal() {
    [ "$2" = "$3" ] || fail "$1: $2" "expected: $3"
    echo "ok: $1: $2"
}
