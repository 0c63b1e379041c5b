# A student's day with Windows' own cargo.exe and rustc.exe, under Wine.
. .ci/common.sh
has_windows || skip_rest "a student's day under Wine" "install.sh needs x86-64 and micromamba to install it"
. "$cache/windows/env"
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
# Wine is kept running, or it would start afresh for each command.
start_wine() {
    wineserver --wait
    wineserver --persistent=600 > /dev/null 2>&1 3>&-
    wineboot > /dev/null 2>&1 3>&-
}
start_wine

# The day's checks take a command's output, so a note about a retry goes to this script's own.
exec 3>&1
export output_file=$scratch/output
# The output goes through a file, because a process that Wine has lost would keep a pipe open.
try_cargo() { LC_ALL=C.UTF-8 timeout 900 wine cargo.exe "$@" > "$output_file" 2>&1 3>&-; }
# Now and then Wine itself fails to start a process. It reports error 1359, or it waits for ever.
cargo() {
    local status=0 timed_out=124
    try_cargo "$@" || status=$?
    if [ $status = $timed_out ] || grep -q "os error 1359" "$output_file"; then
        echo "RETRIED: \`cargo $*\`, because Wine could not start a process" >&3
        wineserver -k || true
        start_wine
        status=0
        try_cargo "$@" || status=$?
    fi
    cat "$output_file"
    return $status
}
export -f start_wine try_cargo cargo

says "host: x86_64-pc-windows-msvc" cargo -vV
bash .ci/student-day.sh "$handout" "$scratch/Zoë at home"
