# Takes a student's day through each system that students use. .ci/run holds all the other checks.
name: A student's day
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  handout:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: cargo xtask handout --out handout.zip
      - uses: actions/upload-artifact@v4
        with:
          name: handout
          path: handout.zip
          retention-days: 1
  day:
    needs: handout
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: handout
      - run: bash .ci/student-day.sh "$PWD/handout.zip" "$HOME/Zoë at home"
