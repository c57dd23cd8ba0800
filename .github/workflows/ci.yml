name: ci

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Install act, actionlint and pytest
        run: |
          go install github.com/nektos/act@v0.2.87
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          sudo apt-get update -qq
          sudo apt-get install -qqy python3-pytest
      # Only root may make the network namespace that act runs in.
      - run: sudo env "PATH=$PATH" SUITES=docker .ci/run

  # The private Podman and cluster are made from Debian's packages, so these suites run in a Debian container.
  platforms:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: node:24-bookworm
      # An engine's overlay mounts cannot lie on the container's own overlay, so the cache is a volume.
      options: --privileged --cgroupns private --volume /var/cache/test-engine
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      # Under cgroup v2, a cgroup hands its controllers down only while it holds no process.
      - name: Make room for nested cgroups
        run: |
          cd /sys/fs/cgroup
          mkdir job
          xargs -n 1 <cgroup.procs >job/cgroup.procs || :
          sed -E 's/[^ ]+/+&/g' cgroup.controllers >cgroup.subtree_control
      - run: scripts/test
        env:
          SUITES: podman kubernetes

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      actions: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./
        with:
          manifest: fixtures/hello
          comment: true

  # These runners have no Docker, so this is only the part that Linux cannot run: netstat, binding and sandbox-exec.
  macos:
    runs-on: macos-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts
      - run: npx vitest run network/listen network/sandbox.darwin network/splice network/variables
