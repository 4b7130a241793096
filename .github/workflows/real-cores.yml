# Builds, tests and measures limb64 on GitHub's Arm machines. scripts/evidence does all of the work,
# and docs/real-cores.md explains it.
name: Real cores

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: real-cores-${{ github.ref }}
  cancel-in-progress: true

jobs:
  evidence:
    # A private repository pays for these machines, so there it runs only on request.
    if: github.event_name == 'workflow_dispatch' || !github.event.repository.private
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false

      - name: Build, measure and test
        timeout-minutes: 50 # which leaves time to keep what there is
        env:
          LABEL: GitHub ${{ matrix.runner }}
        run: scripts/evidence --label "$LABEL" --output evidence

      - name: Show the summary
        if: ${{ !cancelled() }}
        run: cat evidence/summary.md >>"$GITHUB_STEP_SUMMARY"

      - name: Keep the results and the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: evidence-${{ matrix.runner }}
          path: evidence
          if-no-files-found: error
