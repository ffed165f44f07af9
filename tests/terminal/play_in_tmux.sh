#!/usr/bin/env bash
# Plays in a real terminal, on a tmux server of its own, from an interactive shell.
# Usage: play_in_tmux.sh MOTE SCENARIO
# Every step waits for something to happen, never for a time, so a slow machine only makes it slower.
# shellcheck disable=SC2016 # What is in single quotes is for the shell in the terminal.
set -euo pipefail

export MOTE=$1
scenario=$2
COINS=$(cd "$(dirname "$0")/../../carts" && pwd)/coins.cart
export COINS

if ! command -v tmux >/dev/null; then
    echo "skipped: tmux is not installed"
    exit 77
fi

# shellcheck source=tests/support/scenario.sh
source "$(dirname "$0")/../support/scenario.sh"
cd "$work"
unset TMUX DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export LC_ALL=C.UTF-8 XDG_DATA_HOME=$work XDG_RUNTIME_DIR=$work SDL_AUDIODRIVER=absent ASAN_OPTIONS=detect_leaks=0

in_tmux() { tmux -u -f /dev/null -S "$work/socket" "$@"; }
trap 'in_tmux kill-server 2>/dev/null || true; rm -rf "$work"' EXIT

press() { in_tmux send-keys "$@"; }
enter() { press -l "$1" && press Enter; }
pane() { in_tmux display-message -p "$1"; }
shows() { in_tmux capture-pane -p -J -S - >screen.log && grep -q -e "$1" screen.log; }
is_playing() { [[ $(pane '#{alternate_on}#{cursor_flag}') == 10 ]]; }

