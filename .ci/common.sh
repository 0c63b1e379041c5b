# Other versions of Rust, and Wine's folder.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-labs
# The set-up writes this file last.
has_windows() { [ -f "$cache/windows/lib/legacy_stdio_definitions.lib" ]; }

# says PHRASE COMMAND...: the command's output must hold the phrase, wherever its lines break.
# The output stays in $said, and its exit status in $status, for `also`.
says() {
    local phrase=$1
    shift
    status=0
    said=$("$@" 2>&1 < /dev/null) || status=$?
    also "$phrase"
}
also() {
    [[ $(tr -s '[:space:]' ' ' <<< "$said") == *"$1"* ]] || { printf '%s\nexpected: %s\n' "$said" "$1"; exit 1; }
    echo "ok: $1"
}

# built PACKAGE: builds it, and prints where its program is.
built() {
    cargo build --quiet --locked --package "$1" --message-format json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}

# blocks PAGE LANGUAGE: prints the page's code blocks of that language.
blocks() { awk -v fence='```'"$2" '$0 == "```" { inside = 0 } inside; $0 == fence { inside = 1 }' "$1"; }
