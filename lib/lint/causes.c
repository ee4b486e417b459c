/* Which findings have one cause, and the one finding that stands for them. */
#include "base/guid_map.h"
#include "lint/checks.h"

static int host_at(const struct linter *linter, struct lint_end end)
{
	return end.scanned.node == NONE ? NONE : linter->graph->nodes.at[end.scanned.node].host;
}

static bool moves_between_switches(const struct linter *linter, const struct lint_finding *finding)
{
	for (int i = 0; i < finding->repairs.count; i++) {
		const struct lint_repair *repair = &finding->repairs.at[i];

		if (repair->action != ACTION_MOVE || repair->to.scanned.node == NONE ||
		    linter->cabling->switch_of[repair->b.scanned.node] == NONE ||
		    linter->cabling->switch_of[repair->to.scanned.node] == NONE)
			return false;
	}
	return finding->repairs.count > 0;
}

/* The host whose cables all of a finding's repairs move, or NONE. */
static int only_host(const struct linter *linter, const struct lint_finding *finding)
{
	int host = host_at(linter, finding->repairs.at[0].a);

	for (int i = 1; i < finding->repairs.count; i++)
		if (host_at(linter, finding->repairs.at[i].a) != host)
			return NONE;
	return host;
}

static uint64_t pair_key(int a, int b)
{
	return (uint64_t)a << 32 | (uint64_t)b;
}

/* The same number for a move from one switch to another, and for one back. */
static int way_of(struct guid_map *ways, const struct lint_repair *repair)
{
	int from = repair->b.scanned.node, to = repair->to.scanned.node;

	return guid_map_add(ways, pair_key(min_int(from, to), max_int(from, to)), (int)ways->count);
}

/* By pair of switches: the findings that move a cable between them. */
static struct lists group_by_way(struct linter *linter, const struct lint_check *check)
{
	struct guid_map ways = {.arena = linter->arena};
	struct entries entries = {0};

	for (int i = 0; i < linter->findings.count; i++) {
		const struct lint_finding *finding = &linter->findings.at[i];

		if (finding->check != check || !moves_between_switches(linter, finding))
			continue;
		for (int k = 0; k < finding->repairs.count; k++)
			entries_add(linter->arena, &entries, way_of(&ways, &finding->repairs.at[k]),
				    i);
	}

	struct lists by_way = entries_group(linter->arena, (int)ways.count, &entries);

	lists_sort_unique(&by_way);
	return by_way;
}

static bool has_crossed_rails(const struct linter *linter, const struct lint_finding *finding)
{
	return finding->repairs.count > 1 && only_host(linter, finding) != NONE;
}

/*
 * Cables that should all move between the same two switches are a bundle that was plugged in
 * wrongly. Bundles of the same hosts are one rack.
 */
static void join_moves(struct linter *linter, const struct lint_check *check, int *sets)
{
	const struct lint_finding *findings = linter->findings.at;
	struct lists by_way = group_by_way(linter, check);
	struct guid_map first_of_host = {.arena = linter->arena};

	for (int way = 0; way < by_way.count; way++) {
		struct ints alike = lists_get(&by_way, way);

		if (alike.count < LEAST_ALIKE &&
		    (alike.count < 2 || !has_crossed_rails(linter, &findings[alike.at[0]]) ||
		     !has_crossed_rails(linter, &findings[alike.at[1]])))
			continue;
		for (int i = 0; i < alike.count; i++) {
			int host = only_host(linter, &findings[alike.at[i]]);

			sets_join(sets, alike.at[0], alike.at[i]);
			if (host != NONE)
				sets_join(
					sets, alike.at[i],
					guid_map_add(&first_of_host, (uint64_t)host, alike.at[i]));
		}
	}
}

/* Joins the findings to which their checks gave one `struct lint_common`. */
static void join_common(const struct linter *linter, int *sets)
{
	int count = linter->findings.count, *common = ints_filled(linter->arena, count, NONE);

	for (int i = 0; i < count; i++)
		common[i] = linter->findings.at[i].common;

	struct lists groups =
		lists_group(linter->arena, linter->common_places.count, common, NULL, count);

	for (int id = 0; id < groups.count; id++) {
		struct ints alike = lists_get(&groups, id);

		for (int i = 0; alike.count >= linter->commons[id].least && i < alike.count; i++)
			sets_join(sets, alike.at[0], alike.at[i]);
	}
}

struct lists find_causes(struct linter *linter)
{
	int count = linter->findings.count, *sets = ints_sequence(linter->arena, count);

	for (int i = 0; i < count; i++)
		if (i == 0 || linter->findings.at[i].check != linter->findings.at[i - 1].check)
			join_moves(linter, linter->findings.at[i].check, sets);
	join_common(linter, sets);
	for (int i = 0; i < count; i++)
		sets[i] = sets_find(sets, i);
	return lists_group(linter->arena, count, sets, NULL, count);
}

