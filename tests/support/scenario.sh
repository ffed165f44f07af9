#!/usr/bin/env bash
# What the scripts that play a real mote have in common. Their logs go in the folder $work, which they remove.

work=$(mktemp -d)
export XDG_CONFIG_HOME=$work/config

fail() {
    echo "failed: $1"
    tail -n 20 "$work"/*.log
    exit 1
}

wait_for() {
    local deadline=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.05
    done
}

printed() { grep -qx "$1" "$work/output.log"; }
has_sound() { [[ $(tr -d '\0' <"$work/sound.raw" | wc -c) -gt 1000 ]]; }
has_setting() { grep -qsx -e "$1" "$XDG_CONFIG_HOME/mote/settings.toml"; }

# Sets `with_pad` to the words that go before a command, to give it a virtual pad. `pad` then taps its buttons.
plug_in_pad() {
    mkfifo "$work/pad"
    # shellcheck disable=SC2034 # The scripts use it.
    with_pad=(env "VIRTUAL_PAD=$work/pad" "LD_PRELOAD=$VIRTUAL_PAD_LIBRARY" ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0)
}
# The library ignores a button that is down as it opens, so the first must be one that can be given twice.
pad() { echo "$*" >"$work/pad"; }

# Two games in $work/games. The second says which buttons it is given, and how many so far.
write_games() {
    mkdir -p "$work/games"
    printf 'pico-8 cartridge\nversion 43\n__lua__\nprinth"other"\n' >"$work/games/apples.p8"
    cat >"$work/games/buttons.p8" <<'CART'
pico-8 cartridge
version 43
__lua__
n = 0 printh"started"
function _update60() for b = 0, 5 do if (btnp(b)) n += 1 printh(n .. ": button " .. b) end end
function _draw() cls(10) end
CART
}
