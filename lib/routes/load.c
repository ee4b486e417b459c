/* How many routes cross each link, and where routes break. */
#include "routes/routing.h"

#include <inttypes.h>
#include <math.h>

#include "base/hostlist.h"
#include "graph/port_words.h"

/* How a route ends. */
struct route_end {
	enum route_status status;
	int at; /* the last switch */
};

/* Routes that break at one switch in one way. */
struct breakage {
	int64_t routes;
	int lid, port; /* of the first */
};

struct switch_state {
	int senders;	  /* the sources cabled to it, less those of the current target's host */
	int64_t arrivals; /* how many LIDs so far it has a whole route to */
	struct breakage broken[ROUTE_STATUS_COUNT];

	/* For the current LID. */
	int64_t visit;
	struct hop hop;
	struct route_end fate; /* ROUTE_LOOP until it is known */
	int flow;
};

struct counter {
	const struct routing *routing;
	struct arena *arena;
	int64_t *load;
	struct switch_state *switches;
	struct ints entrances; /* the switches of this subnet that have sources */
	struct ints order;     /* those that the current LID visits, each after its next */
	int64_t visit;	       /* counts LIDs */
	bool *has_route;       /* by host */
};

/* Follows the tables until the route ends, or joins one whose fate is known. */
static void follow(struct counter *counter, int at, const struct endpoint *target, int lid)
{
	struct ints *order = &counter->order;
	struct route_end fate = {ROUTE_OK, NONE};
	int first = order->count;

	while (at != NONE && counter->switches[at].visit != counter->visit) {
		struct switch_state *state = &counter->switches[at];

		state->visit = counter->visit;
		state->hop = routing_hop(counter->routing, at, target, lid);
		state->fate = (struct route_end){ROUTE_LOOP, at};
		state->flow = state->senders;
		order->at[order->count++] = at;
		fate = (struct route_end){state->hop.status, at};
		at = state->hop.next;
	}
	if (at != NONE)
		fate = counter->switches[at].fate;
	for (int i = first, k = order->count - 1; i <= k; i++, k--) {
		int early = order->at[i], late = order->at[k];

		counter->switches[early].fate = counter->switches[late].fate = fate;
		order->at[i] = late;
		order->at[k] = early;
	}
}

static void count_lid(struct counter *counter, const struct endpoint *target, int lid)
{
	struct switch_state *switches = counter->switches;

	counter->visit++;
	counter->order.count = 0;
	for (int i = 0; i < counter->entrances.count; i++)
		if (switches[counter->entrances.at[i]].senders > 0)
			follow(counter, counter->entrances.at[i], target, lid);
	for (int i = counter->order.count - 1; i >= 0; i--) {
		struct switch_state *state = &switches[counter->order.at[i]];

		if (state->fate.status == ROUTE_OK) {
			state->arrivals++;
			counter->load[state->hop.crossing] += state->flow;
			if (state->hop.next != NONE)
				switches[state->hop.next].flow += state->flow;
			continue;
		}
		struct switch_state *last = &switches[state->fate.at];
		struct breakage *broken = &last->broken[state->fate.status];

		if (broken->routes == 0)
			*broken = (struct breakage){0, lid, last->hop.port};
		broken->routes += state->senders;
	}
}

/*
 * Makes these sources send (+1) or stop (-1). A source's own cable carries all routes that arrived
 * from its switch in between.
 */
static void switch_sources(struct counter *counter, struct ints sources, int change)
{
	for (int i = 0; i < sources.count; i++) {
		const struct endpoint *source = &counter->routing->endpoints[sources.at[i]];
		struct switch_state *state = &counter->switches[source->first_switch];

		state->senders += change;
		counter->load[source->crossing] -= change * state->arrivals;
	}
}

/* Takes from the front of `ports` all up to those of `host`, and returns the last. */
static struct ints take_host(const struct routing *routing, struct ints *ports, int host)
{
	struct ints own = {ports->at, 0};

	for (; ports->count > 0 && routing->endpoints[*ports->at].host <= host; ports->count--) {
		if (routing->endpoints[*ports->at++].host == host)
			own.count++;
		else
			own.at++;
	}
	return own;
}

static void count_subnet(struct counter *counter, struct ints sources, struct ints targets)
{
	const struct routing *routing = counter->routing;
	struct ints later_sources = sources;

	counter->entrances.count = 0;
	for (int i = 0; i < sources.count; i++)
		ints_add(counter->arena, &counter->entrances,
			 routing->endpoints[sources.at[i]].first_switch);
	ints_sort_unique(&counter->entrances);
	switch_sources(counter, sources, +1);
	while (targets.count > 0) {
		int host = routing->endpoints[*targets.at].host;
		struct ints own_targets = take_host(routing, &targets, host);
		struct ints own_sources = take_host(routing, &later_sources, host);

		switch_sources(counter, own_sources, -1);
		for (int i = 0; i < own_targets.count && own_sources.count < sources.count; i++) {
			const struct endpoint *target = &routing->endpoints[own_targets.at[i]];

			for (int k = 0; k < target->lid_count; k++)
				count_lid(counter, target, target->lid + k);
		}
		switch_sources(counter, own_sources, +1);
	}
	switch_sources(counter, sources, -1);
}

static void count_back_to_back(struct counter *counter, struct ints sources, struct ints targets)
{
	for (int i = 0; i < sources.count * targets.count; i++) {
		const struct endpoint *source =
			&counter->routing->endpoints[sources.at[i / targets.count]];
		const struct endpoint *target =
			&counter->routing->endpoints[targets.at[i % targets.count]];

		if (source->host != target->host)
			counter->load[source->crossing] += target->lid_count;
	}
}

