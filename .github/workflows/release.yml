name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: outflank-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable
      - name: Check the node count
        run: cargo test --locked --release --test signature
      - name: Gather the files
        run: |
          cargo install --locked --no-track --path . --root "$NAME"
          test "$("$NAME/bin/outflank" --version)" = "outflank ${GITHUB_REF_NAME#v}"
          cp -r README.md LICENSE-* docs "$NAME"
          "$NAME/bin/outflank" man --out "$NAME/man/man1"
          mkdir "$NAME/completions" dist
          for shell in bash fish powershell zsh; do
            "$NAME/bin/outflank" completions "$shell" > "$NAME/completions/outflank.$shell"
          done
      - if: runner.os != 'Windows'
        run: tar -czf "dist/$NAME.tar.gz" "$NAME"
      - if: runner.os == 'Windows'
        run: 7z a "dist/$NAME.zip" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum outflank-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes outflank-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
