# Monthly: the latest versions that pyproject.toml allows. GitHub switches off a scheduled workflow
# in a repository that has been idle, so this one has a file to itself.
name: ranges

on:
  schedule:
    - cron: "17 4 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ranges:
    runs-on: ubuntu-latest
    container: python:3
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update -qq && apt-get install -y -qq chromium firefox-esr
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: pip install -e ".[test,lecture,book]"
      - run: python -m pytest
        env:
          LRCORE_REQUIRE_ALL: "1"
