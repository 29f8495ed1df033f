#!/usr/bin/env bash
# Renews the pictures in docs/images from the sample campaign, in a real window.
# Needs Debian's xvfb, xdotool, imagemagick, libgl1-mesa-dri and libxkbcommon-x11-0.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${IN_XVFB:-}" ]; then
  cargo build
  IN_XVFB=1 exec xvfb-run -a -s "-screen 0 1500x1000x24" "$PWD/docs/screenshots.sh"
fi

scratch=$(mktemp -d)
target/debug/daybook new "$scratch/sample.daybook" --sample
HOME=$scratch XDG_DATA_HOME=$scratch target/debug/daybook "$scratch/sample.daybook" &
trap 'kill $!; rm -rf "$scratch"' EXIT
window=$(xdotool search --sync --onlyvisible --name "Ashen March")
xdotool windowmove "$window" 0 0 windowfocus "$window"

press() {
  for key; do
    xdotool key "$key"
    sleep 0.7
  done
}
shoot() {
  xdotool mousemove 1490 990
  sleep 3
  import -window "$window" -strip +dither -colors 255 "PNG8:docs/images/$1.png"
}

mkdir -p docs/images
shoot today

xdotool windowsize "$window" 1100 700
press ctrl+7
sleep 2
# The Barrow, on the map.
xdotool mousemove 472 486 sleep 1 click 1 sleep 1
shoot travel

# Brann strikes Wolf 1 with a 19, and the critical's die shows 12.
press ctrl+9 F2 b r Tab w 1 Tab 1 9 Tab 1 2 Return
shoot combat
