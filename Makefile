# The everyday commands. Each installs the packages that it needs and is missing.

CART ?= carts/platformer.cart
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?=
SCORE_FLAGS ?=
# Debian's Python packages are seen only by its own interpreter, which may not be the first on the PATH.
PYTHON ?= $(if $(wildcard /etc/debian_version),/usr/bin/python3,python3)
PREFIX ?= /usr/local
LUA_SOURCE = -DMOTE_LUA_ARCHIVE=$(CURDIR)/build/third_party/lua/lua-5.2.4.tar.gz
MAKEFLAGS += --no-print-directory

.PHONY: configure build run web linux-libraries players pgo install package score scaling fuzz lint format clean
.PHONY: vsix test test-debugger test-builds test-fmt test-netplay test-retroarch test-web test-editors
.PHONY: test-release test-packages test-arm64 test-windows test-all

configure:
	@tools/dev/install-packages build
	@cmake --preset release --log-level=WARNING $(CMAKE_FLAGS) >/dev/null

build: configure
	@cmake --build --preset release -j $(JOBS) --target mote_programs

run: configure
	@cmake --build --preset release -j $(JOBS) --target mote
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then \
		build/mote run "$(CART)"; \
	else \
		build/mote run "$(CART)" --headless --frames 180 --scale 4 --screenshot build/screenshot.png && \
		echo "There is no display, so $(CART) ran headless for 3 seconds. Its picture is in build/screenshot.png"; \
	fi

web: build node_modules
	@tools/dev/install-packages web
	@JOBS=$(JOBS) runtime/hosts/web/build $(CMAKE_FLAGS)

# What is installed is compiled twice, and so has a folder of its own. See cmake/pgo.cmake.
build-pgo/trained build-linux/trained: build-%/trained: \
		$(shell find api carts cmake runtime third_party tools/dev -type f) | configure
	@cmake --preset $* --log-level=WARNING $(CMAKE_FLAGS) $(LUA_SOURCE) -DMOTE_PGO=generate >/dev/null
	@cmake --build --preset $* -j $(JOBS) --target mote
	tools/dev/training/train build-$*
	@touch $@

build-linux/trained: | linux-libraries
linux-libraries: configure
	@tools/dev/install-packages portable
	@cmake -DPLATFORM=linux -P cmake/cross/libraries.cmake

# The players that `mote export` puts games into.
players: web build-linux/trained
	@cmake --preset linux --log-level=WARNING $(CMAKE_FLAGS) -DMOTE_PGO=use >/dev/null
	@cmake --build --preset linux -j $(JOBS) --target mote_player
	@tools/dev/install-packages mingw
	@cmake -DPLATFORM=mingw -P cmake/cross/libraries.cmake
	@cmake --preset mingw --log-level=WARNING $(CMAKE_FLAGS) $(LUA_SOURCE) >/dev/null
	@cmake --build --preset mingw -j $(JOBS) --target mote_player
	@mkdir -p build/players && cp build-linux/player.bin build-mingw/player.exe build/players

# The players go along if they have been built, and must then be as new as the rest.
pgo: build-pgo/trained $(if $(wildcard build/web/player.html),web) $(if $(wildcard build/players),players)
	@cmake --preset pgo --log-level=WARNING $(CMAKE_FLAGS) -DMOTE_PGO=use >/dev/null
	@cmake --build --preset pgo -j $(JOBS) --target mote_programs
	@for players in build/web build/players; do [ ! -d $$players ] || cp -R $$players build-pgo; done

install: pgo
	cmake --install build-pgo --prefix "$(PREFIX)"

# The three builds give the .deb, the .tar.gz and the .zip.
package: players pgo
	@tools/dev/install-packages package
	@set -e; for preset in pgo linux mingw; do \
		cmake --build --preset $$preset -j $(JOBS) --target mote_programs; \
		cp -R build/web build/players build-$$preset; \
		cpack --config build-$$preset/CPackConfig.cmake -B build/packages; \
	done

test: build
	@tools/dev/install-packages test
	@cmake --build --preset release -j $(JOBS)
	ctest --preset release -j $(JOBS)

