#include "slurm/topology.h"

#include "graph/tree.h"

const char *topology_noun(enum topology_kind kind)
{
	static const char *const nouns[] = {"switch", "block", "ring", "torus", "flat"};

	return nouns[kind];
}

static const char *entry_tags(struct arena *arena, const struct topoconf *conf, int index)
{
	const char *speed = conf->entries[index].link_speed;

	if (conf->kind != TOPOLOGY_TREE)
		return tags_set_int(arena,
				    tags_set(arena, NO_TAGS, "kind", topology_noun(conf->kind)),
				    "position", index);
	/* scontrol prints the default where the file gives none. */
	return speed && strcmp(speed, "1") != 0 ? tags_set(arena, NO_TAGS, "link_speed", speed)
						: NO_TAGS;
}

struct graph *topoconf_to_graph(struct arena *arena, const struct topoconf *conf,
				struct report *report)
{
	struct graph *graph = graph_create(arena);

	for (int i = 0; i < conf->count; i++) {
		const struct topoconf_entry *entry = &conf->entries[i];

		if (!*entry->name) {
			report_error(report, "%s: this %s has an empty name; give it one",
				     place_string(arena, entry->place), topology_noun(conf->kind));
			return NULL;
		}

		int parent =
			graph_add(graph, KIND_VIRTUAL, entry->name, entry_tags(arena, conf, i));

		for (int k = 0; k < entry->nodes.count; k++)
			graph_add_member(graph, parent, KIND_HOST,
					 graph_add(graph, KIND_HOST, entry->nodes.at[k], NO_TAGS),
					 NO_TAGS);
		for (int k = 0; k < entry->children.count; k++)
			graph_add_member(graph, parent, KIND_VIRTUAL,
					 entities_refer(&graph->virtuals, entry->children.at[k]),
					 NO_TAGS);
	}

	struct tree *tree =
		graph_normalize(graph, report) ? tree_create(arena, graph, report) : NULL;

	for (int v = 0; tree && v < graph->virtuals.count; v++) {
		const char **tags = &graph->virtuals.at[v].tags;

		*tags = tags_set_int(arena, *tags, "level", tree->level[v]);
	}
	return tree ? graph : NULL;
}
