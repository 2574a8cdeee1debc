# ARGS goes to the command: make run ARGS="--host 0.0.0.0", make test ARGS="tests/engine -x"
PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && command -v uv || echo .tools/bin/uv)
RUN := "$(UV)" run --frozen

.PHONY: run test test-services faults bench screenshots lint uv

run: uv
	$(RUN) --no-dev manage.py serve $(ARGS)

test: uv
	$(RUN) pytest --numprocesses=auto --maxprocesses=4 $(ARGS)

# The same tests on a PostgreSQL and a Redis that are started for the purpose.
test-services: uv
	$(RUN) python -m tests.support.services pytest --numprocesses=auto --maxprocesses=4 $(ARGS)

# The long fault run (docs/limits.md).
faults: uv
	$(RUN) pytest tests/faults/test_run.py --capture=no --faults=long $(ARGS)

# Beside boardgame.io (docs/performance.md). It needs Node.js and PostgreSQL's programs.
bench: uv
	$(RUN) python -m benchmarks.compare $(ARGS)

# The README's pictures.
screenshots: uv
	$(RUN) pytest tests/browser/screenshots.py

lint: uv
	"$(UV)" lock --check
	$(RUN) ruff format --check .
	$(RUN) ruff check .
	$(RUN) mypy
	$(RUN) djlint templates --lint
	$(RUN) lint-imports
	$(RUN) manage.py makemigrations --check --dry-run --settings=tests.settings

uv:
	@test -x "$(UV)" || $(PYTHON) tools/install_uv.py
