# Builds every package. For a tag, it attaches them to a draft release. It publishes to no registry.
name: Release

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
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu gives the oldest glibc.
        include:
          - { runner: ubuntu-22.04, runtime: linux-x64 }
          - { runner: ubuntu-22.04-arm, runtime: linux-arm64 }
          - { runner: windows-2022, runtime: win-x64 }
          - { runner: macos-15, runtime: osx-arm64 }
          - { runner: macos-15-intel, runtime: osx-x64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Windows'
        run: choco install zip --no-progress

      - run: release/build
      - name: Set the C library aside for NuGet
        env:
          RUNTIME: ${{ matrix.runtime }}
        run: |
          source release/common
          mkdir -p "runtimes/$RUNTIME"
          cp "$target_folder/release/$shared_library" "runtimes/$RUNTIME/"
      - run: PYTHON=python bindings/python/build
      - name: Test the wheel on this system
        run: |
          python -m pip install pytest bindings/python/dist/*.whl
          python -m pytest
      - run: bindings/godot/build

      - run: cp bindings/python/dist/*.whl release/dist/
      - uses: actions/upload-artifact@v4
        with:
          name: files-${{ matrix.runtime }}
          path: release/dist
      - uses: actions/upload-artifact@v4
        with:
          name: runtimes-${{ matrix.runtime }}
          path: runtimes
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ matrix.runtime }}
          path: bindings/godot/dist/addons/baddie/bin

  # These two packages hold a library for each system.
  joined:
    needs: native
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: "8.0.x"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v5
        with:
          pattern: runtimes-*
          path: runtimes
          merge-multiple: true
      - uses: actions/download-artifact@v5
        with:
          pattern: godot-*
          path: bindings/godot/dist/addons/baddie/bin
          merge-multiple: true

      - run: |
          libraries=()
          for library in runtimes/*/*; do
              libraries+=("$(basename "$(dirname "$library")")=$library")
          done
          bindings/csharp/build "${libraries[@]}"
      - run: bindings/godot/build

      - run: mkdir files && cp bindings/csharp/dist/*.nupkg bindings/godot/dist/*.zip files/
      - uses: actions/upload-artifact@v4
        with:
          name: files-joined
          path: files

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown

      - run: |
          source .ci/wasm-tools
          bindings/js/build
          crates/baddie-play/web/build

      - run: |
          mkdir files
          cp bindings/js/dist/*.tgz files/
          (cd crates/baddie-play/web/dist && zip --quiet --recurse-paths "$GITHUB_WORKSPACE/files/baddie-site.zip" .)
      - uses: actions/upload-artifact@v4
        with:
          name: files-web
          path: files

  attach:
    if: github.ref_type == 'tag'
    needs: [native, joined, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: files-*
          path: files
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd files && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes 'See CHANGELOG.md.' files/* SHA256SUMS
