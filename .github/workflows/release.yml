# Builds each platform on its own system, and drafts a release from a tag such as v0.1.0.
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
  RUSTUP_TOOLCHAIN: 1.93.1

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, since a shared library needs the glibc that it was linked against.
          - { platform: linux-x86_64, runner: ubuntu-22.04, desktop: true }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm, desktop: true }
          - { platform: windows-x86_64, runner: windows-2022, desktop: true }
          - platform: mingw-x86_64
            runner: ubuntu-24.04
            triples: x86_64-pc-windows-gnu
          - platform: macos
            runner: macos-15
            triples: x86_64-apple-darwin
            desktop: true
          - platform: android
            runner: ubuntu-24.04
            triples: aarch64-linux-android,armv7-linux-androideabi,x86_64-linux-android
            phone: true
          - platform: ios
            runner: macos-15
            triples: aarch64-apple-ios,aarch64-apple-ios-sim,x86_64-apple-ios
            phone: true
    env:
      PLATFORM: ${{ matrix.platform }}
      TRIPLES: ${{ matrix.triples }}
    steps:
      - uses: actions/checkout@v5

      - name: Install Rust
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal ${TRIPLES:+-t "$TRIPLES"}

      - name: Install MinGW
        if: matrix.platform == 'mingw-x86_64'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64

      - name: Build and inspect the libraries
        run: cargo xtask dist --target "$PLATFORM"

      - name: Run programs built with the SDK
        if: matrix.desktop
        run: cargo xtask check sdk

      - name: Hold the compact build to its size
        if: matrix.platform == 'linux-x86_64'
        run: |
          sudo apt-get update && sudo apt-get install -y gcc-aarch64-linux-gnu qemu-user
          rustup target add aarch64-unknown-linux-gnu
          rustup component add rust-src
          cargo xtask check compact

      - uses: actions/setup-java@v5
        if: matrix.platform == 'android'
        with: { distribution: temurin, java-version: 17 }

      - uses: gradle/actions/setup-gradle@v5
        if: matrix.platform == 'android'
        with: { gradle-version: "8.9" }

      - name: Build the Android sample
        if: matrix.platform == 'android'
        run: |
          unzip -q target/dist/crumple-*.zip -d "$RUNNER_TEMP"
          sdk=$(echo "$RUNNER_TEMP"/crumple-*-android)
          test -f "$sdk/lib/android-arm64-v8a/libcrumple.so"
          gradle --project-dir samples/android assembleDebug -PcrumpleSdk="$sdk"

      - name: Build the iOS sample
        if: matrix.platform == 'ios'
        run: |
          unzip -q target/dist/crumple-*.zip -d "$RUNNER_TEMP"
          sdk=$(echo "$RUNNER_TEMP"/crumple-*-ios)
          for system in iphoneos iphonesimulator; do
            cmake -S samples/ios -B "target/$system" -G Xcode -DCMAKE_SYSTEM_NAME=iOS \
              -DCMAKE_OSX_SYSROOT="$system" -DCMAKE_OSX_DEPLOYMENT_TARGET=13.0 \
              -Dcrumple_DIR="$sdk/lib/cmake/crumple" -DCMAKE_XCODE_ATTRIBUTE_CODE_SIGNING_ALLOWED=NO
            cmake --build "target/$system" --config Release
          done

      - uses: actions/upload-artifact@v5
        with:
          name: libraries-${{ matrix.platform }}
          path: target/dist/libraries
          if-no-files-found: error

      - name: Build the compact runtime
        if: matrix.phone
        run: |
          rustup component add rust-src
          cargo xtask dist --target "$PLATFORM" --no-cook --compact

      - uses: actions/upload-artifact@v5
        if: matrix.phone
        with:
          name: compact-${{ matrix.platform }}
          path: target/dist-no-cook-compact/crumple-*.zip
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - uses: actions/download-artifact@v6
        with: { pattern: libraries-*, merge-multiple: true, path: target/libraries }

      - uses: actions/download-artifact@v6
        with: { pattern: compact-*, merge-multiple: true, path: target/release-files }

      - name: Pack every platform
        run: |
          cargo xtask dist --from target/libraries
          find target/dist -maxdepth 1 -type f -exec mv {} target/release-files \;
          cd target/release-files
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS

      - uses: actions/upload-artifact@v5
        with: { name: release, path: target/release-files }

      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [[ ! -f target/release-files/crumple-${GITHUB_REF_NAME#v}-android.zip ]]; then
            echo "The tag $GITHUB_REF_NAME is not the version in Cargo.toml." >&2
            exit 1
          fi
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes \
            target/release-files/*
