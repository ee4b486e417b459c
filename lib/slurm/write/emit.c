#include "slurm/write/emit.h"

#include "fold/fold.h"
#include "slurm/read/topologies.h"
#include "slurm/write/blocks.h"
#include "slurm/write/plan.h"
#include "slurm/write/print.h"

static struct topologies read_previous(const char *path, struct report *report)
{
	struct report own = {.arena = report->arena};
	struct topologies file = {0};
	struct input input = {0};
	bool ok = input_open(&input, path, &own) && topologies_load(own.arena, &input, &file);

	input_close(&input);
	for (int i = 0; ok && i < file.count; i++)
		ok = topology_has_names(&file.at[i], &own);
	if (!ok)
		report_warn(report, "previous files that cannot be used",
			    "no name or place is carried over", "%s", own.error);
	return ok ? file : (struct topologies){0};
}

/* The normalized entry of this name, or the default for NULL; NULL where there is none. */
static const struct topology *previous_entry(struct arena *arena, struct topologies file,
					     const char *name)
{
	struct report ignored = {.arena = arena}; /* topoconf-check tells of that file's faults */
	const struct topology *listed = topologies_get(file, name);

	return listed ? topology_from_file(arena, listed, &ignored) : NULL;
}

static bool add_yaml(struct text *text, const struct graph *graph, struct plan plan,
		     struct topologies file, struct report *report)
{
	const struct emit_options *options = plan.options;
	struct topology *topology = plan_tree(&plan, graph, report);

	if (!topology)
		return false;
	print_yaml(text, topology, options);
	if (options->block_tag) {
		struct report again = {.arena = report->arena}; /* would repeat the warnings */

		plan.previous = previous_entry(report->arena, file, BLOCK_TOPOLOGY);
		topology = plan_blocks(&plan, graph, &again);
		if (!topology)
			return report_error(report, "%s", again.error);
	}
	if (options->with_block) {
		topology_flatten(topology);
		topology->kind = TOPOLOGY_BLOCK;
		topology->name = BLOCK_TOPOLOGY;
		topology->secondary = true;
		topology->block_sizes =
			block_sizes_choose(topology, options->nodes, options->block_sizes, report);
		print_yaml(text, topology, options);
	}
	if (options->with_flat)
		print_yaml(text,
			   &(struct topology){FLAT_TOPOLOGY, TOPOLOGY_FLAT, .secondary = true},
			   options);
	return true;
}

bool emit_text(struct text *text, struct graph *graph, const struct emit_options *options,
	       struct report *report)
{
	enum emit_format format = options->format;
	struct topologies file = options->previous_path
					 ? read_previous(options->previous_path, report)
					 : (struct topologies){0};
	struct plan plan = {options, previous_entry(report->arena, file, NULL)};

	if (!graph_ensure_tree(graph, report))
		return false;
	if (format != FORMAT_SCONTROL)
		text_add(text, SLURM_HEADER);
	if (format == FORMAT_YAML)
		return add_yaml(text, graph, plan, file, report);

	struct topology *topology =
		(format == FORMAT_BLOCK ? plan_blocks : plan_tree)(&plan, graph, report);

	if (!topology)
		return false;
	if (format == FORMAT_BLOCK)
		topology->block_sizes =
			block_sizes_choose(topology, options->nodes, options->block_sizes, report);
	if (format == FORMAT_SCONTROL)
		print_commands(text, topology, plan.previous, report);
	else
		print_conf(text, topology, options);
	return !options->extra.path || extra_append(&options->extra, text, topology, report);
}
