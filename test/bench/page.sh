#!/usr/bin/env bash
# The page of a full subnet: its size, and the seconds until Chromium has answered a search in it.
set -eu -o pipefail
browser=$(cd "$(dirname "$0")/../browser" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

shape tree pods=44 leaves=32 spines=32 cores=16 hosts=32 | mkdump -v seed=1 | ib2graph -q >graph
command time -f 'written in %e s, with %M KiB' graph-export --format html -o page.html graph
echo "$(($(wc -c <page.html) / 1000)) kB"
for _ in 1 2 3; do
	echo "opened and searched in $(node "$browser/screenshot.js" --find 'cn[1000-1500,40000]' page.html page.png) s"
done
