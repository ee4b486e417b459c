/*
 * pair_ports_by_cable(). A plan may say "1" where the scan has "mlx5_0", or "swp1" where it has a
 * MAC address. Such a port is not wrong: it is taken for the one whose cable leads to the planned
 * place. That would hide two cables that are crossed on one device, so what a name stands for is
 * then learnt from the devices that are alike.
 */
#include "base/guid_map.h"
#include "base/parse.h"
#include "same/pairing.h"

/* How many ports are tried for each that has no match, so that the work stays linear. */
enum { MOST_TRIES = 64 };

static bool is_free(const struct side *side, int plug)
{
	return side->match[THING_PLUG][plug] == NONE;
}

static bool is_same_device(const struct side *sides, int planned, int scanned)
{
	return sides[PLANNED].match[THING_NODE][plug_device(&sides[PLANNED], planned)] ==
	       plug_device(&sides[SCANNED], scanned);
}

/* Whether nothing shows that the two are different ports. */
static bool may_be_same(const struct side *sides, int planned, int scanned)
{
	int scheme = sides[PLANNED].ports[planned].scheme;
	struct named_port port = sides[SCANNED].ports[scanned];

	return is_free(&sides[PLANNED], planned) && is_free(&sides[SCANNED], scanned) &&
	       is_same_device(sides, planned, scanned) &&
	       (scheme == NONE || scheme != port.scheme || port.spelling->is_index);
}

static void pair_plugs(struct side *sides, int planned, int scanned, enum pairing how)
{
	set_match(sides, THING_PLUG, planned, scanned);
	sides[PLANNED].ports[planned].paired = sides[SCANNED].ports[scanned].paired = how;
}

static void pair_by_far_port(struct side *sides)
{
	for (int plug = 0; plug < thing_count(&sides[PLANNED], THING_PLUG); plug++) {
		int far = sides[PLANNED].match[THING_PLUG][far_plug(plug)];

		if (far != NONE && may_be_same(sides, plug, far_plug(far)))
			pair_plugs(sides, plug, far_plug(far), PAIRED_BY_CABLE);
	}
}

/* The plugs of one device that lead to one other, each list in the order of their labels. */
static void pair_between_devices(struct side *sides, struct ints planned, struct ints scanned)
{
	enum pairing how =
		planned.count == 1 && scanned.count == 1 ? PAIRED_BY_CABLE : PAIRED_BY_ORDER;

	for (int p = 0, first = 0; p < planned.count; p++) {
		while (first < scanned.count && !is_free(&sides[SCANNED], scanned.at[first]))
			first++;
		for (int s = first; s < min_int(scanned.count, first + MOST_TRIES); s++) {
			int a = planned.at[p], b = scanned.at[s];

			if (!may_be_same(sides, a, b) ||
			    !may_be_same(sides, far_plug(a), far_plug(b)))
				continue;
			pair_plugs(sides, a, b, how);
			pair_plugs(sides, far_plug(a), far_plug(b), how);
		}
	}
}

/* The same, where the plugs have nothing in common but their device and the kind of the far one. */
static void pair_leftovers(struct side *sides, struct ints planned, struct ints scanned)
{
	for (int p = 0, first = 0; p < planned.count; p++) {
		while (first < scanned.count && !is_free(&sides[SCANNED], scanned.at[first]))
			first++;
		for (int s = first; s < min_int(scanned.count, first + MOST_TRIES); s++)
			if (may_be_same(sides, planned.at[p], scanned.at[s]))
				pair_plugs(sides, planned.at[p], scanned.at[s], PAIRED_AS_LEFT);
	}
}

/* Groups the free plugs between devices that both graphs have, and hands over each group. */
static void pair_groups(struct side *sides, bool by_far_device,
			void (*pair)(struct side *sides, struct ints planned, struct ints scanned))
{
	struct arena scratch = {0};
	struct guid_map groups = {.arena = &scratch};
	struct entries entries[2] = {0};

	for (const struct side *side = sides; side < sides + 2; side++)
		for (int i = 0; i < thing_count(side, THING_PLUG); i++) {
			int plug = side->plugs.values[i];
			int near = shared_number(side, THING_NODE, plug_device(side, plug));
			int far =
				shared_number(side, THING_NODE, plug_device(side, far_plug(plug)));

			if (!is_free(side, plug) || near == NONE || far == NONE ||
			    (near == far && side->is_director[plug_device(side, plug)]) ||
			    (by_far_device && !is_free(side, far_plug(plug))))
				continue;
			if (!by_far_device)
				far = plug_node(side, far_plug(plug))->kind;
			entries_add(&scratch, &entries[side->age],
				    guid_map_add(&groups, (uint64_t)near << 32 | far,
						 (int)groups.count),
				    plug);
		}

	struct lists planned = entries_group(&scratch, (int)groups.count, &entries[PLANNED]);
	struct lists scanned = entries_group(&scratch, (int)groups.count, &entries[SCANNED]);

	for (int group = 0; group < planned.count; group++)
		pair(sides, lists_get(&planned, group), lists_get(&scanned, group));
	arena_free(&scratch);
}

/* What each planned name stands for, in each class of devices. */
struct usage {
	struct arena *arena;
	struct side *sides;
	struct lists plugs[2]; /* by age and planned device: those paired by cable or as left */
	int *name_of;	       /* by planned plug: an id for its class and its spelling */
	int *meaning, *votes;  /* by that id: the scanned spelling with the most votes, and those */
};

static int by_label(const void *side, int a, int b)
{
	const struct named_port *ports = ((const struct side *)side)->ports;

	return natural_compare(ports[a].spelling->parts.key, ports[b].spelling->parts.key);
}