/* Marks the hosts of `ports` for which `partners` has a port of another host. */
static void mark_partnered(struct counter *counter, struct ints ports, struct ints partners)
{
	const struct endpoint *endpoints = counter->routing->endpoints;

	for (int i = 0; i < ports.count && partners.count > 0; i++) {
		int host = endpoints[ports.at[i]].host;

		counter->has_route[host] |= endpoints[partners.at[0]].host != host ||
					    endpoints[partners.at[partners.count - 1]].host != host;
	}
}

static void note_lone_hosts(const struct counter *counter, struct report *report)
{
	const struct routing *routing = counter->routing;
	struct strings lone = {0};

	for (int host = 0; host < routing->graph->hosts.count; host++)
		if ((routing->from[host] || routing->to[host]) && !counter->has_route[host])
			strings_add(counter->arena, &lone, routing->graph->hosts.at[host].name);
	if (lone.count > 0)
		report_note(report,
			    "no paths for %s: a path needs a cable, a LID, and a subnet that both "
			    "ends share",
			    hostlist_brief(counter->arena, lone));
}

static void warn_of_breakage(const struct counter *counter, int at, struct report *report)
{
	static const char *const whats[ROUTE_STATUS_COUNT] = {
		[ROUTE_LOOP] = "switches where routes loop",
		[ROUTE_MISSING] = "switches with missing entries",
		[ROUTE_DEAD] = "switches that route into a dead or wrong port",
	};
	const struct cabling *cabling = counter->routing->cabling;
	struct arena *arena = counter->arena;

	for (int status = ROUTE_LOOP; status < ROUTE_STATUS_COUNT; status++) {
		const struct breakage *broken = &counter->switches[at].broken[status];

		if (broken->routes == 0)
			continue;
		report_warn(report, whats[status],
			    "check that the tables are whole, and as recent as the cables",
			    "%s (%" PRId64 " route%s, as to LID %d%s)",
			    node_title(arena, &cabling->graph->nodes.at[cabling->node_of[at]]),
			    broken->routes, plural(broken->routes), broken->lid,
			    broken->port == NONE
				    ? ""
				    : arena_printf(arena, " by %s",
						   port_words(arena, cabling->graph,
							      (struct end){cabling->node_of[at],
									   broken->port})));
	}
}

int64_t *load_count(struct arena *arena, const struct routing *routing, struct report *report)
{
	const struct cabling *cabling = routing->cabling;
	struct arena scratch = {0};
	struct counter counter = {
		.routing = routing,
		.arena = &scratch,
		.load = arena_alloc(arena, routing->graph->links.count, 2 * sizeof(int64_t)),
		.switches =
			arena_alloc(&scratch, cabling->switch_count, sizeof(struct switch_state)),
		.order.at = ints_filled(&scratch, cabling->switch_count, 0),
		.has_route = arena_alloc(&scratch, routing->graph->hosts.count, sizeof(bool)),
	};

	for (int subnet = 0; subnet < routing->sources.count; subnet++) {
		struct ints sources = lists_get(&routing->sources, subnet);
		struct ints targets = lists_get(&routing->targets, subnet);

		if (subnet < cabling->subnet_count)
			count_subnet(&counter, sources, targets);
		else
			count_back_to_back(&counter, sources, targets);
		mark_partnered(&counter, sources, targets);
		mark_partnered(&counter, targets, sources);
	}
	note_lone_hosts(&counter, report);
	for (int at = 0; at < cabling->switch_count; at++)
		warn_of_breakage(&counter, at, report);
	arena_free(&scratch);
	return counter.load;
}

/* By crossing: its routes for each Gb/s. An unknown rate counts as the fastest. */
static const double *find_heats(const struct graph *graph, const int64_t *load)
{
	double *heat = arena_alloc(graph->arena, graph->links.count, 2 * sizeof *heat), fastest = 1;

	for (int i = 0; i < graph->links.count; i++)
		fastest = fmax(fastest, tags_real(graph->links.at[i].tags, "gbps"));
	for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
		double gbps = tags_real(graph->links.at[crossing / 2].tags, "gbps");

		heat[crossing] = (double)load[crossing] / (gbps > 0 ? gbps : fastest);
	}
	return heat;
}

static void note_hottest(const struct graph *graph, const int64_t *load, struct report *report)
{
	const double *heat = find_heats(graph, load);
	int hottest = 0, ties = 0;

	for (int crossing = 1; crossing < 2 * graph->links.count; crossing++) {
		if (heat[crossing] > heat[hottest]) {
			hottest = crossing;
			ties = 0;
		}
		ties += crossing != hottest && heat[crossing] == heat[hottest];
	}
	if (graph->links.count == 0 || load[hottest] == 0)
		return;

	const char *gbps = tags_get(graph->links.at[hottest / 2].tags, "gbps");

	report_note(report, "hottest link: %" PRId64 " route%s from %s to %s%s%s", load[hottest],
		    plural(load[hottest]),
		    end_words(graph->arena, graph, crossing_start(graph, hottest)),
		    end_words(graph->arena, graph, crossing_finish(graph, hottest)),
		    gbps ? arena_printf(graph->arena, " at %s Gb/s", gbps) : "",
		    ties == 0 ? ""
			      : arena_printf(graph->arena, ", level with %d other%s", ties,
					     plural(ties)));
}

void load_tag_links(struct graph *graph, const int64_t *load, struct report *report)
{
	for (int crossing = 0; crossing < 2 * graph->links.count; crossing++) {
		const char **tags = &graph->links.at[crossing / 2].tags;

		*tags = tags_set_int(graph->arena, *tags, crossing % 2 ? "routes_ba" : "routes_ab",
				     load[crossing]);
	}
	note_hottest(graph, load, report);
}
