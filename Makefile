PYTHON ?= python3
BIN = .venv/bin
NODE_BIN = node_modules/.bin

.PHONY: demo test lint docs

demo: .venv/installed
	$(BIN)/inkmatch demo

# Without npm there is no axe-core, and the browser tests leave out their accessibility checks.
test: .venv/installed-dev $(if $(shell command -v npm),node_modules/installed)
	$(BIN)/inkmatch models fetch
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NODE_BIN)/biome ci --error-on-warnings
	mkdir -p build
	$(BIN)/python tests/api_description.py > build/openapi.json
	$(NODE_BIN)/openapi-typescript build/openapi.json --output build/openapi.d.ts
	$(NODE_BIN)/tsc

docs: .venv/installed-dev
	$(BIN)/python tests/reference.py > docs/commands.md

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

node_modules/installed: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
