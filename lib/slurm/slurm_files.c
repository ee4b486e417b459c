#include "slurm/slurm_files.h"

#include "base/hostlist.h"

static void add_comment(struct text *text, const char *indent, const struct group *group,
			const struct slurm_style *style)
{
	if (!group->about || style->no_comments)
		return;
	text_printf(text, "%s# ", indent);
	text_add_escaped(text, group->about);
	text_add_char(text, '\n');
}

/* What a group holds, as a hostlist; empty for a spare leaf. */
static const char *contents(struct arena *arena, const struct layout *layout, int group)
{
	return hostlist_string(arena, layout->groups[group].level > 0
					      ? layout_child_names(arena, layout, group)
					      : layout_nodes(arena, layout, group));
}

static void add_record(struct text *text, const char *key, const struct layout *layout, int g,
		       const struct slurm_style *style)
{
	const struct group *group = &layout->groups[g];
	const char *list = contents(text->arena, layout, g);

	add_comment(text, "", group, style);
	text_printf(text, "%s=%s", key, group->name);
	if (*list)
		text_printf(text, " %s=%s", group->level > 0 ? "Switches" : "Nodes", list);
	else if (group->says_empty)
		text_add(text, " Nodes=\"\"");
}

void slurm_add_tree(struct text *text, const struct layout *tree, const struct slurm_style *style)
{
	for (int g = 0; g < tree->group_count; g++) {
		add_record(text, "SwitchName", tree, g, style);
		if (style->link_speed && tree->groups[g].link_speed > 0)
			text_printf(text, " LinkSpeed=%d", tree->groups[g].link_speed);
		text_add_char(text, '\n');
	}
}

void slurm_add_blocks(struct text *text, const struct layout *blocks, struct ints sizes,
		      const struct slurm_style *style)
{
	for (int g = 0; g < blocks->group_count; g++) {
		add_record(text, "BlockName", blocks, g, style);
		text_add_char(text, '\n');
	}
	for (int i = 0; i < sizes.count; i++)
		text_printf(text, "%s%d", i == 0 ? "BlockSizes=" : ",", sizes.at[i]);
	text_add_char(text, '\n');
}

/* Quotes keep a name such as 007 or no a string. */
static void add_yaml_items(struct text *text, const char *key, const struct layout *layout,
			   const struct slurm_style *style)
{
	for (int g = 0; g < layout->group_count; g++) {
		const struct group *group = &layout->groups[g];
		const char *list = contents(text->arena, layout, g);

		add_comment(text, "      ", group, style);
		text_printf(text, "      - %s: \"%s\"\n", key, group->name);
		if (*list)
			text_printf(text, "        %s: \"%s\"\n",
				    group->level > 0 ? "children" : "nodes", list);
	}
}

void slurm_add_yaml_tree(struct text *text, const struct layout *tree,
			 const struct slurm_style *style)
{
	text_printf(text, "- topology: \"%s\"\n", style->tree_name);
	text_add(text, "  cluster_default: true\n  tree:\n    switches:\n");
	add_yaml_items(text, "switch", tree, style);
}

void slurm_add_yaml_blocks(struct text *text, const struct layout *blocks, struct ints sizes,
			   const struct slurm_style *style)
{
	text_add(text, "- topology: \"" BLOCK_TOPOLOGY "\"\n");
	text_add(text, "  cluster_default: false\n  block:\n    block_sizes:\n");
	for (int i = 0; i < sizes.count; i++)
		text_printf(text, "      - %d\n", sizes.at[i]);
	text_add(text, "    blocks:\n");
	add_yaml_items(text, "block", blocks, style);
}

void slurm_add_yaml_flat(struct text *text)
{
	text_add(text, "- topology: \"" FLAT_TOPOLOGY "\"\n");
	text_add(text, "  cluster_default: false\n  flat: true\n");
}

/* Whether a node has the same switches above it in both layouts. */
static bool stays(const struct layout *tree, const struct seat *seat, const struct layout *previous)
{
	int old_seat = layout_find_seat(previous, seat->node), now = seat->leaf;
	int was = old_seat == NONE ? NONE : previous->seats[old_seat].leaf;

	if (old_seat != NONE && was == NONE)
		return strcmp(tree->groups[now].name, UNPLACED) == 0;
	for (; was != NONE && now != NONE;
	     was = previous->groups[was].parent, now = tree->groups[now].parent)
		if (strcmp(previous->groups[was].name, tree->groups[now].name) != 0)
			return false;
	return was == now;
}

void slurm_add_updates(struct text *text, const struct layout *tree, const struct layout *previous,
		       const struct slurm_style *style, struct report *report)
{
	for (int leaf = 0; leaf < tree->group_count; leaf++) {
		struct ints seats = lists_get(&tree->members, leaf);
		struct strings moved = {0};
		const struct group *root = &tree->groups[leaf];

		for (int i = 0; i < seats.count; i++)
			if (!previous || !stays(tree, &tree->seats[seats.at[i]], previous))
				strings_add(text->arena, &moved, tree->seats[seats.at[i]].node);
		if (moved.count == 0)
			continue;

		const char *list = hostlist_string(text->arena, moved);
		const char *quote = strchr(list, '[') ? "'" : ""; /* a shell reads that as a glob */

		text_printf(text, "scontrol update NodeName=%s%s%s Topology=%s:%s\n", quote, list,
			    quote, style->tree_name, layout_path(text->arena, tree, leaf));
		while (root->parent != NONE)
			root = &tree->groups[root->parent];
		if (previous && !root->inherited)
			report_warn(report, "commands whose first switch Slurm may not have",
				    "they fail unless it does; install a whole file instead", "%s",
				    root->name);
	}
}
