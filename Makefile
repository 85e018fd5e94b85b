# `make` builds the bestiary and `make test` runs the tests. Both set up what they need first.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: build test lint generated bench fuzz pango clean

build: $(VENV)/.ready pango
	$(BIN)/statblock build monsters -o build
	$(BIN)/statblock build monsters/black-ford.mon monsters/aerie.mon --players -o build
	$(BIN)/statblock build monsters/showcase.mon --layout book --theme tome --tagged -o build
	$(BIN)/statblock sheet all -o build

# Many tests start the command, which is slow to load where Python is told to keep no bytecode.
test: $(VENV)/.ready-dev pango
	$(BIN)/python -m compileall -q compiler
	$(BIN)/pytest -n auto --dist worksteal

lint: $(VENV)/.ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

# Rewrites the schema, the diagnostics reference, the snapshots and the README's pictures.
generated: $(VENV)/.ready-dev pango
	$(BIN)/python -m tests.generated.update

# An installed package has its bytecode, so the checkout gets it too.
bench: $(VENV)/.ready-dev pango
	$(BIN)/python -m compileall -q compiler
	$(BIN)/pip install --quiet --disable-pip-version-check typst
	@command -v chromium >/dev/null || sh .ci/install-system Chromium chromium
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Ten minutes for each parser, or for the one named by ONLY.
fuzz: $(VENV)/.ready-dev
	$(BIN)/pip install --quiet --disable-pip-version-check atheris
	for target in $(or $(ONLY),language text markdown documents pdf web latex tags commands styles); do $(BIN)/python -m tests.fuzz $$target || exit 1; done

clean:
	find build -mindepth 1 ! -name .gitignore -delete

pango: $(VENV)/.ready
	@$(BIN)/python -c 'import weasyprint' >/dev/null 2>&1 || sh .ci/install-pango

$(VENV)/.ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "statblock needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/install-system "Python's venv module" python3-venv
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.ready-dev: $(VENV)/.ready
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
