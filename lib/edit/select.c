#include "edit/select.h"

#include <fnmatch.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "edit/select_private.h"
#include "fold/fold.h"
#include "graph/tree.h"

struct selector {
	struct graph *graph;
	const struct selection *selection;
	struct report *report;
	struct arena scratch;
	struct cabling *cabling;
	struct tree *tree;
};

static bool *flags(struct selector *s, int count)
{
	return arena_alloc(&s->scratch, count, sizeof(bool));
}

static bool matches_any(struct strings globs, const char *name)
{
	for (int i = 0; i < globs.count; i++)
		if (fnmatch(globs.at[i], name, 0) == 0)
			return true;
	return false;
}

static bool has_wanted_tags(struct strings wanted, const char *tags)
{
	for (int i = 0; i < wanted.count; i++) {
		const char *value = tags_get(tags, wanted.at[i]);
		bool found = false;

		for (int k = 0; value && k < wanted.count; k++)
			found |= tag_compare(wanted.at[i], wanted.at[k]) == 0 &&
				 strcmp(value, tag_value(wanted.at[k])) == 0;
		if (!found)
			return false;
	}
	return true;
}

void mark_hosts(struct arena *arena, const struct graph *graph, struct strings names, bool *marked,
		struct strings *unknown)
{
	for (int i = 0; i < names.count; i++) {
		int host = entities_find(&graph->hosts, names.at[i]);

		if (host == NONE)
			strings_add(arena, unknown, names.at[i]);
		else
			marked[host] = true;
	}
	strings_sort_unique(unknown);
}

static void select_hosts(struct selector *s)
{
	const struct selection *want = s->selection;
	struct strings missing = {0}, gone = {0};
	bool *kept = flags(s, s->graph->hosts.count), *dropped = flags(s, s->graph->hosts.count);

	if (want->hosts)
		mark_hosts(&s->scratch, s->graph, *want->hosts, kept, &missing);
	mark_hosts(&s->scratch, s->graph, want->drop_hosts, dropped, &gone);
	for (int i = 0; i < s->graph->hosts.count; i++) {
		struct entity *host = &s->graph->hosts.at[i];

		host->removed |= (want->hosts && !kept[i]) || dropped[i] ||
				 (want->match.count > 0 && !matches_any(want->match, host->name)) ||
				 !has_wanted_tags(want->where, host->tags);
	}
	for (int i = 0; i < missing.count; i++)
		report_warn(s->report, "hosts to keep that the graph lacks", NULL, "%s",
			    missing.at[i]);
	if (gone.count > 0)
		report_note(s->report, "hosts to drop that the graph lacks: %s",
			    hostlist_brief(&s->scratch, gone));
}

/* An aggregation node is part of its switch, and stays or goes with that. */
static void select_adapters(struct selector *s)
{
	const struct selection *want = s->selection;
	bool picks_hosts = want->hosts || want->match.count > 0 || want->where.count > 0;

	for (int i = 0; i < s->graph->nodes.count; i++) {
		struct entity *node = &s->graph->nodes.at[i];
		const char *device = tags_get_or(node->tags, "dev", "");

		if (node->kind != KIND_ADAPTER || is_aggregation_node(node))
			continue;

		bool misses = want->devices.count > 0 && !matches_any(want->devices, device);

		if (misses && !*device && !node->removed && node->host != NONE &&
		    !s->graph->hosts.at[node->host].removed)
			report_warn(s->report,
				    "adapters that --devices drops for want of a device name",
				    "merge in their hosts' XML, or use --drop-devices",
				    "%.80s of %.80s", node->name,
				    s->graph->hosts.at[node->host].name);
		node->removed |= (picks_hosts && node->host == NONE) || misses ||
				 matches_any(want->drop_devices, device);
	}
}

/* One prefix has several spellings, such as fe80:0000:0000:0001 and 0xfe80000000000001. */
static bool is_in_subnet(const char *tags, const char *subnet)
{
	const char *label = tags_get(tags, "subnet");
	uint64_t a, b;

	return label && (strcmp(label, subnet) == 0 ||
			 (parse_guid(label, &a) && parse_guid(subnet, &b) && a == b));
}

static bool is_in_wanted_subnet(const struct selector *s, const char *tags)
{
	for (int i = 0; i < s->selection->subnets.count; i++)
		if (is_in_subnet(tags, s->selection->subnets.at[i]))
			return true;
	return false;
}

