# A student's day with Windows' own cargo.exe and rustc.exe, under Wine.
. .ci/common.sh
has_windows || skip_rest "a student's day under Wine" "install.sh needs x86-64 and micromamba to install it"
. "$cache/windows/env"
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
# Kept running, or Wine would start afresh for each command. The one from the set-up must end first.
wineserver --wait
wineserver --persistent=600
wineboot > /dev/null 2>&1
# Otherwise the linker may start Wine's desktop, which holds the linker's output open for ever.
export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;explorer.exe=d"

# The day's checks take a command's output, so a note about a retry goes to this script's own.
exec 3>&1
# Now and then Wine itself fails to start a process, which it reports as error 1359.
cargo() {
    local output status=0
    output=$(LC_ALL=C.UTF-8 wine cargo.exe "$@" 2>&1) || status=$?
    if [[ $output == *"os error 1359"* ]]; then
        echo "RETRIED: \`cargo $*\`, because Wine could not start a process" >&3
        LC_ALL=C.UTF-8 wine cargo.exe "$@"
        return
    fi
    printf '%s\n' "$output"
    return $status
}
export -f cargo

says "host: x86_64-pc-windows-msvc" cargo -vV
bash .ci/student-day.sh "$handout" "$scratch/Zoë at home"
