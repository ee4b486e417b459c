/* The table of output formats, with the function that writes each. */
#include <fnmatch.h>

#include "base/parse.h"
#include "slurm/write/commands.h"
#include "slurm/write/writer.h"

static bool write_conf(struct text *text, const struct plan *plan, struct topology *topology,
		       struct report *report)
{
	const struct emit_options *options = plan->options;

	text_add(text, SLURM_HEADER);
	print_conf(text, topology, options);
	return !options->extra.path ||
	       extra_append(&options->extra, text, topology, options->releases, report);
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
static bool add_block_entry(struct text *text, struct plan plan, struct report *report)
{
	const struct topology *listed = topologies_get(plan.file, BLOCK_TOPOLOGY);

	plan.is_second = true;
	if (listed || plan.options->block_tag)
		plan_follow(&plan, listed);

	struct topology *blocks = plan_blocks(&plan, report);

	return blocks && add_entry(text, blocks, plan.options, report);
}

static bool write_yaml(struct text *text, const struct plan *plan, struct topology *topology,
		       struct report *report)
{
	static const struct topology flat = {FLAT_TOPOLOGY, TOPOLOGY_FLAT, .secondary = true};
	const struct emit_options *options = plan->options;

	topology->secondary |= blocks_are_default(plan);
	text_add(text, options->shared ? options->shared : SLURM_HEADER);
	return add_entry(text, topology, options, report) &&
	       (!emit_has_block_entry(options) || add_block_entry(text, *plan, report)) &&
	       (!options->with_flat || add_entry(text, &flat, options, report));
}

static bool write_commands(struct text *text, const struct plan *plan, struct topology *topology,
			   struct report *report)
{
	if (plan->previous && !plan->options->name)
		topology->name = plan->previous->name;
	print_commands(text, topology, plan->previous, plan->file, report);
	return true;
}

/* Slurm 23.11 has blocks too, but no BlockSizes. */
const struct emit_format emit_formats[] = {
	{"tree", "topology.conf", SLURM_FIRST, .has_tree = true, .write = write_conf},
	{"block", "topology.conf", SLURM_24_05, .has_blocks = true, .key = "blockname",
	 .write = write_conf},
	{"yaml", "topology.yaml", SLURM_25_05, .has_tree = true, .has_blocks = true,
	 .has_entries = true, .pattern = "*.yaml", .write = write_yaml},
	{"scontrol", NULL, SLURM_25_05, .has_tree = true, .has_blocks = true,
	 .write = write_commands},
	{0},
};

const struct emit_format *emit_format_named(const char *name)
{
	for (const struct emit_format *format = emit_formats; format->name; format++)
		if (strcmp(format->name, name) == 0)
			return format;
	return NULL;
}

const struct emit_format *emit_format_of(const char *path, struct strings lines)
{
	for (const struct emit_format *format = emit_formats; format->name; format++)
		if (path && format->pattern && fnmatch(format->pattern, path, 0) == 0)
			return format;
	for (const struct emit_format *format = emit_formats; format->name; format++)
		for (int i = 0; i < lines.count && format->key; i++)
			if (take(&(const char *){lines.at[i]}, format->key))
				return format;
	return emit_formats;
}
