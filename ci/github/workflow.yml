# Fails a pull request that makes a benchmark slower. It runs the project's code, so it can only
# read. perfward-publish.yml then comments, and keeps the results of each push.
name: perfward

on:
  # Never pull_request_target, which would run a fork's code with this repository's secrets.
  pull_request:
  merge_group:
  push:
    branches: ['@BRANCH@']

permissions:
  contents: read

# A newer push to a pull request cancels the older run. Each push to the branch itself is judged.
concurrency:
  group: perfward-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

env:
  PERFWARD_SOURCE: '@SOURCE@'
  PERFWARD_REVISION: '@REVISION@'

jobs:
  perfward:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # Git keeps the read-only token, to get the base's files from Git LFS.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          submodules: recursive

      # Install what your own build needs here.

      - name: Get perfward
        run: |
          git init --quiet .perfward/tool
          git -C .perfward/tool fetch --quiet --depth 1 -- \
            "${PERFWARD_SOURCE:?set it to a git address of perfward}" \
            "${PERFWARD_REVISION:?set it to the id of a commit of perfward}"
          git -C .perfward/tool checkout --quiet FETCH_HEAD

      - uses: ./.perfward/tool/ci/github
        with:
          comment: false
          keep: false

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: perfward
          path: |
            .perfward/report.*
            .perfward/*.db
          include-hidden-files: true
