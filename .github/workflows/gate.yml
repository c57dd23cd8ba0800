# Spreads the tests over a matrix of shards. The job `gate` merges and judges them: make that one the required check.
# Its token has the caller's permissions, so this file asks for none.
name: testenv gate

on:
  workflow_call:
    inputs:
      shards:
        description: How many jobs share the actions, from 1 to 256.
        type: number
        default: 2
      manifest:
        description: The manifest, or the folder that holds `.testenv`. The repository's root when empty.
        type: string
        default: ""
      profile:
        description: A profile that the manifest declares.
        type: string
        default: ""
      params:
        description: The manifest's parameters, one `NAME=value` a line.
        type: string
        default: ""
      variant:
        description: What tells this call from another with the same manifest, profile and parameters.
        type: string
        default: ""
      runs-on:
        description: The runner's label, or a JSON list of labels.
        type: string
        default: ubuntu-latest
      setup:
        description: A bash script that each shard runs after the checkout.
        type: string
        default: ""
      registry:
        description: The registry to log in to. Docker Hub when empty.
        type: string
        default: ""
      registry-username:
        description: Who to log in as. There is no login without `registry-password`.
        type: string
        default: ""
      comment:
        description: Keep one comment on the pull request up to date.
        type: boolean
        default: false
      cache:
        description: Keep build layers and checkpoints between jobs.
        type: boolean
        default: false
      retention-days:
        description: How long the artifacts are kept. The repository's setting applies when this is 0.
        type: number
        default: 0
      timeout-minutes:
        description: How long a shard may take.
        type: number
        default: 60
    secrets:
      env:
        description: The manifest's secrets, one `NAME=value` a line, as in `GITHUB_ENV`.
      registry-password:
        description: The registry's password or token.
    outputs:
      decision:
        description: "`pass`, `block` or `error`."
        value: ${{ jobs.gate.outputs.decision }}
      verdict:
        description: The merged result's verdict.
        value: ${{ jobs.gate.outputs.verdict }}
      regressions:
        description: How many tests block the change.
        value: ${{ jobs.gate.outputs.regressions }}

jobs:
  plan:
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 5
    outputs:
      shards: ${{ steps.split.outputs.shards }}
    steps:
      # The Action refuses too, but by then the set-up script would have run.
      - name: Refuse a fork's code where there are secrets
        if: >-
          (github.event_name == 'pull_request_target' && github.event.pull_request.head.repo.full_name != github.repository) ||
          (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name != github.repository)
        shell: bash
        run: |
          echo "::error title=testenv::testenv refuses to run a fork's code under $GITHUB_EVENT_NAME. Start this workflow with on: pull_request."
          exit 2
      - name: Number the shards
        id: split
        shell: bash
        env:
          SHARDS: ${{ inputs.shards }}
        run: |
          if ! [[ $SHARDS =~ ^[1-9][0-9]{0,2}$ ]] || ((SHARDS > 256)); then
            echo "::error title=testenv::The input shards must be a whole number from 1 to 256."
            exit 2
          fi
          echo "shards=[$(seq "$SHARDS" | paste -s -d , -)]" >>"$GITHUB_OUTPUT"

  shard:
    needs: plan
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Take the caller's secrets
        shell: bash
        env:
          SECRETS: ${{ secrets.env }}
        run: |
          while IFS= read -r line; do
            if [[ $line =~ ^[A-Za-z_][A-Za-z0-9_]*=(.{6,})$ ]]; then
              echo "::add-mask::${BASH_REMATCH[1]//%/%25}"
            fi
          done <<<"$SECRETS"
          printf '%s\n' "$SECRETS" >>"$GITHUB_ENV"
      - name: Log in to the registry
        if: inputs.registry-username != ''
        shell: bash
        env:
          REGISTRY: ${{ inputs.registry }}
          REGISTRY_USERNAME: ${{ inputs.registry-username }}
          REGISTRY_PASSWORD: ${{ secrets.registry-password }}
        # The login goes into a copy of the runner's Docker settings, so that it ends with the job and replaces
        # no login that a self-hosted runner's own stack depends on.
        run: |
          if [[ -z $REGISTRY_PASSWORD ]]; then
            echo "::warning title=testenv::No registry login: registry-password is empty, as it is for a fork."
            exit 0
          fi
          own=${DOCKER_CONFIG:-$HOME/.docker}
          export DOCKER_CONFIG=$RUNNER_TEMP/testenv-docker
          mkdir -p "$DOCKER_CONFIG"
          for entry in "$own"/*; do
            if [[ -d $entry ]]; then ln -s "$entry" "$DOCKER_CONFIG/"; elif [[ -f $entry ]]; then cp "$entry" "$DOCKER_CONFIG/"; fi
          done
          echo "DOCKER_CONFIG=$DOCKER_CONFIG" >>"$GITHUB_ENV"
          docker login --username "$REGISTRY_USERNAME" --password-stdin ${REGISTRY:+"$REGISTRY"} <<<"$REGISTRY_PASSWORD"
      - name: Set up
        if: inputs.setup != ''
        shell: bash
        env:
          SETUP: ${{ inputs.setup }}
        run: bash -eo pipefail -c "$SETUP"
      # In a reusable workflow `./` would be the caller's checkout, so the Action is named in full.
      - uses: horus/testenv@v1
        with:
          shard: ${{ matrix.shard }}/${{ inputs.shards }}
          manifest: ${{ inputs.manifest }}
          profile: ${{ inputs.profile }}
          params: ${{ inputs.params }}
          variant: ${{ inputs.variant }}
          cache: ${{ inputs.cache }}
          retention-days: ${{ inputs.retention-days }}

  gate:
    needs: shard
    # A required check that is skipped counts as passed, so this job runs whatever became of the others.
    if: always()
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 15
    outputs:
      decision: ${{ steps.judge.outputs.decision }}
      verdict: ${{ steps.judge.outputs.verdict }}
      regressions: ${{ steps.judge.outputs.regressions }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: horus/testenv@v1
        id: judge
        with:
          results: shards
          manifest: ${{ inputs.manifest }}
          profile: ${{ inputs.profile }}
          params: ${{ inputs.params }}
          variant: ${{ inputs.variant }}
          comment: ${{ inputs.comment }}
          retention-days: ${{ inputs.retention-days }}
