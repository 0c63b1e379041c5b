# What the background checks cannot make beside the others: a handout needs the clone's build
# folder, and apt runs only once at a time.
mkdir -p target/ci
rm -f target/ci/handout.zip
cargo --quiet xtask handout --vendor --github --out target/ci/handout.zip

. .ci/common.sh
if [ "$(uname -m)" = x86_64 ] && command -v micromamba > /dev/null && ! has_windows; then
    bash .ci/windows/set-up "$cache/windows" > /dev/null
fi