/* An index, an address or a description means something else on each device. */
static bool is_name(struct named_port port)
{
	return port.spelling->form != NONE && !port.spelling->is_index;
}

static void list_guesses(struct usage *usage)
{
	const struct side *plan = &usage->sides[PLANNED], *scan = &usage->sides[SCANNED];
	struct entries entries[2] = {0};

	for (int plug = 0; plug < thing_count(plan, THING_PLUG); plug++) {
		struct named_port port = plan->ports[plug];
		int same = plan->match[THING_PLUG][plug];

		if ((port.paired != PAIRED_BY_CABLE && port.paired != PAIRED_AS_LEFT) ||
		    !is_name(port) || !is_name(scan->ports[same]))
			continue;
		entries_add(usage->arena, &entries[PLANNED], plug_device(plan, plug), plug);
		entries_add(usage->arena, &entries[SCANNED], plug_device(plan, plug), same);
	}
	for (enum age age = OLD; age <= NEW; age++) {
		usage->plugs[age] =
			entries_group(usage->arena, plan->graph->nodes.count, &entries[age]);
		for (int device = 0; device < usage->plugs[age].count; device++) {
			struct ints plugs = lists_get(&usage->plugs[age], device);

			ints_sort(plugs.at, plugs.count, by_label, &usage->sides[age]);
		}
	}
}

static int id_of_pair(struct guid_map *ids, int a, int b)
{
	return guid_map_add(ids, (uint64_t)a << 32 | (uint32_t)b, (int)ids->count);
}

/*
 * Devices are alike where their first names are, and hosts where they also have as many ports. Each
 * has two votes for a name. If they tie, one more goes to the meaning that keeps the names in
 * order.
 */
static void count_votes(struct usage *usage)
{
	const struct side *plan = &usage->sides[PLANNED], *scan = &usage->sides[SCANNED];
	struct guid_map firsts = {usage->arena}, classes = {usage->arena}, names = {usage->arena},
			meanings = {usage->arena};
	int *votes = ints_filled(usage->arena, thing_count(plan, THING_PLUG), 0);

	for (int device = 0; device < usage->plugs[PLANNED].count; device++) {
		struct ints planned = lists_get(&usage->plugs[PLANNED], device);
		struct ints scanned = lists_get(&usage->plugs[SCANNED], device);

		if (planned.count == 0)
			continue;

		bool is_host = plan->graph->nodes.at[device].kind == KIND_ADAPTER;
		int first = id_of_pair(&firsts, plan->ports[planned.at[0]].spelling->id,
				       scan->ports[scanned.at[0]].spelling->id);
		int class = id_of_pair(&classes, first, is_host ? planned.count : 0);

		for (int i = 0; i < planned.count; i++) {
			int plug = planned.at[i], same = plan->match[THING_PLUG][plug];
			int name = usage->name_of[plug] =
				id_of_pair(&names, class, plan->ports[plug].spelling->id);
			int meaning = scan->ports[same].spelling->id;
			int *own = &votes[id_of_pair(&meanings, name, meaning)];

			if (plan->ports[plug].paired != PAIRED_BY_CABLE)
				continue;
			*own = (*own + 2) | (same == scanned.at[i]);
			if (*own > usage->votes[name]) {
				usage->votes[name] = *own;
				usage->meaning[name] = meaning;
			}
		}
	}
}

/* Pairs a device's ports as is usual, if that only changes which of them is which. */
static void follow_usage(struct usage *usage, int device)
{
	struct arena scratch = {0};
	struct side *plan = &usage->sides[PLANNED], *scan = &usage->sides[SCANNED];
	struct ints planned = lists_get(&usage->plugs[PLANNED], device);
	struct ints scanned = lists_get(&usage->plugs[SCANNED], device), chosen = {0},
		    distinct = {0};
	struct guid_map plug_of = {.arena = &scratch};

	for (int i = 0; i < scanned.count; i++)
		guid_map_add(&plug_of, scan->ports[scanned.at[i]].spelling->id, scanned.at[i]);
	for (int i = 0; i < planned.count; i++) {
		int meaning = usage->meaning[usage->name_of[planned.at[i]]];
		int same = meaning == NONE ? plan->match[THING_PLUG][planned.at[i]]
					   : guid_map_find(&plug_of, meaning);

		ints_add(&scratch, &chosen, same);
		if (same != NONE)
			ints_add(&scratch, &distinct, same);
	}
	ints_sort_unique(&distinct);
	for (int i = 0; i < chosen.count && distinct.count == chosen.count; i++) {
		plan->match[THING_PLUG][planned.at[i]] = chosen.at[i];
		scan->match[THING_PLUG][chosen.at[i]] = planned.at[i];
	}
	arena_free(&scratch);
}

void pair_ports_by_cable(struct side *sides)
{
	struct arena scratch = {0};
	int count = thing_count(&sides[PLANNED], THING_PLUG);
	struct usage usage = {&scratch, sides, .name_of = ints_filled(&scratch, count, NONE),
			      .meaning = ints_filled(&scratch, count, NONE),
			      .votes = ints_filled(&scratch, count, 0)};

	pair_by_far_port(sides);
	pair_groups(sides, true, pair_between_devices);
	pair_groups(sides, false, pair_leftovers);
	list_guesses(&usage);
	count_votes(&usage);
	for (int device = 0; device < usage.plugs[PLANNED].count; device++)
		if (lists_get(&usage.plugs[PLANNED], device).count > 1)
			follow_usage(&usage, device);
	arena_free(&scratch);
}
