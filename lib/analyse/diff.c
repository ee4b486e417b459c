#include "analyse/diff.h"

#include <stdlib.h>

#include "base/parse.h"

struct differ {
	struct arena *arena;
	struct diff *diff;
	const struct side *old, *new;
	struct names causes; /* the key of each change */
	struct text key;

	/* By age, then by node or host: the change that explains its cables, or NULL. */
	struct change **node_cause[2], **host_cause[2];
};

/* The change of this type whose cause is known by the numbers `a` and `b`, made where new. */
static struct change *change_for(struct differ *differ, enum change_type type, int a, int b)
{
	struct diff *diff = differ->diff;

	differ->key.length = 0;
	text_printf(&differ->key, "%d %d %d", type, a, b);

	int id = names_add(&differ->causes, text_string(&differ->key));

	if (id == diff->count) {
		diff->changes = arena_grow(differ->arena, diff->changes, ++diff->count,
					   sizeof(struct change *));
		diff->changes[id] = arena_alloc(differ->arena, 1, sizeof(struct change));
		diff->changes[id]->type = type;
	}
	return diff->changes[id];
}

static void add_switches(struct differ *differ, struct change *change, int old, int new)
{
	ints_add(differ->arena, &change->of[OLD].switches, old);
	ints_add(differ->arena, &change->of[NEW].switches, new);
}

static void add_hosts(struct differ *differ, struct change *change, int old, int new)
{
	ints_add(differ->arena, &change->of[OLD].hosts, old);
	ints_add(differ->arena, &change->of[NEW].hosts, new);
}

static void add_plugs(struct differ *differ, struct change *change, int old, int new)
{
	ints_add(differ->arena, &change->of[OLD].plugs, old);
	ints_add(differ->arena, &change->of[NEW].plugs, new);
}

/* Whether both are known and differ. */
static bool disagree(const char *a, const char *b)
{
	return a && b && strcmp(a, b) != 0;
}

static int first_switch(const struct side *side, int host)
{
	struct ints switches = lists_get(&side->cabling->plugs, host);

	return switches.count > 0 ? side->cabling->node_of[switches.at[0]] : NONE;
}

static bool hangs_on_lone_switches(const struct side *side, int host)
{
	struct ints switches = lists_get(&side->cabling->plugs, host);

	for (int i = 0; i < switches.count; i++)
		if (!is_lone_switch(side, side->cabling->node_of[switches.at[i]]))
			return false;
	return switches.count > 0;
}

/* Switches that came or went together: those that share a cable, or a host that has no other. */
static void find_lone_switches(struct differ *differ, const struct side *side)
{
	const struct graph *graph = side->graph;
	int *sets = ints_sequence(differ->arena, graph->nodes.count);

	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		if (is_lone_switch(side, link->a.node) && is_lone_switch(side, link->b.node))
			sets_join(sets, link->a.node, link->b.node);
	}
	for (int host = 0; host < graph->hosts.count; host++) {
		struct ints switches = lists_get(&side->cabling->plugs, host);

		for (int i = hangs_on_lone_switches(side, host) ? switches.count : 0; i-- > 0;)
			sets_join(sets, first_switch(side, host),
				  side->cabling->node_of[switches.at[i]]);
	}
	for (int node = 0; node < graph->nodes.count; node++) {
		if (!is_lone_switch(side, node))
			continue;

		struct change *change =
			change_for(differ, SWITCH_GONE + side->age, sets_find(sets, node), 0);

		ints_add(differ->arena, &change->of[side->age].switches, node);
		differ->node_cause[side->age][node] = change;
	}
}

/* A host whose adapter lives on under another name, or none, is told of as that adapter. */
static void find_lone_hosts(struct differ *differ, const struct side *side)
{
	int *lives_on = ints_filled(differ->arena, side->graph->hosts.count, false);

	for (int plug = 0; plug < 2 * side->graph->links.count; plug++)
		if (side->twin[THING_PLUG][plug] != NONE && plug_node(side, plug)->host != NONE)
			lives_on[plug_node(side, plug)->host] = true;
	for (int host = 0; host < side->graph->hosts.count; host++) {
		if (side->twin[THING_HOST][host] != NONE || lives_on[host])
			continue;

		int leaf = first_switch(side, host);
		struct change *change =
			hangs_on_lone_switches(side, host)
				? differ->node_cause[side->age][leaf]
				: change_for(differ, HOST_GONE + side->age, leaf, 0);

		ints_add(differ->arena, &change->of[side->age].hosts, host);
		differ->host_cause[side->age][host] = change;
	}
}

/* Whether something has switches in both lists, which are by age, and none of them in both. */
static bool has_moved(const struct differ *differ, struct ints old, struct ints new)
{
	for (int i = 0; i < old.count; i++) {
		int twin = differ->old->twin[THING_NODE][differ->old->cabling->node_of[old.at[i]]];

		if (twin != NONE && ints_find(new, differ->new->cabling->switch_of[twin]) != NONE)
			return false;
	}
	return old.count > 0 && new.count > 0;
}