static bool check_subnet(struct selector *s, const char *subnet)
{
	const struct graph *graph = s->graph;
	const char *example = NULL;

	for (int i = 0; i < graph->nodes.count + graph->ports.count; i++) {
		const char *tags = i < graph->nodes.count
					   ? graph->nodes.at[i].tags
					   : graph->ports.at[i - graph->nodes.count].tags;

		if (is_in_subnet(tags, subnet))
			return true;
		example = tags_get_or(tags, "subnet", example);
	}
	if (example)
		return report_error(s->report,
				    "the graph has no subnet '%.80s'; it has, for one, %.80s",
				    subnet, example);
	return report_error(s->report, "the graph has no subnet labels; give it some with "
				       "'ib2graph --subnet', or merge it with hwloc2hosts' graph");
}

/* The switch that this port is cabled to, or NONE. */
static int switch_at(const struct selector *s, struct end end)
{
	const struct link *link = cabling_link_at(s->cabling, end);

	return link ? s->cabling->switch_of[link_far(link, end.node).node] : NONE;
}

/* Connected switches are one subnet. Their own labels say which, else those of their ports. */
static bool *wanted_subnets(struct selector *s)
{
	const struct cabling *cabling = s->cabling;
	bool *wanted = flags(s, cabling->subnet_count), *labelled = flags(s, cabling->subnet_count);

	for (int i = 0; i < cabling->switch_count; i++) {
		const char *tags = s->graph->nodes.at[cabling->node_of[i]].tags;

		labelled[cabling->subnet_of[i]] |= tags_get(tags, "subnet") != NULL;
		wanted[cabling->subnet_of[i]] |= is_in_wanted_subnet(s, tags);
	}
	for (int i = 0; i < s->graph->ports.count; i++) {
		const struct port *port = &s->graph->ports.at[i];
		int plug = is_in_wanted_subnet(s, port->tags) ? switch_at(s, port->end) : NONE;

		if (plug != NONE && !labelled[cabling->subnet_of[plug]])
			wanted[cabling->subnet_of[plug]] = true;
	}
	return wanted;
}

static void select_subnets(struct selector *s)
{
	struct graph *graph = s->graph;
	const struct cabling *cabling = s->cabling;
	const bool *wanted = wanted_subnets(s);
	bool *kept = flags(s, graph->nodes.count), *has_adapter = flags(s, graph->hosts.count);

	for (int i = 0; i < cabling->switch_count; i++) {
		int node = cabling->node_of[i];
		struct ints links = lists_get(&cabling->links, node);

		kept[node] = wanted[cabling->subnet_of[i]];
		for (int k = 0; kept[node] && k < links.count; k++)
			kept[link_far(&graph->links.at[links.at[k]], node).node] = true;
	}
	for (int i = 0; i < graph->ports.count; i++) {
		struct port *port = &graph->ports.at[i];

		if (graph->nodes.at[port->end.node].kind == KIND_SWITCH)
			continue;

		int plug = switch_at(s, port->end);

		port->removed = plug == NONE ? !is_in_wanted_subnet(s, port->tags)
					     : !wanted[cabling->subnet_of[plug]];
		kept[port->end.node] |= !port->removed;
	}
	for (int node = 0; node < graph->nodes.count; node++) {
		graph->nodes.at[node].removed |= !kept[node];
		if (graph->nodes.at[node].host != NONE)
			has_adapter[graph->nodes.at[node].host] = true;
	}
	for (int host = 0; host < graph->hosts.count; host++)
		graph->hosts.at[host].removed |= !has_adapter[host];
}

/* A host goes with its last adapter, and an adapter with its host. */
static void drop_emptied_hosts(struct selector *s)
{
	struct graph *graph = s->graph;

	for (int host = 0; host < graph->hosts.count; host++) {
		struct ints adapters = lists_get(&s->cabling->adapters, host);
		int left = 0;

		for (int i = 0; i < adapters.count; i++)
			left += !graph->nodes.at[adapters.at[i]].removed;
		graph->hosts.at[host].removed |= adapters.count > 0 && left == 0;
		for (int i = 0; i < adapters.count; i++)
			graph->nodes.at[adapters.at[i]].removed |= graph->hosts.at[host].removed;
	}
}

/* A router or nameless adapter goes with the last thing that it was cabled to. */
static void drop_stranded_nodes(struct selector *s)
{
	struct entity *nodes = s->graph->nodes.at;

	for (int node = 0; node < s->graph->nodes.count; node++) {
		struct ints links = lists_get(&s->cabling->links, node);
		int left = 0;

		if (nodes[node].kind == KIND_SWITCH || nodes[node].host != NONE)
			continue;
		for (int i = 0; i < links.count; i++)
			left += !nodes[link_far(&s->graph->links.at[links.at[i]], node).node]
					 .removed;
		nodes[node].removed |= links.count > 0 && left == 0;
	}
}

