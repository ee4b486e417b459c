#include "order/rank.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/parse.h"
#include "order/private.h"

enum { NAME_AXES = 3, NAME_BITS = 5 };

static int by_rank(const void *context, int a, int b)
{
	const uint64_t *rank = context;

	return (rank[a] > rank[b]) - (rank[a] < rank[b]);
}

static bool parse_name(const char *name, struct point *point)
{
	static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUV";
	size_t length = strlen(name);

	if (length < NAME_AXES || strspn(name + length - NAME_AXES, digits) < NAME_AXES)
		return false;
	*point = (struct point){NAME_AXES};
	for (int axis = 0; axis < NAME_AXES; axis++)
		point->at[axis] = strchr(digits, name[length - NAME_AXES + axis]) - digits;
	return true;
}

bool rank_by_names(struct ranking *ranking, struct report *report)
{
	const struct entities *hosts = &ranking->graph->hosts;
	struct point point;

	ranking->rank = arena_alloc(ranking->arena, hosts->count, sizeof *ranking->rank);
	for (int i = 0; i < ranking->hosts.count; i++) {
		int host = ranking->hosts.at[i];

		if (!parse_name(hosts->at[host].name, &point))
			return report_error(
				report,
				"host %.255s does not end in three coordinates, each 0-9 or "
				"A-V; leave it out with --hosts, or drop --from-names",
				hosts->at[host].name);
		ranking->rank[host] = hilbert_number(point, NAME_BITS);
	}
	ranking->ranked = ranking->hosts.count;
	ints_sort(ranking->hosts.at, ranking->ranked, by_rank, ranking->rank);
	return true;
}

static bool parse_coords(const char *at, struct point *point)
{
	*point = (struct point){0};
	do {
		if (point->axes == HILBERT_AXIS_LIMIT ||
		    !take_wide_number(&at, &point->at[point->axes++]))
			return false;
	} while (take(&at, ","));
	return !*skip_blanks(at);
}

/* Reads each host's coords=, if any, and finds the `bits` that the greatest coordinate needs. */
static bool read_points(const struct entities *hosts, struct point *points, int *bits,
			struct report *report)
{
	int first = NONE;

	for (int host = 0; host < hosts->count; host++) {
		const char *name = hosts->at[host].name,
			   *coords = tags_get(hosts->at[host].tags, "coords");
		struct point *point = &points[host];

		if (!coords)
			continue;
		if (!parse_coords(coords, point))
			return report_error(
				report,
				"host %.255s has coords=%.80s; give 1 to %d whole numbers from "
				"0, with commas between",
				name, coords, HILBERT_AXIS_LIMIT);
		first = first == NONE ? host : first;
		if (point->axes != points[first].axes)
			return report_error(
				report,
				"host %.255s has %d coordinate%s and %.255s has %d; give all "
				"hosts the same number",
				name, point->axes, plural(point->axes), hosts->at[first].name,
				points[first].axes);
		for (int axis = 0; axis < point->axes; axis++)
			while (*bits < HILBERT_BIT_LIMIT && point->at[axis] >> *bits)
				++*bits;
		if (*bits * point->axes > HILBERT_BIT_LIMIT)
			return report_error(
				report,
				"host %.255s has coords=%.80s, too large for a rank of %d "
				"bits; keep each of %d coordinates below 2^%d",
				name, coords, HILBERT_BIT_LIMIT, point->axes,
				HILBERT_BIT_LIMIT / point->axes);
	}
	return true;
}

static bool rank_by_coords(struct ranking *ranking, struct report *report)
{
	const struct entities *hosts = &ranking->graph->hosts;
	struct point *points = arena_alloc(ranking->arena, hosts->count, sizeof *points);
	struct ints lacking = {0};
	int bits = 0;

	if (!read_points(hosts, points, &bits, report))
		return false;
	for (int i = 0; i < ranking->hosts.count; i++) {
		int host = ranking->hosts.at[i];

		if (points[host].axes > 0) {
			ranking->rank[host] = hilbert_number(points[host], bits);
			ranking->hosts.at[ranking->ranked++] = host;
		} else {
			ints_add(ranking->arena, &lacking, host);
			report_warn(report,
				    "hosts with no coords=, which get no rank and come last",
				    "tag every host, or none", "%.80s", hosts->at[host].name);
		}
	}
	for (int i = 0; i < lacking.count; i++)
		ranking->hosts.at[ranking->ranked + i] = lacking.at[i];
	return true;
}

static bool rank_by_cabling(struct ranking *ranking, struct report *report)
{
	const int *order = order_by_cabling(ranking->arena, ranking->graph, report);

	for (int i = 0; order && i < ranking->graph->hosts.count; i++)
		ranking->rank[order[i]] = i;
	ranking->ranked = ranking->hosts.count;
	return order;
}

bool rank_by_fabric(struct ranking *ranking, struct report *report)
{
	const struct entities *hosts = &ranking->graph->hosts;
	bool coords = false;

	for (int host = 0; host < hosts->count; host++)
		coords = coords || tags_get(hosts->at[host].tags, "coords");
	ranking->rank = arena_alloc(ranking->arena, hosts->count, sizeof *ranking->rank);
	if (!(coords ? rank_by_coords(ranking, report) : rank_by_cabling(ranking, report)))
		return false;
	ints_sort(ranking->hosts.at, ranking->ranked, by_rank, ranking->rank);
	return true;
}

void ranking_set_tags(const struct ranking *ranking)
{
	struct graph *graph = ranking->graph;

	for (int host = 0; host < graph->hosts.count; host++)
		graph->hosts.at[host].tags =
			tags_set(graph->arena, graph->hosts.at[host].tags, "rank", NULL);
	for (int i = 0; i < ranking->ranked; i++) {
		int host = ranking->hosts.at[i];
		char rank[sizeof "18446744073709551615"];

		snprintf(rank, sizeof rank, "%" PRIu64, ranking->rank[host]);
		graph->hosts.at[host].tags =
			tags_set(graph->arena, graph->hosts.at[host].tags, "rank", rank);
	}
}
