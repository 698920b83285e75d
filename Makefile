PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint docs bench windows test-windows

demo: .venv/.run
	$(BIN)/stockpot demo

test: .venv/.dev
	$(BIN)/python -m pytest -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.dev
	$(BIN)/python -m tests.test_docs

bench: .venv/.bench
	for name in planner systems web bot sheets packs everything; do $(BIN)/python -m benchmarks.$$name || exit; done

windows: build/tools/.made
	build/tools/bin/python -m windows.build

test-windows: windows .venv/.dev
	$(BIN)/python -m pytest windows -rP
	build/tools/bin/python -m windows.wine -n auto

build/tools/.made: windows/tools.txt
	rm -rf build/tools
	micromamba create -qy --prefix "$(CURDIR)/build/tools" --override-channels -c conda-forge --file $<
	@touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
