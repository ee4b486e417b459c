#include "write/slurm_files.h"

#include "base/hostlist.h"

static void add_comment(struct text *text, const char *indent, const struct group *group,
			const struct topology_style *style)
{
	if (!group->about || style->no_comments)
		return;
	text_printf(text, "%s# ", indent);
	text_add_escaped(text, group->about);
	text_add_char(text, '\n');
}

void topology_add_tree(struct text *text, const struct layout *tree,
		       const struct topology_style *style)
{
	for (int g = 0; g < tree->group_count; g++) {
		const struct group *group = &tree->groups[g];

		add_comment(text, "", group, style);
		text_printf(text, "SwitchName=%s", group->name);
		if (group->level > 0) {
			text_add(text, " Switches=");
			hostlist_add(text, layout_child_names(text->arena, tree, g));
		} else if (lists_get(&tree->members, g).count > 0) {
			text_add(text, " Nodes=");
			hostlist_add(text, layout_nodes(text->arena, tree, g));
		}
		if (style->link_speed && group->link_speed > 0)
			text_printf(text, " LinkSpeed=%d", group->link_speed);
		text_add_char(text, '\n');
	}
}
