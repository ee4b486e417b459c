#include "slurm/write/emit.h"

#include "fold/fold.h"
#include "slurm/read/topologies.h"
#include "slurm/write/commands.h"
#include "slurm/write/plan.h"
#include "slurm/write/print.h"
#include "slurm/write/yaml_edit.h"

static struct topologies read_previous(const char *path, struct report *report)
{
	struct report own = {.arena = report->arena};
	struct topologies file = {0};
	struct input input = {0};

	if (!path)
		return file;

	bool ok = input_open(&input, path, &own) && topologies_load(own.arena, &input, &file);

	input_close(&input);
	for (int i = 0; ok && i < file.count; i++)
		ok = topology_has_names(&file.at[i], &own);
	if (!ok)
		report_warn(report, "previous files that cannot be used",
			    "no name or place is carried over", "%s", own.error);
	return ok ? file : (struct topologies){0};
}

static const struct topology *normalized(struct arena *arena, const struct topology *listed)
{
	struct report ignored = {.arena = arena}; /* topoconf-check tells of that file's faults */

	return listed ? topology_from_file(arena, listed, &ignored) : NULL;
}

/* The entry of the previous file that ours takes the place of, or NULL. */
static const struct topology *own_entry(struct topologies file, const struct emit_options *options)
{
	const struct topology *named = options->name ? topologies_get(file, options->name) : NULL;
	bool shares = options->shared || (options->format == FORMAT_SCONTROL && options->name &&
					  file.count > 0 && file.at[0].from_yaml);

	if (named || shares)
		return named;
	if ((options->format == FORMAT_BLOCK || options->as_blocks) && topologies_blocks(file))
		return topologies_blocks(file);
	return topologies_get(file, NULL);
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
						: options->format == FORMAT_SCONTROL);

	if (options->format == FORMAT_YAML || options->format == FORMAT_SCONTROL)
		options->as_blocks |= has_only_blocks(graph, options) ||
				      (is_named && entry->kind == TOPOLOGY_BLOCK);
	options->with_block &= !options->as_blocks;
}

void emit_choose_kind(struct emit_options *options, const struct graph *graph,
		      struct report *report)
{
	struct report ignored = {.arena = report->arena};

	choose_kind(options, graph, read_previous(options->previous_path, &ignored));
}

static bool add_entry(struct text *text, const struct topology *topology,
		      const struct emit_options *options, struct report *report)
{
	if (!options->shared) {
		print_yaml(text, topology, options);
		return true;
	}

	const char *edited = yaml_replace_entry(text_string(text), topology, options, report);

	text->length = 0;
	text_add(text, edited ? edited : "");
	return edited;
}

/* Blocks that are leaves take those leaves' names where the file has no blocks yet. */
static bool add_block_entry(struct text *text, const struct graph *graph, struct plan plan,
			    struct topologies file, struct report *report)
{
	const struct topology *listed = topologies_get(file, BLOCK_TOPOLOGY);

	plan.is_second = true;
	if (listed || plan.options->block_tag)
		plan.previous = normalized(report->arena, listed);

	struct topology *blocks = plan_blocks(&plan, graph, report);

	if (!blocks)
		return false;
	blocks->name = BLOCK_TOPOLOGY;
	blocks->secondary = true;
	return add_entry(text, blocks, plan.options, report);
}

static bool write_topologies(struct text *text, const struct graph *graph,
			     const struct emit_options *options, struct topologies file,
			     struct report *report)
{
	static const struct topology flat = {FLAT_TOPOLOGY, TOPOLOGY_FLAT, .secondary = true};
	struct plan plan = {options, normalized(report->arena, own_entry(file, options))};
	struct topology *topology = (options->format == FORMAT_BLOCK || options->as_blocks
					     ? plan_blocks
					     : plan_tree)(&plan, graph, report);

	if (!topology)
		return false;
	if (options->format == FORMAT_SCONTROL) {
		if (plan.previous && !options->name)
			topology->name = plan.previous->name;
		print_commands(text, topology, plan.previous, file, report);
		return true;
	}
	text_add(text, options->shared ? options->shared : SLURM_HEADER);
	if (options->format == FORMAT_YAML)
		return add_entry(text, topology, options, report) &&
		       (!options->with_block || add_block_entry(text, graph, plan, file, report)) &&
		       (!options->with_flat || add_entry(text, &flat, options, report));
	print_conf(text, topology, options);
	return !options->extra.path ||
	       extra_append(&options->extra, text, topology, options->releases, report);
}

bool emit_text(struct text *text, struct graph *graph, const struct emit_options *options,
	       struct report *report)
{
	struct topologies file = read_previous(options->previous_path, report);
	struct emit_options chosen = *options;

	choose_kind(&chosen, graph, file);
	return graph_ensure_tree(graph, report) &&
	       write_topologies(text, graph, &chosen, file, report);
}
