# A tag such as v0.1.0 builds the binaries and drafts a release. Run by hand, it only builds.
name: release
on:
  push: {tags: ["v*"]}
  workflow_dispatch:
permissions: {contents: read}
defaults: {run: {shell: bash}}
jobs:
  build:
    strategy:
      matrix:
        # A binary needs a glibc as new as its builder's, so the Linux runners are old ones.
        include:
          - {runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu}
          - {runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: macos-15, target: aarch64-apple-darwin}
    runs-on: ${{ matrix.runner }}
    env:
      NAME: cloudrec-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - name: Build with the Rust that Cargo.toml names
        run: |
          rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$rust" --profile minimal
          cargo "+$rust" build --release --locked
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: test "$(target/release/cloudrec --version)" = "cloudrec ${GITHUB_REF_NAME#v}"
      - name: Pack
        run: |
          mkdir "$NAME"
          cp -R target/release/cloudrec README.md completions docs man specs "$NAME"
          COPYFILE_DISABLE=1 tar -czf "$NAME.tar.gz" "$NAME"
      - name: Run the quick start from the archive
        run: |
          tar -xzf "$NAME.tar.gz" -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP/$NAME"
          ./cloudrec apply specs/quickstart.yaml --sandbox --yes
          ./cloudrec plan specs/quickstart.yaml --sandbox --detailed-exitcode
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz
          if-no-files-found: error
  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions: {contents: write}
    steps:
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true}
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum cloudrec-*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes cloudrec-*.tar.gz SHA256SUMS
