#include "same/pairing.h"

static struct side start_side(struct arena *arena, enum age age, const struct graph *graph)
{
	struct side side = {age, graph, cabling_create(arena, graph)};

	for (enum thing thing = 0; thing < THING_COUNT; thing++)
		side.match[thing] = ints_filled(arena, thing_count(&side, thing), NONE);
	return side;
}

/* What LLDP calls a port depends on which end of the cable answered. */
static bool by_named_nodes(const struct side *side, int link, struct text *key)
{
	int a = shared_number(side, THING_NODE, plug_end(side, 2 * link).node);
	int b = shared_number(side, THING_NODE, plug_end(side, 2 * link + 1).node);

	return !node_has_guid(plug_node(side, 2 * link)) && key_add_number(key, a) &&
	       key_add_number(key, b);
}

static struct side *start_sides(struct arena *arena, const struct graph *old,
				const struct graph *new)
{
	struct side *sides = arena_alloc(arena, 2, sizeof *sides);

	sides[OLD] = start_side(arena, OLD, old);
	sides[NEW] = start_side(arena, NEW, new);
	sides[OLD].other = &sides[NEW];
	sides[NEW].other = &sides[OLD];
	return sides;
}

struct side *match_graphs(struct arena *arena, const struct graph *old, const struct graph *new,
			  enum match_by by)
{
	struct side *sides = start_sides(arena, old, new);

	if (by == MATCH_HARDWARE) {
		match_by_hardware(arena, sides);
		return sides;
	}
	pair_ids(sides);
	pair_ports(sides);
	pair_links(sides);
	pair_by_rule(sides, THING_LINK, by_named_nodes);
	return sides;
}

struct side *match_plan(struct arena *arena, const struct graph *plan, const struct graph *scan,
			const struct renames *renames)
{
	struct side *sides = start_sides(arena, plan, scan);

	match_by_names(arena, sides, renames);
	return sides;
}
