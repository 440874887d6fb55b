name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  suite:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      # The tests' own files are UTF-8, whatever the system's code page is.
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements*.txt
      - run: python -m pip install --no-deps -r requirements.txt -r requirements-dev.txt
      - run: python -m pip install --no-deps --editable .
      - run: semmed setup
      - run: python -m pytest -q -rs
