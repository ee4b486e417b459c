#include "analyse/change/prune.h"

/* Hosts cabled to the same switches have the same paths, and make one place. */
struct pruning {
	const struct cabling *cabling;
	struct arena scratch;
	struct lists plugs;  /* by place: its switches */
	struct lists places; /* by switch */
	bool *shared;	     /* by place: it has several hosts */
	bool *needed;	     /* by switch */
	int *undecided;	     /* by subnet: how many switches are not yet known to be needed */

	/* The current search. */
	int *queue, count;
	int *hops;	 /* by switch, or NONE */
	bool *on_path;	 /* by switch */
	int *reached_by; /* by place: the last search that came to it */
	int *place_hops; /* and how far it had come */
};

static bool is_gone(const struct cabling *cabling, int number)
{
	return cabling->graph->nodes.at[cabling->node_of[number]].removed;
}

/* By host: the switches that it is still cabled to. */
static struct lists remaining_plugs(struct pruning *p)
{
	const struct graph *graph = p->cabling->graph;
	struct ints hosts = {0}, switches = {0};

	for (int i = 0; i < 2 * graph->links.count; i++) {
		const struct link *link = &graph->links.at[i / 2];
		const struct entity *near = &graph->nodes.at[i % 2 ? link->a.node : link->b.node];
		int far = p->cabling->switch_of[i % 2 ? link->b.node : link->a.node];

		if (near->host == NONE || near->removed || far == NONE || is_gone(p->cabling, far))
			continue;
		ints_add(&p->scratch, &hosts, near->host);
		ints_add(&p->scratch, &switches, far);
	}

	struct lists plugs =
		lists_group(&p->scratch, graph->hosts.count, hosts.at, switches.at, hosts.count);

	lists_sort_unique(&plugs);
	return plugs;
}

static void find_places(struct pruning *p)
{
	struct lists plugs = remaining_plugs(p);
	struct names known = {.arena = &p->scratch};
	struct text key = {.arena = &p->scratch};
	struct ints places = {0}, switches = {0};

	p->shared = arena_alloc(&p->scratch, plugs.count, sizeof *p->shared);
	for (int host = 0; host < plugs.count; host++) {
		struct ints own = lists_get(&plugs, host);
		int before = known.count;

		key.length = 0;
		for (int i = 0; i < own.count; i++)
			text_printf(&key, "%d ", own.at[i]);

		int place = names_add(&known, text_string(&key));

		p->shared[place] = place < before;
		for (int i = 0; place == before && i < own.count; i++) {
			ints_add(&p->scratch, &places, place);
			ints_add(&p->scratch, &switches, own.at[i]);
		}
	}
	p->plugs = lists_group(&p->scratch, known.count, places.at, switches.at, places.count);
	p->places = lists_invert(&p->scratch, &p->plugs, p->cabling->switch_count);
}

static void visit(struct pruning *p, int number, int hops)
{
	if (p->hops[number] != NONE || is_gone(p->cabling, number))
		return;
	p->hops[number] = hops;
	p->queue[p->count++] = number;
}

/* Breadth first from a place, marking the switches where it first meets each other place. */
static bool search(struct pruning *p, int from)
{
	struct ints plugs = lists_get(&p->plugs, from);
	bool met_another = false;

	p->count = 0;
	for (int i = 0; i < plugs.count; i++)
		visit(p, plugs.at[i], 0);
	for (int next = 0; next < p->count; next++) {
		int at = p->queue[next];
		struct ints places = lists_get(&p->places, at);
		struct ints neighbours = lists_get(&p->cabling->neighbours, at);

		for (int i = 0; i < places.count; i++) {
			int place = places.at[i];

			if (p->reached_by[place] != from)
				p->place_hops[place] = p->hops[at];
			p->reached_by[place] = from;
			p->on_path[at] |= place != from && p->place_hops[place] == p->hops[at];
		}
		met_another |= p->on_path[at];
		for (int i = 0; i < neighbours.count; i++)
			visit(p, neighbours.at[i], p->hops[at] + 1);
	}
	return met_another;
}

static void keep_paths_from(struct pruning *p, int from)
{
	bool keeps_own = !search(p, from) || p->shared[from];

	for (int next = p->count - 1; next >= 0; next--) {
		int at = p->queue[next];
		struct ints neighbours = lists_get(&p->cabling->neighbours, at);

		for (int i = 0; p->on_path[at] && p->hops[at] > 0 && i < neighbours.count; i++)
			p->on_path[neighbours.at[i]] |=
				p->hops[neighbours.at[i]] == p->hops[at] - 1;
		if (!p->needed[at] && (p->on_path[at] || (keeps_own && p->hops[at] == 0))) {
			p->needed[at] = true;
			p->undecided[p->cabling->subnet_of[at]]--;
		}
		p->hops[at] = NONE;
		p->on_path[at] = false;
	}
}

static bool could_keep_more(const struct pruning *p, int place)
{
	struct ints plugs = lists_get(&p->plugs, place);

	for (int i = 0; i < plugs.count; i++)
		if (p->undecided[p->cabling->subnet_of[plugs.at[i]]] > 0)
			return true;
	return false;
}

void prune_switches(struct graph *graph, const struct cabling *cabling)
{
	struct pruning p = {.cabling = cabling};
	int count = cabling->switch_count;

	find_places(&p);
	p.needed = arena_alloc(&p.scratch, count, sizeof *p.needed);
	p.on_path = arena_alloc(&p.scratch, count, sizeof *p.on_path);
	p.undecided = ints_filled(&p.scratch, cabling->subnet_count, 0);
	p.queue = ints_filled(&p.scratch, count, 0);
	p.hops = ints_filled(&p.scratch, count, NONE);
	p.reached_by = ints_filled(&p.scratch, p.plugs.count, NONE);
	p.place_hops = ints_filled(&p.scratch, p.plugs.count, 0);

	/* An empty switch at a dead end is on no path, and need not keep the searches going. */
	for (int i = 0; i < count; i++)
		p.undecided[cabling->subnet_of[i]] +=
			!is_gone(cabling, i) && (lists_get(&p.places, i).count > 0 ||
						 lists_get(&cabling->neighbours, i).count > 1);
	for (int place = 0; place < p.plugs.count; place++)
		if (could_keep_more(&p, place))
			keep_paths_from(&p, place);
	for (int i = 0; i < count; i++)
		graph->nodes.at[cabling->node_of[i]].removed |= !p.needed[i];
	arena_free(&p.scratch);
}
