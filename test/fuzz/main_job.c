/* The main job: whatever a dump holds, Slurm would load the file. */
#include "fuzz.h"

#include "fabric/ib/ib.h"
#include "fold/fold.h"
#include "slurm/read/topologies.h"
#include "slurm/write/writer.h"

/* Judges the text by every release of Slurm, empties it, and returns its topology. */
static struct topology *load(struct text *text, struct report *report)
{
	struct findings findings = {text->arena, ALL_RELEASES};
	struct topologies file;

	require(topologies_scan_text(text_string(text), "file", &findings, &file, report));

	const struct topology *conf = file.at;

	require(file.count == 1 && !conf->from_yaml);
	slurm_check(conf, NULL, &findings);
	require(!findings_are_fatal(&findings) && findings.totals[SEVERITY_WARNING] == 0);
	text->length = 0;
	return topology_from_file(text->arena, conf, report);
}

static void fuzz(struct arena *arena, struct input *input)
{
	struct report *report = input->report;
	struct scan *scan = scan_create(arena, report);
	struct graph *graph = graph_create(arena);
	struct emit_options options = {.link_speed = true};
	struct text text = {.arena = arena};
	struct plan plan = {&options, graph};

	scan->partial = true; /* or few mutations would get past the reader */
	if (!dump_read(scan, input) || !scan_to_graph(scan, graph))
		return;
	require(graph_ensure_tree(graph, report));

	struct topology *topology = plan_tree(&plan, report);

	if (!topology)
		return;
	print_conf(&text, topology, &options);
	plan.previous = load(&text, report);
	options.format = emit_format_named("block");
	topology = plan_blocks(&plan, report);
	require(plan.previous && topology);
	options.link_speed = false;
	print_conf(&text, topology, &options);
	load(&text, report);
}
