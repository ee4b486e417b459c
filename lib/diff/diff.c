#include "diff/diff.h"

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

/* The change of this type with the cause that the format spells, made where new. */
PRINTF_LIKE(3)
static struct change *change_for(struct differ *differ, enum change_type type, const char *cause,
				 ...)
{
	struct diff *diff = differ->diff;
	va_list arguments;

	differ->key.length = 0;
	text_printf(&differ->key, "%d ", type);
	va_start(arguments, cause);
	text_vprintf(&differ->key, cause, arguments);
	va_end(arguments);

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

/* An ID that is made from a name changes with that name, and says nothing of the hardware. */
static bool is_replaced(const struct entity *was, const struct entity *is)
{
	return node_has_guid(was) && node_has_guid(is) && disagree(was->name, is->name);
}

static int first_switch(const struct side *side, int host)
{
	struct ints switches = lists_get(&side->cabling->plugs, host);

	return switches.count > 0 ? side->cabling->node_of[switches.at[0]] : NONE;
}

static bool hangs_on_unmatched_switches(const struct side *side, int host)
{
	struct ints switches = lists_get(&side->cabling->plugs, host);

	for (int i = 0; i < switches.count; i++)
		if (!is_unmatched_switch(side, side->cabling->node_of[switches.at[i]]))
			return false;
	return switches.count > 0;
}

/* Switches that came or went together: those that share a cable, or a host that has no other. */
static void find_unmatched_switches(struct differ *differ, const struct side *side)
{
	const struct graph *graph = side->graph;
	int *sets = ints_sequence(differ->arena, graph->nodes.count);

	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		if (is_unmatched_switch(side, link->a.node) &&
		    is_unmatched_switch(side, link->b.node))
			sets_join(sets, link->a.node, link->b.node);
	}
	for (int host = 0; host < graph->hosts.count; host++) {
		struct ints switches = lists_get(&side->cabling->plugs, host);

		for (int i = hangs_on_unmatched_switches(side, host) ? switches.count : 0; i-- > 0;)
			sets_join(sets, first_switch(side, host),
				  side->cabling->node_of[switches.at[i]]);
	}
	for (int node = 0; node < graph->nodes.count; node++) {
		if (!is_unmatched_switch(side, node))
			continue;

		struct change *change =
			change_for(differ, SWITCH_GONE + side->age, "%d", sets_find(sets, node));

		ints_add(differ->arena, &change->of[side->age].switches, node);
		differ->node_cause[side->age][node] = change;
	}
}

/*
 * A host whose adapter lives on under another name, or none, is told of as that adapter. One that
 * goes with its switches may keep its record, since hwloc and Slurm know hosts that are dark.
 */
static void find_unmatched_hosts(struct differ *differ, const struct side *side)
{
	int *lives_on = ints_filled(differ->arena, side->graph->hosts.count, false);

	for (int plug = 0; plug < 2 * side->graph->links.count; plug++)
		if (side->match[THING_PLUG][plug] != NONE && plug_node(side, plug)->host != NONE)
			lives_on[plug_node(side, plug)->host] = true;
	for (int host = 0; host < side->graph->hosts.count; host++) {
		int match = side->match[THING_HOST][host];
		bool is_cut_off = hangs_on_unmatched_switches(side, host);

		if (lives_on[host] ||
		    (match != NONE && !(is_cut_off && first_switch(side->other, match) == NONE)))
			continue;

		int leaf = first_switch(side, host);
		struct change *change =
			is_cut_off ? differ->node_cause[side->age][leaf]
				   : change_for(differ, HOST_GONE + side->age, "%d", leaf);

		ints_add(differ->arena, &change->of[side->age].hosts, host);
		differ->host_cause[side->age][host] = change;
	}
}

/* Whether something has switches in both lists, which are by age, and none of them in both. */
static bool has_moved(const struct differ *differ, struct ints old, struct ints new)
{
	for (int i = 0; i < old.count; i++)
		if (ints_find(new, same_switch(differ->old, old.at[i])) != NONE)
			return false;
	return old.count > 0 && new.count > 0;
}

