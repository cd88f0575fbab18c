# Each target sets up what it needs, in .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
# The tests start hundreds of processes, and each would spend a second compiling the application.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-all lint bench pins

# Options go in ARGS: make run ARGS="--port 9000"
run: .venv/to-run
	$(BIN)/canfield serve $(ARGS)

# The quick tests, the rest of them, and both.
test: MARKERS := not slow
test-slow: MARKERS := slow
test test-slow test-all: .venv/to-develop
	@$(MAKE) --no-print-directory node_modules || echo "Without Node.js and npm, the page's unit tests and the accessibility tests are skipped."
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "$(MARKERS)" $(ARGS)

lint: .venv/to-develop node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# One or more of them: make bench ONLY="serving history"
ONLY ?= reducer history serving in_play visit waits taps game_cost pictures export hints greedy leaderboard profile leagues seals scale cluster signals solver coach grades dead_ends reviews
bench: .venv/to-develop
	@for name in $(ONLY); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name || exit 1; done

# Pins the newest releases that pyproject.toml allows. Intel Macs have an older cryptography, and so
# choose their own releases of what depends on it.
NOT_INTEL_MAC := sys_platform != 'darwin' or platform_machine != 'x86_64'
pins:
	rm -rf .venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev,postgres,redis]'
	$(BIN)/pip freeze --exclude-editable | sed -E "s/^(cbor2|cryptography|pyOpenSSL|webauthn)==.*/&; $(NOT_INTEL_MAC)/" > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Canfield needs Python 3.11 or later. Name one: make PYTHON=python3.12 $(MAKECMDGOALS)"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/to-run: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/to-develop: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev,postgres]'
	@touch $@ .venv/to-run

node_modules: package-lock.json
	npm ci --silent --no-audit --no-fund
	@touch $@
