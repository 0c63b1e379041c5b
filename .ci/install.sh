# Installs the programs that the checks use, on Debian. Without micromamba, the checks that need
# something from conda-forge are skipped.
. .ci/common.sh

declare -A package_of=(
    ["${CHROMIUM:-chromium-headless-shell}"]=chromium-headless-shell
    ["${FIREFOX:-firefox-esr}"]=firefox-esr
    [/usr/bin/time]=time
    [npm]=npm
    [pdftoppm]=poppler-utils
    [strace]=strace
    [tmux]=tmux
    [unzip]=unzip
)
missing=()
for program in "${!package_of[@]}"; do
    command -v "$program" > /dev/null || missing+=("${package_of[$program]}")
done
if [ ${#missing[@]} -gt 0 ]; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qqy "${missing[@]}" > /dev/null
fi
npm ci --prefix .ci/browser --silent

command -v micromamba > /dev/null || exit 0

# from_conda NAME PACKAGE...: installs them in $cache/NAME, unless just these are there already.
from_conda() {
    local folder=$cache/$1
    shift
    if [ -f "$folder/packages" ] && [ "$(< "$folder/packages")" = "$*" ]; then
        return
    fi
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
    echo "$*" > "$folder/packages"
}
from_conda oldest-rust "rust=$oldest_rust"
from_conda newest-rust rust "${other_platforms[@]/#/rust-std-}"
from_conda tools actionlint shellcheck 'mdbook>=0.5'

if [ "$(uname -m)" = x86_64 ] && ! has_windows; then
    bash .ci/windows/set-up "$cache/windows" > /dev/null
fi
