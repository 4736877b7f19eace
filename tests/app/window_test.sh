#!/usr/bin/env bash
# Usage: window_test.sh APSIS PROJECT CASE
# Plays Twin Worlds in a window on a private X server, with real key presses and mouse motion, and
# checks what the game reports as it quits.
set -euo pipefail
apsis=$1 project=$2 case=$3

folder=$(mktemp --directory)
finish() {
  jobs -p | xargs --no-run-if-empty kill || true
  wait
  rm -r "$folder"
}
trap finish EXIT

mkfifo "$folder/display"
Xvfb -displayfd 3 -screen 0 640x480x24 -nolisten tcp -noreset 3>"$folder/display" &
read -r number <"$folder/display"
export DISPLAY=:$number SDL_VIDEODRIVER=x11

# D-Bus and the X11 graphics driver leave a few blocks behind, in code that is unloaded by the end.
export ASAN_OPTIONS=detect_leaks=0

# Each case is `play_CASE SECONDS`, and a jq test of the player at the end.
declare -A expected

play_walk() {
  xdotool keydown shift keydown w sleep "$1" keyup w keyup shift
}
# Standing on Ember, whose radius is 20 m.
expected[walk]='.grounded and (.position | .[2] += 55 | map(. * .) | add | sqrt - 20 | fabs < 0.1)'

# Motion counts only between the click and Escape.
play_mouse() {
  local pause=(sleep $(($1 / 8)))
  xdotool mousemove 320 240 mousemove_relative 50 0 "${pause[@]}" click 1 "${pause[@]}" \
    mousemove_relative 100 0 mousemove_relative 300 0 "${pause[@]}" key Escape "${pause[@]}" \
    mousemove_relative 30 0
}
# 400 counts of 0.0025 rad, to the right.
expected[mouse]='.rotation | 2 * atan2(.[1]; .[3]) + 1 | fabs < 0.01'

# A busy machine runs the game slower than the clock, so it gets more time.
passed=false
for seconds in 9 30 120; do
  "$apsis" run "$project" --size 320x180 --threads 1 --json >"$folder/report" &
  game=$!
  window=$(timeout 120 xdotool search --sync --onlyvisible --name '^Twin Worlds$')
  xdotool windowfocus --sync "$window"
  "play_$case" "$seconds"
  xdotool sleep 1 key Escape
  wait "$game"

  jq --compact-output '{time, player: .entities.player | {position, rotation}}' "$folder/report"
  if jq --exit-status ".entities.player | ${expected[$case]}" "$folder/report"; then
    passed=true
    break
  fi
done
$passed
