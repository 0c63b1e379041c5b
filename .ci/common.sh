# What the scripts share. Each is run from the top of the clone, as `bash -euo pipefail SCRIPT`,
# after install.sh and prepare.sh.
. .ci/expect.sh

root=$PWD
unset CARGO_TARGET_DIR
# The public puzzles, which are not in the repository.
export SHARED=${SHARED:-$root/../shared}
sets=$SHARED/puzzles/sets
# What install.sh installs without apt: other versions of Rust, Wine's folder and some tools.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-labs
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
other_platforms=(x86_64-pc-windows-msvc aarch64-apple-darwin)
# What prepare.sh makes. No later script changes these.
programs=$root/target/ci/programs
optimised=$root/target/ci/optimised
libraries=$root/target/ci/libraries
handout=$root/target/ci/handout.zip

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Moves $scratch into the clone, where `cargo xtask` works as the manual says.
keep_scratch_in_the_clone() {
    rmdir "$scratch"
    scratch=$(mktemp -d "$root/target/ci/scratch.XXXXXX")
}

# skipped WHAT WHY: .ci/run lists these lines at its end.
skipped() { echo "SKIPPED: $1, because $2"; }

# skip_rest WHAT WHY: ends the script, or the subshell.
skip_rest() {
    skipped "$@"
    exit 0
}

# needs_public_puzzles WHAT
needs_public_puzzles() { [ -d "$sets" ] || skip_rest "$1" "$sets is missing"; }

# needs_installed NAME WHAT: puts something that install.sh got from conda-forge first on the PATH.
needs_installed() {
    [ -d "$cache/$1/bin" ] || skip_rest "$2" "install.sh needs micromamba to install $1"
    export PATH="$cache/$1/bin:$PATH"
}

# use_rust NAME WHAT: from here on, cargo and rustc are those that install.sh installed by that name.
use_rust() {
    needs_installed "$@"
    unset RUSTC CARGO
    equal cargo "$(command -v cargo)" "$cache/$1/bin/cargo"
    equal "rustc's folder" "$(realpath "$(rustc --print sysroot)")" "$(realpath "$cache/$1")"
    rustc --version
}

# The set-up writes this file last.
has_windows() { [ -f "$cache/windows/lib/legacy_stdio_definitions.lib" ]; }

# copy_clone FOLDER: copies the files as they are now, whether or not they are committed.
# They keep their times, so that cargo can reuse what it has built from them.
copy_clone() {
    mkdir -p "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar --create --directory "$root" --null --files-from - | tar --extract --directory "$1"
}

# new_build_folder FOLDER: a build folder for cargo, in which the clone's libraries are built already.
new_build_folder() {
    mkdir -p "$1"
    cp -a "$libraries" "$1/debug"
}

# blocks PAGE LANGUAGE: prints the page's code blocks of that language.
blocks() { awk -v fence='```'"$2" '$0 == "```" { inside = 0 } inside; $0 == fence { inside = 1 }' "$1"; }

# in_the_book SET KEY: a figure that the book quotes for a public collection.
in_the_book() { sed -n "/^file = \"$1\"/,/^proved/s/^$2 = //p" "$root/book/public-sets.toml"; }
