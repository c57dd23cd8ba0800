name: testenv
on:
  push:
    branches: [main] # stores the results that pull requests are compared with
  pull_request:
  merge_group:
permissions:
  contents: read
  actions: read # to read the stored results
  pull-requests: write # to comment
jobs:
  testenv:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r requirements-dev.txt
      - uses: horus/testenv@v1
        with:
          comment: true
          cache: true
