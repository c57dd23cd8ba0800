name: testenv
description: Test a throwaway copy of your stack, and block only the pull requests that broke something.
author: horus
branding:
  icon: shield
  color: green

inputs:
  command:
    description: "`gate` runs the tests and judges them against the base branch, `run` only runs them, `validate` only checks the manifest."
    default: gate
  manifest:
    description: The manifest, or the folder that holds `.testenv`. The repository's root when empty.
  profile:
    description: A profile that the manifest declares.
  params:
    description: The manifest's parameters, one `NAME=value` a line.
  run-class:
    description: "For `run`: `adhoc`, `red`, `green` or `regression`. The gate always runs as `regression`."
  shard:
    description: Run one part of the actions, such as `2/4`.
  corpus:
    description: A folder of stored results to judge against, in place of the repository's artifacts.
  results:
    description: Judge these result files, folders or globs, one a line, and run nothing. The word `shards` means what the shards of this workflow run uploaded.
  variant:
    description: What else makes this job's results its own. Each variant has its own history and comment.
    default: ${{ toJSON(matrix) }}
  comment:
    description: "Keep one comment on the pull request up to date. Needs `pull-requests: write`."
    default: "false"
  cache:
    description: Keep build layers and checkpoints between jobs, in the repository's cache. Nothing that was given a secret goes into it.
    default: "false"
  fresh:
    description: Restore no checkpoint, and save a new one.
    default: "false"
  retention-days:
    description: How long the artifacts are kept. The repository's setting applies when this is empty.
  github-token:
    description: Reads stored results, fetches the base commit and writes the comment.
    default: ${{ github.token }}

outputs:
  verdict:
    description: "The run's verdict: `pass`, `fail`, `skip` or `error`."
  decision:
    description: "The gate's decision: `pass`, `block` or `error`. Empty for `run` and `validate`."
  result-path:
    description: The RunResult's path on the runner. The report and the evidence are beside it.
  regressions:
    description: How many tests block the change. Empty for `run` and `validate`.
  artifact-id:
    description: The id of the artifact that holds the result, report and evidence. Empty when it could not be uploaded.

runs:
  using: node24
  main: dist/index.js
  post: dist/index.js