static void compare_switches(struct differ *differ, int old, int new, bool lids)
{
	const struct cabling *before = differ->old->cabling, *after = differ->new->cabling;
	const struct entity *was = &before->graph->nodes.at[old],
			    *is = &after->graph->nodes.at[new];

	if (is_replaced(was, is))
		add_switches(differ, change_for(differ, SWITCH_REPLACED, "%d", old), old, new);
	else if (node_has_guid(was) && node_has_guid(is)
			 ? disagree(tags_get(was->tags, "desc"), tags_get(is->tags, "desc"))
			 : disagree(was->name, is->name))
		add_switches(differ, change_for(differ, SWITCH_RENAMED, "%d", old), old, new);
	if (lids && disagree(tags_get(was->tags, "lid"), tags_get(is->tags, "lid")))
		add_switches(differ, change_for(differ, LID_CHANGED, "switch %d", old), old, new);
	if (has_moved(differ, lists_get(&before->neighbours, before->switch_of[old]),
		      lists_get(&after->neighbours, after->switch_of[new]))) {
		struct change *change = change_for(differ, SWITCH_MOVED, "%d", old);

		add_switches(differ, change, old, new);
		differ->node_cause[OLD][old] = differ->node_cause[NEW][new] = change;
	}
}

static void compare_hosts(struct differ *differ, int old, int new)
{
	const struct cabling *before = differ->old->cabling, *after = differ->new->cabling;

	if (disagree(before->graph->hosts.at[old].name, after->graph->hosts.at[new].name))
		add_hosts(differ,
			  change_for(differ, HOST_RENAMED, "%d", first_switch(differ->old, old)),
			  old, new);
	if (has_moved(differ, lists_get(&before->plugs, old), lists_get(&after->plugs, new))) {
		struct change *change =
			change_for(differ, HOST_MOVED, "%d %d", first_switch(differ->old, old),
				   first_switch(differ->new, new));

		add_hosts(differ, change, old, new);
		differ->host_cause[OLD][old] = differ->host_cause[NEW][new] = change;
	}
}

