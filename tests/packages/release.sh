#!/usr/bin/env bash
# release.sh BUILD: publishes the packages that `make package` has left there, sets each archive up as the action does,
# and makes, tests and ships a game with it. Mote sees no checkout and no other program, and its path has a space.
set -euo pipefail
# shellcheck source=tests/packages/support.sh
source "$(dirname "$0")/support.sh"
# shellcheck source=tests/packages/stand_in_github.sh
source "$top/tests/packages/stand_in_github.sh"
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" XDG_DATA_HOME=$work/data
trap 'wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT

version=$(version_of "$build/mote")
mkdir packages && cp "$build"/packages/mote*"$version"*.* packages
check "the release is made" publish "v$version" packages
wineboot --init >wine.log 2>&1

on_linux() { env -i HOME="$work" "$@"; }
on_windows() { wine "$@"; }

play=(--headless --frames 600 --input "$top/carts/floe.input" --dump-frames frames --wav sound.wav)
# played COMMAND...: a checksum of the first ten seconds of the recorded match.
played() { rm -f frames sound.wav && "$@" "${play[@]}" >&2 && cat frames sound.wav | cksum; }
expected=$(played "$build/mote" "$top/carts/floe.cart")
is_small() { (($(wc -c <"$1") < 5000000)); }
needs_only_libc() { ! objdump -p "$1" | grep NEEDED | grep -vE ' (libc|libm|ld-linux-x86-64)\.so'; }

# ships SYSTEM RUNNER PROGRAM
ships() {
    check "$1: the action sets it up" set_up_mote "$1" "$version"
    local prefix mote game
    prefix=$(dirname "$(cat path)")
    mote=("$2" "$prefix/bin/$3")
    mkdir "$1 games" && cd "$1 games"
    check "$1: mote new" "${mote[@]}" new "my game"
    cd "my game"
    check "$1: its workflow asks for this release" grep -q "MOTE_VERSION: $version" .github/workflows/test.yml
    check "$1: mote check" "${mote[@]}" check "my game.cart" "my game.test.lua"
    check "$1: mote test" "${mote[@]}" test
    cp "$prefix/share/mote/carts/floe.cart" .
    for game in "my game" floe; do
        for kind in html zip exe bin; do
            check "$1: $game.$kind is exported" "${mote[@]}" export "$game.cart" "$game.$kind"
            check "$1: and is under 5 MB" is_small "$game.$kind"
        done
        chmod +x "$game.bin"
    done
    check "$1: the new game's .bin runs" on_linux "./my game.bin" --headless --frames 60
    check "$1: and its .exe" on_windows "my game.exe" --headless --frames 60
    cp floe.exe "лёд.exe"
    check "$1: a program runs under any name" on_windows "лёд.exe" --headless --frames 60
    check "$1: Floe's .bin plays as its cart does" gives "$expected" played on_linux ./floe.bin
    check "$1: and its .exe" gives "$expected" played on_windows floe.exe
    check "$1: and its .zip" gives "$expected" played "${mote[@]}" floe.zip
    unzip -q floe.zip -d unzipped
    check "$1: and its pages play" node "$top/tests/web/play_floe.js" floe.html unzipped/index.html
    check "$1: the terms of SDL are there" test -s "$prefix/share/doc/mote/licences/libsdl2"
    cd "$work"
}

ships Linux on_linux mote
for file in "$(cat path)/mote" "Linux games/my game/floe.bin"; do
    check "$(basename "$file") needs only the C library" needs_only_libc "$file"
done
check "the .tar.gz has the bundled games" finds_its_carts "$(cat path)/mote"

ships Windows on_windows mote.exe
for file in motew.exe ../lib/libretro/mote_libretro.dll; do
    check "the .zip has $(basename $file)" test -s "$(cat path)/$file"
done
for kind in html zip exe bin; do
    check "both systems export the same .$kind" cmp {Linux,Windows}" games/my game/floe.$kind"
done
