/* missing-uplink */
#include "lint/siblings.h"

/* How many more cables the `better` switches have to an upper one, after find_similar(). */
static int count_lacking(const struct uplinks *uplinks, int better, int peer)
{
	int usual = (2 * uplinks->wanted.sum[peer] + better - 1) / (2 * better); /* the mean */

	return max_int(usual - uplinks->own.sum[peer], 0);
}

/*
 * The upper switch of each lacking cable, in order and so with repeats. None where they are more
 * than the `lacking` uplinks could reach.
 */
static struct ints find_missing_peers(struct uplinks *uplinks, int better, int lacking)
{
	struct ints peers = {0};

	for (int i = 0; better > 0 && i < uplinks->wanted.ids.count; i++) {
		int peer = uplinks->wanted.ids.at[i];

		for (int more = count_lacking(uplinks, better, peer); more > 0; more--)
			ints_add(uplinks->linter->arena, &peers, peer);
	}
	ints_sort(peers.at, peers.count, NULL, NULL);
	return peers.count <= lacking ? peers : (struct ints){0};
}

/* How many of `peers`, from `first` on, are the same switch. */
static int count_repeats(struct ints peers, int first)
{
	int end = first;

	while (end < peers.count && peers.at[end] == peers.at[first])
		end++;
	return end - first;
}

static void add_missing_peers(struct linter *linter, struct ints peers, struct text *text)
{
	int missing = 0;

	for (int i = 0; i < peers.count; i += count_repeats(peers, i))
		if (++missing <= REPORT_EXAMPLES)
			text_printf(text, "%s %d more to %s", missing > 1 ? "," : "; expected",
				    count_repeats(peers, i),
				    lint_title(linter, linter->cabling->node_of[peers.at[i]]));
	if (missing > REPORT_EXAMPLES)
		text_printf(text, ", and more to %d other%s", missing - REPORT_EXAMPLES,
			    plural(missing - REPORT_EXAMPLES));
}

/* Gives the repairs that have no port yet the empty ports that are left, if that is no guess. */
static void add_remaining_ports(struct lint_repairs repairs, struct ints empty)
{
	int open = 0, to = NONE, left = 0;
	bool is_one_peer = true;

	for (int i = 0; i < repairs.count; i++) {
		const struct lint_repair *repair = &repairs.at[i];

		for (int k = 0; k < empty.count; k++)
			if (empty.at[k] == repair->a.scanned.port)
				empty.at[k] = NONE;
		if (repair->a.scanned.port != NONE)
			continue;
		is_one_peer &= open++ == 0 || repair->to.scanned.node == to;
		to = repair->to.scanned.node;
	}
	for (int k = 0; k < empty.count; k++)
		if (empty.at[k] != NONE)
			empty.at[left++] = empty.at[k];
	for (int i = 0, next = 0; is_one_peer && left == open && i < repairs.count; i++)
		if (repairs.at[i].a.scanned.port == NONE)
			repairs.at[i].a.scanned.port = empty.at[next++];
}

static void add_repairs(struct uplinks *uplinks, struct lint_finding *finding, int s,
			struct ints peers)
{
	struct linter *linter = uplinks->linter;
	const int *node_of = linter->cabling->node_of;
	int lacking = count_uplinks(uplinks, uplinks->best[s]) - count_uplinks(uplinks, s);
	int first = finding->repairs.count;

	for (int i = 0; i < peers.count; i += count_repeats(peers, i)) {
		int peer = peers.at[i], more = count_repeats(peers, i);
		struct ints near = find_ports_towards(uplinks, s, peer),
			    far = find_ports_towards(uplinks, peer, s);

		for (int k = 0; k < more; k++)
			lint_repair_uplink(
				linter, finding,
				(struct end){node_of[s], near.count == more ? near.at[k] : NONE},
				(struct end){node_of[peer], far.count == more ? far.at[k] : NONE});
	}
	for (int i = peers.count; i < lacking; i++)
		lint_repair_uplink(linter, finding, (struct end){node_of[s], NONE},
				   (struct end){NONE, NONE});

	struct ints empty = find_lost_uplink_ports(uplinks, s, uplinks->best[s]);