/* The adapters of one host share a change. */
static void compare_adapters(struct differ *differ, int old, int new, bool lids)
{
	const struct entity *was = plug_node(differ->old, old), *is = plug_node(differ->new, new);
	const char *old_guid = plug_guid(differ->old, old), *new_guid = plug_guid(differ->new, new);
	const char *holder = tags_get_or(was->tags, "host", was->name);
	int same_host = was->host == NONE ? NONE : differ->old->match[THING_HOST][was->host];

	if (old_guid && new_guid ? disagree(old_guid, new_guid) : is_replaced(was, is))
		add_plugs(differ, change_for(differ, ADAPTER_REPLACED, "%s", holder), old, new);
	else if (is->host != same_host || (is->host == NONE && was->host != NONE) ||
		 disagree(tags_get(was->tags, "dev"), tags_get(is->tags, "dev")))
		add_plugs(differ, change_for(differ, ADAPTER_RENAMED, "%s", holder), old, new);
	if (lids && disagree(concerned_lid(differ->old, &(struct concerned){.plugs = {&old, 1}}),
			     concerned_lid(differ->new, &(struct concerned){.plugs = {&new, 1}})))
		add_plugs(differ, change_for(differ, LID_CHANGED, "plug %d", old), old, new);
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

static void find_unmatched_cables(struct differ *differ, const struct side *side)
{
	for (int i = 0; i < side->graph->links.count; i++) {
		const struct link *link = &side->graph->links.at[i];

		if (side->match[THING_LINK][i] != NONE || !is_cable(side, i) ||
		    explain(differ, side, i))
			continue;

		struct change *change = change_for(differ, CABLE_GONE + side->age, "%d %d",
						   link->a.node, link->b.node);

		ints_add(differ->arena, &change->of[side->age].plugs, 2 * i);
	}
}

/* Whether a plug has stayed. Any port of a replaced switch is as good as another. */
static bool stays(const struct differ *differ, int old, int new)
{
	const struct entity *was = plug_node(differ->old, old);
	int match = differ->old->match[THING_NODE][plug_end(differ->old, old).node];

	return differ->old->match[THING_PLUG][old] == new ||
	       (match == plug_end(differ->new, new).node &&
		disagree(was->name, plug_node(differ->new, new)->name));
}

/* The plug of the matching link that is at the same end of the cable as `old`. */
static int same_end(const struct differ *differ, int old)
{
	const int *match = differ->old->match[THING_PLUG];
	int link = differ->old->match[THING_LINK][old / 2];

	if (match[old] != NONE && match[old] / 2 == link)
		return match[old];
	if (match[far_plug(old)] != NONE && match[far_plug(old)] / 2 == link)
		return far_plug(match[far_plug(old)]);
	return 2 * link + (differ->old->match[THING_NODE][plug_end(differ->old, old).node] !=
			   plug_end(differ->new, 2 * link).node);
}

/* A move is told from the end that stayed, if either did. */
static void compare_places(struct differ *differ, int link)
{
	int old = 2 * link, new = same_end(differ, old);
	bool far_stays = stays(differ, far_plug(old), far_plug(new));

	/* A host can move while the cable stays, where its name passes to another machine. */
	if (explain(differ, differ->old, link) + explain(differ, differ->new, new / 2) == 0 &&
	    !(stays(differ, old, new) && far_stays))
		add_plugs(differ, change_for(differ, CABLE_MOVED, "%d", link), old ^ far_stays,
			  new ^ far_stays);
}

/* Of a cable's two devices, the one with more cables at another rate is the likely cause. */
static void compare_rates(struct differ *differ)
{
	const struct graph *graph = differ->old->graph;
	int *tally = ints_filled(differ->arena, graph->nodes.count, 0);

	for (int pass = 0; pass < 2; pass++) {
		for (int i = 0; i < graph->links.count; i++) {
			const struct link *link = &graph->links.at[i];
			int match = differ->old->match[THING_LINK][i];
			double was = tags_real(link->tags, "gbps");
			double is = match == NONE
					    ? 0
					    : tags_real(differ->new->graph->links.at[match].tags,
							"gbps");

			if (was == 0 || is == 0 || was == is || !is_cable(differ->old, i))
				continue;
			if (pass == 0) {
				tally[link->a.node]++;
				tally[link->b.node]++;
				continue;
			}

			int plug = 2 * i + (tally[link->b.node] > tally[link->a.node]);
			struct change *change =
				change_for(differ, is < was ? CABLE_SLOWED : CABLE_FASTER,
					   "%d %g %g", plug_end(differ->old, plug).node, was, is);

			add_plugs(differ, change, plug, same_end(differ, plug));
		}
	}
}

static void compare_matches(struct differ *differ, bool lids)
{
	const struct side *old = differ->old;
	const struct graph *graph = old->graph;

	for (int i = 0; i < graph->nodes.count; i++)
		if (old->match[THING_NODE][i] != NONE && graph->nodes.at[i].kind == KIND_SWITCH)
			compare_switches(differ, i, old->match[THING_NODE][i], lids);
	for (int i = 0; i < graph->hosts.count; i++)
		if (old->match[THING_HOST][i] != NONE)
			compare_hosts(differ, i, old->match[THING_HOST][i]);
	for (int i = 0; i < 2 * graph->links.count; i++)
		if (old->match[THING_PLUG][i] != NONE && plug_node(old, i)->kind != KIND_SWITCH &&
		    is_cable(old, i / 2))
			compare_adapters(differ, i, old->match[THING_PLUG][i], lids);
	for (int i = 0; i < graph->links.count; i++)
		if (old->match[THING_LINK][i] != NONE && is_cable(old, i))
			compare_places(differ, i);
	compare_rates(differ);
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
	struct side *sides = diff->sides = match_graphs(arena, old, new, MATCH_HARDWARE);
	struct differ differ = {arena, diff, &sides[OLD], &sides[NEW], {arena}, {arena}};

	for (enum age age = OLD; age <= NEW; age++) {
		const struct graph *graph = sides[age].graph;

		differ.node_cause[age] =
			arena_alloc(arena, graph->nodes.count, sizeof(struct change *));
		differ.host_cause[age] =
			arena_alloc(arena, graph->hosts.count, sizeof(struct change *));
		find_unmatched_switches(&differ, &sides[age]);
		find_unmatched_hosts(&differ, &sides[age]);
	}
	compare_matches(&differ, lids);
	find_unmatched_cables(&differ, &sides[OLD]);
	find_unmatched_cables(&differ, &sides[NEW]);
	for (int i = 0; i < diff->count; i++)
		diff->changes[i]->message = change_message(arena, sides, diff->changes[i]);
	if (diff->count > 0)
		qsort(diff->changes, diff->count, sizeof(struct change *), by_type_and_message);
	return diff;
}
