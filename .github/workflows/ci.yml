# One Linux job for a push, since these minutes are the ones that students need too.
name: CI

on:
  push:
    branches: [main]
    paths-ignore: ["**.csv"]
  pull_request:
    paths-ignore: ["**.csv"]
  # By hand, it runs on every system and version of Node.
  workflow_dispatch:

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Node ${{ matrix.node }} on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: ${{ fromJSON(github.event_name == 'workflow_dispatch' && '["ubuntu-latest", "macos-latest", "windows-latest"]' || '["ubuntu-latest"]') }}
        node: ${{ fromJSON(github.event_name == 'workflow_dispatch' && '[20, 22, 24]' || '[24]') }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    permissions:
      contents: read # to check out
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - if: github.event_name == 'workflow_dispatch' && runner.os == 'Linux' && matrix.node == 24
        run: bash .ci/run
      - if: github.event_name != 'workflow_dispatch' || runner.os != 'Linux' || matrix.node != 24
        run: npm ci && npm test
        shell: bash
