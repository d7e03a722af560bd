# After each run of perfward.yml: comments on the pull request, a fork's too, or keeps the results of
# the push. It never checks the project out. GitHub runs it only once it is on the default branch.
name: perfward-publish

on:
  workflow_run:
    workflows: [perfward]
    types: [completed]

permissions:
  actions: read # for the results
  contents: write # to keep those of a push, under refs/perfward
  pull-requests: write # for the comment

env:
  PERFWARD_SOURCE: '@SOURCE@'
  PERFWARD_REVISION: '@REVISION@'

jobs:
  publish:
    if: github.event.workflow_run.conclusion == 'success' || github.event.workflow_run.conclusion == 'failure'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - name: Get perfward
        run: |
          git init --quiet . && git init --quiet .perfward/tool
          git -C .perfward/tool fetch --quiet --depth 1 -- \
            "${PERFWARD_SOURCE:?set it to a git address of perfward}" \
            "${PERFWARD_REVISION:?set it to the id of a commit of perfward}"
          git -C .perfward/tool checkout --quiet FETCH_HEAD

      # Anyone may have written these. Only the databases are read, and the comment is made afresh.
      - uses: actions/download-artifact@v7
        with:
          pattern: perfward*
          path: ${{ runner.temp }}/results
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}

      - uses: ./.perfward/tool/ci/github
        with:
          merge: ${{ runner.temp }}/results
          key: perfward
