#include "slurm/write/print.h"

#include "base/hostlist.h"

static void add_comment(struct text *text, const char *indent, const struct group *group,
			const struct emit_options *options)
{
	if (!group->about || options->no_comments)
		return;
	text_printf(text, "%s# ", indent);
	text_add_escaped(text, group->about);
	text_add_char(text, '\n');
}

/* What a group holds, as a hostlist; empty for a spare leaf. */
static const char *contents(struct arena *arena, const struct topology *topology, int group)
{
	return hostlist_string(arena, topology->groups[group].level > 0
					      ? topology_child_names(arena, topology, group)
					      : topology_node_names(arena, topology, group));
}

void print_conf(struct text *text, const struct topology *topology,
		const struct emit_options *options)
{
	struct ints sizes = topology->block_sizes;

	for (int g = 0; g < topology->group_count; g++) {
		const struct group *group = &topology->groups[g];
		const char *list = contents(text->arena, topology, g);

		add_comment(text, "", group, options);
		text_printf(text, "%s=%s",
			    topology->kind == TOPOLOGY_TREE ? "SwitchName" : "BlockName",
			    group->name);
		if (*list)
			text_printf(text, " %s=%s", group->level > 0 ? "Switches" : "Nodes", list);
		else if (group->node_list) /* which also loads before 25.05 */
			text_add(text, " Nodes=\"\"");
		if (options->link_speed && group->link_speed)
			text_printf(text, " LinkSpeed=%s", group->link_speed);
		text_add_char(text, '\n');
	}
	for (int i = 0; i < sizes.count; i++)
		text_printf(text, "%s%d%s", i == 0 ? "BlockSizes=" : "", sizes.at[i],
			    i + 1 < sizes.count ? "," : "\n");
}

/* Quotes keep a name such as 007 or no a string. */
void print_yaml(struct text *text, const struct topology *topology,
		const struct emit_options *options)
{
	text_printf(text, "- topology: \"%s\"\n  cluster_default: %s\n", topology->name,
		    topology->secondary ? "false" : "true");
	if (topology->kind == TOPOLOGY_FLAT) {
		text_add(text, "  flat: true\n");
	} else if (topology->kind == TOPOLOGY_TREE) {
		text_add(text, "  tree:\n    switches:\n");
	} else {
		text_add(text, "  block:\n    block_sizes:\n");
		for (int i = 0; i < topology->block_sizes.count; i++)
			text_printf(text, "      - %d\n", topology->block_sizes.at[i]);
		text_add(text, "    blocks:\n");
	}
	for (int g = 0; g < topology->group_count; g++) {
		const struct group *group = &topology->groups[g];
		const char *list = contents(text->arena, topology, g);

		add_comment(text, "      ", group, options);
		text_printf(text, "      - %s: \"%s\"\n", topology_noun(topology->kind),
			    group->name);
		if (*list)
			text_printf(text, "        %s: \"%s\"\n",
				    group->level > 0 ? "children" : "nodes", list);
	}
}

/* The names from the root down to `leaf`, joined by colons. */
static const char *path_to(struct arena *arena, const struct topology *topology, int leaf)
{
	const char *path = topology->groups[leaf].name;

	for (int g = topology->groups[leaf].parent; g != NONE; g = topology->groups[g].parent)
		path = arena_printf(arena, "%s:%s", topology->groups[g].name, path);
	return path;
}

/* Whether a node has the same switches above it in both topologies. */
static bool stays(const struct topology *tree, const struct node *node,
		  const struct topology *previous)
{
	int known = topology_find_node(previous, node->name), now = node->leaf;
	int was = known == NONE ? NONE : previous->nodes[known].leaf;

	if (known != NONE && was == NONE)
		return strcmp(tree->groups[now].name, UNPLACED) == 0;
	for (; was != NONE && now != NONE;
	     was = previous->groups[was].parent, now = tree->groups[now].parent)
		if (strcmp(previous->groups[was].name, tree->groups[now].name) != 0)
			return false;
	return was == now;
}

void print_commands(struct text *text, const struct topology *tree, const struct topology *previous,
		    struct report *report)
{
	for (int leaf = 0; leaf < tree->group_count; leaf++) {
		struct ints members = lists_get(&tree->members, leaf);
		struct strings moved = {0};
		const struct group *root = &tree->groups[leaf];

		for (int i = 0; i < members.count; i++)
			if (!previous || !stays(tree, &tree->nodes[members.at[i]], previous))
				strings_add(text->arena, &moved, tree->nodes[members.at[i]].name);
		if (moved.count == 0)
			continue;

		const char *list = hostlist_string(text->arena, moved);
		const char *quote = strchr(list, '[') ? "'" : ""; /* a shell reads that as a glob */

		text_printf(text, "scontrol update NodeName=%s%s%s Topology=%s:%s\n", quote, list,
			    quote, tree->name, path_to(text->arena, tree, leaf));
		while (root->parent != NONE)
			root = &tree->groups[root->parent];
		if (previous && !root->in_use)
			report_warn(report, "commands whose first switch Slurm may not have",
				    "they fail unless it does; install a whole file instead", "%s",
				    root->name);
	}
}
