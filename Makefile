PYTHON ?= python3
BIN := .venv/bin
NPM := $(BIN)/python web/npm.py
FRONT_END := $(shell find web/src web/styles web/samples -type f) web/icon.svg web/package-lock.json

.PHONY: run test lint format programs requirements

run: .venv/.serving
	$(BIN)/inkling serve

test: lint programs
	$(BIN)/pytest

lint: .venv/.developing
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python web/server_types.py --check
	$(NPM) run check

format: .venv/.developing
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/python web/server_types.py
	$(NPM) run format

programs: .venv/.developing
	$(BIN)/python tests/install.py

# Pins what serving needs, at the newest versions that pyproject.toml allows.
requirements:
	$(PYTHON) -m venv --clear .venv/pinning
	.venv/pinning/bin/pip install --quiet .
	echo '# Written by `make requirements`. The last line installs Inkling itself.' > requirements.txt
	.venv/pinning/bin/pip freeze --exclude inkling-game \
		| sed '/^gunicorn=/s/$$/; sys_platform != "win32"/' >> requirements.txt
	echo . >> requirements.txt
	rm -r .venv/pinning

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Installing the project also builds the front end.
.venv/.serving: pyproject.toml requirements.txt $(FRONT_END) | $(BIN)/python
	grep == requirements.txt > .venv/pins.txt
	$(BIN)/pip install --quiet --constraint .venv/pins.txt --editable .
	touch $@

.venv/.developing: .venv/.serving
	$(BIN)/pip install --quiet --constraint .venv/pins.txt --editable ".[dev]"
	$(NPM) ci --ignore-scripts --no-audit --no-fund
	touch $@
