# ARGS goes to the command: make run ARGS="--host 0.0.0.0", make test ARGS="tests/engine -x"
PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && command -v uv || echo .tools/bin/uv)
RUN := "$(UV)" run --frozen
PYTEST := pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

.PHONY: run test test-long test-services test-lowest test-vm faults bench screenshots lint lint-js uv

run: uv
	$(RUN) --no-dev manage.py serve $(ARGS)

test: uv
	$(RUN) $(PYTEST) -m "not long" $(ARGS)

# The rest: faults, whole nights and matches in a browser, and installing.
test-long: uv
	$(RUN) $(PYTEST) -m long $(ARGS)

# As `test`, on a PostgreSQL and a Redis that are started for the purpose.
test-services: uv
	$(RUN) python -m tests.support.services $(PYTEST) -m "not long" $(ARGS)

# The tests that meet a library, on the lowest version that pyproject.toml allows of each.
# The test tools come last, so that they raise no version.
LOWEST := .tools/lowest
INSTALL := "$(UV)" pip install --quiet --python $(LOWEST)
NOT_LOWEST := bench bots coach daily demo engine friends ladder learn live moderation players reviews text tools upgrade
SOME_LOWEST := league/imports rooms/pages rooms/pages/test_room.py rooms/pages/test_setup.py standings/test_ratings.py
PARTLY_LOWEST := $(patsubst tests/%,%,$(wildcard $(addprefix tests/,league/* rooms/* rooms/pages/* standings/*)))
NOT_LOWEST += $(filter-out $(SOME_LOWEST) %/conftest.py,$(PARTLY_LOWEST))
test-lowest: uv
	"$(UV)" venv --quiet --clear $(LOWEST)
	$(INSTALL) --resolution lowest-direct --requirements pyproject.toml
	$(INSTALL) --no-deps --editable .
	$(INSTALL) aiosmtpd axe-playwright-python hypothesis numpy pytest pytest-django pytest-xdist \
		time-machine trustme websockets
	$(LOWEST)/bin/$(PYTEST) -m "lowest or not (long or browser)" $(addprefix --ignore=tests/,$(NOT_LOWEST)) $(ARGS)

# deploy/install.sh, in a virtual machine. It needs root, QEMU and debootstrap. ARGS=--help says more.
test-vm: uv
	$(RUN) python -m tests.vm $(ARGS)

# The long fault run (docs/limits.md).
faults: uv
	$(RUN) pytest tests/faults/test_run.py --capture=no --faults=long $(ARGS)

# Beside boardgame.io (docs/performance.md). It needs Node.js and PostgreSQL's programs.
bench: uv
	$(RUN) python -m benchmarks.compare $(ARGS)

# The README's pictures.
screenshots: uv
	$(RUN) pytest tests/browser/screenshots.py

lint: uv lint-js
	"$(UV)" lock --check
	$(RUN) ruff format --check .
	$(RUN) ruff check .
	$(RUN) mypy
	$(RUN) djlint templates --lint
	$(RUN) lint-imports
	$(RUN) manage.py makemigrations --check --dry-run --settings=tests.settings

# This needs Node.js, which fetches Biome.
lint-js:
	npx --yes @biomejs/biome@2.6.11 lint --error-on-warnings

uv:
	@test -x "$(UV)" || $(PYTHON) tools/install_uv.py
