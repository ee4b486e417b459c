/* The checks of what things are called: bad-lid, duplicate-name and nameless-adapter. */
#include "base/guid_map.h"
#include "lint/checks.h"

/* Something that has LIDs: a switch, or a cabled port of an adapter or router. */
struct address {
	struct end end;
	int link; /* NONE for a switch */
	int subnet, lid, lmc;
};

struct addresses {
	struct address *at;
	int count;
};

static void add_address(struct linter *linter, struct addresses *all, struct address address,
			const char *tags)
{
	address.lid = tags_int(tags, "lid", NONE);
	address.lmc = min_int(tags_int(tags, "lmc", 0), LMC_LIMIT);
	if (address.lid == NONE) /* the source does not say */
		return;
	all->at = arena_grow(linter->arena, all->at, ++all->count, sizeof address);
	all->at[all->count - 1] = address;
}

/* The ports of Ethernet adapters show LID 0, and a table of cables says nothing of any. */
static bool needs_lids(const struct linter *linter, int s)
{
	const struct entity *node = &linter->graph->nodes.at[linter->cabling->node_of[s]];

	return node_has_guid(node) && !tags_have(node->tags, "fabric", "ethernet");
}

static struct addresses list_addresses(struct linter *linter)
{
	const struct graph *graph = linter->graph;
	const struct cabling *cabling = linter->cabling;
	struct addresses all = {arena_grow(linter->arena, NULL, 0, sizeof(struct address))};

	for (int s = 0; s < cabling->switch_count; s++)
		if (needs_lids(linter, s))
			add_address(linter, &all,
				    (struct address){
					    {cabling->node_of[s], 0}, NONE, cabling->subnet_of[s]},
				    graph->nodes.at[cabling->node_of[s]].tags);
	for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
		struct end end = crossing_start(graph, crossing);
		int s = cabling->switch_of[crossing_finish(graph, crossing).node];

		if (s == NONE || cabling->switch_of[end.node] != NONE || !needs_lids(linter, s))
			continue;

		const struct port *port = ports_find(&graph->ports, end);

		add_address(linter, &all,
			    (struct address){end, crossing / 2, cabling->subnet_of[s]},
			    port ? port->tags : NO_TAGS);
	}
	return all;
}

/* "cn01 mlx5_0 H-... port 1, on leaf1 S-... port 5" */
static const char *plugged(struct linter *linter, int node, int link)
{
	if (link == NONE)
		return lint_title(linter, node);

	const struct link *cable = &linter->graph->links.at[link];

	return arena_printf(linter->arena, "%s (on %s)", lint_place(linter, link_near(cable, node)),
			    lint_place(linter, link_far(cable, node)));
}

static void blame(struct linter *linter, struct lint_finding *finding, int node, int link)
{
	ints_add(linter->arena, &finding->nodes, node);
	if (link != NONE)
		lint_add_link(linter, finding, link);
}

static bool has_lid(const struct address *address)
{
	return address->lid > 0 && address->lid <= UNICAST_LID_LIMIT;
}

static void report_no_lid(struct linter *linter, const struct address *address)
{
	int first = linter->first_of_subnet[address->subnet];
	struct lint_finding *finding = lint_add(
		linter, "%s has no LID (it shows %d); the subnet manager has not set it up",
		plugged(linter, address->end.node, address->link), address->lid);

	lint_identify_port(linter, finding, address->end);
	lint_share_cause(
		linter, finding, linter->graph->nodes.at[first].name, 2,
		"ports in the subnet of %s have no LID; the subnet manager has not set them up",
		lint_title(linter, first));
	ints_add(linter->arena, &finding->nodes, address->end.node);
	if (address->link != NONE)
		lint_blame_link(linter, finding, address->link);
}

static void check_address(struct linter *linter, const struct addresses *all, int index,
			  struct guid_map *holders)
{
	const struct address *own = &all->at[index];

	if (!has_lid(own)) {
		report_no_lid(linter, own);
		return;
	}
	for (int lid = own->lid; lid < own->lid + (1 << own->lmc); lid++) {
		const struct address *first = &all->at[guid_map_add(
			holders, (uint64_t)own->subnet << 32 | (uint64_t)lid, index)];

		if (end_compare(first->end, own->end) == 0)
			continue;

		struct lint_finding *finding = lint_add(
			linter, "%s has LID %d, and so has %s; a LID must be unique in its subnet",
			plugged(linter, own->end.node, own->link), lid,
			plugged(linter, first->end.node, first->link));

		lint_identify_port(linter, finding, own->end);
		blame(linter, finding, own->end.node, own->link);
		blame(linter, finding, first->end.node, first->link);
		return;
	}
}

