/*
 * Keys to accept, limits of counters, a plan and a scan, parted by lines "--": the findings can be
 * written in every form, and their own keys accept them all.
 */
#include "fuzz.h"
#include "graph/format.h"
#include "lint/lint_report.h"

static void open_part(struct arena *arena, struct input *whole, struct input *part)
{
	struct text text = {.arena = arena};

	for (char *line; (line = input_line(whole)) && strcmp(line, "--") != 0;)
		text_printf(&text, "%s\n", line);
	open_bytes(part, text.bytes, text.length, whole->report);
}

static const struct graph *read_graph(struct arena *arena, struct input *whole)
{
	struct graph *graph = graph_create(arena);
	struct input part;

	open_part(arena, whole, &part);

	bool ok = graph_read(graph, &part) && graph_normalize(graph, whole->report);

	input_close(&part);
	return ok ? graph : NULL;
}

static void fuzz(struct arena *arena, struct input *input)
{
	static FILE *sink;
	struct lint_options options = {.report = input->report};
	struct input part;

	sink = sink ? sink : fopen("/dev/null", "w");
	open_part(arena, input, &part);
	lint_read_keys(arena, &part, &options.accepted);
	input_close(&part);
	open_part(arena, input, &part);
	options.limits = lint_read_limits(arena, &part);
	input_close(&part);
	options.counted = options.plan = read_graph(arena, input);

	const struct graph *graph = read_graph(arena, input);

	if (!graph)
		return;

	struct lint_findings findings = graph_lint_with(arena, graph, options);

	lint_find_mixed_plan(arena, graph);
	lint_write_json(findings, sink);
	lint_write_work_order(findings, sink, input->report);
	for (int i = 0; i < findings.count; i++)
		strings_add(arena, &options.accepted, findings.at[i].key);

	struct lint_findings rest = graph_lint_with(arena, graph, options);

	require(rest.count == 0);
	require(rest.stale_keys.count == findings.stale_keys.count);
}
