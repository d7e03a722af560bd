# In .github/workflows/perfward.yml, these two jobs take the place of the one that `init` wrote.
jobs:
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          submodules: recursive
      - &get-perfward
        run: |
          git init --quiet .perfward/tool
          git -C .perfward/tool fetch --quiet --depth 1 -- "$PERFWARD_SOURCE" "$PERFWARD_REVISION"
          git -C .perfward/tool checkout --quiet FETCH_HEAD
      - uses: ./.perfward/tool/ci/github
        with:
          shard: ${{ matrix.shard }}/2
      - uses: actions/upload-artifact@v7
        with:
          name: perfward-${{ matrix.shard }}
          path: .perfward/shard-*.db
          include-hidden-files: true

  perfward:
    needs: measure
    # A job that is skipped would pass as a required check.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - *get-perfward
      - uses: actions/download-artifact@v7
        with:
          pattern: perfward-*
          path: ${{ runner.temp }}/results
      - uses: ./.perfward/tool/ci/github
        with:
          merge: ${{ runner.temp }}/results
          comment: false
          keep: false
