#include "slurm/plan.h"

#include <limits.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "graph/cabling.h"
#include "slurm/inherit.h"

/* Slurm refuses a longer name, and one whose last digits overflow 64 bits. */
enum { NAME_LIMIT = 64, TAIL_LIMIT = 18 };

/* Slurm loads this many levels above the leaves in any order of lines, with one to spare. */
enum { LEVEL_LIMIT = 20 };

/* Leaves room for a mark at each end and a number. */
enum { MENDED_LENGTH = NAME_LIMIT - 16 };

static bool has_hosts(const struct graph *graph, struct report *report)
{
	int nameless = 0;

	if (graph->hosts.count > 0)
		return true;
	for (int n = 0; n < graph->nodes.count; n++)
		nameless += is_nameless_adapter(&graph->nodes.at[n]);
	if (nameless == 0)
		return report_error(report, "the graph has no hosts, so there is nothing to write");
	return report_error(report,
			    "the graph has no hosts, only %d nameless adapter%s; name them with "
			    "ib2graph's --node-name-map or --host-regex",
			    nameless, plural(nameless));
}

/* Whether a node may be written, and is not the business of a hand-written switch. */
static bool is_ours(const char *node, const struct names *extra, struct report *report)
{
	if (is_host_name(node))
		return names_find(extra, node) == NONE;
	report_warn(report, "names that cannot be a node's", "they are left out", "'%.80s'", node);
	return false;
}

/* The nodes that Slurm is known to have: first those of the plan, then the previous file's. */
static struct names known_nodes(struct arena *arena, const struct plan *plan, struct report *report)
{
	struct names known = names_of(arena, plan->nodes ? *plan->nodes : (struct strings){0});

	for (int s = 0; plan->previous && s < plan->previous->seat_count; s++) {
		const char *node = plan->previous->seats[s].node;

		if (names_find(&known, node) != NONE)
			continue;
		if (plan->nodes && !plan->drop_unknown)
			report_warn(report, "nodes of the previous file that Slurm does not list",
				    "they stay, unless --drop-unknown is given", "%.80s", node);
		if (!plan->nodes || !plan->drop_unknown)
			names_add(&known, node);
	}
	return known;
}

static bool check_matches(const struct plan *plan, struct strings hosts, const int *node_of,
			  struct report *report)
{
	struct strings others = {0};
	bool any = false;

	for (int h = 0; h < hosts.count; h++) {
		any |= node_of[h] != NONE && node_of[h] < plan->nodes->count;
		if (node_of[h] == NONE)
			strings_add(report->arena, &others, hosts.at[h]);
	}
	if (!any)
		return report_error(report,
				    "no host is one of Slurm's nodes: the fabric has %.200s and "
				    "Slurm has %.200s; pair them with --rename",
				    hostlist_brief(report->arena, hosts),
				    hostlist_brief(report->arena, *plan->nodes));
	if (others.count > 0)
		report_note(report, "hosts left out, since they are not Slurm's nodes (%d): %.200s",
			    others.count, hostlist_brief(report->arena, others));
	return true;
}

/*
 * Turns the seats of hosts into those of the wanted nodes, with no leaf where the fabric has none.
 */
static bool seat_nodes(const struct plan *plan, struct layout *layout, struct report *report)
{
	struct arena *arena = layout->arena;
	struct names known = known_nodes(arena, plan, report),
		     extra = names_of(arena, plan->extra_nodes);
	struct names seated = {.arena = arena};
	struct strings hosts = {arena_alloc(arena, layout->seat_count, sizeof *hosts.at),
				layout->seat_count};

	for (int h = 0; h < hosts.count; h++)
		hosts.at[h] = renamed(plan->renames, layout->seats[h].node);

	const int *node_of = roster_match(arena, hosts, &known);

	if (plan->nodes && !check_matches(plan, hosts, node_of, report))
		return false;
	layout->seat_count = 0;
	for (int h = 0; h < hosts.count; h++) {
		struct seat seat = layout->seats[h];
		int count = seated.count;

		if (node_of[h] >= 0 && node_of[h] < known.count)
			seat.node = known.at[node_of[h]];
		else if (plan->nodes)
			continue;
		else
			seat.node = hosts.at[h];
		if (names_add(&seated, seat.node) != count)
			report_warn(report, "nodes that several hosts are renamed to",
				    "the first host counts", "%.80s", seat.node);
		else if (is_ours(seat.node, &extra, report))
			layout_add_seat(layout, seat);
	}
	for (int n = 0; n < known.count && (plan->nodes || !plan->drop_unknown); n++)
		if (names_find(&seated, known.at[n]) == NONE &&
		    is_ours(known.at[n], &extra, report))
			layout_add_seat(layout, (struct seat){known.at[n], NONE, NO_RANK});
	layout_normalize(layout);
	return layout->group_count > 0 ||
	       report_error(report, "no node has a place: each is cabled to no switch, is in no "
				    "virtual switch or block, or was left out");
}

