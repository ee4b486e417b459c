/*
 * Whose adapter is it? Root on a node sets its adapters' descriptions, and so can give them any
 * name. Where it is known which adapters a host has, one node cannot move another that way.
 */
#include "same/cables.h"
#include "update/steps.h"

/* What today's adapters say of a known host. */
struct host_today {
	bool held;     /* one of its own has its name */
	bool given_up; /* one of its own has another name */
	bool claimed;  /* another has its name */
	int leaf;      /* of the switches that hold it, the one with the fewest hosts; or NONE */
};

struct claims {
	const struct side *scan;
	const struct cabling *today, *before;
	const bool *is_node;
	struct host_today *hosts;
};

/* An adapter of the scan. Hosts are those of the known graph, or NONE. */
struct adapter {
	int node, known_node;
	int owner, claim; /* the host that it had, and the one that it names */
	bool is_named;
	int leaf; /* today's switch of its first cable, or NONE */
};

static int first_switch(const struct cabling *cabling, int node)
{
	struct ints links = lists_get(&cabling->links, node);

	return links.count == 0
		       ? NONE
		       : cabling->switch_of[link_far(&cabling->graph->links.at[links.at[0]], node)
						    .node];
}

static struct adapter look_at(const struct claims *claims, int node)
{
	int was = claims->scan->match[THING_NODE][node];
	int host = claims->scan->graph->nodes.at[node].host;

	return (struct adapter){
		.node = node,
		.known_node = was,
		.owner = was == NONE ? NONE : claims->before->graph->nodes.at[was].host,
		.claim = host == NONE ? NONE : claims->scan->match[THING_HOST][host],
		.is_named = host != NONE,
		.leaf = first_switch(claims->today, node),
	};
}

static int size_of(const struct claims *claims, int leaf)
{
	return lists_get(&claims->today->hosts, leaf).count;
}

static void note(struct claims *claims, struct adapter adapter)
{
	if (adapter.owner != NONE && adapter.claim == adapter.owner) {
		struct host_today *host = &claims->hosts[adapter.owner];

		host->held = true;
		if (adapter.leaf != NONE &&
		    (host->leaf == NONE ||
		     size_of(claims, adapter.leaf) < size_of(claims, host->leaf)))
			host->leaf = adapter.leaf;
		return;
	}
	if (adapter.owner != NONE && adapter.is_named)
		claims->hosts[adapter.owner].given_up = true;
	if (adapter.claim != NONE)
		claims->hosts[adapter.claim].claimed = true;
}

/* Whether it was one of Slurm's nodes, and is cabled as it was: then it is still that machine. */
static bool is_in_its_node(const struct claims *claims, struct adapter adapter)
{
	if (adapter.owner == NONE || !claims->is_node[adapter.owner] || adapter.leaf == NONE)
		return false;

	int leaf = same_switch(claims->scan, adapter.leaf);

	return leaf != NONE &&
	       ints_find(lists_get(&claims->before->hosts, leaf), adapter.owner) != NONE;
}

/* Whether it is cabled where a further or a new adapter of the host that it names would be. */
static bool fits(const struct claims *claims, struct adapter adapter)
{
	int home = claims->hosts[adapter.claim].leaf;
	int self = claims->today->graph->nodes.at[adapter.node].host;

	if (adapter.leaf == NONE || home == NONE || adapter.leaf == home)
		return true;

	int leaf = same_switch(claims->scan, adapter.leaf);
	struct ints mates = lists_get(&claims->today->hosts, home);
	struct ints others = lists_get(&claims->today->hosts, adapter.leaf);

	if (leaf != NONE &&
	    ints_find(lists_get(&claims->before->hosts, leaf), adapter.claim) != NONE)
		return true;
	for (int i = 0; i < mates.count; i++)
		if (mates.at[i] != self && ints_find(others, mates.at[i]) != NONE)
			return true;
	return mates.count == 1 && others.count == 1;
}

static bool is_believed(const struct claims *claims, struct adapter adapter)
{
	const struct entity *node = &claims->today->graph->nodes.at[adapter.node];

	if (!node_has_guid(node) || tags_have(node->tags, "host_from", "map") ||
	    (adapter.is_named && (adapter.claim == NONE || adapter.claim == adapter.owner)))
		return true;

	bool in_its_node = is_in_its_node(claims, adapter);

	if (adapter.is_named && claims->hosts[adapter.claim].held)
		return !in_its_node && fits(claims, adapter);
	return !in_its_node || claims->hosts[adapter.owner].claimed ||
	       (adapter.is_named && claims->hosts[adapter.claim].given_up);
}

static void warn(const struct claims *claims, struct adapter adapter, struct report *report)
{
	const struct graph *scan = claims->today->graph, *known = claims->before->graph;
	const char *id = scan->nodes.at[adapter.node].name;

	report_warn(
		report, "adapters that claim another host's name",
		"they are not believed, so mend their descriptions, or give --force for one run",
		"%s%s%s claims %s", id, adapter.owner == NONE ? "" : " of ",
		adapter.owner == NONE ? "" : known->hosts.at[adapter.owner].name,
		known->hosts.at[adapter.claim].name);
}

static void restore_name(struct graph *scan, const struct graph *known, struct adapter adapter)
{
	static const char *const keys[] = {"dev", "host", "host_from"};
	const char *was =
		adapter.owner == NONE ? NO_TAGS : known->nodes.at[adapter.known_node].tags;
	struct entity *node = &scan->nodes.at[adapter.node];

	for (int i = 0; i < COUNT_OF(keys); i++)
		node->tags = tags_set(scan->arena, node->tags, keys[i], tags_get(was, keys[i]));
}

/* A host that only a false claim spoke of is off, and is left for recall_silent() to bring back. */
static bool drop_hosts_without_adapters(struct graph *scan, struct strings claimed,
					struct report *report)
{
	struct arena scratch = {0};
	const struct cabling *cabling = cabling_create(&scratch, scan);

	for (int i = 0; i < claimed.count; i++) {
		int host = entities_find(&scan->hosts, claimed.at[i]);

		if (host != NONE && lists_get(&cabling->adapters, host).count == 0)
			scan->hosts.at[host].removed = true;
	}
	arena_free(&scratch);
	return graph_normalize(scan, report);
}

bool claims_check(struct graph *scan, const struct graph *known, const bool *is_node,
		  struct report *report)
{
	struct arena scratch = {0};
	const struct side *sides = match_graphs(&scratch, known, scan, MATCH_IDS);
	struct claims claims = {&sides[NEW], sides[NEW].cabling, sides[OLD].cabling, is_node,
				arena_alloc(&scratch, known->hosts.count, sizeof *claims.hosts)};
	struct strings claimed = {0};
	bool changed = false;

	for (int h = 0; h < known->hosts.count; h++)
		claims.hosts[h].leaf = NONE;
	for (int n = 0; n < scan->nodes.count; n++)
		note(&claims, look_at(&claims, n));
	for (int n = 0; n < scan->nodes.count; n++) {
		struct adapter adapter = look_at(&claims, n);

		if (is_believed(&claims, adapter))
			continue;
		if (adapter.is_named) {
			warn(&claims, adapter, report);
			strings_add(scan->arena, &claimed, known->hosts.at[adapter.claim].name);
		}
		restore_name(scan, known, adapter);
		changed = true;
	}
	arena_free(&scratch);
	return !changed || (graph_normalize(scan, report) &&
			    drop_hosts_without_adapters(scan, claimed, report));
}