/* So that graph-lint can tell a leaf that was emptied here from one whose hosts are down. */
static void count_deselected(struct selector *s)
{
	struct entity *nodes = s->graph->nodes.at;
	int *counted_at = ints_filled(&s->scratch, s->graph->hosts.count, NONE);

	for (int i = 0; i < s->cabling->switch_count; i++) {
		int node = s->cabling->node_of[i],
		    earlier = tags_int(nodes[node].tags, "deselected", 0);
		struct ints links = lists_get(&s->cabling->links, node);
		int64_t count = 0;

		for (int k = 0; !nodes[node].removed && k < links.count; k++) {
			const struct entity *far =
				&nodes[link_far(&s->graph->links.at[links.at[k]], node).node];

			if (!far->removed || far->kind != KIND_ADAPTER)
				continue;
			count += far->host == NONE || counted_at[far->host] != node;
			if (far->host != NONE)
				counted_at[far->host] = node;
		}
		if (count > 0)
			nodes[node].tags = tags_set_int(s->graph->arena, nodes[node].tags,
							"deselected", earlier + count);
	}
}

/* So that a port whose cable was cut off here is not taken for one that has no link. */
static void mark_cut_ports(struct graph *graph)
{
	const char *tags = tags_set(graph->arena, NO_TAGS, "deselected", "1");

	for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
		struct end near = crossing_start(graph, crossing);

		if (!graph->nodes.at[near.node].removed &&
		    graph->nodes.at[crossing_finish(graph, crossing).node].removed)
			graph_add_port(graph, near, tags);
	}
}

/* A virtual switch goes with the last host below it, and a trunk once its count may be wrong. */
static void trim_tree(struct selector *s)
{
	struct graph *graph = s->graph;
	bool *had = flags(s, graph->virtuals.count), *has = flags(s, graph->virtuals.count);
	bool *shrunk = flags(s, graph->virtuals.count);

	for (int i = 0; i < s->tree->order.count; i++) {
		int v = s->tree->order.at[i];
		struct ints hosts = lists_get(&s->tree->hosts, v);
		struct ints children = lists_get(&s->tree->children, v);
		struct ints switches = lists_get(&s->tree->switches, v);

		had[v] = hosts.count > 0;
		for (int k = 0; k < hosts.count; k++)
			has[v] |= !graph->hosts.at[hosts.at[k]].removed;
		for (int k = 0; k < children.count; k++) {
			had[v] |= had[children.at[k]];
			has[v] |= has[children.at[k]];
		}
		for (int k = 0; k < switches.count; k++)
			shrunk[v] |= graph->nodes.at[switches.at[k]].removed;
		graph->virtuals.at[v].removed |= had[v] && !has[v];
	}
	for (int i = 0; i < graph->trunks.count; i++)
		graph->trunks.at[i].removed =
			shrunk[graph->trunks.at[i].a] || shrunk[graph->trunks.at[i].b];
}

/* Only marks what goes, so that the views of the graph stay good to the end. */
static bool mark_unwanted(struct selector *s)
{
	const struct selection *want = s->selection;

	if (want->under.count > 0 &&
	    entities_find(&s->graph->virtuals, want->under.at[0]) == NONE &&
	    !graph_ensure_tree(s->graph, s->report))
		return false;
	s->cabling = cabling_create(&s->scratch, s->graph);
	s->tree = tree_create(&s->scratch, s->graph, s->report);
	if (!s->tree || (want->under.count > 0 &&
			 !select_under(s->graph, s->cabling, s->tree, want->under, s->report)))
		return false;
	for (int i = 0; i < want->subnets.count; i++)
		if (!check_subnet(s, want->subnets.at[i]))
			return false;
	if (want->subnets.count > 0)
		select_subnets(s);
	select_hosts(s);
	select_adapters(s);
	drop_emptied_hosts(s);
	if (want->prune)
		prune_switches(s->graph, s->cabling);
	drop_stranded_nodes(s);
	count_deselected(s);
	trim_tree(s);
	mark_cut_ports(s->graph);
	return true;
}

bool graph_select(struct graph *graph, const struct selection *selection, struct report *report)
{
	struct selector s = {.graph = graph, .selection = selection, .report = report};
	int hosts = graph->hosts.count;
	bool ok = mark_unwanted(&s) && graph_normalize(graph, report);

	if (ok && hosts > 0 && graph->hosts.count == 0)
		report_warn(report, "selections that leave no host", NULL, "none of %d", hosts);
	arena_free(&s.scratch);
	return ok;
}
