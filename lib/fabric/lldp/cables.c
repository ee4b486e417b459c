/* sightings_add_cables() */
#include "base/guid_map.h"
#include "base/parse.h"
#include "fabric/lldp/sightings.h"
#include "fabric/named/spelling.h"

/* What a sighting's partner may be, besides another sighting or NONE. */
enum { DROPPED = -2 };

struct cabler {
	const struct sighting *at;
	const struct neighbour *heard;
	int count;
	struct wiring *wiring;
	struct arena *arena;
	int *partner;	   /* by sighting: that of the same cable from its other end */
	int *more_members; /* by sighting that holds a bond: how many more cables the bond has */
	float *gbps;
	struct guid_map holders; /* from device and port to the sighting whose cable is there */
	struct guid_map rates;	 /* from Mb/s to a position in `rate_tags` */
	struct strings rate_tags;
};

static void drop_echoes_and_repeats(struct cabler *cabler)
{
	struct arena scratch = {0};
	struct names keys = {.arena = &scratch};
	int *first = ints_filled(&scratch, cabler->count, NONE);

	for (int i = 0; i < cabler->count; i++) {
		struct sighting seen = cabler->at[i];
		int *kept =
			&first[key_of(&keys, seen.near, seen.near_port, seen.far, seen.far_port)];

		*kept = *kept == NONE ? i : *kept;
		if (cabler->heard[i].gbps > cabler->gbps[*kept])
			cabler->gbps[*kept] = cabler->heard[i].gbps;
		if (*kept != i || seen.near == seen.far)
			cabler->partner[i] = DROPPED;
	}
	arena_free(&scratch);
}

static int by_near_label(const void *heard, int a, int b)
{
	const struct neighbour *at = heard;

	return natural_compare(at[a].near_label, at[b].near_label);
}

static int by_far_label(const void *heard, int a, int b)
{
	const struct neighbour *at = heard;

	return natural_compare(at[a].far_label, at[b].far_label);
}

/*
 * Pairs the sightings between two systems that agree on this many of the two ports. A port may be
 * sent as an address or, by SONiC, as an alias; those are taken to be in the order of the names.
 */
static void pair(struct cabler *cabler, int ports)
{
	struct arena scratch = {0};
	struct names keys = {.arena = &scratch};
	struct ints open = {0};
	int *first = ints_filled(&scratch, 2 * cabler->count, NONE); /* by key */
	int *next = ints_filled(&scratch, cabler->count, NONE);

	for (int i = 0; i < cabler->count; i++)
		if (cabler->partner[i] == NONE && (ports > 0 || !cabler->heard[i].has_port_name))
			ints_add(&scratch, &open, i);
	if (ports == 0)
		ints_sort(open.at, open.count, by_near_label, cabler->heard);
	for (int k = open.count - 1; k >= 0; k--) {
		struct sighting seen = cabler->at[open.at[k]];
		int key = key_of(&keys, seen.near, ports > 0 ? seen.near_port : NONE, seen.far,
				 ports > 1 ? seen.far_port : NONE);

		next[open.at[k]] = first[key];
		first[key] = open.at[k];
	}
	if (ports == 0)
		ints_sort(open.at, open.count, by_far_label, cabler->heard);
	for (int k = 0; k < open.count; k++) {
		struct sighting seen = cabler->at[open.at[k]];
		int *back = &first[key_of(&keys, seen.far, ports > 0 ? seen.far_port : NONE,
					  seen.near, ports > 1 ? seen.near_port : NONE)];

		while (*back != NONE && cabler->partner[*back] != NONE)
			*back = next[*back];
		if (*back != NONE && cabler->partner[open.at[k]] == NONE) {
			cabler->partner[open.at[k]] = *back;
			cabler->partner[*back] = open.at[k];
		}
	}
	arena_free(&scratch);
}

static const char *rate_tags_of(struct cabler *cabler, float a, float b)
{
	double gbps = a == 0 || (b != 0 && b < a) ? b : a;
	int index = guid_map_add(&cabler->rates, (uint64_t)(gbps * 1000), cabler->rate_tags.count);

	if (index == cabler->rate_tags.count)
		strings_add(cabler->arena, &cabler->rate_tags,
			    gbps > 0 ? tags_set_real(cabler->wiring->arena, NO_TAGS, "gbps", gbps)
				     : NO_TAGS);
	return cabler->rate_tags.at[index];
}

