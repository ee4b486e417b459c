/*
 * The graph in memory: one flat array for each type of record in topopipe-graph(5).
 *
 * Records refer to each other by index. To change a graph, add records, replace their tags or set
 * `removed`, then call graph_normalize(). A normalized graph has every array sorted, no record
 * twice and no dangling reference, so the same facts give the same indexes. Everything that reads a
 * graph expects it normalized.
 */
#ifndef TOPOPIPE_GRAPH_H
#define TOPOPIPE_GRAPH_H

#include "base/names.h"
#include "base/report.h"
#include "graph/tags.h"

/* InfiniBand numbers ports in 8 bits; the rest is room for other fabrics. */
enum { PORT_LIMIT = 65535 };

/* Higher LIDs are for multicast, and 0 is none. A port has 2^LMC of them in a row. */
enum { UNICAST_LID_LIMIT = 0xbfff, LMC_LIMIT = 7 };

/* KIND_ABSENT is something that a record has named, and that has no record of its own yet. */
enum kind { KIND_ABSENT, KIND_ADAPTER, KIND_HOST, KIND_ROUTER, KIND_SWITCH, KIND_VIRTUAL };

/* The record type of each kind: "adapter", "host"... */
const char *kind_name(enum kind kind);

enum { NODE_ID_SIZE = sizeof "S-0123456789abcdef" };

/* Spells the ID of a switch, adapter or router into `id`, and returns that. */
const char *node_id(char id[NODE_ID_SIZE], enum kind kind, uint64_t guid);

/* A node (switch, adapter or router), a host or a virtual switch. */
struct entity {
	const char *tags;
	const char *name; /* a node's ID */
	enum kind kind;
	int host;     /* an adapter's host, else NONE; graph_normalize() sets it from host= */
	bool implied; /* a host that only an adapter's host= speaks of */
	bool removed; /* also removes the records that refer to it, and a host's adapters */
};

struct entities {
	struct entity *at;
	int count;
	struct names index;
};

/* One end of a cable. */
struct end {
	int node, port;
};

/* A `port` or a `route` record. */
struct port {
	const char *tags;
	struct end end;
	bool removed;
};

struct ports {
	struct port *at;
	int count;
};

/* Once normalized, `a` is the lesser end. */
struct link {
	const char *tags;
	struct end a, b;
	bool removed;
};

struct member {
	const char *tags;
	int parent;	/* a virtual switch */
	enum kind kind; /* KIND_HOST, KIND_SWITCH or KIND_VIRTUAL */
	int child;	/* in hosts, nodes or virtuals */
	bool removed;
};

struct trunk {
	const char *tags;
	int a, b; /* virtual switches */
	bool removed;
};

/*
 * A `dist` or `path` record, or one of unknown type, all of whose fields then count as fixed.
 * It may name things that the graph lacks.
 */
struct other {
	const char *tags;
	const char **fields; /* the type, the fixed fields, then NULL */
	bool removed;
};

/* Hears of records as they come, for a caller to whom their order matters. */
struct observer {
	void (*entity)(struct observer *self, const struct entity *entity, const char *tags);
	void (*next_graph)(struct observer *self); /* the records of another graph start here */
};

struct graph {
	struct arena *arena;	  /* owns the graph and all its strings */
	struct entities nodes;	  /* by ID, in byte order */
	struct entities hosts;	  /* in natural order */
	struct entities virtuals; /* in natural order */
	struct ports ports, routes;
	struct {
		struct link *at;
		int count;
	} links;
	struct {
		struct member *at;
		int count;
	} members;
	struct {
		struct trunk *at;
		int count;
	} trunks;
	struct {
		struct other *at;
		int count;
	} others;
	bool later_wins;	   /* of two values for one tag; otherwise they are an error */
	struct observer *observer; /* or NULL */
};

struct graph *graph_create(struct arena *arena);

/* The index of `name`, or NONE. */
int entities_find(const struct entities *entities, const char *name);

/* The index of `name`, which is copied and added as KIND_ABSENT where new. */
int entities_refer(struct entities *entities, const char *name);

/* The names of some entities, such as the hosts for a hostlist. */
struct strings entities_names(struct arena *arena, const struct entities *entities,
			      struct ints which);

/* The array that holds entities of this kind. */
struct entities *graph_entities(struct graph *graph, enum kind kind);

/*
 * Adds an entity, or brings back a removed one, and returns its index. Where it has tags already,
 * the new ones win. Here and below, `tags` is kept and not copied.
 */
int graph_add(struct graph *graph, enum kind kind, const char *name, const char *tags);

void graph_add_port(struct graph *graph, struct end end, const char *tags);
void graph_add_route(struct graph *graph, struct end end, const char *tags);
void graph_add_link(struct graph *graph, struct end a, struct end b, const char *tags);
void graph_add_member(struct graph *graph, int parent, enum kind kind, int child, const char *tags);
void graph_add_trunk(struct graph *graph, int a, int b, const char *tags);

/* Copies `fields`: the type and the fixed fields. */
void graph_add_other(struct graph *graph, const char *const *fields, int count, const char *tags);

/*
 * Sorts, unites repeated records, and drops what is removed or refers to something removed or
 * absent, the last with a warning. Indexes change. Fails where one tag has two values.
 */
bool graph_normalize(struct graph *graph, struct report *report);

/* The same, faster, where only virtual, member and trunk records have changed. */
bool graph_normalize_tree(struct graph *graph, struct report *report);

/* The record for `end` among a normalized graph's ports or routes, or NULL. */
struct port *ports_find(const struct ports *ports, struct end end);

static inline int end_compare(struct end a, struct end b)
{
	return a.node != b.node ? a.node - b.node : a.port - b.port;
}

/* The end of `link` that is on `node`, and the other one. */
static inline struct end link_near(const struct link *link, int node)
{
	return link->a.node == node ? link->a : link->b;
}

static inline struct end link_far(const struct link *link, int node)
{
	return link->a.node == node ? link->b : link->a;
}

/* Reports that `record` has the tag `later` and another value for it in `earlier`. */
bool report_clash(struct report *report, const char *record, const char *earlier,
		  const char *later);

#endif