static void compare_switches(struct differ *differ, int old, int new, bool lids)
{
	const struct cabling *before = differ->old->cabling, *after = differ->new->cabling;
	const struct entity *was = &before->graph->nodes.at[old],
			    *is = &after->graph->nodes.at[new];

	if (disagree(was->name, is->name))
		add_switches(differ, change_for(differ, SWITCH_REPLACED, old, 0), old, new);
	else if (disagree(tags_get(was->tags, "desc"), tags_get(is->tags, "desc")))
		add_switches(differ, change_for(differ, SWITCH_RENAMED, old, 0), old, new);
	if (lids && disagree(tags_get(was->tags, "lid"), tags_get(is->tags, "lid")))
		add_switches(differ, change_for(differ, LID_CHANGED, NONE, old), old, new);
	if (has_moved(differ, lists_get(&before->neighbours, before->switch_of[old]),
		      lists_get(&after->neighbours, after->switch_of[new]))) {
		struct change *change = change_for(differ, SWITCH_MOVED, old, 0);

		add_switches(differ, change, old, new);
		differ->node_cause[OLD][old] = differ->node_cause[NEW][new] = change;
	}
}

static void compare_hosts(struct differ *differ, int old, int new)
{
	const struct cabling *before = differ->old->cabling, *after = differ->new->cabling;

	if (disagree(before->graph->hosts.at[old].name, after->graph->hosts.at[new].name))
		add_hosts(differ,
			  change_for(differ, HOST_RENAMED, first_switch(differ->old, old), 0), old,
			  new);
	if (has_moved(differ, lists_get(&before->plugs, old), lists_get(&after->plugs, new))) {
		struct change *change =
			change_for(differ, HOST_MOVED, first_switch(differ->old, old),
				   first_switch(differ->new, new));

		add_hosts(differ, change, old, new);
		differ->host_cause[OLD][old] = differ->host_cause[NEW][new] = change;
	}
}

const char *concerned_lid(const struct side *side, const struct concerned *concerned)
{
	if (concerned->switches.count > 0)
		return tags_get(side->graph->nodes.at[concerned->switches.at[0]].tags, "lid");

	struct port *port = ports_find(&side->graph->ports, plug_end(side, concerned->plugs.at[0]));

	return port ? tags_get(port->tags, "lid") : NULL;
}

static void compare_adapters(struct differ *differ, int old, int new, bool lids)
{
	const struct entity *was = plug_node(differ->old, old), *is = plug_node(differ->new, new);
	const char *old_guid = plug_guid(differ->old, old), *new_guid = plug_guid(differ->new, new);
	int node = plug_end(differ->old, old).node;
	bool same_host =
		was->host == NONE
			? is->host == NONE
			: is->host != NONE && is->host == differ->old->twin[THING_HOST][was->host];

	if (old_guid && new_guid ? disagree(old_guid, new_guid) : disagree(was->name, is->name))
		add_plugs(differ,
			  change_for(differ, ADAPTER_REPLACED, was->host,
				     was->host == NONE ? node : 0),
			  old, new);
	else if (!same_host || disagree(tags_get(was->tags, "dev"), tags_get(is->tags, "dev")))
		add_plugs(differ,
			  change_for(differ, ADAPTER_RENAMED, was->host,
				     was->host == NONE && is->host == NONE ? node : is->host),
			  old, new);
	if (lids && disagree(concerned_lid(differ->old, &(struct concerned){.plugs = {&old, 1}}),
			     concerned_lid(differ->new, &(struct concerned){.plugs = {&new, 1}})))
		add_plugs(differ, change_for(differ, LID_CHANGED, old, NONE), old, new);
}

/* Adds the cable to the change of a host or switch that explains it, if there is one. */
static bool explain(struct differ *differ, const struct side *side, int link)
{
	for (int plug = 2 * link; plug <= 2 * link + 1; plug++) {
		int host = plug_node(side, plug)->host;
		struct change *cause =
			host != NONE ? differ->host_cause[side->age][host]
				     : differ->node_cause[side->age][plug_end(side, plug).node];
		bool is_uplink = plug_node(side, far_plug(plug))->kind == KIND_SWITCH;

		if (cause && (cause->type != SWITCH_MOVED || is_uplink)) {
			ints_add(differ->arena, &cause->of[side->age].plugs, plug);
			return true;
		}
	}
	return false;
}

/* The cable of an aggregation node is inside its switch. */
static bool is_cable(const struct side *side, int link)
{
	return !is_aggregation_node(plug_node(side, 2 * link));
}

