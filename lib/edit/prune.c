/*
 * Hosts cabled to the same switches have the same paths, and make one place. A switch that is a
 * place by itself is an anchor, and stays. Part of a shortest path is one too, so a path need not
 * be followed across an anchor: each region between anchors is decided by the places in and around
 * it.
 */
#include "edit/select_private.h"

#include "distance/distance.h"

/* Sources of one search, a bit each, that come to a switch in the same step. */
struct arrival {
	int at, hops;
	uint64_t sources;
	uint64_t on_path; /* those for which it is on a shortest path to another place */
};

struct pruning {
	const struct cabling *cabling;
	struct arena scratch;
	struct lists neighbours; /* by switch: those that are left */
	struct lists plugs;	 /* by place: its switches */
	struct lists places;	 /* by switch */
	bool *shared;		 /* by place: it has several hosts */
	bool *needed;		 /* by switch */
	int *regions;		 /* sets of switches */
	int *undecided;		 /* by region: how many switches are not yet known to be needed */

	/* The current search. */
	struct wave *wave;
	struct arrival *arrivals; /* by hops */
	int arrival_count;
	uint64_t *met;	    /* by place: the sources that have come to it */
	uint64_t *leads_on; /* by switch: the sources whose paths take a neighbour */
};

/* Lists the cables that are left between switches, and returns each host's switches. */
static struct lists list_cables(struct pruning *p)
{
	const struct graph *graph = p->cabling->graph;
	const int *switch_of = p->cabling->switch_of;
	struct entries plugs = {0}, neighbours = {0};

	for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
		int near = crossing_start(graph, crossing).node;
		int far = crossing_finish(graph, crossing).node;

		if (graph->nodes.at[near].removed || graph->nodes.at[far].removed ||
		    switch_of[far] == NONE)
			continue;
		entries_add(&p->scratch, &plugs, graph->nodes.at[near].host, switch_of[far]);
		entries_add(&p->scratch, &neighbours, switch_of[near], switch_of[far]);
	}

	struct lists by_host = entries_group(&p->scratch, graph->hosts.count, &plugs);

	p->neighbours = entries_group(&p->scratch, p->cabling->switch_count, &neighbours);
	lists_sort_unique(&p->neighbours);
	lists_sort_unique(&by_host);
	return by_host;
}

static void find_places(struct pruning *p, struct lists by_host)
{
	struct names known = {.arena = &p->scratch};
	struct text key = {.arena = &p->scratch};
	struct entries plugs = {0};

	p->shared = arena_alloc(&p->scratch, by_host.count, sizeof *p->shared);
	for (int host = 0; host < by_host.count; host++) {
		struct ints own = lists_get(&by_host, host);
		int before = known.count;

		key.length = 0;
		for (int i = 0; i < own.count; i++)
			text_printf(&key, "%d ", own.at[i]);

		int place = names_add(&known, text_string(&key));

		p->shared[place] = place < before;
		for (int i = 0; place == before && i < own.count; i++)
			entries_add(&p->scratch, &plugs, place, own.at[i]);
		if (own.count == 1)
			p->needed[own.at[0]] = true;
	}
	p->plugs = entries_group(&p->scratch, known.count, &plugs);
	p->places = lists_invert(&p->scratch, &p->plugs, p->neighbours.count);
}

/* So far, only the anchors are needed. */
static void find_regions(struct pruning *p)
{
	int count = p->neighbours.count;

	p->regions = ints_sequence(&p->scratch, count);
	p->undecided = ints_filled(&p->scratch, count, 0);
	for (int at = 0; at < count; at++) {
		struct ints next = lists_get(&p->neighbours, at);

		for (int i = 0; i < next.count; i++)
			if (!p->needed[at] && !p->needed[next.at[i]])
				sets_join(p->regions, at, next.at[i]);
	}

	/* An empty switch at a dead end is on no path, and need not keep the searches going. */
	for (int at = 0; at < count; at++)
		p->undecided[sets_find(p->regions, at)] +=
			!p->needed[at] && (lists_get(&p->places, at).count > 0 ||
					   lists_get(&p->neighbours, at).count > 1);
}

