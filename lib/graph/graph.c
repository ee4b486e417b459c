#include "graph/graph.h"

#include <stdlib.h>

const char *kind_name(enum kind kind)
{
	static const char *const names[] = {
		[KIND_ABSENT] = "absent", [KIND_ADAPTER] = "adapter", [KIND_HOST] = "host",
		[KIND_ROUTER] = "router", [KIND_SWITCH] = "switch",   [KIND_VIRTUAL] = "virtual",
	};

	return names[kind];
}

const char *node_id(char id[NODE_ID_SIZE], enum kind kind, uint64_t guid)
{
	static const char letters[] = {
		[KIND_ADAPTER] = 'H', [KIND_ROUTER] = 'R', [KIND_SWITCH] = 'S'};

	id[0] = letters[kind];
	id[1] = '-';
	spell_guid(id + 2, guid);
	id[NODE_ID_SIZE - 1] = '\0';
	return id;
}

struct graph *graph_create(struct arena *arena)
{
	struct graph *graph = arena_alloc(arena, 1, sizeof *graph);

	graph->arena = arena;
	graph->nodes.index.arena = arena;
	graph->hosts.index.arena = arena;
	graph->virtuals.index.arena = arena;
	return graph;
}

int entities_find(const struct entities *entities, const char *name)
{
	return names_find(&entities->index, name);
}

int entities_refer(struct entities *entities, const char *name)
{
	int index = names_add(&entities->index, name);

	if (index == entities->count) {
		entities->at = arena_grow(entities->index.arena, entities->at, ++entities->count,
					  sizeof *entities->at);
		entities->at[index] = (struct entity){
			.tags = NO_TAGS, .name = entities->index.at[index], .host = NONE};
	}
	return index;
}

struct strings entities_names(struct arena *arena, const struct entities *entities,
			      struct ints which)
{
	struct strings names = {arena_grow(arena, NULL, which.count, sizeof(char *)), which.count};

	for (int i = 0; i < which.count; i++)
		names.at[i] = entities->at[which.at[i]].name;
	return names;
}

struct entities *graph_entities(struct graph *graph, enum kind kind)
{
	if (kind == KIND_HOST)
		return &graph->hosts;
	return kind == KIND_VIRTUAL ? &graph->virtuals : &graph->nodes;
}

int graph_add(struct graph *graph, enum kind kind, const char *name, const char *tags)
{
	struct entities *entities = graph_entities(graph, kind);
	int index = entities_refer(entities, name);
	struct entity *entity = &entities->at[index];

	entity->tags = tags_unite(graph->arena, entity->tags, tags);
	entity->kind = kind;
	entity->implied = entity->removed = false;
	if (graph->observer)
		graph->observer->entity(graph->observer, entity, tags);
	return index;
}

static void add_port(struct graph *graph, struct ports *ports, struct end end, const char *tags)
{
	ports->at = arena_grow(graph->arena, ports->at, ++ports->count, sizeof *ports->at);
	ports->at[ports->count - 1] = (struct port){.tags = tags, .end = end};
}

void graph_add_port(struct graph *graph, struct end end, const char *tags)
{
	add_port(graph, &graph->ports, end, tags);
}

void graph_add_route(struct graph *graph, struct end end, const char *tags)
{
	add_port(graph, &graph->routes, end, tags);
}

void graph_add_link(struct graph *graph, struct end a, struct end b, const char *tags)
{
	graph->links.at = arena_grow(graph->arena, graph->links.at, ++graph->links.count,
				     sizeof *graph->links.at);
	graph->links.at[graph->links.count - 1] = (struct link){.tags = tags, .a = a, .b = b};
}

void graph_add_member(struct graph *graph, int parent, enum kind kind, int child, const char *tags)
{
	graph->members.at = arena_grow(graph->arena, graph->members.at, ++graph->members.count,
				       sizeof *graph->members.at);
	graph->members.at[graph->members.count - 1] =
		(struct member){.tags = tags, .parent = parent, .kind = kind, .child = child};
}

void graph_add_trunk(struct graph *graph, int a, int b, const char *tags)
{
	graph->trunks.at = arena_grow(graph->arena, graph->trunks.at, ++graph->trunks.count,
				      sizeof *graph->trunks.at);
	graph->trunks.at[graph->trunks.count - 1] = (struct trunk){.tags = tags, .a = a, .b = b};
}

void graph_add_other(struct graph *graph, const char *const *fields, int count, const char *tags)
{
	const char **copy = arena_alloc(graph->arena, (size_t)count + 1, sizeof *copy);

	for (int i = 0; i < count; i++)
		copy[i] = arena_strdup(graph->arena, fields[i]);
	graph->others.at = arena_grow(graph->arena, graph->others.at, ++graph->others.count,
				      sizeof *graph->others.at);
	graph->others.at[graph->others.count - 1] = (struct other){.tags = tags, .fields = copy};
}

static int compare_with_port(const void *end, const void *port)
{
	return end_compare(*(const struct end *)end, ((const struct port *)port)->end);
}

struct port *ports_find(const struct ports *ports, struct end end)
{
	if (ports->count == 0)
		return NULL;
	return bsearch(&end, ports->at, ports->count, sizeof *ports->at, compare_with_port);
}

bool report_clash(struct report *report, const char *record, const char *earlier, const char *later)
{
	return report_error(report,
			    "%s has two values for %.*s, '%.80s' and '%.80s'; to join graphs that "
			    "disagree, use graph-merge; to compare them, use graph-diff",
			    record, tag_key_length(later), later, tags_get(earlier, later),
			    tag_value(later));
}
