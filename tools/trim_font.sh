#!/bin/sh
# Cuts Nunito's variable Latin font down to the weights and features that the site uses, which saves 5 KB.
# Usage: uv run --with 'fonttools[woff]' tools/trim_font.sh ORIGINAL.woff2
set -eu
font="$(dirname "$0")/../static/vendor/fonts/nunito-latin-wght-normal.woff2"
fonttools varLib.instancer --quiet "$1" wght=500:800 --output "$font"
fonttools subset "$font" --unicodes='*' --name-IDs='*' --layout-features-=frac,numr,dnom \
  --flavor=woff2 --output-file="$font"