/* A second agent, as in an adapter's firmware, is no loss on a port that both ends agree about. */
static void report_loser(struct cabler *cabler, int i, int holder)
{
	const char *const *names = cabler->wiring->names.shown;

	if (holder != NONE && cabler->partner[holder] != NONE && cabler->partner[i] == NONE)
		return;
	report_warn(
		cabler->wiring->report, "neighbours left out, since a port has another",
		"look for a second LLDP agent, a switch with no LLDP, or outputs of different days",
		"%.60s %.40s hears %.60s %.40s", names[cabler->at[i].near],
		cabler->heard[i].near_label, names[cabler->at[i].far], cabler->heard[i].far_label);
}

/* A bond that stands for its members has several cables: on bond0, bond0:2 and so on. */
static struct plug next_member(struct cabler *cabler, struct plug plug, int holder)
{
	if (holder != NONE)
		plug.label = arena_printf(cabler->wiring->arena, "%.200s:%d", plug.label,
					  ++cabler->more_members[holder] + 1);
	return plug;
}

static void add_cable(struct cabler *cabler, int i)
{
	struct sighting seen = cabler->at[i];
	int back = cabler->partner[i];
	uint64_t near = port_key(seen.near, seen.near_port),
		 far = port_key(seen.far,
				back == NONE ? seen.far_port : cabler->at[back].near_port);
	int holder = guid_map_find(&cabler->holders, near);
	int far_holder = guid_map_find(&cabler->holders, far);
	struct plug near_plug = {seen.near, cabler->heard[i].near_label};
	struct plug far_plug = {seen.far, back == NONE ? cabler->heard[i].far_label
						       : cabler->heard[back].near_label};

	if ((holder != NONE && !label_is_bond(near_plug.label)) ||
	    (far_holder != NONE && !label_is_bond(far_plug.label))) {
		report_loser(cabler, i, holder);
		return;
	}
	guid_map_add(&cabler->holders, near, i);
	guid_map_add(&cabler->holders, far, i);
	wiring_add_cable(
		cabler->wiring, next_member(cabler, near_plug, holder),
		next_member(cabler, far_plug, far_holder),
		rate_tags_of(cabler, cabler->gbps[i], back == NONE ? 0 : cabler->gbps[back]));
	cabler->wiring->cables[cabler->wiring->cable_count - 1].has_unnamed_rate =
		cabler->heard[i].has_unnamed_rate ||
		(back != NONE && cabler->heard[back].has_unnamed_rate);
}

/*
 * Of several neighbours on a port, the least of these is believed: a cable to a switch before one
 * between hosts, then one that both ends report, then one to a system with a name, then one to a
 * system that is heard elsewhere too, as a host is and its guest is not.
 */
enum { DOUBT_LEVELS = 16 };

static int doubt_of(const struct cabler *cabler, const enum kind *port_kinds,
		    const int *times_heard, int i)
{
	struct sighting seen = cabler->at[i];
	bool joins_hosts =
		port_kinds[seen.near_port] == KIND_HOST && port_kinds[seen.far_port] == KIND_HOST;

	return 8 * joins_hosts + 4 * (cabler->partner[i] == NONE) + 2 * !*cabler->heard[i].name +
	       (times_heard[seen.far] < 2);
}

void sightings_add_cables(const struct sightings *sightings, struct wiring *wiring)
{
	struct arena *arena = sightings->arena;
	struct cabler cabler = {
		sightings->at,
		sightings->neighbours->at,
		sightings->count,
		wiring,
		arena,
		.partner = ints_filled(arena, sightings->count, NONE),
		.more_members = ints_filled(arena, sightings->count, 0),
		.gbps = arena_alloc(arena, sightings->count, sizeof(float)),
		.holders.arena = arena,
		.rates.arena = arena,
	};
	int *doubts = ints_filled(arena, cabler.count, NONE);
	int *times_heard = ints_filled(arena, wiring->device_count, 0);

	drop_echoes_and_repeats(&cabler);
	for (int i = 0; i < cabler.count; i++)
		times_heard[cabler.at[i].far] += cabler.partner[i] != DROPPED;
	for (int ports = 2; ports >= 0; ports--)
		pair(&cabler, ports);
	for (int i = 0; i < cabler.count; i++)
		if (cabler.partner[i] == NONE || cabler.partner[i] > i)
			doubts[i] = doubt_of(&cabler, sightings->port_kinds, times_heard, i);

	struct lists order = lists_group(arena, DOUBT_LEVELS, doubts, NULL, cabler.count);

	for (int k = 0; k < order.start[DOUBT_LEVELS]; k++)
		add_cable(&cabler, order.values[k]);
}
