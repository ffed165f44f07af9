#!/usr/bin/env bash
# portable.sh MOTE: exports a game with the real players that MOTE finds, and checks what the plain tests cannot: the
# programs' sizes, the libraries that they need, and the icon as another tool reads it. It needs binutils and icoutils.
set -euo pipefail

mote=$(realpath "$1")
carts=$(realpath "$(dirname "$0")/../../carts")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
    [ "$2" = "$3" ] || { echo "failed: $1 is '$2', not '$3'" && exit 1; }
}

"$mote" export "$carts/platformer.cart" game.bin
"$mote" export "$carts/platformer.cart" game.exe
expect "the list of programs of 5 MB or more" "$(find . -type f -size +4999999c)" ""

expect "what game.bin needs beside glibc" \
    "$(objdump -p game.bin | awk '$1 == "NEEDED" && $2 !~ /^(libc|libm|ld-linux.*)\.so/ { print $2 }')" ""
expect "the glibc that game.bin needs" "$(objdump -p game.bin | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)" GLIBC_2.35
play=(--headless --input "$carts/platformer.input" --dump-frames /dev/stdout)
expect "the sum of its frames" "$(./game.bin "${play[@]}" | cksum)" "$("$mote" "$carts/platformer.cart" "${play[@]}" | cksum)"
expect "the count of SDL's licences" "$(./game.bin --licences | grep -c '^==== SDL2 ====$')" 1

system='advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm'
expect "what game.exe needs beside Windows" \
    "$(objdump -p game.exe | awk '/DLL Name/ { print tolower($3) }' | grep -vxE "($system)\.dll")" ""
expect "its subsystem" "$(objdump -p game.exe | grep -o 'Windows [CG]UI')" "Windows GUI"
wrestool --extract --type=group_icon --output=game.ico game.exe
expect "the list of its icons" "$(icotool --list game.ico | grep -o 'width=[0-9]*' | cut -d = -f 2 | xargs)" \
    "16 24 32 48 64 128 256"
expect "its title" "$(wrestool --extract --raw --type=version game.exe | strings -e l | grep -A 1 ProductName | xargs)" \
    "ProductName Bellhop"
echo "The programs are fit to ship."