static void limit_depth(struct layout *layout, struct report *report)
{
	for (int g = 0; g < layout->group_count; g++) {
		struct group *group = &layout->groups[g];

		group->dissolved = group->level >= LEVEL_LIMIT && group->parent != NONE;
		if (group->dissolved)
			report_warn(report, "switches more levels up than Slurm takes",
				    "their children go under the root", "%.80s", group->name);
	}
}

/* Names that people have chosen may go beyond is_switch_name(), with a dot or a first digit. */
static bool is_loadable(const char *name)
{
	size_t length = strlen(name), tail = 0;

	while (tail < length && is_digit(name[length - 1 - tail]))
		tail++;
	return is_host_name(name) && length <= NAME_LIMIT && tail <= TAIL_LIMIT;
}

static const char *mend_name(struct arena *arena, const char *name)
{
	char *mended =
		arena_printf(arena, "%s%.*s", is_letter(*name) ? "" : "s", MENDED_LENGTH, name);

	for (char *at = mended; *at; at++)
		if (!is_letter(*at) && !is_digit(*at) && *at != '-')
			*at = '_';
	return is_loadable(mended) ? mended : arena_printf(arena, "%s_", mended);
}

static bool claim(struct names *taken, const char *name)
{
	int count = taken->count;

	return names_add(taken, name) == count;
}

/* Claims `stem`, or else the first free one of stem-2, stem-3... after `*number`. */
static const char *claim_like(struct names *taken, const char *stem, int *number)
{
	const char *name = stem;

	while (!claim(taken, name))
		name = arena_printf(taken->arena, "%s-%d", stem, ++*number);
	return name;
}

/* Inherited names have first choice, then those that are good as they are. */
static void name_groups(struct layout *layout, struct names *taken, struct report *report)
{
	struct arena *arena = layout->arena;
	struct names stems = {.arena = arena};
	bool *named = arena_alloc(arena, layout->group_count, sizeof *named);
	int *numbers = ints_filled(arena, layout->group_count, 1);

	for (int inherited = 1; inherited >= 0; inherited--)
		for (int g = 0; g < layout->group_count; g++)
			if (layout->groups[g].inherited == inherited)
				named[g] = is_loadable(layout->groups[g].name) &&
					   claim(taken, layout->groups[g].name);
	for (int g = 0; g < layout->group_count; g++) {
		if (named[g])
			continue;

		const char *old = layout->groups[g].name, *stem = mend_name(arena, old);

		layout->groups[g].name = claim_like(taken, stem, &numbers[names_add(&stems, stem)]);
		if (!is_loadable(old))
			report_warn(report, "names that Slurm would misread", NULL,
				    "'%.80s' is written as %s", old, layout->groups[g].name);
	}
}

static void seat_unplaced(struct layout *layout, const char *name, struct report *report)
{
	int leaf = name ? layout_add_group(layout, name, NONE) : NONE;

	if (name) {
		layout->groups[leaf].about = "nodes whose place is unknown";
		layout->groups[leaf].lag = INT_MAX;
	}
	for (int s = 0; s < layout->seat_count; s++) {
		struct seat *seat = &layout->seats[s];

		if (seat->leaf != NONE)
			continue;
		report_warn(report, "nodes that the fabric lacks",
			    name ? "they go under '" UNPLACED "'"
				 : "they are left out, so Slurm cannot allocate them",
			    "%s", seat->node);
		*seat = (struct seat){seat->node, leaf, NO_RANK};
	}
}

static bool apply(const struct plan *plan, struct layout *layout, struct report *report)
{
	struct names taken = names_of(layout->arena, plan->extra_names);

	if (!seat_nodes(plan, layout, report))
		return false;
	if (plan->previous)
		layout_inherit(layout, plan->previous, &taken, report);

	const char *unplaced = claim_like(&taken, UNPLACED, &(int){1});

	limit_depth(layout, report);
	name_groups(layout, &taken, report);
	seat_unplaced(layout, plan->no_unplaced ? NULL : unplaced, report);
	layout_normalize(layout);
	return true;
}

static struct layout *draft(const struct graph *graph, struct report *report)
{
	return has_hosts(graph, report) ? layout_from_tree(graph->arena, graph, false, report)
					: NULL;
}

struct layout *plan_tree(const struct plan *plan, const struct graph *graph, struct report *report)
{
	struct layout *layout = draft(graph, report);

	return layout && apply(plan, layout, report) ? layout : NULL;
}

struct layout *plan_blocks(const struct plan *plan, const struct graph *graph, const char *tag,
			   struct report *report)
{
	struct layout *layout = draft(graph, report);

	if (layout && tag)
		layout = layout_from_tag(layout, graph, tag, report);
	if (!layout)
		return NULL;
	layout_flatten(layout);
	if (!apply(plan, layout, report))
		return NULL;
	for (int g = 0; g < layout->group_count && plan->drop_empty; g++)
		layout->groups[g].spare = false;
	layout_flatten(layout); /* the previous file may have been a tree */
	return layout;
}
