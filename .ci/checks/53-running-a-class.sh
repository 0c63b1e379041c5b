# An instructor follows running-a-class.md and reruns.md, and sees what those pages show.
# To put today's output on the pages, give this script --rewrite.
. .ci/common.sh
keep_scratch_in_the_clone
# The pages write to `../week-2`, which is then inside $scratch too.
mkdir "$scratch/clone"
cd "$scratch/clone"
python3 "$root/.ci/class-manual.py" "$@"
