name: Test

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Install the programs that read exports back
        run: sudo "$(command -v node)" tools/programs.mjs
      - run: .ci/run
      - uses: actions/upload-artifact@v6
        if: ${{ failure() }}
        with:
          name: test-results
          path: test-results
          if-no-files-found: ignore
