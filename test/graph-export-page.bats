#!/usr/bin/env bats
# graph-export's page, in a real browser.

load helpers

@test "the page searches, opens, shows findings and keeps markup as text, in Chromium" {
	need chromium node "$ROOT/test/browser/node_modules/.bin/playwright-core"
	ib2graph -q "$ROOT/pipelines/examples/fabric.txt" | graph-export --format html -o sample.html
	shape tree pods=3 leaves=8 | cabled | graph-export --format html -o large.html
	markup='</script><img src=x onerror=alert(1)><!-- <b>&amp;"/* script */'$'\xe2\x80\xae'
	printf '%s\n' 'cn1:hca leaf' 'x:hca leaf' "x:hca = $markup" "leaf = $markup" | cabled |
		graph-export --format html -o markup.html
	printf 'host\tn1\n' | graph-export -q --format html -o hosts.html
	node "$ROOT/test/browser/page.test.js"
}

@test "the page refers to no other file" {
	shape tree | cabled | graph-export --format html -o page.html
	holds "$(<page.html)" '["cn0016",'
	run -1 grep -E 'https?:|src=|href=|url\(|@import' page.html
}
