name: Newest packages

on:
  schedule:
    - cron: "43 6 * * 1-5"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install the newest MCP packages and zod in every workspace
        run: |
          for name in @modelcontextprotocol/{client,core,ext-apps,node,sdk,server} zod; do
            version=$(npm view "$name" version)
            echo "- $name $version" >> "$GITHUB_STEP_SUMMARY"
            npm pkg set "devDependencies.$name=$version" "overrides.$name=$version"
          done
          rm package-lock.json
          npm install
      - run: npm run build
      - run: npm run typecheck
      - run: npx vitest run
