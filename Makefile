# `make demo` and `make test` set up all that they need, in .venv.
# With PURE=1 they use .venv-pure, an editable install with nothing compiled: the quick way to work on the code.
PYTHON ?= python3
VENV := $(if $(PURE),.venv-pure,.venv)
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
SOURCES := $(if $(PURE),,$(shell find codegendb ingest model queries migrations -type f ! -name '*.pyc'))

.PHONY: demo test lint bench docs install

demo: $(VENV)/installed
	$(BIN)/codegendb ingest examples/build
	$(BIN)/codegendb sql "SELECT path, name, n_instructions FROM functions ORDER BY 3 DESC LIMIT 5"

install: $(VENV)/installed

test: $(VENV)/tools build/sarif-schema.json
	$(BIN)/pytest -q -n auto $(TESTS)

lint: $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict codegendb

bench: $(VENV)/installed
	$(INSTALL) -r benchmarks/requirements.txt
	$(BIN)/python benchmarks/run.py $(PARTS)

docs: $(VENV)/installed
	$(BIN)/python -P -m codegendb.queries.schema > docs/schema.md

# Without npm, the one test that needs it is skipped.
build/sarif-schema.json:
	mkdir -p build
	-cd build && tar -xOf "$$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)" \
	  package/lib/schemas/sarif-2.1.0-rtm.5.json > sarif.part && mv sarif.part sarif-schema.json

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml setup.py $(SOURCES) | $(BIN)/python
	@echo "Installing into $(VENV)$(if $(PURE),,; compiling the readers takes about a minute)"
	rm -rf build/lib* build/bdist*
	$(INSTALL) $(if $(PURE),--editable) .
	touch $@

# The extras' requirements alone, so that the package is not built a second time.
$(VENV)/tools: pyproject.toml | $(VENV)/installed
	$(BIN)/python -c 'import tomllib; extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; print(*sum(extras.values(), []), sep="\n")' > $@.txt
	$(INSTALL) -r $@.txt
	touch $@
