name: Pull request

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run generate -- --check
      - run: npm test
      - run: npm run lint
      - run: npm run format:check
      - run: npm run typecheck
      - run: npm run check:install

  spec-diff:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - name: Compare each spec with the base branch
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          status=0
          for spec in spec/*/spec.md; do
            git cat-file -e "$BASE:$spec" 2>/dev/null || continue
            options=("$BASE:$spec" "$spec")
            waivers="$(dirname "$spec")/waivers.json"
            # Waivers answer one change, so only those that this pull request brings count.
            if [ -f "$waivers" ] && ! git diff --quiet "$BASE" -- "$waivers"; then
              options+=(--waivers "$waivers")
            fi
            node bin/extgen.js diff "${options[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" || status=1
            node bin/extgen.js diff "${options[@]}" --format github || status=1
          done
          exit "$status"
