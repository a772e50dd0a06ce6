# Short names for the CMake build. CMAKE_FLAGS adds to the configuration, BUILD moves it, and CTEST_FLAGS picks tests.
BUILD ?= build
PREFIX ?= /usr/local
# `make lint` leaves out clang-tidy's static analyser, which takes minutes; `make analyse` runs that too.
TIDY_CHECKS = '-clang-analyzer-*'
CONFIGURE = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
CONFIGURE_WASM = cmake -S viewer -B $(BUILD)/viewer -G Ninja --log-level=WARNING $(VIEWER_FLAGS)
COMPILE = cmake --build $(BUILD)
CTEST = ctest --test-dir $(BUILD) --output-on-failure --no-tests=error -j $(shell getconf _NPROCESSORS_ONLN) $(CTEST_FLAGS)

# Tests and benchmarks run in other folders.
ifdef SORTIE_LEVELS
override SORTIE_LEVELS := $(shell realpath -m "$(SORTIE_LEVELS)" 2>/dev/null || echo "$(SORTIE_LEVELS)")
export SORTIE_LEVELS
endif

.PHONY: all command viewer test-viewer check-routes record-routes record-api record-formats demo tests test
.PHONY: test-sanitized test-threads soak fuzz bench lint analyse format clean
.PHONY: installables install package npm test-install portability
.NOTPARALLEL:

# The command comes first, and works without the debugger's tools.
all: command
	@echo "$(BUILD)/sortie is ready. Adding the debugger to it, for \`sortie view\`."
	@$(MAKE) --no-print-directory viewer || echo "The debugger could not be built. All else works."

command:
	@scripts/install-packages build
	@$(CONFIGURE)
	@$(COMPILE) --target sortie_command

viewer:
	@scripts/install-packages build viewer
	@scripts/install-node-packages --omit=dev
	@$(CONFIGURE_WASM)
	@cmake --build $(BUILD)/viewer
	@$(CONFIGURE) -DSORTIE_VIEWER_PAGE="$(abspath $(BUILD))/viewer/page.html"
	@$(COMPILE) --target sortie_command

test-viewer:
	@scripts/install-packages viewer browser
	@scripts/install-node-packages
	@$(MAKE) --no-print-directory viewer
	cd viewer && npm run --silent lint && SORTIE="$(abspath $(BUILD))/sortie" npm run --silent test

demo: all
	$(BUILD)/sortie demo $$([ ! -f $(BUILD)/viewer/page.html ] || echo --view demo.html) $(if $(LEVEL),"$(LEVEL)") $(FLAGS)

# The routes between the outpost's named places, for three sizes of body. Record them again when a change is meant.
check-routes: command
	$(BUILD)/sortie routes check builtin:outpost demos/outpost.routes --junit $(BUILD)/routes.xml --pictures $(BUILD)/routes

record-routes: command
	$(BUILD)/sortie routes record builtin:outpost --places --body 0.25,0.7 --body 1,3.2 -o demos/outpost.routes

# Adds what is new in the public headers to the list that the tests compare them with.
record-api:
	@$(CONFIGURE) -DSORTIE_BUILD_TESTS=ON
	@$(COMPILE) --target record_api

