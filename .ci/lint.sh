# Formatting and lints, of the Rust, the JavaScript and the GitHub workflows.
. .ci/common.sh

cargo fmt --all --check
rustfmt --check --edition 2024 solutions/mistakes/*/right/*.rs
cargo clippy --locked --workspace --all-targets --all-features -- -D warnings

tools=.ci/browser/node_modules/.bin
mapfile -t scripts < <(git ls-files --cached --others --exclude-standard '*.js' '*.mjs')
"$tools/eslint" --config .ci/browser/eslint.config.js --max-warnings 0 "${scripts[@]}"
mapfile -t shipped < <(printf '%s\n' "${scripts[@]}" | grep -v '^\.ci/')
"$tools/tsc" --noEmit --allowJs --checkJs --strict --target es2023 --moduleDetection force "${shipped[@]}"

needs_installed tools "actionlint and ShellCheck"
actionlint .github/workflows/*.yml xtask/classroom/templates/grade.yml
shellcheck --external-sources .ci/student-day.sh
