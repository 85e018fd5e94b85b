name: PDFs

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  # SET THIS to the git address of statblock. End it with @TAG to stay on one version.
  # An address with a login goes in a repository secret of the same name instead.
  STATBLOCK_SOURCE: ""

jobs:
  pdfs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Install statblock
        env:
          SECRET_SOURCE: ${{ secrets.STATBLOCK_SOURCE }}
        run: |
          address="${SECRET_SOURCE:-$STATBLOCK_SOURCE}"
          if [ -z "$address" ]; then
            echo "::error::Set STATBLOCK_SOURCE in .github/workflows/pdfs.yml to the git address of statblock."
            exit 1
          fi
          python -m pip install "git+${address#git+}"

      - name: Install Pango
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0

      - uses: actions/cache@v5
        with:
          # Outside the checkout, so that a pull request cannot bring a cache of its own.
          path: ~/.cache/statblock
          key: statblock-${{ github.sha }}
          restore-keys: statblock-

      - name: Check for mistakes
        run: statblock check --output-format github

      - name: Check the formatting
        run: |
          if ! statblock fmt --check; then
            echo "::error::Run 'statblock fmt' and commit the result."
            exit 1
          fi

      - name: Build
        run: statblock build --output build

      - name: Publish the PDFs
        uses: actions/upload-artifact@v6
        with:
          name: pdfs
          path: build
          if-no-files-found: error
