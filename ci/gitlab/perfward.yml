# Fails a merge request that makes a benchmark slower, and keeps the results of each push.
#
# The gate needs no token. Two masked variables add the rest. Each is a project access token, or on
# the free tier a personal one of an account that you keep for this. Give both the environment
# "perfward", so that the job that runs the project's code does not get them.
#   PERFWARD_TOKEN          keeps results. Scope write_repository. Protect this variable.
#   PERFWARD_COMMENT_TOKEN  comments. Role Reporter, scope api. Do not protect this variable,
#                           or ordinary branches will not get it.
# To spread the suite over machines, add `parallel: 4` to perfward-measure.

.perfward:
  image: buildpack-deps:bookworm # Debian 12, with git and the compilers
  # Every pipeline has this stage, and GitLab starts none for it alone. So these jobs join the
  # pipelines that you have, and never make one that could pass a merge request without your tests.
  stage: .post
  inherit:
    default: [tags]
  timeout: 1h
  # A newer push cancels the older pipeline, except on the default branch.
  interruptible: true
  variables:
    GIT_DEPTH: '0'
    GIT_SUBMODULE_STRATEGY: recursive
    PERFWARD_SOURCE: '@SOURCE@'
    PERFWARD_REVISION: '@REVISION@'
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      interruptible: false
    - if: $CI_COMMIT_BRANCH
      variables:
        PERFWARD_TOPIC_BRANCH: 'true'
  # One for each job, so that the job with the tokens gets nothing that the project's code wrote.
  cache:
    key: $CI_JOB_NAME_SLUG
    paths: [.perfward/installed, .perfward/work/0/ccache, .perfward/footprints]
    when: always
  before_script:
    - command -v git || { apt-get update -qq && apt-get install -y -qq git ca-certificates; }
    - git init --quiet .perfward/tool
    - git -C .perfward/tool fetch --quiet --depth 1 -- "${PERFWARD_SOURCE:?set it to a git address of perfward}" "${PERFWARD_REVISION:?set it to the id of a commit of perfward}"
    - git -C .perfward/tool checkout --quiet FETCH_HEAD
    - .perfward/tool/ci/job/install.sh "$PWD/.perfward/installed"
    - export PATH="$PWD/.perfward/installed/bin:$PATH"

perfward-measure:
  extends: .perfward
  needs: []
  script:
    # Install what your own build needs here.
    - PERFWARD_SHARD="${CI_NODE_INDEX:-1}/${CI_NODE_TOTAL:-1}" .perfward/tool/ci/job/gate.sh
  artifacts:
    paths: [.perfward/shard-*.db]

# It runs none of the project's code.
perfward:
  extends: .perfward
  needs: [perfward-measure]
  environment:
    name: perfward
    action: access
  script:
    - status=0
    - PERFWARD_MERGE=.perfward .perfward/tool/ci/job/gate.sh || status=$?
    - .perfward/tool/ci/job/publish.sh gitlab
    - exit "$status"
  artifacts:
    when: always
    paths: [.perfward/report.*]
    reports:
      junit: .perfward/report.xml
