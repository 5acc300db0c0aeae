name: tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 1 * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"

jobs:
  # What a student does, on each system, with the pinned versions.
  pinned:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python start.py test --ignore tests/browser

  # Lint, types, and the browser tests of JupyterLab, the slides and the book.
  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # Monthly: both ends of the ranges in pyproject.toml.
  ranges:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { resolution: highest, python: "3" }
          - { resolution: lowest-direct, python: "3.11" }
    runs-on: ubuntu-latest
    container: python:${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -y -qq chromium
      - run: pip install uv
      - run: uv pip install --system --resolution ${{ matrix.resolution }} -e ".[test,lecture,book]"
      - run: python -m pytest
        env:
          LRCORE_REQUIRE_ALL: "1"
