name: Upstream drift

on:
  schedule:
    - cron: "17 6 * * 1-5"
  workflow_dispatch:

permissions:
  contents: read
  issues: write

concurrency:
  group: upstream-drift

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - name: Compare each pin with upstream, and keep one issue open for each spec that has drifted
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          failed=0
          report="$RUNNER_TEMP/report.md"
          for pin in spec/*/pin.json; do
            name=$(basename "$(dirname "$pin")")
            if ! jq -e .address "$pin" > /dev/null; then
              echo "::notice::The pin of $name has no address, so it is not watched."
              continue
            fi
            status=0
            node bin/extgen.js update "$name" --dry-run --format markdown > "$report" || status=$?
            cat "$report" >> "$GITHUB_STEP_SUMMARY"
            title="Upstream drift: $name"
            issue=$(gh issue list --state open --search "\"$title\" in:title" --json number,title |
              jq -r --arg title "$title" 'map(select(.title == $title))[0].number // empty')
            # The body of an issue has a size limit. The run's summary has the whole report.
            truncate --size '<60000' "$report"
            case "$status" in
              0) [ -z "$issue" ] || gh issue close "$issue" --comment "The pin matches upstream again." ;;
              1) if [ -n "$issue" ]; then
                   gh issue edit "$issue" --body-file "$report"
                 else
                   gh issue create --title "$title" --body-file "$report"
                 fi ;;
              *) failed=1 ;;
            esac
          done
          exit "$failed"
