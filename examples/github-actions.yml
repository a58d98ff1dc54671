# Copy to .github/workflows/assay.yml. It fails a pull request that makes the suite's scores worse.
# evals/baseline.json is the --json file of a run that you were happy with, kept in the repository.
name: Assay
on:
  pull_request:
    paths: ['evals/**']

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # With micromamba on PATH, Assay fetches its own servers. With ASSAY_URL set, leave this step out.
      - uses: mamba-org/setup-micromamba@v2
      # ASSAY_PACKAGE is a repository variable: the URL of a tarball from `npm pack`.
      - run: npm install --global "$ASSAY_PACKAGE"
        env:
          ASSAY_PACKAGE: ${{ vars.ASSAY_PACKAGE }}
      - name: Run the suite
        run: >-
          assay run evals/suite.yaml
          --baseline evals/baseline.json --margin 0.05 --on-inconclusive pass --min-pass-rate 0.8
          --json out/run.json --junit out/junit.xml --report out/report.html
          --markdown "$GITHUB_STEP_SUMMARY"
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: assay
          path: out/
