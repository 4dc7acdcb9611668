name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v3
      - run: CHROMIUM=$(command -v google-chrome) .ci/run
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup default stable
      - run: cargo test --workspace --no-fail-fast
  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.89.0
      - run: cargo check --locked -p so_long_core --all-features
  advisories:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup default stable
      - run: cargo install --locked cargo-audit
      - run: cargo audit
      - run: npm audit --audit-level high
        working-directory: so_long_editor/web
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          paths: |
            maps
            stories
