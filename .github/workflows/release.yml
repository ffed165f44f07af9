# A tag such as v0.1.0 makes a release of the packages. They are built on Debian 12, so that they run with an
# older C library than the runner has.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test
      - run: make test-release
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: build/packages/mote*.*
          if-no-files-found: error
  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: packages
      - run: packaging/github/publish-release "$GITHUB_REF_NAME" packages
        env:
          GH_TOKEN: ${{ github.token }}
