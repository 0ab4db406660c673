name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Test on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # docs/contributing.md says why only Linux runs every test.
        include:
          - os: ubuntu-24.04
            tests: npm test
          - os: macos-15
            tests: npx vitest run --project unit
          - os: windows-2025
            tests: npx vitest run --project unit unit/rules unit/renderer unit/settings unit/platforms
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - if: runner.os == 'Linux'
        name: Install what the tests need, and let Chromium make its sandbox
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq -y --no-install-recommends tmux xvfb xauth
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      # Without Electron the desktop tests would be skipped, so a failed download must fail here.
      - run: npx --no install-electron
      - run: npm run lint
      - run: npm run types
      - run: ${{ matrix.tests }}
      - run: npm run test:packages
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: test-results-${{ runner.os }}
          path: test-results
          if-no-files-found: ignore

  package:
    name: Package on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - if: github.ref_type != 'tag'
        name: Package unsigned
        run: npx electron-builder
      - if: github.ref_type == 'tag'
        name: Package, and sign where there is a certificate
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.CSC_LINK || '' }}
          CSC_KEY_PASSWORD: ${{ secrets.CSC_KEY_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WIN_CSC_LINK }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WIN_CSC_KEY_PASSWORD }}
        # A secret that is not set arrives empty, and electron-builder would take that for a certificate's path.
        run: |
          [ -n "$CSC_LINK" ] || unset CSC_LINK
          [ -n "$WIN_CSC_LINK" ] || unset WIN_CSC_LINK
          npx electron-builder
      - uses: actions/upload-artifact@v5
        with:
          name: bellows-${{ runner.os }}
          path: release/Bellows-*
          if-no-files-found: error
