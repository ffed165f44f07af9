#!/usr/bin/env bash
# installed.sh BUILD: uses what `cmake --install` gives, after moving it.
set -euo pipefail
# shellcheck source=tests/packages/support.sh
source "$(dirname "$0")/support.sh"
install_and_move
share=$prefix/share

ln -s "$prefix/bin/mote" linked
check "the library finds the bundled carts" finds_its_carts "$prefix/bin/mote"
check "and does so through a link" finds_its_carts "$work/linked"
check "the carts come without their tests" gives "$(cd "$top/carts" && ls -- *.cart)" ls "$share/mote/carts"
for cart in "$share"/mote/carts/*; do
    check "$(basename "$cart") plays" ./linked "$cart" --headless --frames 60
done
if [ -f "$build/web/player.html" ]; then
    check "export finds the web player" ./linked export "$share/mote/carts/snake.cart" snake.html
else
    echo "skipped: the web player has not been built"
fi
check "Lua's terms are there" grep -q 'Permission is hereby granted' "$share/doc/mote/licences/lua"
check "no file names the source folder" is_silent find "$prefix" -name '*.cmake' -exec grep -lF "$top" {} \;

man_shows() { MANPATH=$share/man man mote | grep -e "$1" >/dev/null; }
check "man shows the page" man_shows '--watch-replay'
check "groff has no warning about it" is_silent groff -man -ww -z "$share/man/man1/mote.1"

type_of() {
    XDG_DATA_HOME=$share gio info --attributes standard::content-type "$1" | sed -n 's/.*content-type: //p'
}
check "the desktop entry is valid" is_silent desktop-file-validate "$share/applications/mote.desktop"
check "the file types are valid" is_silent env XDG_DATA_HOME="$share" update-mime-database "$share/mime"
printf 'pico-8 cartridge\nversion 43\n__lua__\ncls()\n' >source.p8
for pair in cart=text/x-mote-cart p8=text/x-pico8-cart p8.png=image/x-pico8-cart p8.rom=application/x-pico8-rom; do
    file=game.${pair%=*} type=${pair#*=}
    ./linked convert source.p8 "$file" >convert.log
    check "$file is $type" gives "$type" type_of "$file"
    check "and opens with Mote" grep -q "^MimeType=.*$type;" "$share/applications/mote.desktop"
done
cp game.p8.png plain.png
check "a plain PNG is left alone" gives image/png type_of plain.png
echo "-----BEGIN PRIVATE KEY-----" >key.p8
check "and so is a key" gives application/pkcs8 type_of key.p8

compile_alone() {
    find "$prefix/include" -type f -print0 |
        xargs -0 -n 1 -P "${JOBS:-1}" "${CXX:-c++}" -std=c++20 -fsyntax-only -I "$prefix/include" -I "$prefix/include/mote" \
            -Wall -Wextra -Wno-missing-field-initializers -Werror -x c++ /dev/null -include
}
check "the example builds by find_package, and runs" example_works example -DCMAKE_PREFIX_PATH="$prefix"
intermediate_code() { find "$prefix" -name '*.a' -exec objdump --section-headers {} + | sed -n '/\.gnu\.lto_/p'; }
check "the library needs no particular compiler" is_silent intermediate_code
check "each header compiles alone" compile_alone
