#!/usr/bin/env bash
# revision.sh [DUMP]: the main job beside that of the commit $REVISION, by default the first release,
# on a full subnet unless given a dump. Each figure is the median of 21 runs that take turns.
set -eu -o pipefail
export LC_ALL=C
revision=${REVISION:-e0f76c5}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

git archive "$revision" | tar -x -C "$work"
env -u MAKEFLAGS -u BUILD make -s -j"$(nproc)" -C "$work" build/bin/ib2topoconf
if (($# > 0)); then
	cp "$1" "$work/dump"
else
	shape tree pods=44 leaves=32 spines=32 cores=16 hosts=32 | mkdump -v seed=1 >"$work/dump"
fi
cd "$work"

# measure TITLE COMMAND...
measure() {
	local start
	start=$(date +%s%N)
	command time -f %M -a -o "$1.kib" "${@:2}" dump >/dev/null
	echo $((($(date +%s%N) - start) / 1000000)) >>"$1.ms"
}

for _ in {1..21}; do
	measure earlier build/bin/ib2topoconf -q
	measure this ib2topoconf -q
	measure mawk mawk '{n+=NF} END{print n}'
done
printf '%8s %8s\n' ms KiB
for title in earlier this mawk; do
	printf '%8d %8d  %s\n' "$(sort -n $title.ms | sed -n 11p)" "$(sort -n $title.kib | sed -n 11p)" "${title/earlier/$revision}"
done