static void find_lone_cables(struct differ *differ, const struct side *side)
{
	for (int i = 0; i < side->graph->links.count; i++) {
		const struct link *link = &side->graph->links.at[i];

		if (side->twin[THING_LINK][i] != NONE || !is_cable(side, i) ||
		    explain(differ, side, i))
			continue;

		struct change *change =
			change_for(differ, CABLE_GONE + side->age, link->a.node, link->b.node);

		ints_add(differ->arena, &change->of[side->age].plugs, 2 * i);
	}
}

/* Whether a plug has stayed. Any port of a replaced switch is as good as another. */
static bool stays(const struct differ *differ, int old, int new)
{
	const struct entity *was = plug_node(differ->old, old);
	int twin = differ->old->twin[THING_NODE][plug_end(differ->old, old).node];

	return differ->old->twin[THING_PLUG][old] == new ||
	       (twin == plug_end(differ->new, new).node &&
		disagree(was->name, plug_node(differ->new, new)->name));
}

/* `old` and `new` are plugs at the same end of one cable: the end that stayed, if either did. */
static void compare_cables(struct differ *differ, int old, int new)
{
	double was = tags_real(differ->old->graph->links.at[old / 2].tags, "gbps");
	double is = tags_real(differ->new->graph->links.at[new / 2].tags, "gbps");

	if (was > 0 && is > 0 && was != is)
		add_plugs(differ,
			  change_for(differ, is < was ? CABLE_SLOWED : CABLE_FASTER, old, 0), old,
			  new);
	if (stays(differ, old, new) && stays(differ, far_plug(old), far_plug(new)))
		return;
	if (explain(differ, differ->old, old / 2) + explain(differ, differ->new, new / 2) == 0)
		add_plugs(differ, change_for(differ, CABLE_MOVED, old, 0), old, new);
}

static void compare_links(struct differ *differ, int old, int new)
{
	const int *twin = differ->old->twin[THING_PLUG];

	for (int plug = 2 * old; plug <= 2 * old + 1; plug++) {
		if (twin[plug] != NONE && twin[plug] / 2 == new) {
			compare_cables(differ, plug, twin[plug]);
			return;
		}
	}
	compare_cables(
		differ, 2 * old,
		2 * new + (differ->old->twin[THING_NODE][plug_end(differ->old, 2 * old).node] !=
			   plug_end(differ->new, 2 * new).node));
}

static void compare_twins(struct differ *differ, bool lids)
{
	const struct side *old = differ->old;
	const struct graph *graph = old->graph;

	for (int i = 0; i < graph->nodes.count; i++)
		if (old->twin[THING_NODE][i] != NONE && graph->nodes.at[i].kind == KIND_SWITCH)
			compare_switches(differ, i, old->twin[THING_NODE][i], lids);
	for (int i = 0; i < graph->hosts.count; i++)
		if (old->twin[THING_HOST][i] != NONE)
			compare_hosts(differ, i, old->twin[THING_HOST][i]);
	for (int i = 0; i < 2 * graph->links.count; i++)
		if (old->twin[THING_PLUG][i] != NONE && plug_node(old, i)->kind != KIND_SWITCH &&
		    is_cable(old, i / 2))
			compare_adapters(differ, i, old->twin[THING_PLUG][i], lids);
	for (int i = 0; i < graph->links.count; i++)
		if (old->twin[THING_LINK][i] != NONE && is_cable(old, i))
			compare_links(differ, i, old->twin[THING_LINK][i]);
}

static int by_type_and_message(const void *a, const void *b)
{
	const struct change *x = *(struct change *const *)a, *y = *(struct change *const *)b;

	return x->type != y->type ? (int)x->type - (int)y->type
				  : natural_compare(x->message, y->message);
}

struct diff *graph_diff(struct arena *arena, const struct graph *old, const struct graph *new,
			bool lids)
{
	struct diff *diff = arena_alloc(arena, 1, sizeof *diff);
	struct side *sides = diff->sides = twins_find(arena, old, new);
	struct differ differ = {arena, diff, &sides[OLD], &sides[NEW], {arena}, {arena}};

	for (enum age age = OLD; age <= NEW; age++) {
		const struct graph *graph = sides[age].graph;

		differ.node_cause[age] =
			arena_alloc(arena, graph->nodes.count, sizeof(struct change *));
		differ.host_cause[age] =
			arena_alloc(arena, graph->hosts.count, sizeof(struct change *));
		find_lone_switches(&differ, &sides[age]);
		find_lone_hosts(&differ, &sides[age]);
	}
	compare_twins(&differ, lids);
	find_lone_cables(&differ, &sides[OLD]);
	find_lone_cables(&differ, &sides[NEW]);
	for (int i = 0; i < diff->count; i++)
		diff->changes[i]->message = change_message(arena, sides, diff->changes[i]);
	if (diff->count > 0)
		qsort(diff->changes, diff->count, sizeof(struct change *), by_type_and_message);
	return diff;
}
