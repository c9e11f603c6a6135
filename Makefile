PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run install test lint bench drill roles translations lock

run: install
	$(BIN)/python manage.py serve --demo --port $(PORT)

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

drill: .venv/installed-dev
	$(BIN)/python -m drills $(NAME)

roles: .venv/installed-dev
	$(BIN)/python manage.py shell --verbosity 0 --command "from tools.roles import training; training.write_weights()"

translations: install
	for area in locale/*; do $(BIN)/pybabel -q compile -D django -d $$area || exit; done

lock: .venv/installed-dev
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Counterpart needs Python 3.11 or newer. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/python
	@echo "Installing the requirements into .venv…"
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
