PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
WORKERS ?= 2
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu

# `$(call option,source,SOURCE)` is `--source 'PATH'`, or nothing if SOURCE is not set. The shell never reads the path.
option = $(if $(value $2),--$1 '$(subst ','\'',$(value $2))')
options = $(call option,corpus,CORPUS) $(call option,splits,SPLITS) $(call option,recipe,RECIPE) \
	$(call option,parser,PARSER) $(call option,seeds,SEEDS) $(call option,set,SET) \
	$(call option,workdir,WORKDIR) $(call option,out,OUT) --workers $(WORKERS)
luigi = $(strip $(BIN)/luigi --module workflows $1) $(call option,source,$2) $(options)
pytest = $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal --durations=10

.PHONY: run reproduce-table3 reproduce-table4 test test-slow test-all lint benchmark

run: $(VENV)/.installed
	@$(call luigi,FullExperiment,SOURCE)

reproduce-table3: $(VENV)/.installed
	@$(call luigi,Table3,$(if $(value ACE),ACE,SOURCE))

reproduce-table4: $(VENV)/.installed
	@$(call luigi,Table4,$(if $(value TAC),TAC,SOURCE))

test: $(VENV)/.installed-dev
	$(pytest) --ignore tests/slow

test-slow: $(VENV)/.installed-dev
	$(pytest) tests/slow

test-all: $(VENV)/.installed-dev
	$(pytest)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes --package typescript@5.6.3 tsc --project pipeline/report/templates

benchmark: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks.speed $(call option,source,SOURCE) $(call option,splits,SPLITS) \
		$(call option,workdir,WORKDIR) $(call option,model,MODEL) $(call option,encoder-model,ENCODER_MODEL) \
		$(if $(ONLY),--only $(ONLY))

# PyPI's torch for Linux brings gigabytes of CUDA, so the CPU build comes first.
$(VENV)/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --retries 0 --timeout 15 --index-url $(TORCH_INDEX) \
		$$(grep '^torch==' requirements.txt) 2>/dev/null || echo "No torch from $(TORCH_INDEX); taking the default build."
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@

$(VENV)/.installed-dev: requirements-dev.txt $(VENV)/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