# One file of each stored format, which later versions must open. Those of a release are never written again.
FORMATS ?= tests/formats/1.0
record-formats:
	@scripts/install-packages build test
	@$(CONFIGURE) -DSORTIE_BUILD_TESTS=ON
	@$(COMPILE) --target sortie_write_samples
	@mkdir -p $(BUILD)/samples $(FORMATS)
	cd $(BUILD)/samples && ../tests/sortie_write_samples
	cp $$(ls $(BUILD)/samples/* | grep -vE '\.(obj|yaml)$$') $(FORMATS)

installables: all
	@$(COMPILE) --target sortie_installables

# DESTDIR stages it.
install: installables
	cmake --install $(BUILD) --prefix "$(PREFIX)"
	@[ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || ! command -v ldconfig >/dev/null || ldconfig

package: installables
	@scripts/install-packages package
	cpack --config $(BUILD)/CPackConfig.cmake

npm:
	@scripts/install-packages build viewer
	@scripts/install-node-packages
	@$(CONFIGURE_WASM)
	@cmake --build $(BUILD)/viewer --target npm
	cd $(BUILD)/viewer/npm && npm pack --loglevel=warn --pack-destination "$(abspath $(BUILD))"

test-install: npm installables
	@scripts/install-packages package install-test
	tests/install/run $(BUILD)

portability:
	@scripts/install-packages build test viewer portability
	@$(CONFIGURE_WASM)
	tests/portability/run $(BUILD) $(PLATFORMS)

tests:
	@scripts/install-packages build test
	@$(CONFIGURE) -DSORTIE_BUILD_TESTS=ON
	@$(COMPILE)

test: tests
	$(CTEST)

test-sanitized:
	@scripts/install-packages sanitize
	CC=clang CFLAGS="-O1 -gline-tables-only" UBSAN_OPTIONS=print_stacktrace=1 $(MAKE) test BUILD=$(BUILD)/sanitized \
		CMAKE_FLAGS="$(CMAKE_FLAGS) -DCMAKE_BUILD_TYPE=None -DSORTIE_SANITIZERS=address,undefined"

soak: tests
	SORTIE_SOAK=1 $(CTEST) --timeout 3600
	SORTIE_SOAK=1 $(MAKE) test-viewer

# Under ThreadSanitizer, in a build of its own: the tests that use jobs or ask side by side, and then the command.
THREADED = $(BUILD)/threads
THREADED_TESTS = stress_test_threads stress_test_save_games bake_test_voxel_properties bake_test_edits bake_test_jumps \
	bake_test_flight agent_test_flyers agent_test_lives world_test_rebuilds sandbox_test_sandbox
test-threads:
	@scripts/install-packages build test sanitize
	@CC=clang CFLAGS="-O2 -gline-tables-only" cmake -S . -B $(THREADED) -G Ninja --log-level=WARNING $(CMAKE_FLAGS) \
		-DCMAKE_BUILD_TYPE=None -DSORTIE_BUILD_TESTS=ON -DSORTIE_SANITIZERS=thread
	@cmake --build $(THREADED) --target sortie_command $(THREADED_TESTS)
	for test in $(THREADED_TESTS); do $(THREADED)/tests/$$test || exit; done
	$(THREADED)/sortie bake builtin:outpost --auto-links --threads 4 -o $(THREADED)/outpost.map
	for demo in siege drones bridge; do $(THREADED)/sortie run demos/$$demo.yaml --threads 4 || exit; done

# Each parser runs for FUZZ_SECONDS under libFuzzer, ASan and UBSan, in a build of its own.
FUZZ_SECONDS ?= 600
PARSERS ?= maps recordings detour baselines scenarios snapshots
# Tracing comparisons would slow each run several times over, and the harnesses mend the checksums themselves.
FUZZ_CFLAGS = -O1 -gline-tables-only -fno-sanitize-coverage=trace-cmp
fuzz:
	@scripts/install-packages build test sanitize
	@CC=clang CFLAGS="$(FUZZ_CFLAGS)" cmake -S . -B $(BUILD)/fuzz -G Ninja --log-level=WARNING \
		-DCMAKE_BUILD_TYPE=None -DSORTIE_BUILD_TESTS=ON -DSORTIE_SANITIZERS=address,undefined,fuzzer-no-link
	@cmake --build $(BUILD)/fuzz --target sortie_fuzzer
	scripts/fuzz $(BUILD)/fuzz $(FUZZ_SECONDS) $(PARSERS)

bench:
	@scripts/install-packages build bench
	@$(CONFIGURE) -DSORTIE_BUILD_BENCH=ON
	@$(COMPILE) --target sortie_bench
	$(BUILD)/bench/sortie_bench $(FLAGS)

lint:
	@scripts/install-packages build test bench lint
	@$(CONFIGURE) -DSORTIE_BUILD_TESTS=ON -DSORTIE_BUILD_BENCH=ON
	scripts/lint $(BUILD) $(TIDY_CHECKS)

analyse:
	@$(MAKE) --no-print-directory lint TIDY_CHECKS=

format:
	@scripts/install-packages lint
	scripts/list-sources | xargs clang-format -i viewer/wasm/*

clean:
	rm -rf $(BUILD)
