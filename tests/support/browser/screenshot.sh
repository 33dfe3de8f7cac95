#!/usr/bin/env bash
# screenshot.sh FILE.png: the top of a made-up run's HTML report, and its first charts.
set -euo pipefail

here=$(realpath "$(dirname "$0")")
picture=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

awk -v seed=3 -v start=1699437600 -f "$here/shop-run.awk" | ts-reduce -i 10s >last-week.tsh
awk -v slowness=1.15 -f "$here/shop-run.awk" | ts-reduce -i 10s >shop.tsh
ts-report shop.tsh -t 80 --baseline last-week.tsh -o report.html \
    --check 'p95<500ms' --check 'error_percent<2' --check 'p99<+10%' || (($? == 3))
node "$here/screenshot.js" report.html 1100 1200 checks labels baseline errors >full.png
pngquant --nofs --strip --force --output "$picture" full.png
