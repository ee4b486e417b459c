/* The main job: whatever a dump holds, Slurm would load the file. */
#include "fuzz.h"

#include "fabric/ib/dump.h"
#include "fold/fold.h"
#include "slurm/block_sizes.h"
#include "slurm/plan.h"
#include "slurm/slurm_files.h"
#include "slurm/slurm_rules.h"
#include "slurm/topoconf.h"

/* Judges the text by every release of Slurm, empties it, and returns its layout. */
static struct layout *load(struct text *text, struct report *report)
{
	struct findings findings = {text->arena, ALL_RELEASES};
	struct input input;
	const char *yaml = NULL;

	open_bytes(&input, text->bytes, text->length, report);

	const struct topoconf *conf = topoconf_scan(text->arena, &input, &findings, &yaml);

	input_close(&input);
	require(conf && !yaml);
	slurm_check(conf, NULL, &findings);
	require(!findings_are_fatal(&findings) && findings.totals[SEVERITY_WARNING] == 0);
	text->length = 0;
	return layout_from_file(text->arena, conf, report);
}

static void fuzz(struct arena *arena, struct input *input)
{
	struct report *report = input->report;
	struct scan *scan = scan_create(arena, report);
	struct graph *graph = graph_create(arena);
	struct slurm_style style = {.link_speed = true};
	struct text text = {.arena = arena};
	struct plan plan = {0};

	scan->partial = true; /* or few mutations would get past the reader */
	if (!dump_read(scan, input) || !scan_to_graph(scan, graph))
		return;
	require(graph_ensure_tree(graph, report));

	struct layout *layout = plan_tree(&plan, graph, report);

	if (!layout)
		return;
	slurm_add_tree(&text, layout, &style);
	plan.previous = load(&text, report);
	layout = plan_blocks(&plan, graph, NULL, report);
	require(plan.previous && layout);
	slurm_add_blocks(&text, layout, block_sizes_choose(layout, NULL, (struct ints){0}, report),
			 &style);
	load(&text, report);
}
