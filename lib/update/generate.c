#include "update/generate.h"

#include "edit/merge.h"
#include "edit/recall.h"
#include "update/target.h"

/* Its domain may have a new UUID by now, so the file knows better where a silent host belongs. */
static void forget_block_tags(const struct job *job, struct graph *graph)
{
	struct topologies file;

	if (!job->emit.block_tag || !target_parse(job, job->previous, &file) ||
	    !topologies_blocks(file))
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

	return content_to_graph(job->tags, tags, report) &&
	       merge_host_tags(graph, tags, job->emit.renames, report);
}

struct content generate(const struct job *job, struct graph *graph, struct report *report)
{
	struct text text = {.arena = report->arena};
	struct report check = {.arena = report->arena};
	struct fold_options fold = job->fold;
	/* Such as topoconf2graph's: folding would leave nothing of it. */
	bool is_only_tree = graph->links.count == 0 && graph->virtuals.count > 0;

	if (report != job->report)
		fold.explanation = NULL;
	forget_block_tags(job, graph);
	if ((job->tags.bytes && !add_tags(job, graph, report)) ||
	    !graph_select(graph, &job->selection, report) ||
	    (!is_only_tree && !graph_fold(graph, &fold, report)) ||
	    !emit_text(&text, graph, &job->emit, report))
		return (struct content){0};

	struct content content = content_of(text_string(&text));

	if (target_check(job, content, &check))
		return content;
	report_error(report, "Slurm would refuse the result: %s", check.error);
	return (struct content){0};
}
