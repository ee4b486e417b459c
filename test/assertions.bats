#!/usr/bin/env bats
# The assertions of helpers.bash, and the runner.
# shellcheck disable=SC2016
load helpers

# tests LINE...: writes a bats file with one test for each line.
tests() {
	echo "load '$ROOT/test/helpers'"
	local line count=0
	for line; do printf '%s\n' "@"test\ \"$((++count))\"\ \{ "$line" '}'; done
}

@test "an assertion fails where the command in its argument does" {
	tests 'same "$(graph-stat missing)" ""' \
		'same "$(graph-stat missing | grep x)" ""' \
		'same "$(graph-stat missing | wc -l)" 0' \
		'same "$(cat missing)" ""' \
		'same "$(no-such-command)" "$(true)"' \
		'holds "$(echo x)" "$(graph-stat missing)"' \
		'lacks "$(graph-stat missing 2>&1)" word' >failing.bats
	run -1 "$ROOT/test/run" failing.bats
	same "${lines[-1]}" '0 passed, 7 failed, 0 skipped'
}

@test "an assertion passes where grep finds nothing, a check finds something, or a pipe closes" {
	tests 'same "$(echo a | grep b)" ""' \
		'same "$(echo found; exit 1)" found' \
		'same "$(yes | head -n 1)" y' \
		'holds "$(graph-stat missing 2>&1)" missing; same "" ""' \
		'run graph-stat missing; same "$status" 2' >passing.bats
	run -0 "$ROOT/test/run" passing.bats
	same "${lines[-1]}" '5 passed, 0 failed, 0 skipped'
}

@test "the runner counts the tests of all files, and a file that does not load as a failure" {
	tests true skip >one.bats
	echo 'load missing' >two.bats
	tests true >>two.bats
	run -1 "$ROOT/test/run" one.bats two.bats
	same "${lines[-1]}" '1 passed, 1 failed, 1 skipped'
}
