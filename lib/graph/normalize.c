/* graph_normalize(): brings a changed graph back to its one canonical form. */
#include <stddef.h>

#include "base/parse.h"
#include "graph/graph.h"

/* New indexes, besides real ones, for entities that are gone. */
enum { WAS_REMOVED = NONE, WAS_ABSENT = -2 };

/* What became of each entity of one array. */
struct renumbering {
	const char **names; /* by old index */
	int *index;
};

struct normalizer {
	struct graph *graph;
	struct report *report;
	struct arena scratch;
	struct renumbering nodes, hosts, virtuals;
};

/* One array of records, each of which starts with its tags. */
struct table {
	const char *type;
	char *records;
	int *count;
	size_t size, removed_offset;
	int (*compare)(const void *a, const void *b);
	const char *(*describe)(const struct graph *graph, const void *record);
};

static void tie_adapters_to_hosts(struct graph *graph)
{
	for (int i = 0; i < graph->nodes.count; i++) {
		struct entity *node = &graph->nodes.at[i];
		const char *name = node->kind == KIND_ADAPTER ? tags_get(node->tags, "host") : NULL;

		node->host = NONE;
		if (!name || !*name || node->removed)
			continue;
		node->host = entities_refer(&graph->hosts, name);

		struct entity *host = &graph->hosts.at[node->host];

		host->implied |= host->kind == KIND_ABSENT;
		host->kind = KIND_HOST;
		node->removed = host->removed;
	}
}

/* An implied host goes with its last adapter, unless it has gained tags. */
static void drop_unimplied_hosts(struct normalizer *s)
{
	struct graph *graph = s->graph;
	bool *has_adapter = arena_alloc(&s->scratch, graph->hosts.count, sizeof *has_adapter);

	for (int i = 0; i < graph->nodes.count; i++)
		if (graph->nodes.at[i].host != NONE)
			has_adapter[graph->nodes.at[i].host] = true;
	for (int i = 0; i < graph->hosts.count; i++) {
		struct entity *host = &graph->hosts.at[i];

		host->implied &= !*host->tags;
		host->removed |= host->implied && !has_adapter[i];
	}
}

static int by_bytes(const void *names, int a, int b)
{
	const char *const *at = names;

	return strcmp(at[a], at[b]);
}

static int naturally(const void *names, int a, int b)
{
	const char *const *at = names;

	return natural_compare(at[a], at[b]);
}

/* Leaves little for the exact sort, whose comparisons are slow. */
static void sort_roughly(int *order, int count, const char **names, int name_count)
{
	struct arena scratch = {0};
	uint64_t *keys = arena_alloc(&scratch, name_count, sizeof *keys);

	for (int i = 0; i < name_count; i++)
		keys[i] = natural_key(names[i]);
	ints_sort_by_keys(order, count, keys);
	arena_free(&scratch);
}

static struct renumbering sort_entities(struct normalizer *s, struct entities *entities,
					compare_ids *compare)
{
	int count = entities->count, kept = 0;
	struct renumbering result = {entities->index.at,
				     ints_filled(&s->scratch, count, WAS_REMOVED)};
	int *order = ints_filled(&s->scratch, count, 0);

	for (int i = 0; i < count; i++) {
		if (entities->at[i].kind != KIND_ABSENT && !entities->at[i].removed)
			order[kept++] = i;
		else if (!entities->at[i].removed)
			result.index[i] = WAS_ABSENT;
	}
	if (compare == naturally)
		sort_roughly(order, kept, result.names, count);
	ints_sort(order, kept, compare, result.names);
	for (int i = 0; i < kept; i++)
		result.index[order[i]] = i;
	names_renumber(&entities->index, result.index, kept);

	/* Each swap puts one entity in its place. */
	memcpy(order, result.index, count * sizeof *order);
	for (int i = 0; i < count; i++) {
		for (int to; (to = order[i]) >= 0 && to != i;) {
			struct entity displaced = entities->at[to];

			entities->at[to] = entities->at[i];
			entities->at[i] = displaced;
			order[i] = order[to];
			order[to] = to;
		}
	}
	entities->count = kept;
	return result;
}

/* Updates one reference of a record, and removes the record where its target is gone. */
static void follow(struct normalizer *s, const struct renumbering *to, int *reference,
		   bool *removed)
{
	int index = to->index[*reference];

	if (index == WAS_ABSENT && !*removed)
		report_warn(
			s->report,
			"records that were dropped, because they name something that has no record",
			NULL, "%.80s", to->names[*reference]);
	*removed |= index < 0;
	*reference = index;
}

static void swap_ends(struct link *link)
{
	struct end first = link->b;

	link->b = link->a;
	link->a = first;
}

