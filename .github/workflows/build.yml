name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            test: .ci/run
            package: packaging/linux/build
          - os: macos-latest
            test: cargo test --locked
            # The system's bash is too old for the scripts, and an artifact keeps no file modes.
            package: >-
              brew install bash && packaging/macos/build && cd target/packages &&
              tar -czf dungeon-daybook-macos.tar.gz "Dungeon Daybook.app" && rm -r "Dungeon Daybook.app"
          - os: windows-latest
            test: cargo test --locked
            package: packaging/windows/build
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - name: Test
        run: ${{ matrix.test }}
      - name: Package
        run: ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with:
          name: dungeon-daybook-${{ matrix.os }}
          path: target/packages
          if-no-files-found: error
