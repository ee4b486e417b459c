#include "update/generate.h"

#include "update/target.h"

struct content generate(const struct job *job, struct graph *graph, struct report *report)
{
	struct text text = {.arena = report->arena};
	struct report check = {.arena = report->arena};
	struct fold_options fold = job->fold;
	/* Such as topoconf2graph's: folding would leave nothing of it. */
	bool is_only_tree = graph->links.count == 0 && graph->virtuals.count > 0;

	if (report != job->report)
		fold.explanation = NULL;
	if ((job->tags.bytes && !content_to_graph(job->tags, graph, report)) ||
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
