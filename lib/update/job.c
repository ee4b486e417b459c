#include "update/job.h"

#include "edit/recall.h"
#include "slurm/compare/changes.h"
#include "update/install.h"
#include "update/target.h"

/* A scan that loses more of a fabric's hosts is more likely blind than right. */
enum { MOST_LOSS_PERCENT = 50 };

const char *job_format(const struct job *job)
{
	static const char *const formats[] = {
		[FORMAT_TREE] = "tree", [FORMAT_BLOCK] = "block", [FORMAT_YAML] = "yaml"};

	return formats[job->emit.format];
}

static bool ask_slurm(struct job *job)
{
	struct arena *arena = job->report->arena;
	struct strings *nodes = arena_alloc(arena, 1, sizeof *nodes);

	job->controller = (struct controller){.timeout = job->timeout, .report = job->report};
	if (!job->emit.version)
		parse_releases(installed_version(arena), &job->emit.releases);
	/* Given --nodes, a dry run needs no Slurm. */
	if (job->reload == RELOAD_SCONTROL && !(job->dry_run && job->emit.nodes) &&
	    !controller_reads_file(&job->controller, job->path, job_format(job)))
		return false;
	if (job->emit.nodes)
		return true;
	job->emit.nodes = nodes;
	return controller_nodes(&job->controller, nodes);
}

bool job_start(struct job *job)
{
	/* The file is read again under the lock, which a file that is not ours must not get. */
	return target_read(job) &&
	       (job->dry_run || (state_lock(&job->state) && target_read(job))) && ask_slurm(job);
}

/* Adds advice to the report's error. */
static bool advise(const struct job *job, const char *advice)
{
	job->report->error = arena_printf(job->report->arena, "%s; %s", job->report->error, advice);
	return false;
}

bool job_recall(struct job *job, struct graph *scan)
{
	struct graph *known = NULL;

	job->scan = job->known = graph_content(scan);
	if (!job->force && !state_read_known(&job->state, &known))
		return advise(job, "if this scan is right, add --force for one run");
	if (known && !recall_check_loss(scan, known, MOST_LOSS_PERCENT, job->report))
		return advise(job, "if this scan is right, add --force for one run");
	if (known && !recall_silent(scan, known, RECALL_DEVICES, job->report))
		return false;
	if (known)
		job->known = graph_content(scan);
	return (job->scan.bytes && job->known.bytes) || report_error(job->report, "out of memory");
}

bool job_generate(struct job *job, struct graph *folded)
{
	struct text text = {.arena = job->report->arena};
	struct report check = {.arena = text.arena};

	if (!target_read(job)) /* a scan takes minutes */
		return false;
	if (job->previous.length > 0)
		job->emit.previous_path = job->previous.bytes == job->old.bytes
						  ? job->path
						  : state_path(&job->state, "last");
	if (!emit_text(&text, folded, &job->emit, job->report))
		return false;
	job->new = content_of(text_string(&text));
	return target_check(job, job->new, &check) ||
	       report_error(job->report, "Slurm would refuse the result: %s", check.error);
}

static int count_nodes(struct arena *arena, const struct topology *topology)
{
	struct names nodes = {.arena = arena};

	for (int g = 0; g < topology->group_count; g++)
		for (int i = 0; i < topology->groups[g].nodes.count; i++)
			names_add(&nodes, topology->groups[g].nodes.at[i]);
	return nodes.count;
}

/* The order of the options does not matter. */
static struct strings words_of(struct arena *arena, const char *line)
{
	struct strings words = {0};

	for (char *word = strtok(arena_strdup(arena, line), " \n"); word;
	     word = strtok(NULL, " \n"))
		strings_add(arena, &words, word);
	strings_sort_unique(&words);
	return words;
}

/* Another shape is no surprise where other options ask for it. */
static bool has_other_options(const struct job *job)
{
	const char *last = state_read(&job->state, "options").bytes;
	struct strings now = words_of(job->report->arena, job->shaping);
	struct strings before = last ? words_of(job->report->arena, last) : now;
	bool differ = now.count != before.count;

	for (int i = 0; i < now.count && !differ; i++)
		differ = strcmp(now.at[i], before.at[i]) != 0;
	return differ;
}

static void tell(struct job *job, const char *change)
{
	strings_add(job->report->arena, &job->changes, change);
}

bool job_compare(struct job *job)
{
	struct arena *arena = job->report->arena;
	struct text lines = {.arena = arena};
	struct change_options guards = {.max_change = job->force ? 100 : job->max_change,
					.keep_shape = !job->force && !has_other_options(job)};
	struct topologies old, new;

	if (!target_is_ours(job))
		job->losses = target_losses(job);
	if (!topologies_load_text(job->new.bytes, job->path, &new, job->report))
		return false;
	if (!target_parse(job, job->previous, &old)) {
		int count = count_nodes(arena, &new.at[0]);

		tell(job, arena_printf(arena, "written afresh, with %d nodes", count));
		return true;
	}
	if (!topologies_diff(&lines, old, new, &guards, job->report))
		return advise(job, "see it all with --dry-run --force, and if it is right, add "
				   "--force for one run");
	job->changes = content_lines(arena, content_of(text_string(&lines)));
	if (install_is_pending(job))
		tell(job, "reloaded, which the last run did not manage");
	if (job->previous.bytes != job->old.bytes || !target_loads(job, job->old))
		tell(job, "mended the faults that topoconf-check finds in the old file");
	return true;
}

bool job_remember(struct job *job, struct strings remarks)
{
	const struct state *state = &job->state;
	const char *options = arena_printf(job->report->arena, "%s\n", job->shaping);

	return state_add_history(state, job->scan, job->history) &&
	       state_write(state, "known.graph", job->known) &&
	       state_write(state, "last", job_has_change(job) ? job->new : job->old) &&
	       state_write(state, "options", content_of(options)) &&
	       state_write_remarks(state, remarks);
}
