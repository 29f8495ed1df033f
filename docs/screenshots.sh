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
XDG_DATA_HOME=$scratch target/debug/daybook "$scratch/sample.daybook" &
trap 'kill $!; rm -rf "$scratch"' EXIT
window=$(xdotool search --sync --onlyvisible --name "Ashen March")
xdotool windowfocus "$window" mousemove 1490 990

mkdir -p docs/images
shoot() {
  xdotool key "$1"
  sleep 1.5
  import -window "$window" -strip "docs/images/$2.png"
}
shoot ctrl+1 today