/* Adds "18 cables should move from leaf1 to leaf2, and 18 from leaf2 to leaf1". */
static void add_moves(struct linter *linter, struct lint_repairs repairs, struct text *text)
{
	struct guid_map ids = {.arena = linter->arena};
	int *way_of_repair = ints_filled(linter->arena, repairs.count, 0), rest = repairs.count;

	for (int i = 0; i < repairs.count; i++)
		way_of_repair[i] = guid_map_add(
			&ids, pair_key(repairs.at[i].b.scanned.node, repairs.at[i].to.scanned.node),
			(int)ids.count);

	struct lists ways =
		lists_group(linter->arena, (int)ids.count, way_of_repair, NULL, repairs.count);

	for (int way = 0; way < min_int(ways.count, REPORT_EXAMPLES); way++) {
		struct ints moves = lists_get(&ways, way);
		int from = repairs.at[moves.at[0]].b.scanned.node,
		    to = repairs.at[moves.at[0]].to.scanned.node;

		rest -= moves.count;
		if (way == 0)
			text_printf(text, "%d cable%s should move", moves.count,
				    plural(moves.count));
		else
			text_printf(text, ", %s%d", rest == 0 ? "and " : "", moves.count);
		if (from == to)
			text_printf(text, " to other ports of %s", lint_title(linter, to));
		else
			text_printf(text, " from %s to %s", lint_title(linter, from),
				    lint_title(linter, to));
	}
	if (rest > 0)
		text_printf(text, ", and %d more", rest);
}

/* It is known by its switches, since some hosts of a rack are off on any day. */
static void describe_moves(struct linter *linter, struct lint_finding *joined)
{
	struct text message = {.arena = linter->arena};
	struct ints switches = {0};
	bool are_rails =
		joined->hosts.count > 0 && joined->repairs.count >= 2 * joined->hosts.count;

	for (int i = 0; i < joined->repairs.count; i++) {
		const struct lint_repair *repair = &joined->repairs.at[i];

		ints_add(linter->arena, &switches, repair->b.scanned.node);
		ints_add(linter->arena, &switches, repair->to.scanned.node);
		are_rails &= host_at(linter, repair->a) != NONE;
	}
	ints_sort_unique(&switches);
	if (joined->hosts.count == 0)
		text_add(&message, "a bundle of cables is misplaced: ");
	else
		text_printf(&message,
			    are_rails ? "the rails of %s are crossed: "
				      : "the cables of %s are misplaced: ",
			    lint_hosts(linter, joined->hosts));
	add_moves(linter, joined->repairs, &message);
	joined->message = text_string(&message);
	lint_identify(linter, joined,
		      arena_printf(linter->arena, "%s %s",
				   linter->graph->nodes.at[switches.at[0]].name,
				   linter->graph->nodes.at[switches.at[switches.count - 1]].name));
}

static void add_all(struct arena *arena, struct ints *all, struct ints more)
{
	for (int i = 0; i < more.count; i++)
		ints_add(arena, all, more.at[i]);
}

static void add_member(struct arena *arena, struct lint_finding *joined,
		       const struct lint_finding *member)
{
	if (member->severity < joined->severity)
		joined->severity = member->severity;
	joined->weight += member->weight + 1;
	add_all(arena, &joined->nodes, member->nodes);
	add_all(arena, &joined->links, member->links);
	add_all(arena, &joined->remaining, member->remaining);
	add_all(arena, &joined->hosts, member->hosts);
	add_all(arena, &joined->drain, member->drain);
	add_all(arena, &joined->slowed, member->slowed);
	for (int i = 0; i < member->absent.count; i++)
		strings_add(arena, &joined->absent, member->absent.at[i]);
	for (int i = 0; i < member->repairs.count; i++)
		repairs_add(arena, &joined->repairs, member->repairs.at[i]);
}

/* FNV-1a. Unlike the hash of the tables, it is the same in every run. */
static uint32_t checksum(const char *at)
{
	uint32_t sum = 2166136261U;

	for (; *at; at++)
		sum = (sum ^ (unsigned char)*at) * 16777619U;
	return sum;
}

/* Its key stands for just these members, so that to accept them hides no later one. */
static void describe_common(struct linter *linter, struct lint_finding *joined, struct ints members)
{
	const struct lint_common *common =
		&linter->commons[linter->findings.at[members.at[0]].common];
	uint32_t sum = 0;

	joined->message = arena_printf(linter->arena, "%d %s", members.count, common->words);
	if (joined->hosts.count > 0)
		joined->message = arena_printf(linter->arena, "%s; this affects %s",
					       joined->message, lint_hosts(linter, joined->hosts));
	for (int i = 0; i < members.count; i++)
		sum += checksum(linter->findings.at[members.at[i]].key);
	lint_identify(linter, joined, common->place);
	joined->key = arena_printf(linter->arena, "%s %08x", joined->key, (unsigned)sum);
}

struct lint_finding join_findings(struct linter *linter, struct ints members)
{
	const struct lint_finding *first = &linter->findings.at[members.at[0]];
	struct lint_finding joined = {first->check, first->severity, .extent = "",
				      .is_growth = first->is_growth, .common = NONE};
	struct ints *lists[] = {&joined.nodes, &joined.links, &joined.remaining,
				&joined.hosts, &joined.drain, &joined.slowed};

	for (int i = 0; i < members.count; i++)
		add_member(linter->arena, &joined, &linter->findings.at[members.at[i]]);
	if (joined.slowed.count > 0)
		add_all(linter->arena, &joined.slowed, joined.hosts);
	for (int i = 0; i < COUNT_OF(lists); i++)
		ints_sort_unique(lists[i]);
	strings_sort_unique(&joined.absent);
	if (first->common != NONE)
		describe_common(linter, &joined, members);
	else
		describe_moves(linter, &joined);
	return joined;
}
