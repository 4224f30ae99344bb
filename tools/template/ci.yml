name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y libasound2-dev libudev-dev
      - run: rustup update stable
      - run: cargo fmt --check
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo test
      - name: Record ten seconds, and check that the game repeats them
        run: |
          cargo run -- --gl recording --ticks 600 --record play.reel
          cargo run -- --resim play.reel
      - name: Look for failures, by playing with no script
        run: |
          cargo install tickreel-cli --locked --debug --no-default-features --version VERSION
          tickreel explore -o found --seconds 30
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: reels
          path: found/*.reel
