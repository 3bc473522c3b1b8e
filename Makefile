# A thin front to the CMake presets. docs/building.md describes the targets.

PRESET ?= default
BUILD := $(if $(filter default,$(PRESET)),build,build-$(PRESET))
JOBS ?= $(shell nproc)
SHADERS ?= $(BUILD)/examples
export SHADERS
export PATH := $(CURDIR)/.cache/tools/bin:$(PATH):$(CURDIR)/.cache/lint/bin

# Through a shell, since make itself would not search the PATH above.
SHELL := bash

build_targets = cmake --build --preset $(PRESET) --parallel $(JOBS) --target

.PHONY: hone package demo test bench scaling lint configure clean
.NOTPARALLEL:

hone: configure
	$(build_targets) hone-tools

package: configure
	$(build_targets) hone-tools hone_shared hone-manual
	cd $(BUILD) && cpack

demo: configure
	$(build_targets) hone-cli hone-examples
	@python3 scripts/demo.py $(BUILD)/hone $(BUILD)/examples

test: configure
	$(build_targets) all
	ctest --preset $(PRESET) --parallel $(JOBS)

bench: configure
	$(build_targets) hone-bench hone-examples
	$(BUILD)/hone-bench compare "$$SHADERS" $(BENCH_FLAGS) -- $(HONE_FLAGS)

scaling: configure
	$(build_targets) hone-bench
	$(BUILD)/hone-bench scaling $(BENCH_FLAGS) -- $(HONE_FLAGS)

# clang-tidy cannot read GCC's precompiled headers.
lint:
	@scripts/install_dependencies.sh --lint
	cmake --preset dev -B build-lint -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON --log-level=WARNING
	scripts/lint.sh build-lint

configure:
	@scripts/install_dependencies.sh
	cmake --preset $(PRESET) $(CMAKE_FLAGS)

clean:
	rm -rf build build-dev build-lint build-sanitize
