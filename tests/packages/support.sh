#!/usr/bin/env bash
# What the checks of packages have in common. Each is given a build folder, and works in $work.

# shellcheck source=tests/support/scenario.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/scenario.sh"
trap 'rm -rf "$work"' EXIT
top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)
cd "$work" || exit
export LC_ALL=C.UTF-8

# check WHAT COMMAND...
check() {
    "${@:2}" >"$work/check.log" 2>&1 || fail "$1"
    echo "ok: $1"
}

version_of() { "$1" --version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+'; }
gives() { diff <(echo "$1") <("${@:2}"); }
is_silent() { "$@" >"$work/said" 2>&1 && diff /dev/null "$work/said"; }

# Leaves Mote in $prefix, which is not where it was installed.
install_and_move() {
    prefix="$work/moved here"
    cmake --install "$build" --prefix first >install.log
    mv first "$prefix"
}

library_screen() {
    mkdir -p empty
    (cd empty && "$1" --headless --frames 20 --dump-frames /dev/stdout | cksum)
}

# In an empty folder, its library shows what that of the build does, and one with no carts does not.
finds_its_carts() {
    mkdir -p alone/bin && cp "$1" alone/bin &&
        gives "$(library_screen "$build/mote")" library_screen "$1" &&
        ! gives "$(library_screen "$build/mote")" library_screen "$work/alone/bin/mote"
}

# example_works FOLDER CMAKE_FLAG...
example_works() {
    cmake -S "$top/examples/embed" -B "$@" && cmake --build "$1" -j "${JOBS:-1}" &&
        gives '#ff004d' "$1/embed" "$top/examples/embed/curtain.cart"
}
