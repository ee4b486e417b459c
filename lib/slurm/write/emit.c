#include "slurm/write/emit.h"

#include "fold/fold.h"
#include "slurm/write/writer.h"

static struct topologies read_previous(const struct emit_options *options, struct report *report)
{
	struct report own = {.arena = report->arena};
	struct topologies file = options->previous ? *options->previous : (struct topologies){0};
	const char *path = options->previous_path;
	struct input input = {0};

	if (!path)
		return file;

	bool ok = file.count > 0 ||
		  (input_open(&input, path, &own) && topologies_load(own.arena, &input, &file));

	input_close(&input);
	for (int i = 0; ok && i < file.count; i++)
		ok = topology_has_names(&file.at[i], &own);
	if (!ok)
		report_warn(report, "previous files that cannot be used",
			    "no name or place is carried over", "%s", own.error);
	return ok ? file : (struct topologies){0};
}

/* The entry of the previous file that ours takes the place of, or NULL. */
static const struct topology *own_entry(struct topologies file, const struct emit_options *options)
{
	const struct topology *named = options->name ? topologies_get(file, options->name) : NULL;
	bool shares = options->shared || (!options->format->file_name && options->name &&
					  file.count > 0 && file.at[0].from_yaml);

	if (named || shares)
		return named;
	if (options->as_blocks && topologies_blocks(file))
		return topologies_blocks(file);
	return topologies_tree(file);
}

/* Whether it has blocks that were read, or host tags, and nothing to make a tree of. */
static bool has_only_blocks(const struct graph *graph, const struct emit_options *options)
{
	for (int v = 0; v < graph->virtuals.count; v++)
		if (!tags_have(graph->virtuals.at[v].tags, "kind", "block"))
			return false;
	return graph->virtuals.count > 0 || (options->block_tag && graph->links.count == 0);
}

static void choose_kind(struct emit_options *options, const struct graph *graph,
			struct topologies file)
{
	const struct topology *entry = own_entry(file, options);
	bool is_named = entry && (options->name ? strcmp(options->name, entry->name) == 0
						: !options->format->file_name);

	if (!options->format->has_tree)
		options->as_blocks = true;
	else if (options->format->has_blocks)
		options->as_blocks |= has_only_blocks(graph, options) ||
				      (is_named && entry->kind == TOPOLOGY_BLOCK);
}

void emit_choose_kind(struct emit_options *options, const struct graph *graph,
		      struct report *report)
{
	struct report ignored = {.arena = report->arena};

	choose_kind(options, graph, read_previous(options, &ignored));
}

struct strings emit_entries(struct arena *arena, const struct emit_options *options)
{
	struct strings names = {0};

	strings_add(arena, &names, options->name ? options->name : DEFAULT_TOPOLOGY);
	if (emit_has_block_entry(options))
		strings_add(arena, &names, BLOCK_TOPOLOGY);
	if (options->with_flat)
		strings_add(arena, &names, FLAT_TOPOLOGY);
	return names;
}

/* Refuses the options that the release, the graph or the file in use leave no way to honour. */
static bool can_honour(const struct emit_options *options, struct topologies file,
		       struct report *report)
{
	const struct emit_format *format = options->format;
	struct findings findings = {report->arena, options->releases};

	if (options->releases.end != 0)
		findings_need_release(&findings, (struct place){0}, format->since,
				      arena_printf(report->arena, "--format %s", format->name));
	if (findings.count > 0)
		return report_error(report, "%s", findings.at[0].message);
	if (options->with_block && options->as_blocks)
		return report_error(report, "--with-block adds blocks to a tree, but this topology "
					    "is only blocks; leave the option out");
	if (options->order == ORDER_SIZE && options->as_blocks)
		return report_error(report, "--order size is for a tree, but this topology is "
					    "blocks; leave the option out");
	if (options->name && !format_has_names(format) && file.count > 0 &&
	    !topologies_get(file, options->name))
		return report_error(report, "--topology: %s has no topology '%s'",
				    options->previous_path, options->name);
	return true;
}

bool emit_text(struct text *text, struct graph *graph, const struct emit_options *options,
	       struct report *report)
{
	struct emit_options chosen = *options;
	struct plan plan = {&chosen, graph, read_previous(options, report)};

	choose_kind(&chosen, graph, plan.file);
	if (!can_honour(&chosen, plan.file, report))
		return false;
	/* Blocks by a tag need no cables, so their absence is not worth a note. */
	if (!(chosen.block_tag && graph->links.count == 0) && !graph_ensure_tree(graph, report))
		return false;
	plan_follow(&plan, own_entry(plan.file, &chosen));

	struct topology *topology =
		chosen.as_blocks ? plan_blocks(&plan, report) : plan_tree(&plan, report);

	return topology && chosen.format->write(text, &plan, topology, report);
}
