/* The file of --rename: each host has one node, and matching gives no node to two hosts. */
#include "expansion.h"
#include "fuzz.h"

#include "same/hosts.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct renames renames = {.hosts.arena = arena};

	if (expands_too_far(input) || !renames_read(&renames, input))
		return;
	require(renames.hosts.count == renames.nodes.count);

	const int *ids = match_hosts(arena, renames.nodes, &renames.hosts);
	int *uses = ints_filled(arena, renames.hosts.count, 0);

	for (int i = 0; i < renames.nodes.count; i++)
		require(ids[i] == NONE || ++uses[ids[i]] == 1);
}
