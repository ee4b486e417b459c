/* Which partitions the blocks serve, and what that means for the nodes that are in no block. */
#include "base/hostlist.h"
#include "slurm/write/writer.h"

bool blocks_are_default(const struct plan *plan)
{
	const struct emit_options *options = plan->options;
	const struct topology *in_use = topologies_get(plan->file, BLOCK_TOPOLOGY);

	if (!emit_has_block_entry(options) || !options->block_tag || options->with_block)
		return false;
	if (options->shared)
		return in_use && !in_use->secondary;
	/* A site that has given the blocks to some partitions wants the tree for the others. */
	for (int p = 0; p < options->partition_count && in_use && in_use->secondary; p++)
		if (options->partitions[p].topology &&
		    strcmp(options->partitions[p].topology, BLOCK_TOPOLOGY) == 0)
			return false;
	return true;
}

static void warn_of_shared_partition(const struct topology *blocks,
				     const struct emit_partition *partition, struct report *report)
{
	struct strings outside = {0};
	bool has_blocks = false;

	for (int i = 0; i < partition->nodes.count; i++) {
		int n = topology_find_node(blocks, partition->nodes.at[i]);

		if (n != NONE && blocks->nodes[n].leaf == NONE)
			strings_add(report->arena, &outside, partition->nodes.at[i]);
		else
			has_blocks |= n != NONE;
	}
	if (has_blocks && outside.count > 0)
		report_warn(
			report, "partitions that also have nodes in no block",
			"jobs there do not get those nodes, so give them a partition of their own",
			"%.80s has %.200s", partition->name,
			hostlist_brief(report->arena, outside));
}

/* Slurm schedules such nodes flat, but only where a job's candidates include none of a block. */
void warn_of_nodes_outside(const struct topology *blocks, const struct emit_options *options,
			   struct report *report)
{
	for (int n = 0; n < blocks->node_count && !options->partitions; n++)
		if (blocks->nodes[n].leaf == NONE)
			report_warn_host(
				report, "nodes in no block",
				"if they share a partition with nodes of a block, jobs "
				"there do not get them, so give them a partition of their own",
				blocks->nodes[n].name);
	for (int p = 0; options->partitions && p < options->partition_count; p++) {
		const char *named = options->partitions[p].topology;

		if (named ? strcmp(named, blocks->name) == 0 : !blocks->secondary)
			warn_of_shared_partition(blocks, &options->partitions[p], report);
	}
}