static bool could_keep_more(const struct pruning *p, int place)
{
	struct ints plugs = lists_get(&p->plugs, place);
	struct ints doors = plugs.count == 1 ? lists_get(&p->neighbours, plugs.at[0]) : plugs;

	for (int i = 0; i < doors.count; i++)
		if (p->undecided[sets_find(p->regions, doors.at[i])] > 0)
			return true;
	return false;
}

/* Notes one step of the search. Returns the sources that first meet some place in it. */
static uint64_t note_arrivals(struct pruning *p)
{
	const struct wave *wave = p->wave;
	uint64_t meeting = 0;

	p->arrivals = arena_grow(&p->scratch, p->arrivals, p->arrival_count + wave->front.count,
				 sizeof *p->arrivals);
	for (int i = 0; i < wave->front.count; i++) {
		int at = wave->front.at[i];
		struct arrival arrival = {at, wave->hops, wave->arrived[at]};
		struct ints places = lists_get(&p->places, at);

		for (int k = 0; k < places.count; k++)
			arrival.on_path |= arrival.sources & ~p->met[places.at[k]];
		meeting |= arrival.on_path;
		p->arrivals[p->arrival_count++] = arrival;
	}
	for (int i = 0; i < wave->front.count; i++) {
		struct ints places = lists_get(&p->places, wave->front.at[i]);

		for (int k = 0; k < places.count; k++)
			p->met[places.at[k]] |= wave->arrived[wave->front.at[i]];
	}
	return meeting;
}

/* Takes back the last step, and keeps its switches that are on a path. */
static void retrace_step(struct pruning *p, uint64_t keeping_own)
{
	int end = p->arrival_count, hops = p->arrivals[end - 1].hops;

	while (p->arrival_count > 0 && p->arrivals[p->arrival_count - 1].hops == hops) {
		struct arrival *arrival = &p->arrivals[--p->arrival_count];

		arrival->on_path |= arrival->sources &
				    (p->leads_on[arrival->at] | (hops == 0 ? keeping_own : 0));
	}
	for (int i = p->arrival_count; i < end; i++) {
		const struct arrival *arrival = &p->arrivals[i];
		struct ints next = lists_get(&p->neighbours, arrival->at);

		if (!arrival->on_path)
			continue;
		for (int k = 0; k < next.count; k++)
			p->leads_on[next.at[k]] |= arrival->on_path;
		p->undecided[sets_find(p->regions, arrival->at)] -= !p->needed[arrival->at];
		p->needed[arrival->at] = true;
	}
}

/*
 * Searches from the next places that could keep more, starting at `place`. Returns the one after.
 */
static int keep_paths_from(struct pruning *p, int place)
{
	struct entries plugs = {0};
	uint64_t shared = 0, meeting = 0;
	int count = 0;

	memset(p->met, 0, p->plugs.count * sizeof *p->met);
	memset(p->leads_on, 0, p->neighbours.count * sizeof *p->leads_on);
	for (; place < p->plugs.count && count < WAVE_WIDTH; place++) {
		struct ints own = lists_get(&p->plugs, place);

		if (!could_keep_more(p, place))
			continue;
		for (int i = 0; i < own.count; i++)
			entries_add(&p->scratch, &plugs, count, own.at[i]);
		p->met[place] = UINT64_C(1) << count++;
		shared |= p->shared[place] ? p->met[place] : 0;
	}

	struct lists sources = entries_group(&p->scratch, count, &plugs);

	for (wave_start(p->wave, &sources, 0); p->wave->front.count > 0; wave_advance(p->wave))
		meeting |= note_arrivals(p);
	while (p->arrival_count > 0)
		retrace_step(p, shared | ~meeting);
	return place;
}

void prune_switches(struct graph *graph, const struct cabling *cabling)
{
	struct pruning p = {.cabling = cabling};
	int count = cabling->switch_count;

	p.needed = arena_alloc(&p.scratch, count, sizeof *p.needed);
	find_places(&p, list_cables(&p));
	find_regions(&p);
	p.wave = wave_create(&p.scratch, &p.neighbours);
	p.met = arena_alloc(&p.scratch, p.plugs.count, sizeof *p.met);
	p.leads_on = arena_alloc(&p.scratch, count, sizeof *p.leads_on);
	for (int place = 0; place < p.plugs.count;)
		place = keep_paths_from(&p, place);
	for (int i = 0; i < count; i++)
		graph->nodes.at[cabling->node_of[i]].removed |= !p.needed[i];
	arena_free(&p.scratch);
}
