# Fails a pull request that makes a benchmark slower, and keeps the results of each push.
name: perfward

on:
  # Never pull_request_target, which would run a fork's code with this repository's secrets.
  pull_request:
  merge_group:
  push:
    branches: ['main']

permissions:
  contents: write # for the results of a push, under refs/perfward
  pull-requests: write # for the comment

env:
  PERFWARD_SOURCE: '@SOURCE@'
  PERFWARD_REVISION: '@REVISION@'

jobs:
  perfward:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false

      # Install what your own build needs here.

      - name: Get perfward
        run: |
          git init --quiet .perfward/tool
          git -C .perfward/tool fetch --quiet --depth 1 -- \
            "${PERFWARD_SOURCE:?set it to a git address of perfward}" "$PERFWARD_REVISION"
          git -C .perfward/tool checkout --quiet FETCH_HEAD

      - uses: ./.perfward/tool/ci/github

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: perfward
          path: .perfward/report.*
          include-hidden-files: true
