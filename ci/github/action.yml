name: perfward
description: Fails when a commit makes a benchmark slower. Comments on pull requests, and keeps the results of pushes.

inputs:
  arguments:
    description: More arguments for `perfward ci`, separated by spaces.
    default: ''
  shard:
    description: I/N, to measure one part of the suite. It leaves .perfward/shard-I.db, and neither fails on a regression nor comments.
    default: ''
  merge:
    description: A folder that holds the database of an earlier job, or those of all its shards. They are judged together, and nothing is measured.
    default: ''
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: 'true'
  key:
    description: Tells this job's comment from those of other perfward jobs.
    default: ${{ github.job }}
  keep:
    description: Whether to keep the results of a push in the repository, for `perfward pull`.
    default: 'true'
  token:
    description: For the comment, and for keeping results. The build and the benchmarks never see it.
    default: ${{ github.token }}

outputs:
  status:
    description: perfward's exit status.
    value: ${{ steps.gate.outputs.status }}

# Inputs reach the shell only as variables, so that no text in them is ever run.
runs:
  using: composite
  steps:
    - name: Identify perfward
      id: tool
      shell: bash
      run: |
        if [ "$GITHUB_EVENT_NAME" = pull_request_target ]; then
          echo "::error::perfward runs a pull request's code, so it must not have secrets. Use the event pull_request."
          exit 2
        fi
        echo "key=$("$GITHUB_ACTION_PATH/../job/install.sh" --key)" >>"$GITHUB_OUTPUT"

    - name: Restore perfward
      id: restored
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/perfward
        key: perfward-tool-${{ steps.tool.outputs.key }}

    - name: Install perfward
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/../job/install.sh" "$RUNNER_TEMP/perfward"
        echo "$RUNNER_TEMP/perfward/bin" >>"$GITHUB_PATH"

    # Before any of the project's code runs.
    - name: Cache perfward
      if: steps.restored.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/perfward
        key: perfward-tool-${{ steps.tool.outputs.key }}

    - name: Restore compiled objects and footprints
      id: objects
      if: inputs.merge == ''
      uses: actions/cache/restore@v5
      with:
        path: |
          .perfward/work/0/ccache
          .perfward/footprints
        key: perfward-objects-${{ runner.arch }}-${{ inputs.key }}-${{ github.sha }}
        restore-keys: perfward-objects-${{ runner.arch }}-${{ inputs.key }}-

    - name: Allow counting and profiling, on a GitHub-hosted runner only
      shell: bash
      env:
        PERFWARD_MERGE: ${{ inputs.merge }}
      run: |
        [ -n "$PERFWARD_MERGE" ] || "$GITHUB_ACTION_PATH/../job/hosted.sh"

    - name: Compare
      id: gate
      shell: bash
      env:
        PERFWARD_ARGUMENTS: ${{ inputs.arguments }}
        PERFWARD_SHARD: ${{ inputs.shard }}
        PERFWARD_MERGE: ${{ inputs.merge }}
      run: |
        status=0
        # Nothing in another workflow's results may pass for a command to the runner.
        [ "$GITHUB_EVENT_NAME" != workflow_run ] || exec >/dev/null 2>&1
        "$GITHUB_ACTION_PATH/../job/gate.sh" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"

    - name: Cache compiled objects and footprints
      if: inputs.merge == '' && steps.objects.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: |
          .perfward/work/0/ccache
          .perfward/footprints
        key: perfward-objects-${{ runner.arch }}-${{ inputs.key }}-${{ github.sha }}

    - name: Comment, and keep the results
      shell: bash
      env:
        PERFWARD_TOKEN: ${{ inputs.token }}
        PERFWARD_SHARD: ${{ inputs.shard }}
        PERFWARD_COMMENT: ${{ inputs.comment }}
        PERFWARD_KEY: ${{ inputs.key }}
        PERFWARD_KEEP: ${{ inputs.keep }}
      run: |
        "$GITHUB_ACTION_PATH/../job/publish.sh" github

    # After another workflow, the verdict is that one's to give.
    - name: Give the verdict
      if: github.event_name != 'workflow_run'
      shell: bash
      env:
        STATUS: ${{ steps.gate.outputs.status }}
      run: exit "$STATUS"
