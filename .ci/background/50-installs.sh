# `sudoku` and `sudoku-labs` install from a git URL and from packages, and work outside the clone.
. .ci/common.sh
new_build_folder "$scratch/target"
version=$(cargo pkgid --package sudoku-labs | sed 's/.*[@#]//')
dependencies=(sudoku-kit sudoku-tools xtask)
commands=(sudoku-solver sudoku-labs)

# Unoptimised, since these builds need only show that nothing is missing. The settings for other
# people's crates are the workspace's, so that cargo reuses its build of them.
install() {
    cargo install --quiet --debug --target-dir "$scratch/target" \
        --config 'profile.dev.debug=false' \
        --config 'profile.dev.package.sudoku-kit.opt-level=0' \
        --config 'profile.dev.package.sudoku-tools.opt-level=0' \
        --config 'profile.dev.package."*".codegen-units=1' \
        --config 'profile.dev.package."*".debug=false' \
        --config 'profile.dev.package."*".debug-assertions=false' \
        --config 'profile.dev.package."*".overflow-checks=false' \
        --config 'profile.dev.package."*".strip="none"' "$@"
}

echo "-- the solver's library alone"
cargo check --quiet --locked --target-dir "$scratch/target" --package sudoku-solver --no-default-features

echo "-- install from a git URL"
copy_clone "$scratch/repository"
git -C "$scratch/repository" init --quiet
git -C "$scratch/repository" -c core.safecrlf=false add .
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@localhost commit --quiet --message snapshot
install --locked --root "$scratch/git" --git "file://$scratch/repository" "${commands[@]}"

echo "-- install from packages"
cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$scratch/target" \
    "${dependencies[@]/#/--package=}" "${commands[@]/#/--package=}"
for package in "${dependencies[@]}" "${commands[@]}"; do
    tar -xzf "$scratch/target/package/$package-$version.crate" -C "$scratch"
done
patches=()
for package in "${dependencies[@]}"; do
    patches+=(--config "patch.crates-io.$package.path='$scratch/$package-$version'")
done
for package in "${commands[@]}"; do
    install --root "$scratch/package" --path "$scratch/$package-$version" "${patches[@]}"
done

echo "-- outside the clone"
cd "$scratch"
counts=$(package/bin/sudoku generate --seed 1 --count 3 | git/bin/sudoku count | paste -sd,)
equal "one install solves what the other generates" "$counts" 1,1,1
fails 2 "there is no course here" git/bin/sudoku-labs

mkdir class work
for lab in 1-grid 2-propagation; do
    mkdir -p "work/labs/$lab"
    cp -r "$root/solutions/$lab/src" "work/labs/$lab/"
done
says "It scores 45 of 100" package/bin/sudoku-labs submit --course "$root" --work work
mv work/submission.zip class/ada.zip
says "1 graded now" git/bin/sudoku-labs class class --out grades --course "$root" --checkpoints 1,2,3,4
says "ada,45,100,graded" cat grades/grades.csv
