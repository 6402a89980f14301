# Builds what a release offers, as artifacts of the run. It publishes nothing.
name: Build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: "1.96"

jobs:
  program:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/scenec${{ matrix.suffix }}
    steps:
      - name: Keep the line ends of the files that the program embeds
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal
          rustup default "$RUST_VERSION"
      # On Linux this builds in a container with an old glibc, so the program runs on older systems.
      - name: Build the wheel, and the program in it
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUST_VERSION }}
          maturin-version: v1.17.3
          manylinux: "2014"
          args: --release --locked --out dist
      - name: Install the wheel, and check that both draw the manual's figures to the byte
        run: |
          python -m pip install dist/*.whl
          python -c 'import scenec; assert "<svg" in scenec.render("sphere (0,0,0) 1").svg'
          scenec markdown --check docs/tutorial.md
          "$PROGRAM" markdown --check docs/*.md
      # An artifact forgets that a file is executable, and an archive does not.
      - name: Pack the program with its licences
        run: |
          mkdir "scenec-$TARGET"
          cp "$PROGRAM" README.md "scenec-$TARGET"
          node packages/web/licences.js --program "$TARGET" >"scenec-$TARGET/LICENCES.txt"
          tar -czf "scenec-$TARGET.tar.gz" "scenec-$TARGET"
      - uses: actions/upload-artifact@v5
        with:
          name: scenec-${{ matrix.target }}
          path: |
            dist/*.whl
            scenec-*.tar.gz
          if-no-files-found: error

  # These hold WebAssembly and no native code, so one build serves every system.
  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target wasm32-unknown-unknown
          rustup default "$RUST_VERSION"
      - run: packages/build
      - uses: actions/upload-artifact@v5
        with:
          name: packages
          path: target/packages
          if-no-files-found: error