static void follow_cabling(struct normalizer *s)
{
	struct graph *graph = s->graph;

	for (int i = 0; i < graph->nodes.count; i++)
		if (graph->nodes.at[i].host != NONE)
			graph->nodes.at[i].host = s->hosts.index[graph->nodes.at[i].host];
	for (int i = 0; i < graph->ports.count; i++)
		follow(s, &s->nodes, &graph->ports.at[i].end.node, &graph->ports.at[i].removed);
	for (int i = 0; i < graph->routes.count; i++)
		follow(s, &s->nodes, &graph->routes.at[i].end.node, &graph->routes.at[i].removed);
	for (int i = 0; i < graph->links.count; i++) {
		struct link *link = &graph->links.at[i];

		follow(s, &s->nodes, &link->a.node, &link->removed);
		follow(s, &s->nodes, &link->b.node, &link->removed);
		if (end_compare(link->a, link->b) > 0)
			swap_ends(link);
	}
}

static bool follow_tree(struct normalizer *s)
{
	struct graph *graph = s->graph;

	for (int i = 0; i < graph->members.count; i++) {
		struct member *member = &graph->members.at[i];
		const struct renumbering *to = member->kind == KIND_HOST ? &s->hosts : &s->virtuals;

		follow(s, &s->virtuals, &member->parent, &member->removed);
		follow(s, member->kind == KIND_SWITCH ? &s->nodes : to, &member->child,
		       &member->removed);
		if (!member->removed && member->kind == KIND_SWITCH &&
		    graph->nodes.at[member->child].kind != KIND_SWITCH)
			return report_error(s->report,
					    "%.80s is a member switch of %.80s, but no switch",
					    graph->nodes.at[member->child].name,
					    graph->virtuals.at[member->parent].name);
	}
	for (int i = 0; i < graph->trunks.count; i++) {
		struct trunk *trunk = &graph->trunks.at[i];

		follow(s, &s->virtuals, &trunk->a, &trunk->removed);
		follow(s, &s->virtuals, &trunk->b, &trunk->removed);

		int lesser = min_int(trunk->a, trunk->b);

		trunk->b = max_int(trunk->a, trunk->b);
		trunk->a = lesser;
	}
	return true;
}

static bool is_removed(const struct entities *entities, const char *name)
{
	int index = entities_find(entities, name);

	return index != NONE && entities->at[index].removed;
}

/* Answers stand without the graph that they came from, but go with what they speak of. */
static void drop_stale_answers(struct graph *graph)
{
	for (int i = 0; i < graph->others.count; i++) {
		struct other *other = &graph->others.at[i];
		const char **ends = other->fields + 1;
		const struct entities *entities = &graph->hosts;

		if (strcmp(other->fields[0], "dist") == 0) {
			if (strcmp(*ends, "host") != 0)
				entities = **ends == 's' ? &graph->nodes : &graph->virtuals;
			ends++;
		} else if (strcmp(other->fields[0], "path") != 0) {
			continue;
		}
		other->removed |= is_removed(entities, ends[0]) || is_removed(entities, ends[1]);
	}
}

static int compare_ports(const void *a, const void *b)
{
	return end_compare(((const struct port *)a)->end, ((const struct port *)b)->end);
}

static int compare_links(const void *first, const void *second)
{
	const struct link *x = first, *y = second;
	int order = end_compare(x->a, y->a);

	return order != 0 ? order : end_compare(x->b, y->b);
}

static int compare_members(const void *first, const void *second)
{
	const struct member *x = first, *y = second;

	if (x->parent != y->parent)
		return x->parent - y->parent;
	return x->kind != y->kind ? (int)x->kind - (int)y->kind : x->child - y->child;
}

static int compare_trunks(const void *first, const void *second)
{
	const struct trunk *x = first, *y = second;

	return x->a != y->a ? x->a - y->a : x->b - y->b;
}

static int compare_others(const void *first, const void *second)
{
	const char **x = ((const struct other *)first)->fields;
	const char **y = ((const struct other *)second)->fields;

	while (*x && *y && strcmp(*x, *y) == 0) {
		x++;
		y++;
	}
	return *x && *y ? natural_compare(*x, *y) : !*y - !*x;
}

static const char *describe_end(const struct graph *graph, struct end end)
{
	return arena_printf(graph->arena, "%.80s %d", graph->nodes.at[end.node].name, end.port);
}

static const char *describe_port(const struct graph *graph, const void *port)
{
	return describe_end(graph, ((const struct port *)port)->end);
}

static const char *describe_link(const struct graph *graph, const void *link)
{
	return describe_end(graph, ((const struct link *)link)->a);
}

static const char *describe_member(const struct graph *graph, const void *member)
{
	return graph->virtuals.at[((const struct member *)member)->parent].name;
}

static const char *describe_trunk(const struct graph *graph, const void *trunk)
{
	return graph->virtuals.at[((const struct trunk *)trunk)->a].name;
}