	finding->empty_ports =
		arena_grow(linter->arena, finding->empty_ports,
			   finding->empty_port_count + empty.count, sizeof(struct end));
	for (int i = 0; i < empty.count; i++)
		finding->empty_ports[finding->empty_port_count++] =
			(struct end){node_of[s], empty.at[i]};
	add_remaining_ports(
		(struct lint_repairs){finding->repairs.at + first, finding->repairs.count - first},
		empty);
}

static bool hangs_from_director(const struct uplinks *uplinks, int s)
{
	struct ints peers = lists_get(&uplinks->peers, s);
	const int *chassis = uplinks->linter->chassis;

	for (int i = 0; i < peers.count; i++)
		if (chassis[peers.at[i]] == NONE || chassis[peers.at[i]] == chassis[s])
			return false;
	return peers.count > 0;
}

/*
 * Leaves share out a director's boards as they like, so its other leaves do not show which cable
 * is lacking. Only an empty port does, where they have an uplink.
 */
static bool lacks_uplinks(const struct uplinks *uplinks, int s)
{
	int best = uplinks->best[s];

	return count_uplinks(uplinks, s) < count_uplinks(uplinks, best) &&
	       (!hangs_from_director(uplinks, s) || find_empty_ports(uplinks, s, best).count > 0);
}

/* Switches cabled alike that all lack what nothing has any more share one cause, and so one
 * finding. */
static void report_uplinks(struct uplinks *uplinks, int s, bool *reported)
{
	struct linter *linter = uplinks->linter;
	int count = count_uplinks(uplinks, s), best = uplinks->best[s];
	struct text titles = {.arena = linter->arena}, details = {.arena = linter->arena};
	struct similar similar = find_similar(uplinks, s);
	struct ints peers =
		find_missing_peers(uplinks, similar.better, count_uplinks(uplinks, best) - count);
	struct ints all = {0}, nodes = {0};

	ints_add(linter->arena, &all, s);
	for (int i = 0; similar.better == 0 && i < similar.identical.count; i++)
		if (similar.identical.at[i] > s && lacks_uplinks(uplinks, similar.identical.at[i]))
			ints_add(linter->arena, &all, similar.identical.at[i]);
	for (int i = 0; i < all.count; i++) {
		reported[all.at[i]] = true;
		ints_add(linter->arena, &nodes, linter->cabling->node_of[all.at[i]]);
		if (i < REPORT_EXAMPLES)
			text_printf(&titles, "%s%s", i > 0 ? ", " : "",
				    lint_title(linter, nodes.at[i]));
	}
	if (all.count > REPORT_EXAMPLES)
		text_printf(&titles, " and %d more", all.count - REPORT_EXAMPLES);
	add_missing_peers(linter, peers, &details);
	add_empty_ports(uplinks, s, best, &details);

	struct lint_finding *finding =
		lint_add(linter, "%s%s has %d uplink%s, but a switch like it has %d%s",
			 text_string(&titles), all.count > 1 ? ": each" : "", count, plural(count),
			 count_uplinks(uplinks, best), text_string(&details));

	lint_identify(linter, finding, linter->graph->nodes.at[linter->cabling->node_of[s]].name);
	finding->extent = arena_printf(linter->arena, "%d on %d", count, all.count);
	lint_count_in_key(linter, finding, count * all.count);
	for (int i = 0; i < all.count; i++)
		add_repairs(uplinks, finding, all.at[i], peers);
	finding->nodes = nodes;
	finding->weight = 1 - (double)count / count_uplinks(uplinks, best);
	add_hosts_on(uplinks, all, &finding->hosts);
	add_remaining(uplinks, all, &finding->remaining);
	lint_add_slowed(linter, finding, all);
	if (all.count > 1)
		finding->message = arena_printf(linter->arena, "%s; is a switch above them dead?",
						finding->message);
}

void check_missing_uplinks(struct linter *linter)
{
	int count = linter->cabling->switch_count;
	bool *reported = arena_alloc(linter->arena, count, sizeof *reported);

	for (int s = 0; s < count; s++)
		if (!reported[s] && lacks_uplinks(linter->uplinks, s))
			report_uplinks(linter->uplinks, s, reported);
}
