# Publishing the release v1.2.3 moves the tag v1, which is what users' workflows name.
name: release

on:
  release:
    types: [released]

permissions:
  contents: write

concurrency: release

jobs:
  move-tag:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Check that the tag, the version and the bundle agree
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          test "$TAG" = "v$(node -p 'require("./package.json").version')"
          npm ci --ignore-scripts
          npm run bundle
          git add --intent-to-add dist
          git diff --exit-code --stat dist
      - name: Move the major tag
        env:
          TAG: ${{ github.event.release.tag_name }}
          GH_TOKEN: ${{ github.token }}
        run: |
          major=${TAG%%.*}
          newest=$(git tag --list "$major.*" --sort=-version:refname | grep -E '^v[0-9]+\.[0-9]+\.[0-9]+$' | sed -n 1p)
          if [ "$TAG" != "$newest" ]; then
            echo "$newest is newer than $TAG, so $major stays where it is."
            exit 0
          fi
          gh auth setup-git
          git tag --force "$major" "$TAG^{commit}"
          git push --force origin "refs/tags/$major"