# has_dot X Y COLOUR: the colour is as a terminal is sent it, such as "2;255;0;77" or "5;197". Y counts half rows.
has_dot() {
    [[ $(in_tmux capture-pane -p -e -N | awk -v RS='\033' -v x="$1" -v y="$2" '
        {
            text = $0
            if (match(text, /^\[[0-9;]*m/)) {
                if (text ~ /^\[38;/) ink = substr(text, 5, RLENGTH - 5)
                if (text ~ /^\[48;/) paper = substr(text, 5, RLENGTH - 5)
                if (text ~ /^\[(0|49)m/) paper = "none"
                text = substr(text, RLENGTH + 1)
            }
            gsub(/▀/, "#", text)
            for (i = 1; i <= length(text); i++) {
                cell = substr(text, i, 1)
                if (cell == "\n") { row++; column = 0; continue }
                if (column++ == x && row == int(y / 2)) print (cell == "#" && y % 2 == 0 ? ink : paper)
            }
        }') == "$3" ]]
}

blue="2;29;43;83"
red="2;255;0;77"
yellow="2;255;236;39"

# Bash restores the settings by itself after a job has stopped or been killed, which would hide a fault. Plain sh
# is dash on Debian, and does not.
start_shell() {
    in_tmux new-session -d -x 128 -y 64 "ulimit -c 0; exec env COLORTERM=truecolor ENV= sh -i"
    enter 'stty -g >before; echo "is" "ready"'
    wait_for shows "is ready"
}

# start_game ARGUMENTS: the process's number goes in the file pid.
start_game() {
    touch output.log
    enter "sh -c 'echo \$\$ >pid; exec \"\$MOTE\" \"\$@\"' mote $1"
    wait_for is_playing
}

# start_code CODE [ARGUMENTS]
start_code() {
    echo "$1" >game.lua
    start_game "game.lua --terminal ${2:-}"
}

signal() { kill -s "$1" "$(cat pid)"; }
has_left_the_game() { [[ $(pane '#{pane_current_command}') != mote ]]; }

# check_restored STATUS: a stray answer from the terminal would spoil the command.
check_restored() {
    wait_for has_left_the_game
    rm -f status
    enter 'ended=$?; stty -g >after; echo $ended >status'
    wait_for test -s status
    [[ $(cat status) == "$1" ]] || fail "the exit status was $(cat status), not $1"
    cmp before after || fail "the terminal's settings were not restored"
    [[ $(pane '#{alternate_on}#{cursor_flag}#{wrap_flag}#{mouse_any_flag}#{mouse_sgr_flag}') == 01100 ]] ||
        fail "the terminal's modes were not restored"
}

# quit_game STATUS
quit_game() {
    press C-q
    check_restored "$1"
}

walk_until() { "$@" || { press Right && false; }; }

scenario_coin() {
    start_game '"$COINS" --terminal --record play.input --screenshot played.png --scale 1 >output.log'
    wait_for has_dot 19 16 "$red"    # The hero's hat.
    wait_for has_dot 43 17 "$yellow" # The coin.
    has_dot 30 30 "$blue" || fail "the floor is not blue"
    wait_for walk_until printed "score 2"
    wait_for has_dot 43 17 "$blue"
    quit_game 0
    "$MOTE" "$COINS" --headless --input play.input --screenshot replayed.png >replay.log
    cmp output.log replay.log || fail "the recording does not repeat the play"
    cmp played.png replayed.png || fail "the recording does not repeat the play"
}

scenario_256_colours() {
    enter "unset COLORTERM"
    start_game '"$COINS" --terminal'
    wait_for has_dot 19 16 "5;197"
    wait_for has_dot 30 30 "5;17"
    quit_game 0
}

scenario_no_display() {
    start_game ""
    wait_for shows "▀"
    quit_game 0
    local status=0
    "$MOTE" "$COINS" --terminal </dev/null >output.log 2>errors.log || status=$?
    ((status == 2)) || fail "--terminal was not refused without one"
    grep -q "is a terminal" errors.log || fail "--terminal was not refused without one"
}

scenario_resize() {
    start_code "function _draw() cls(1) rectfill(64, 0, 127, 127, 8) end"
    in_tmux resize-window -x 80 -y 24
    wait_for shows "it needs 128x64, and has 80x24"
    wait_for has_dot 62 45 "$red"
    in_tmux resize-window -x 256 -y 128
    wait_for has_dot 127 255 "$blue"
    wait_for has_dot 128 255 "$red"
    ! shows "Zoom out" || fail "the hint is still there"
    quit_game 0
}

scenario_menu_and_mouse() {
    start_code "poke(0x5f2d, 1) printh('ready') menuitem(1, 'greet', function() printh('greeted') end)
        function _update60()
            if (btnp(6)) printh('pausing')
            if (stat(34) > 0) printh('click ' .. stat(34) .. ' at ' .. stat(32) .. ' ' .. stat(33))
            while stat(30) do printh('typed ' .. stat(31)) end
        end" ">output.log"
    wait_for printed ready
    press -l $'H\e[<2;11;11M\e[<2;11;11m'
    wait_for printed "click 2 at 10 20"
    wait_for printed "typed ♥"
    press Escape
    wait_for printed pausing
    press Down z
    wait_for printed greeted
    quit_game 0
}

has_state() { compgen -G "mote/states/game-*/$1.state" >/dev/null; }

scenario_states() {
    local code="n = 0 function _update60() n += 1 printh(n) end function _draw() cls(10) end"
    start_code "$code" ">output.log"
    wait_for printed 3
    press Escape
    wait_for has_dot 26 79 "$blue" # The tab under the pause menu.
    press Right
    wait_for has_dot 6 20 "$red" # The first entry of the host's menu.
    press z
    wait_for has_dot 60 21 "2;17;29;53" # An empty slot.
    press Enter
    wait_for has_state 1
    wait_for has_dot 60 21 "$yellow"
    press C-c
    check_restored 130

    local last
    last=$(tail -n 1 output.log)
    start_code "$code" "--resume >output.log"
    wait_for has_dot 0 0 "$yellow"
    press z
    wait_for printed $((last + 1))
    ! printed 1 || fail "it started afresh"
    quit_game 0
}

scenario_library() {
    write_games
    start_game "games --terminal >output.log"
    wait_for has_dot 0 30 "$yellow" # The frame around the first cart.
    press b u t
    wait_for has_dot 2 13 "$yellow"             # What was typed,
    wait_for has_dot 50 23 "2;17;29;53"         # and no second cart.
    wait_for has_dot 10 23 "2;131;118;156"
    press Enter
    wait_for printed started
    press z
    wait_for printed "1: button 4"
    press M-l
    wait_for has_dot 50 23 "2;17;29;53" # The game's own screen is yellow, so that must have gone first.
    wait_for has_dot 0 30 "$yellow"
    press Escape
    wait_for has_dot 50 23 "$yellow" # The search is left, and the second cart shows its last play.
    press -l $'\e[<0;20;20M\e[<0;20;20m' # A click on the first cart.
    wait_for printed other
    quit_game 0
}

scenario_pad() {
    write_games
    plug_in_pad
    enter "${with_pad[*]} \"\$MOTE\" games --terminal >output.log; echo ended with \$?"
    pad dpright dpright a
    wait_for printed started
    pad b
    wait_for printed "1: button 5"
    pad back dpup a
    wait_for shows "ended with 0"
}

scenario_watch() {
    start_code "function _draw() cls(1) end" --watch
    wait_for has_dot 0 0 "$blue"
    echo "function _draw() cls(8) end -- Saved." >game.lua
    wait_for has_dot 0 0 "$red"
    quit_game 0
}

# The dump outgrows the limit on a file's size.
scenario_exception() {
    enter "trap '' XFSZ; ulimit -f 8"
    enter '"$MOTE" "$COINS" --terminal --dump-frames frames'
    wait_for shows "frames: .*too large"
    check_restored 2
}

scenario_hang_up() {
    start_code "cls(8)" "--record play.input"
    wait_for has_dot 0 0 "$red"
    in_tmux kill-server
    wait_for test -s play.input
}

# The last key is Ctrl+C as the kitty protocol sends it.
scenario_signals() {
    for ending in INT:130 TERM:143 HUP:129 QUIT:131 SEGV:139 ABRT:134; do
        start_code "cls(8)"
        wait_for has_dot 0 0 "$red"
        signal "${ending%:*}"
        check_restored "${ending#*:}"
    done
    for key in $'\003' $'\e[99;5u'; do
        start_code "cls(8)"
        wait_for has_dot 0 0 "$red"
        press -l "$key"
        check_restored 130
    done
}

interrupt_ends_it() { ! signal INT 2>/dev/null || has_left_the_game; }

# In one frame the cart prints far more than a pipe holds. Nobody reads on, so no signal can end it in good order.
scenario_second_signal() {
    mkfifo full
    exec 3<>full
    start_code "text = 'x' for i = 1, 12 do text ..= text end
        for i = 1, 60 do printh(text) end" ">full"
    read -r -t 90 -u 3 _ || fail "the cart printed nothing"
    signal TERM
    signal TERM
    wait_for interrupt_ends_it
    check_restored 130
}

scenario_suspend() {
    start_code "cls(8)"
    wait_for has_dot 0 0 "$red"
    press C-z
    check_restored $((128 + $(kill -l TSTP)))
    enter fg
    wait_for is_playing
    wait_for has_dot 0 0 "$red"
    quit_game 0
}

scenario_hostile_text() {
    start_code "local attack = '\27]2;owned\7\27[?1049l\27[2J'
        extcmd('set_title', attack)
        for i = 1, 9000 do printh('one of very many lines') end
        printh(attack .. 'printed')
        for i = 1, #attack do poke(0x42ff + i, ord(attack, i)) end
        serial(0x805, 0x4300, #attack)
        cls(8) flip()
        repeat flip() until btn(4)
        assert(false, attack .. 'failed')"
    wait_for has_dot 0 0 "$red"
    ! shows "printed\|lines" || fail "the cart's text is on the picture"
    press z
    wait_for test -e mote/failures/game_0.input
    is_playing || fail "the cart's text left the alternate screen"
    quit_game 1
    shows "\[2Jprinted" || fail "the cart's text was not shown afterwards"
    shows "game.lua:9: .*\[2Jfailed" || fail "the cart's text was not shown afterwards"
    [[ $(pane '#{pane_title}') != *owned* ]] || fail "the cart's text set the title"
}

# SDL's disk driver writes a warning to standard error, as ALSA does.
scenario_sound() {
    enter "export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw"
    start_game '"$COINS" --terminal >output.log'
    wait_for walk_until printed "score 1"
    wait_for has_sound
    quit_game 0
    ! shows "disk i/o" || fail "the sound library wrote on the screen"
}

# Stopping the tmux server is the slowest that a terminal can be.
scenario_stalled() {
    start_code "n = 0 function _update60() n += 1 printh(n) end
        function _draw() for i = 0, 999 do pset(rnd(128), rnd(128), i) end if (btn(4)) _draw = nil cls(8) end" ">output.log"
    local server
    server=$(pane '#{pid}')
    kill -s STOP "$server"
    (wait_for printed $(($(wc -l <output.log) + 120))) || stalled=1
    kill -s CONT "$server"
    [[ -z ${stalled:-} ]] || fail "the game waited for the terminal"
    press z
    wait_for has_dot 0 0 "$red"
    quit_game 0
}

start_shell
"scenario_$scenario"
