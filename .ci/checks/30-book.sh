# The book builds, every script passes ESLint and tsc, and the pages work in Chromium and Firefox.
if ! command -v "${CHROMIUM:-chromium}" >/dev/null || ! command -v npm >/dev/null; then
    apt-get update -qq
    command -v npm >/dev/null || apt-get install -y -qq npm
    apt-get install -y -qq chromium
fi
command -v pdftoppm >/dev/null || { apt-get update -qq && apt-get install -y -qq poppler-utils; }
if ! command -v "${FIREFOX:-firefox}" >/dev/null && ! command -v firefox-esr >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq firefox-esr
fi
npm ci --prefix .ci/browser --silent
tools=.ci/browser/node_modules/.bin

mapfile -t scripts < <(git ls-files --cached --others --exclude-standard '*.js' '*.mjs')
"$tools/eslint" --config .ci/browser/eslint.config.js --max-warnings 0 "${scripts[@]}"
mapfile -t sources < <(printf '%s\n' "${scripts[@]}" | grep -v '^\.ci/')
"$tools/tsc" --noEmit --allowJs --checkJs --strict --target es2023 --moduleDetection force "${sources[@]}"

out=target/book-checks
book() { cargo run --quiet --locked --package sudoku-book --features build "$@"; }
book -- build --out "$out/full"
book -- build --out "$out/week-2" --student --checkpoints 1-grid,2-propagation
book --example viewer-page >"$out/viewer.html"
book --example viewer-page -- --small >"$out/small-viewer.html"

# A build empties its folder, so it must refuse one that holds anything else.
if book -- build --out "$out" 2>/dev/null || [ ! -f "$out/viewer.html" ]; then
    echo "the build wrote over a folder that was not a book"
    exit 1
fi

node --test --test-concurrency=1 --test-reporter=spec .ci/browser/*.test.js
