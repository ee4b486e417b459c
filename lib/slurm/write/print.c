#include "slurm/write/writer.h"

#include "base/hostlist.h"
#include "slurm/block_sizes.h"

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
	if (sizes.count > 0)
		text_printf(text, "BlockSizes=%s\n", block_sizes_string(text->arena, sizes));
}

/* Quotes keep a name such as 007 or no a string. */
void print_yaml_body(struct text *text, const struct topology *topology,
		     const struct emit_options *options)
{
	if (topology->kind == TOPOLOGY_FLAT) {
		text_add(text, "flat: true\n");
	} else if (topology->kind == TOPOLOGY_TREE) {
		text_add(text, "tree:\n  switches:\n");
	} else {
		text_add(text, "block:\n  block_sizes:\n");
		for (int i = 0; i < topology->block_sizes.count; i++)
			text_printf(text, "    - %d\n", topology->block_sizes.at[i]);
		text_add(text, "  blocks:\n");
	}
	for (int g = 0; g < topology->group_count; g++) {
		const struct group *group = &topology->groups[g];
		const char *list = contents(text->arena, topology, g);

		add_comment(text, "    ", group, options);
		text_printf(text, "    - %s: \"%s\"\n", topology_noun(topology->kind), group->name);
		if (*list)
			text_printf(text, "      %s: \"%s\"\n",
				    group->level > 0 ? "children" : "nodes", list);
	}
}

void print_indented(struct text *text, const char *lines, int first, int others,
		    const char *line_end)
{
	for (int indent = first; *lines; indent = others) {
		int length = (int)strcspn(lines, "\n");

		text_printf(text, "%*s%.*s%s", indent, "", length, lines, line_end);
		lines += length + 1;
	}
}

void print_yaml(struct text *text, const struct topology *topology,
		const struct emit_options *options)
{
	struct text body = {.arena = text->arena};

	text_printf(text, "- topology: \"%s\"\n  cluster_default: %s\n", topology->name,
		    topology->secondary ? "false" : "true");
	print_yaml_body(&body, topology, options);
	print_indented(text, text_string(&body), 2, 2, "\n");
}
