name: CI
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  CARGO_INCREMENTAL: 0

jobs:
  system:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux, runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { name: Windows, runner: windows-2022, target: x86_64-pc-windows-msvc }
          - { name: macOS, runner: macos-15, target: aarch64-apple-darwin }
          - { name: Android, runner: ubuntu-24.04, target: aarch64-linux-android }
          - { name: iOS, runner: macos-15, target: aarch64-apple-ios }
    steps:
      - name: Keep the fixtures' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt --target ${{ matrix.target }}
          rustup default 1.95

      - name: Every check and test
        if: matrix.name == 'Linux'
        run: .ci/run

      - name: Lint, and run the tests that need no GL driver
        if: matrix.name == 'Windows' || matrix.name == 'macOS'
        run: |
          cargo clippy --workspace --all-targets --locked -- -D warnings
          cargo test --locked --tests -p tickreel -p tickreel-protocol -p tickreel-reel -p tickreel-media -p tickreel-logic -p tickreel-kit2d -p tickreel-kitui -p tickreel-kit3d
      - name: Record a game, resimulate it and check its reel
        if: matrix.name == 'Windows' || matrix.name == 'macOS'
        run: |
          cargo build --workspace --bins --locked
          target/debug/tickreel-demos cubes --gl recording --ticks 300 --input demos/input/cubes.txt --record cubes.reel
          target/debug/tickreel-demos cubes --resim cubes.reel
          target/debug/tickreel check cubes.reel
      # The Windows runners have no OpenGL beyond 1.1.
      - name: Draw with both renderers, headless and in a window
        if: matrix.name == 'macOS'
        run: |
          for backend in es1 es2; do
            target/debug/tickreel replay cubes.reel --backend $backend --headless --screenshot headless-$backend.png
            target/debug/tickreel-demos cubes --backend $backend --ticks 60 --lose-context-at 30 --screenshot window-$backend.png
          done

      - name: Lint for a phone
        if: matrix.name == 'Android' || matrix.name == 'iOS'
        run: scripts/cross ${{ matrix.target }}
      - name: Link a game
        if: matrix.name == 'iOS'
        run: cargo build --locked --example spin --target ${{ matrix.target }}
      - name: Make a new game's APK
        if: matrix.name == 'Android'
        run: |
          scripts/packages run
          cargo build --locked -p tickreel-cli
          tools=("$ANDROID_HOME"/build-tools/*)
          export PATH="$PWD/target/debug:${tools[-1]}:$PATH"
          tickreel new game --path .
          cd game
          tickreel icons icon.png -o icons
          tickreel assets pack .
          ../scripts/apk com.example.game
          apksigner verify target/android/game.apk

      - uses: actions/upload-artifact@v4
        if: matrix.name == 'macOS' || matrix.name == 'Android'
        with:
          name: ${{ matrix.name }}
          path: |
            *.png
            game/target/android/game.apk
