# An instructor follows running-a-class.md and reruns.md, and sees what those pages show.
# To put today's output on the pages, give this script --rewrite.
root=$PWD
# Inside the clone, as the pages say, but where `../week-2` is ours to remove.
mkdir -p target
scratch=$(mktemp -d "$root/target/running-a-class.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/clone"
cd "$scratch/clone"
python3 "$root/.ci/class-manual.py" "$@"
