#include "edit/merge.h"
#include "edit/recall.h"
#include "update/steps.h"

/*
 * A silent host's domain may have a new UUID by now, so the file knows better where it belongs.
 * If the file has no blocks, its last known tags are all there is.
 */
static void forget_block_tags(const struct job *job, struct graph *graph)
{
	if (!job->emit.block_tag || !topologies_blocks(job->previous->file))
		return;
	for (int h = 0; h < graph->hosts.count; h++) {
		const char **tags = &graph->hosts.at[h].tags;

		if (is_silent(*tags))
			*tags = tags_set(graph->arena, *tags, job->emit.block_tag, NULL);
	}
}

static bool add_tags(const struct job *job, struct graph *graph, struct report *report)
{
	struct graph *tags = graph_create(graph->arena);

	if (!content_to_graph(job->tags, tags, report))
		return false;
	forget_block_tags(job, tags);
	return merge_host_tags(graph, tags, job->emit.renames, report);
}

/* The writer would warn again of the hosts that are off, which have been told of already. */
static void drop_warnings_of_off(const struct job *job, struct report *report, int first)
{
	int kept = first;

	for (int i = first; i < report->warning_count; i++) {
		struct warning warning = report->warnings[i];
		const int *off = match_hosts(report->arena, warning.hosts, &job->off);
		int left = 0;

		for (int h = 0; h < warning.hosts.count; h++)
			if (off[h] == NONE)
				warning.hosts.at[left++] = warning.hosts.at[h];
		if (left > 0 || warning.hosts.count == 0) {
			warning.hosts.count = left;
			report->warnings[kept++] = warning;
		}
	}
	report->warning_count = kept;
}

/* Selects, and lists the hosts that this leaves out: those must not keep their place either. */
static bool select_hosts(const struct job *job, struct graph *graph, struct strings *left_out,
			 struct report *report)
{
	struct strings before = {0};

	for (int h = 0; h < graph->hosts.count; h++)
		strings_add(graph->arena, &before, graph->hosts.at[h].name);
	for (int i = 0; i < job->selection.drop_hosts.count; i++)
		strings_add(graph->arena, &before, job->selection.drop_hosts.at[i]);
	if (!graph_select(graph, &job->selection, report))
		return false;
	for (int i = 0; i < before.count; i++)
		if (entities_find(&graph->hosts, before.at[i]) == NONE)
			strings_add(graph->arena, left_out, before.at[i]);
	return true;
}

const struct version *generate(const struct job *job, struct graph *graph, struct report *report)
{
	struct text text = {.arena = report->arena};
	struct fold_options fold = job->fold;
	struct emit_options emit = job->emit;
	/* Folding would leave nothing of topoconf2graph's tree, and say that trays have no cables.
	 */
	bool is_uncabled = graph->links.count == 0 && (graph->virtuals.count > 0 || emit.block_tag);

	if (report != job->report)
		fold.explanation = NULL;
	forget_block_tags(job, graph);
	if ((job->tags.bytes && !add_tags(job, graph, report)) ||
	    !select_hosts(job, graph, &emit.left_out, report) ||
	    (!is_uncabled && !graph_fold(graph, &fold, report)))
		return NULL;

	int warnings = report->warning_count;

	if (!emit_text(&text, graph, &emit, report))
		return NULL;
	drop_warnings_of_off(job, report, warnings);

	const struct version *version = target_version(job, content_of(text_string(&text)));

	if (!version->fault)
		return version;
	report_error(report, "Slurm would refuse the result: %s", version->fault);
	return NULL;
}