test-debugger: build node_modules
	node --test tests/debugger/*.test.js

# The other build differs in many ways at once: Clang, no optimiser, sanitizers, and each file compiled alone.
test-builds: build
	@tools/dev/install-packages clang
	@CC=clang-19 CXX=clang++-19 cmake --preset debug -B build-clang --log-level=WARNING $(CMAKE_FLAGS) \
		$(LUA_SOURCE) >/dev/null
	@cmake --build build-clang -j $(JOBS) --target mote mote_libretro mote_stand_ins
	tests/determinism/compare-builds build/mote build-clang/mote

# Debian's fmt is years behind Homebrew's. Only the headers of conda-forge's are used, since its library needs a
# newer libstdc++.
test-fmt: build
	@rm -rf build-fmt/fmt
	micromamba create --quiet --yes --no-deps --prefix $(CURDIR)/build-fmt/fmt --override-channels --channel conda-forge fmt
	@cmake -B build-fmt --log-level=WARNING $(CMAKE_FLAGS) $(LUA_SOURCE) -DCMAKE_BUILD_TYPE=None \
		-DCMAKE_CXX_FLAGS='-isystem "$(CURDIR)/build-fmt/fmt/include" -DFMT_HEADER_ONLY' >/dev/null
	@cmake --build build-fmt -j $(JOBS) --target mote_programs
	tests/determinism/compare-builds build/mote build-fmt/mote

test-netplay: build
	@tools/dev/install-packages python
	$(PYTHON) -B tests/netplay/lossy_link.py build/mote carts/floe.cart --seconds 600

test-retroarch: build
	@tools/dev/install-packages retroarch
	@cmake --build --preset release -j $(JOBS) --target retroarch_tests
	build/tests/retroarch_tests

test-web: web
	@tools/dev/install-packages browser firefox
	node --test tests/web/*.test.js

# The extension is packed from a copy, which keeps the packer's many packages out of the source tree.
vsix:
	@command -v npm >/dev/null || tools/dev/install-packages node
	@mkdir -p build/vscode && cp -R tools/editor_plugins/vscode/. LICENSE build/vscode
	cd build/vscode && npm ci --no-audit --no-fund --ignore-scripts && \
		npx vsce package --allow-missing-repository --out ../mote.vsix

build/editors/bin/code-server:
	micromamba create --quiet --yes --prefix $(CURDIR)/build/editors --override-channels --channel conda-forge \
		nvim=0.12 code-server=4.114

test-editors: build vsix node_modules build/editors/bin/code-server
	@tools/dev/install-packages browser
	node --test --test-concurrency=1 tests/editor_plugins/*.test.js

test-release: build package node_modules
	@tools/dev/install-packages test wine browser
	for other in pgo linux; do tests/determinism/compare-builds build/mote build-$$other/mote || exit; done
	tests/export/portable.sh build/mote
	tests/packages/debian.sh build
	tests/packages/release.sh build

test-packages: build pgo
	@tools/dev/install-packages package desktop
	for check in installed shells subproject; do JOBS=$(JOBS) tests/packages/$$check.sh build-pgo || exit; done

test-arm64: build
	@tools/dev/install-packages arm64 test
	@cmake -DPLATFORM=arm64 -P cmake/cross/libraries.cmake
	@cmake --preset arm64 --log-level=WARNING $(CMAKE_FLAGS) $(LUA_SOURCE) >/dev/null
	@cmake --build --preset arm64 -j $(JOBS)
	ctest --preset arm64 -j $(JOBS)
	tests/determinism/compare-builds build/mote build-arm64/emulated/mote

test-windows: build node_modules
	@tools/dev/install-packages mingw wine test
	@cmake --build --preset release -j $(JOBS)
	@cmake -DPLATFORM=mingw -P cmake/cross/libraries.cmake
	@cmake --preset mingw --log-level=WARNING $(CMAKE_FLAGS) $(LUA_SOURCE) -DMOTE_TESTS=ON >/dev/null
	tests/windows/run-under-wine $(JOBS)

score: build
	@tools/dev/install-packages score
	$(PYTHON) -B tests/compat/score.py build/mote $(SCORE_FLAGS)

scaling: web
	@tools/dev/install-packages python
	$(PYTHON) -B tools/dev/scaling/scaling.py build/mote
	$(PYTHON) -B tools/dev/scaling/builtin_costs.py build/mote

fuzz: build
	@tools/dev/install-packages clang fuzz
	@cmake --preset fuzz --log-level=WARNING $(CMAKE_FLAGS) $(LUA_SOURCE) >/dev/null
	@cmake --build --preset fuzz -j $(JOBS) --target fuzzer
	tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)

test-all: test test-debugger test-builds test-fmt test-netplay test-retroarch test-web test-editors test-release test-packages test-arm64 test-windows
	cmake --preset debug $(CMAKE_FLAGS)
	cmake --build --preset debug -j $(JOBS)
	ctest --preset debug -j $(JOBS)
	tests/determinism/compare-builds build/mote build-debug/mote

lint: build node_modules
	@tools/dev/install-packages lint
	tools/dev/lint check

format: node_modules
	@tools/dev/install-packages lint
	tools/dev/lint format

node_modules: package-lock.json
	@command -v npm >/dev/null || tools/dev/install-packages node
	npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

clean:
	rm -rf build build-pgo build-debug build-clang build-fmt build-fuzz build-arm64 build-linux build-mingw
