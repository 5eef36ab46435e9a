BIN := .venv/bin
PYTEST = $(BIN)/pytest -n auto --dist worksteal $(PYTEST_FLAGS)
SEEDS ?= 10000
MINUTES ?= 30
GUESTS ?= 24

.PHONY: play test test-slow check soak soak-party bench pictures lock

## Set up, then open the home screen. With no terminal, run the plain demo.
play: .venv/play.done
	@if [ -t 0 ] && [ -t 1 ]; then $(BIN)/sideline; else $(BIN)/sideline demo --plain --pace 0; fi

## Set up, then run the tests.
test: .venv/dev.done
	$(PYTEST) -m "not slow"

## The rest of the tests: faults and parties with real processes, and long runs of the engines.
test-slow: .venv/dev.done
	$(PYTEST) -m slow

## Lint, format, types and the direction of imports.
check: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

## Run the fault simulator on many more seeds than the tests do.
soak: .venv/dev.done
	$(BIN)/python -m tests.netplay.simulator --seeds $(SEEDS)

## Run a party for an evening, while guests drop and the server is killed. Needs Linux and ssh.
soak-party: .venv/dev.done
	$(BIN)/python -m tests.evening --minutes $(MINUTES) --guests $(GUESTS)

## Measure Sideline beside its peers. Needs Linux, root, tc, npm and ssh, and a quiet machine.
bench: .venv/bench.done .venv/boardgame
	$(BIN)/python -m tests.benchmarks $(ROWS)

.venv/boardgame: | .venv/bench.done
	npm install --silent --no-audit --no-fund --no-package-lock --prefix $@ boardgame.io@0.50.2

## Make the README's pictures. Needs tmux, rsvg-convert, pngquant and DejaVu Sans Mono.
pictures: .venv/dev.done
	$(BIN)/python -m scripts.pictures

## Pin the dependencies again, after a change to pyproject.toml. Needs uv.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml --group dev -o requirements/dev.txt
	$(LOCK) pyproject.toml --group bench -c requirements/dev.txt -o requirements/bench.txt
	$(LOCK) pyproject.toml -c requirements/dev.txt -o requirements/play.txt

.venv/%.done: requirements/%.txt pyproject.toml
	@sh scripts/setup.sh $<
	@touch $@