/* A subnet with no LID at all has one fault: no subnet manager. */
static void report_unmanaged(struct linter *linter, const struct addresses *all,
			     struct ints members)
{
	struct lint_finding *finding = lint_add(
		linter, "nothing in the subnet of %s has a LID; is a subnet manager running?",
		lint_title(linter, all->at[members.at[0]].end.node));

	finding->key = arena_printf(linter->arena, "%s %s all", linter->check->code,
				    linter->graph->nodes.at[all->at[members.at[0]].end.node].name);
	for (int i = 0; i < members.count; i++)
		blame(linter, finding, all->at[members.at[i]].end.node,
		      all->at[members.at[i]].link);
}

void check_lids(struct linter *linter)
{
	struct addresses all = list_addresses(linter);
	struct guid_map holders = {.arena = linter->arena};
	int *subnets = ints_filled(linter->arena, all.count, 0);

	for (int i = 0; i < all.count; i++)
		subnets[i] = all.at[i].subnet;

	struct lists by_subnet =
		lists_group(linter->arena, linter->cabling->subnet_count, subnets, NULL, all.count);

	for (int subnet = 0; subnet < by_subnet.count; subnet++) {
		struct ints members = lists_get(&by_subnet, subnet);
		bool managed = members.count < 2;

		for (int i = 0; i < members.count; i++)
			managed |= has_lid(&all.at[members.at[i]]);
		if (!managed)
			report_unmanaged(linter, &all, members);
		for (int i = 0; managed && i < members.count; i++)
			check_address(linter, &all, members.at[i], &holders);
	}
}

/* Reports the first device and port that two of a host's adapters claim. */
static void check_duplicates(struct linter *linter, int host)
{
	const struct graph *graph = linter->graph;
	struct ints adapters = lists_get(&linter->cabling->adapters, host), nodes = {0},
		    cables = {0};
	struct arena scratch = {0};
	struct names roles = {.arena = &scratch};
	struct lint_finding *finding = NULL;

	for (int i = 0; adapters.count > 1 && i < adapters.count; i++) {
		int node = adapters.at[i];
		struct ints links = lists_get(&linter->cabling->links, node);
		const char *device = tags_get(graph->nodes.at[node].tags, "dev");

		for (int k = 0; device && k < links.count; k++) {
			int port = link_near(&graph->links.at[links.at[k]], node).port;
			int role = names_add(&roles, arena_printf(&scratch, "%d %s", port, device));

			if (nodes.count == 0 || role == nodes.count) {
				ints_add(&scratch, &nodes, node);
				ints_add(&scratch, &cables, links.at[k]);
				continue;
			}
			if (!finding)
				finding = lint_add(
					linter,
					"%s and %s have the same name, device and port; several "
					"machines seem to go by one name",
					plugged(linter, nodes.at[role], cables.at[role]),
					plugged(linter, node, links.at[k]));
			lint_identify(linter, finding, graph->hosts.at[host].name);
			blame(linter, finding, nodes.at[role], NONE);
			blame(linter, finding, node, links.at[k]);
		}
	}
	arena_free(&scratch);
}

void check_duplicate_names(struct linter *linter)
{
	for (int host = 0; host < linter->graph->hosts.count; host++)
		check_duplicates(linter, host);
}

void check_nameless_adapters(struct linter *linter)
{
	for (int node = 0; node < linter->graph->nodes.count; node++) {
		const struct entity *adapter = &linter->graph->nodes.at[node];
		struct ints links = lists_get(&linter->cabling->links, node);

		if (!is_nameless_adapter(adapter))
			continue;

		int link = links.count > 0 ? links.at[0] : NONE;
		struct lint_finding *finding = lint_add(
			linter, "%s is described as '%s', which names no host",
			plugged(linter, node, link), tags_get_or(adapter->tags, "desc", ""));

		lint_identify(linter, finding, adapter->name);
		blame(linter, finding, node, link);
	}
}
