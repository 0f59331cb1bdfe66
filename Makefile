# Every target sets up what it needs, inside this folder. docs/testing.md explains them.

PYTHON ?= python3
PARSERS ?= protocol wav pattern rule http mqtt dns ntp
BIN := .venv/bin
NPM := $(or $(shell command -v npm),.tools/node/bin/npm)
INSTALLED_FROM := pyproject.toml firmware/main.py sounds/ending.wav $(wildcard sounds/music/*.wav)
TEST_SETUP := .venv/developing .tools/bin/micropython tests/node_modules/.installed
DRIVERS := firmware/hexlife/drivers
MICROPYTHON = $(DRIVERS)/mpy_*.py firmware/main.py firmware/hexlife/quick_imports.py $(shell find firmware -name '*viper.py')
STUBS.rp2 := micropython-rp2-stubs==1.29.0.post1
STUBS.rp2w := micropython-rp2-rpi_pico_w-stubs==1.29.0.post1
STUBS.mimxrt := micropython-mimxrt-stubs==1.26.1.post1
STUBS.circuitpython := circuitpython-stubs==10.3.1

# The tests start hundreds of commands, which would each compile the source again.
unexport PYTHONDONTWRITEBYTECODE

check-adapters = MYPYPATH=.stubs/$(1):firmware $(BIN)/mypy --config-file tests/adapters.mypy.ini \
	--cache-dir .mypy_cache/$(1) $(2)

.PHONY: run test test-slow test-home-assistant test-chip soak fuzz bench lint types clean

run: .venv/running
	$(BIN)/hexlife sim --template

test: $(TEST_SETUP)
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow"

test-slow: $(TEST_SETUP)
	$(BIN)/pytest --numprocesses auto --dist worksteal -m slow

test-home-assistant: $(TEST_SETUP) .tools/home-assistant/installed
	$(BIN)/pytest tests/network/in_home_assistant.py

test-chip: $(TEST_SETUP)
	$(if $(MICROPYTHON_UF2)$(CIRCUITPYTHON_UF2)$(PICOW_UF2)$(PICO2_UF2)$(TEENSY40_HEX)$(ITSYBITSY_UF2)$(FEATHER_UF2),, \
		$(error Name a runtime image: see "Chip tests" in docs/testing.md))
	$(BIN)/pytest --numprocesses auto --dist worksteal -m chip

soak: $(TEST_SETUP)
	PYTHONPATH=tests $(BIN)/python -m support.soak

fuzz: .venv/developing
	$(BIN)/pip install --quiet atheris
	for parser in $(PARSERS); do for minute in $$(seq 10); do \
		PYTHONPATH=tests $(BIN)/python tests/fuzz/run.py $$parser 60 || exit; done; done

bench: $(TEST_SETUP)
	PYTHONPATH=tests $(BIN)/python bench/chip_kit.py
	PYTHONPATH=tests $(BIN)/python bench/chip.py
	PYTHONPATH=tests $(BIN)/python bench/chip_steps.py
	PYTHONPATH=tests $(BIN)/python bench/chip_dither.py
	PYTHONPATH=tests $(BIN)/python bench/chip_schedule.py
	PYTHONPATH=tests $(BIN)/python bench/chip_tricks.py
	$(BIN)/python bench/census.py
	$(BIN)/python bench/large.py

lint: .venv/developing
	$(BIN)/ruff check
	$(BIN)/ruff format --check

types: .venv/developing .stubs/rp2 .stubs/rp2w .stubs/mimxrt .stubs/circuitpython
	$(BIN)/mypy
	$(call check-adapters,rp2,--custom-typeshed-dir .stubs/rp2 $(MICROPYTHON) $(DRIVERS)/rp2_*.py)
	$(call check-adapters,rp2w,--custom-typeshed-dir .stubs/rp2w $(DRIVERS)/cyw43_radio.py)
	$(call check-adapters,mimxrt,--custom-typeshed-dir .stubs/mimxrt $(MICROPYTHON) $(DRIVERS)/teensy_*.py)
	$(call check-adapters,circuitpython,$(DRIVERS)/cpy_*.py $(DRIVERS)/neopixel_leds.py)

clean:
	rm -rf .venv .tools .stubs tests/node_modules

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/running: $(INSTALLED_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/developing: $(INSTALLED_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev,gpu,kit]"
	touch .venv/running $@

.tools/home-assistant/installed: tests/home_assistant.txt | .venv/developing
	$(BIN)/python tests/support/conda_forge.py $(@D) python=3.14
	$(BIN)/uv pip install --quiet --python $(@D)/bin/python --requirements $<
	touch $@

# The next three may fail. The tests then name what they skip, and the next run tries again.
.tools/bin/micropython: | .venv/developing
	-$(BIN)/python tests/support/conda_forge.py .tools micropython=1.29

.tools/node/bin/npm: | .venv/developing
	-$(BIN)/python tests/support/conda_forge.py .tools/node nodejs=24

tests/node_modules/.installed: tests/package.json | $(filter .tools/%,$(NPM))
	-PATH="$$PATH:$(CURDIR)/.tools/node/bin" \
		npm install --prefix tests --no-package-lock --no-audit --no-fund && touch $@

.stubs/%: | $(BIN)/pip
	$(BIN)/pip install --quiet --target $@ $(STUBS.$*)
	cd $@ && for stubs in *-stubs; do [ ! -d "$$stubs" ] || mv "$$stubs" "$${stubs%-stubs}"; done
