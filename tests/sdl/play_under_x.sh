#!/usr/bin/env bash
# Plays in a real window, on an X server of its own, with keys and mouse sent by xdotool.
# Usage: play_under_x.sh MOTE SCENARIO
# Every step waits for something to happen, never for a time, so a slow machine only makes it slower.
set -euo pipefail

mote=${MOTE_UNDER_WINE:-$1}
scenario=$2
coins=$(dirname "$0")/../../carts/coins.cart

for tool in Xvfb xdotool; do
    if ! command -v "$tool" >/dev/null; then
        echo "skipped: $tool is not installed"
        exit 77
    fi
done

# shellcheck source=tests/support/scenario.sh
source "$(dirname "$0")/../support/scenario.sh"
server=
game=
window=
options=()
with_pad=()
scale=(--scale 2)

clean_up() {
    for process in $game $server; do
        kill "$process" 2>/dev/null || true
        wait "$process" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap clean_up EXIT

start_server() {
    Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>"$work/display" 2>"$work/server.log" &
    server=$!
    wait_for test -s "$work/display"
    DISPLAY=:$(cat "$work/display")
    export DISPLAY
}

find_window() { window=$(xdotool search --onlyvisible --name "^$1\$"); }
reported() { grep -q -e "$1" "$work/errors.log"; }
has_ended() { ! kill -0 "$game" 2>/dev/null; }
has_played() { [[ $(wc -c <"$work/sound.raw") -gt $1 ]]; }

# start_game CART TITLE [AUDIO_DRIVER]
start_game() {
    # Leaks in the system's X and GL libraries are not ours to find.
    ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=${3:-disk} SDL_DISKAUDIOFILE=$work/sound.raw \
        "${with_pad[@]}" "$mote" "$1" "${scale[@]}" --save-dir "$work/saves" "${options[@]}" \
        >"$work/output.log" 2>"$work/errors.log" &
    game=$!
    wait_for find_window "$2"  # The title is set in the first frame.
    xdotool windowfocus --sync "$window"
}

# start_code CODE
start_code() {
    echo "$1" >"$work/game.lua"
    start_game "$work/game.lua" "game - Mote"
}

# quit_game STATUS
quit_game() {
    xdotool key ctrl+q
    wait_for has_ended
    local status=0
    wait "$game" || status=$?
    game=
    ((status == $1)) || fail "the exit status was $status, not $1"
}

collect_a_coin() {
    xdotool keydown Right
    wait_for printed "score 1"
    xdotool keyup Right
}

scenario_coin() {
    start_game "$coins" "Coin Room - Mote"
    ! has_sound || fail "there was sound before the coin"
    collect_a_coin
    wait_for has_sound
    quit_game 0
}

scenario_mute() {
    start_game "$coins" "Coin Room - Mote"
    xdotool key ctrl+m
    collect_a_coin
    wait_for has_played $(($(wc -c <"$work/sound.raw") + 100000))  # Over a second more.
    ! has_sound || fail "the coin was heard"
    quit_game 0
}

scenario_no_sound() {
    start_game "$coins" "Coin Room - Mote" absent
    reported "playing without sound" || fail "it did not say that there is no sound"
    collect_a_coin
    quit_game 0
}

scenario_screenshot() {
    start_code "function _draw() cls(1) circfill(64, 64, 30, 8) end"
    xdotool key F6
    wait_for reported "saved .*game_0.png"
    "$mote" "$work/game.lua" --headless --frames 1 --scale 2 --screenshot "$work/expected.png"
    cmp "$work/expected.png" "$work/saves/screenshots/game_0.png" || fail "the screenshot is not the screen"
    quit_game 0
}

# If Down and Z come in one frame, the menu moves first, so they need no wait between them.
scenario_pause() {
    start_code "menuitem(1, 'greet', function() printh('greeted') end)
        function _update60() if (btnp(6)) printh('pausing') end"
    xdotool key Escape
    wait_for printed "pausing"
    xdotool key Down z
    wait_for printed "greeted"
    quit_game 0
}

scenario_mouse() {
    start_code "poke(0x5f2d, 1)
        function _update60()
            if (stat(34) > 0) printh('click ' .. stat(34) .. ' at ' .. stat(32) .. ' ' .. stat(33))
            if (stat(38) > 0) printh('moved right')
            while stat(30) do printh('typed ' .. stat(31)) poke(0x5f2d, 5) end
        end"
    # In 600x400 the screen is three times its size, with its corner at 108, 8.
    xdotool windowmove "$window" 0 0 windowsize --sync "$window" 600 400
    xdotool mousemove 139 69 mousedown 3
    wait_for printed "click 2 at 10 20"
    xdotool mouseup 3 key shift+h
    wait_for printed "typed ♥"
    wait_for nudge_is_seen
    quit_game 0
}

nudge_is_seen() { xdotool mousemove_relative 5 0 && printed "moved right"; }

scenario_failure() {
    echo "extcmd('set_title', 'doomed') function _draw() missing() end" >"$work/game.lua"
    start_game "$work/game.lua" doomed
    wait_for reported "game.lua:1: "
    xdotool key F6
    wait_for reported "saved .*game_0.png"
    quit_game 1
}

scenario_failure_input() {
    start_code "function _update60() if (btn(0)) assert(false, 'at ' .. t() .. ' with ' .. rnd()) end"
    xdotool key Left
    wait_for reported "--input .*/failures/game_0.input"
    quit_game 1
    local status=0
    "$mote" "$work/game.lua" --headless --input "$work/saves/failures/game_0.input" 2>"$work/replay.log" || status=$?
    ((status == 1)) || fail "the replay did not fail"
    [[ $(head -n 1 "$work/replay.log") == $(grep "game.lua:1: at" "$work/errors.log") ]] ||
        fail "the replay failed in another way"
}

# take_screenshot NAME
take_screenshot() {
    xdotool key F6
    wait_for test -e "$work/saves/screenshots/game_0.png"
    mv "$work/saves/screenshots/game_0.png" "$work/$1.png"
}

looks_unlike() { take_screenshot now && ! cmp -s "$work/now.png" "$work/$1.png"; }

# press KEY: the cart must answer with a line that ends in its first letter.
press() {
    xdotool key "$1"
    wait_for printed ".*${1:0:1}"
}

# The cart shows each press with its time and a random number, so its last picture tells of the whole play.
scenario_rewind() {
    options=(--record "$work/play.input" --dump-frames "$work/played.frames" --wav "$work/played.wav"
        --screenshot "$work/played.png")
    start_code "pressed = ''
        function _update60()
            for b = 0, 3 do
                if btnp(b) then
                    pressed ..= chr(ord('LRUD', b + 1))
                    print('\ace' .. pressed .. ' ' .. t() .. ' ' .. rnd())
                    printh(pressed)
                end
            end
        end
        poke(0x5f5c, 255)"
    press Left
    xdotool key F7
    press Up
    take_screenshot with_up
    xdotool keydown F1
    wait_for looks_unlike with_up
    xdotool keyup F1
    press Down
    ! printed ".*UD" || fail "the rewind did not undo the press"
    xdotool key F8
    press Right
    printed LR || fail "the quick load did not go back to the save"
    xdotool key F9
    wait_for reported "saved .*game_0.gif"
    quit_game 0

    "$mote" "$work/game.lua" --headless --input "$work/play.input" --dump-frames "$work/replayed.frames" \
        --wav "$work/replayed.wav" --screenshot "$work/replayed.png" --scale 2 >"$work/replay.log"
    [[ $(tr '\n' ' ' <"$work/replay.log") == "L LR " ]] || fail "the replay is not the play that survived"
    for kind in frames wav png; do
        cmp "$work/played.$kind" "$work/replayed.$kind" || fail "the replay differs from the play"
    done
    ! grep -q "key=\|type=\|mouse=" "$work/play.input" || fail "the recording holds what the cart never saw"
}

# A screenshot shows that the keys before it have been taken.
scenario_step() {
    start_code "n = 0 function _update60() n += 1 printh(n) end"
    wait_for printed 3
    xdotool key F2
    take_screenshot paused
    local last
    last=$(tail -n 1 "$work/output.log")
    xdotool key F3 F3
    take_screenshot back
    xdotool key F4 F4 F4
    wait_for printed $((last + 1))
    take_screenshot stepped
    seq $((last + 1)) | cmp - "$work/output.log" || fail "two steps back and three on are not one new frame"
    xdotool keydown F5
    wait_for printed $((last + 100))
    xdotool keyup F5
    quit_game 0
}

has_state() { compgen -G "$work/saves/states/game-*/$1.state" >/dev/null; }

scenario_states() {
    local code="pressed = '' poke(0x5f5c, 255)
        function _update60()
            for b = 0, 3 do if (btnp(b)) pressed ..= chr(ord('LRUD', b + 1)) printh(pressed) end
        end"
    start_code "$code"
    press Left
    xdotool key F7
    wait_for has_state quick
    press Up
    quit_game 0

    options=(--resume)
    start_code "$code"
    press Down
    printed LUD || fail "it did not resume"
    xdotool key F8
    press Right
    printed LR || fail "the quick save did not last"
    xdotool key ctrl+u
    press Left
    printed LUDL || fail "the load was not undone"
    quit_game 0
}

# click X Y [BUTTON], in the console's pixels.
click() { xdotool mousemove --window "$window" $(($1 * 2)) $(($2 * 2)) click "${3:-1}"; }

scenario_pad() {
    write_games
    plug_in_pad
    start_game "$work/games" Mote
    pad dpright dpright a
    wait_for printed started
    pad start dpright dpdown dpdown a dpdown dpdown dpdown dpdown a rightshoulder # Controls, and O's row.
    wait_for has_setting 'o = \["r1"\]'
    pad back rightshoulder rightshoulder # Out of both menus, and then the new O.
    wait_for printed "1: button 4"
    pad back dpup a # Quit.
    wait_for has_ended

    start_game "$work/games" Mote
    pad dpright dpright a a # Continue.
    wait_for find_window "buttons - Mote"
    pad rightshoulder
    wait_for printed "2: button 4"
    quit_game 0
}

scenario_library_by_mouse() {
    write_games
    start_game "$work/games" Mote
    click 60 40
    wait_for printed started
    xdotool key z
    wait_for printed "1: button 4"
    click 20 67 3
    wait_for has_reached_library
    click 20 40
    wait_for printed other
    quit_game 0
}

# Clicks that entry of the menu, until the menu is there to take the click.
has_reached_library() {
    [[ $(xdotool getwindowname "$window") == Mote ]] || { click 20 67 && sleep 0.5 && false; }
}

has_frame() { [[ $(xdotool getwindowgeometry --shell "$window" | sed -n '2,5s/.*=//p' | xargs) == "$1" ]]; }

scenario_window_settings() {
    scale=()
    start_code "poke(0x5f2d, 1) function _update60() printh(t() == 1 and 'settled' or stat(32)) end"
    wait_for printed settled
    xdotool windowsize --sync "$window" 300 200 windowmove --sync "$window" 40 50
    xdotool mousemove --window "$window" 150 100
    wait_for printed 64
    quit_game 0
    has_setting "width = 300" || fail "the size was not kept"

    sed -i 's/"whole"/"fill"/; s/^volume = 100/volume = loud/' "$XDG_CONFIG_HOME/mote/settings.toml"
    start_game "$work/game.lua" "game - Mote"
    reported "settings.toml:3: " || fail "the mistake was not named"
    xdotool key F11
    quit_game 0
    has_setting "fullscreen = false" || fail "a file with a mistake was written"

    sed -i 's/loud/50/' "$XDG_CONFIG_HOME/mote/settings.toml"
    start_game "$work/game.lua" "game - Mote"
    wait_for has_frame "40 50 300 200"
    xdotool mousemove --window "$window" 249 100
    wait_for printed 127
    quit_game 0
}

is_standing_still() {
    local before
    before=$(wc -l <"$work/output.log")
    sleep 1
    ((before == $(wc -l <"$work/output.log")))
}

scenario_focus() {
    start_code "n = 0 function _update60() n += 1 printh(n) end"
    wait_for printed 30
    xdotool windowfocus "$(xdotool search --maxdepth 0 "")"
    wait_for is_standing_still
    xdotool windowfocus "$window"
    wait_for printed $(($(wc -l <"$work/output.log") + 30))
    quit_game 0
}

start_editor() {
    ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy \
        "$mote" edit "$work/game.cart" --size 128x128 --scale 2 2>"$work/errors.log" &
    game=$!
    wait_for find_window "game.cart - Mote editor"
    xdotool windowfocus --sync "$window"
}

saves_by_click() { click "$1" "$2" && grep -q "== map room" "$work/game.cart"; }

scenario_edit() {
    cat >"$work/game.cart" <<'CART'
mote cart 1
== code ==
function _draw()
  cls() map("room", 0, 0)
  printh(pget(16, 8) .. " " .. pget(17, 8))
end
CART
    start_editor

    click 91 12 # A new sprite, with a red pixel.
    xdotool key Return
    click 101 42
    click 20 32
    click 4 100 # A second frame, with a blue one beside it.
    click 101 49
    click 28 32
    click 32 3 # A new map, with the sprite in it.
    xdotool key ctrl+n r o o m Return
    click 20 37
    xdotool windowmove "$window" 0 0 windowsize "$window" 600 400 # The save button keeps to the right edge.
    wait_for saves_by_click 279 3
    quit_game 0

    "$mote" "$work/game.cart" --headless --frames 60 >"$work/output.log"
    { printed "8 0" && printed "8 12"; } || fail "the cart does not show both frames"
}

clipboard_holds() { [[ $(xclip -selection clipboard -out 2>/dev/null) == "$1" ]]; }
cart_has() { grep -qx "$1" "$work/game.cart"; }

scenario_edit_clipboard() {
    command -v xclip >/dev/null || { echo "skipped: xclip is not installed" && exit 77; }
    printf 'mote cart 1\n== sprite dot ==\n1.\n.c\n' >"$work/game.cart"
    start_editor
    xdotool key ctrl+c
    wait_for clipboard_holds $'1.\n.c'
    # xclip stays to serve the text, and ends with the server.
    printf '8A\r\n9.\r\n' | xclip -selection clipboard >/dev/null 2>&1
    wait_for clipboard_holds $'8A\r\n9.\r'
    xdotool key ctrl+v ctrl+s
    wait_for cart_has 8a
    cart_has '9\.' || fail "the second row was not pasted"
    quit_game 0
}

scenario_edit_killed() {
    printf 'mote cart 1\n== sprite dot ==\n1\n' >"$work/game.cart"
    start_editor
    click 48 60
    wait_for test -e "$work/game.cart.unsaved"
    kill -KILL "$game"
    wait "$game" 2>/dev/null || true
    start_editor
    xdotool key r ctrl+s
    wait_for cart_has 7
    quit_game 0
    [[ ! -e $work/game.cart.unsaved ]] || fail "the backup is still there"
}

lose_display() {
    kill "$server"
    wait "$server" || true
    server=
    wait_for has_ended
    local status=0
    wait "$game" || status=$?
    game=
    ((status == 129)) || fail "the exit status was $status, not that of a hang-up"
}

scenario_lost_display() {
    options=(--record "$work/play.input" --gif "$work/play.gif")
    start_code "cartdata('lost') n = 0 function _update60() n += 1 dset(0, n) printh(n) end"
    wait_for printed 3
    lose_display
    local frames
    frames=$(tail -n 1 "$work/output.log")
    grep -q "^$(printf %04x "$frames")0000" "$work/saves/cdata/lost.p8d.txt" || fail "the last save was lost"
    grep -q "^frames " "$work/play.input" || fail "the recording was lost"
    [[ $(tail -c 1 "$work/play.gif") == ";" ]] || fail "the GIF was not finished"
    has_state resume || fail "the moment was lost"
}

scenario_edit_lost_display() {
    printf 'mote cart 1\n== sprite dot ==\n1\n' >"$work/game.cart"
    start_editor
    click 48 60
    wait_for find_window ".*[*].*"
    lose_display
    reported "unsaved work is kept" || fail "it did not say where the work is"
    grep -qx 7 "$work"/game.cart*.unsaved || fail "the work was lost"
}

# The numbers are the keys in the places of Ctrl, S and Q. In Greek, the last is a semicolon.
scenario_layouts() {
    for layout in ru gr; do
        setxkbmap "$layout"
        printf 'mote cart 1\n== sprite dot ==\n1\n' >"$work/game.cart"
        start_editor
        click 48 60
        xdotool key 37+39
        wait_for cart_has 7
        xdotool key 37+24
        wait_for has_ended
    done
}

start_server
"scenario_$scenario"