static const char *describe_other(const struct graph *graph, const void *other)
{
	const char **fields = ((const struct other *)other)->fields;

	return arena_printf(graph->arena, "%s %.80s", fields[0], fields[1]);
}

static char *record_at(const struct table *table, int index)
{
	return table->records + (size_t)index * table->size;
}

static int compare_records(const void *context, int a, int b)
{
	const struct table *table = context;

	return table->compare(record_at(table, a), record_at(table, b));
}

static bool was_removed(const struct table *table, int index)
{
	return record_at(table, index)[table->removed_offset];
}

/* True of nearly every graph that is read, since writers sort. */
static bool is_normalized(const struct table *table)
{
	for (int i = 0; i < *table->count; i++)
		if (was_removed(table, i) || (i > 0 && compare_records(table, i - 1, i) >= 0))
			return false;
	return true;
}

static bool unite_records(struct normalizer *s, const struct table *table, void *kept, void *repeat)
{
	const char **tags = kept, *more = *(const char **)repeat;
	const char *clash = tags_clash(*tags, more);

	if (clash && !s->graph->later_wins) {
		const char *record = arena_printf(s->graph->arena, "the %s record of %.160s",
						  table->type, table->describe(s->graph, kept));

		return report_clash(s->report, record, *tags, clash);
	}
	*tags = tags_unite(s->graph->arena, *tags, more);
	return true;
}

static bool normalize_table(struct normalizer *s, const struct table *table)
{
	if (is_normalized(table))
		return true;

	struct table old = *table;
	int *order = ints_filled(&s->scratch, *table->count, 0);
	int count = 0, kept = 0;

	old.records = arena_alloc(&s->scratch, *table->count, table->size);
	memcpy(old.records, table->records, *table->count * table->size);
	for (int i = 0; i < *table->count; i++)
		if (!was_removed(table, i))
			order[count++] = i;
	ints_sort(order, count, compare_records, table);
	for (int i = 0; i < count; i++) {
		bool repeats = i > 0 && compare_records(&old, order[i - 1], order[i]) == 0;

		if (!repeats)
			memcpy(record_at(table, kept++), record_at(&old, order[i]), table->size);
		else if (!unite_records(s, table, record_at(table, kept - 1),
					record_at(&old, order[i])))
			return false;
	}
	*table->count = kept;
	return true;
}

static bool normalize_tables(struct normalizer *s)
{
	struct graph *g = s->graph;
	const struct table tables[] = {
		{"port", (char *)g->ports.at, &g->ports.count, sizeof(struct port),
		 offsetof(struct port, removed), compare_ports, describe_port},
		{"route", (char *)g->routes.at, &g->routes.count, sizeof(struct port),
		 offsetof(struct port, removed), compare_ports, describe_port},
		{"link", (char *)g->links.at, &g->links.count, sizeof(struct link),
		 offsetof(struct link, removed), compare_links, describe_link},
		{"member", (char *)g->members.at, &g->members.count, sizeof(struct member),
		 offsetof(struct member, removed), compare_members, describe_member},
		{"trunk", (char *)g->trunks.at, &g->trunks.count, sizeof(struct trunk),
		 offsetof(struct trunk, removed), compare_trunks, describe_trunk},
		{"answer", (char *)g->others.at, &g->others.count, sizeof(struct other),
		 offsetof(struct other, removed), compare_others, describe_other},
	};

	for (int i = 0; i < COUNT_OF(tables); i++)
		if (!normalize_table(s, &tables[i]))
			return false;
	return true;
}

/* A renumbering that changes nothing. */
static struct renumbering as_they_are(struct normalizer *s, const struct entities *entities)
{
	return (struct renumbering){entities->index.at,
				    ints_sequence(&s->scratch, entities->count)};
}

bool graph_normalize_tree(struct graph *graph, struct report *report)
{
	struct normalizer s = {.graph = graph, .report = report};

	s.nodes = as_they_are(&s, &graph->nodes);
	s.hosts = as_they_are(&s, &graph->hosts);
	s.virtuals = sort_entities(&s, &graph->virtuals, naturally);

	bool ok = follow_tree(&s) && normalize_tables(&s);

	arena_free(&s.scratch);
	return ok;
}

bool graph_normalize(struct graph *graph, struct report *report)
{
	struct normalizer s = {.graph = graph, .report = report};

	tie_adapters_to_hosts(graph);
	drop_unimplied_hosts(&s);
	drop_stale_answers(graph);
	s.nodes = sort_entities(&s, &graph->nodes, by_bytes);
	s.hosts = sort_entities(&s, &graph->hosts, naturally);
	s.virtuals = sort_entities(&s, &graph->virtuals, naturally);
	follow_cabling(&s);

	bool ok = follow_tree(&s) && normalize_tables(&s);

	arena_free(&s.scratch);
	return ok;
}
