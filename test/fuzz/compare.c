/* Two graphs, parted by a line "--": whatever they hold can be compared, drawn and exported. */
#include "diff/diff_report.h"
#include "draw/picture.h"
#include "export/export.h"
#include "fold/fold.h"
#include "fuzz.h"
#include "graph/format.h"

static struct graph *read_part(struct arena *arena, struct input *whole)
{
	struct text text = {.arena = arena};
	struct graph *graph = graph_create(arena);
	struct input part;

	for (char *line; (line = input_line(whole)) && strcmp(line, "--") != 0;)
		text_printf(&text, "%s\n", line);
	open_bytes(&part, text.bytes, text.length, whole->report);

	bool ok = graph_read(graph, &part) && graph_normalize(graph, whole->report);

	input_close(&part);
	return ok ? graph : NULL;
}

/* Returns the graph's tree, or NULL where it has a loop. */
static struct tree *export_all(struct graph *graph, FILE *sink, struct report *report)
{
	export_json(graph, sink);
	export_csv(graph, sink);
	require(export_graphml(graph, sink, report));

	struct picture *picture = picture_create(graph, report);

	if (!picture)
		return NULL;
	picture_mark(picture, graph_lint(graph->arena, graph));
	dot_write(picture, sink);

	struct tree *tree = tree_create(graph->arena, graph, report);
	struct page_content content = {.tree = tree,
				       .summary = summary_create(graph->arena, graph, NULL, report),
				       .findings = graph_lint(graph->arena, graph)};

	export_html(&content, sink);
	return tree;
}

static void fuzz(struct arena *arena, struct input *input)
{
	static FILE *sink;
	struct tree *trees[2];

	sink = sink ? sink : fopen("/dev/null", "w");
	for (enum age age = OLD; age <= NEW; age++) {
		struct graph *graph = read_part(arena, input);

		trees[age] = graph ? export_all(graph, sink, input->report) : NULL;
		if (!trees[age])
			return;
		require(graph_diff(arena, graph, graph, true)->count == 0);
		require(!tree_diff(arena, trees[age], trees[age]).changes);
	}

	struct lint_findings findings =
		graph_lint_with(arena, trees[NEW]->graph,
				(struct lint_options){trees[OLD]->graph, trees[OLD]->graph});
	struct tree_diff tree = tree_diff(arena, trees[OLD], trees[NEW]);

	lint_keep_hosts(&findings, (struct strings){trees[OLD]->graph->hosts.index.at,
						    trees[OLD]->graph->hosts.count});

	diff_write_json(graph_diff(arena, trees[OLD]->graph, trees[NEW]->graph, true), &tree, sink);
}
