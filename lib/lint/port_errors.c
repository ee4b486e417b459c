/* port-errors */
#include <inttypes.h>

#include "lint/checks.h"
#include "lint/counters.h"

/*
 * How much more often than the links beside it a link may go down. Once is somebody reseating it.
 * A host's link also goes down as its firmware and then its driver start, and for a network boot.
 */
enum { SPARE_DOWNS = 1, SPARE_DOWNS_OF_A_HOST = 3 };

/* How often most links of a switch went down: all of them, and those to switches and to hosts. */
struct usual_downs {
	uint64_t all, to_switches, to_hosts;
};

struct judge {
	struct linter *linter;
	struct port_counters counters;
	uint64_t *downs;	   /* by link: the greater growth of its two ends */
	struct usual_downs *usual; /* by switch */
};

/* A cable, or a port with no link, whose other end is then {NONE}. */
struct suspect {
	int link;
	struct end ends[2];
	uint64_t downs,
		restarts; /* how often it went down, and how often a restart explains that */
	int restarted;	  /* a switch, or the count of those plus a host; or NONE */
	struct lint_counter *downed;
	bool has_damage, has_other_fault, flaps, may_be_host;
};

struct counter_span {
	struct lint_counter *at, *end;
};

static struct counter_span counters_at(const struct judge *judge, struct end end)
{
	const struct ports *ports = &judge->linter->graph->ports;
	const struct port *port = end.node == NONE ? NULL : ports_find(ports, end);
	struct lint_counter *all = judge->counters.at;

	if (!port)
		return (struct counter_span){all, all};
	return (struct counter_span){all + judge->counters.first[port - ports->at],
				     all + judge->counters.first[port - ports->at + 1]};
}

static uint64_t downs_at(const struct judge *judge, struct end end)
{
	for (struct counter_span span = counters_at(judge, end); span.at < span.end; span.at++)
		if (span.at->type->meaning == COUNTS_DOWNS)
			return span.at->growth;
	return 0;
}

static uint64_t greater(uint64_t a, uint64_t b)
{
	return a > b ? a : b;
}

/* How often more than half of these links went down, at least. It reorders them. */
static uint64_t usual_of(const struct judge *judge, struct ints links, uint64_t otherwise)
{
	if (links.count < 2)
		return otherwise;
	ints_sort_by_keys(links.at, links.count, judge->downs);
	return judge->downs[links.at[(links.count - 1) / 2]];
}

static struct usual_downs find_usual(const struct judge *judge, int s)
{
	const struct linter *linter = judge->linter;
	int node = linter->cabling->node_of[s];
	struct ints links = lists_get(&linter->cabling->links, node), all = {0}, to_switches = {0},
		    to_hosts = {0};
	struct arena scratch = {0};

	for (int i = 0; i < links.count; i++) {
		const struct entity *far =
			&linter->graph->nodes
				 .at[link_far(&linter->graph->links.at[links.at[i]], node).node];

		if (is_aggregation_node(far))
			continue;
		ints_add(&scratch, &all, links.at[i]);
		ints_add(&scratch, far->kind == KIND_SWITCH ? &to_switches : &to_hosts,
			 links.at[i]);
	}

	struct usual_downs usual = {usual_of(judge, all, 0)};
	uint64_t of_switches = usual_of(judge, to_switches, usual.all);

	/* A restart takes all links down, but hosts also restart together while their switch stays
	 * up. */
	usual.to_switches = of_switches < usual.all ? of_switches : usual.all;
	usual.to_hosts = usual_of(judge, to_hosts, usual.all);
	arena_free(&scratch);
	return usual;
}

/* How often most links of a host went down. False where it has only one, which then shows nothing.
 */
static bool find_host_restarts(const struct judge *judge, int host, uint64_t *restarts)
{
	const struct cabling *cabling = judge->linter->cabling;
	struct ints adapters = lists_get(&cabling->adapters, host);
	int all[MOST_RAILS], count = 0;

	for (int i = 0; i < min_int(adapters.count, MOST_RAILS); i++) {
		struct ints links = lists_get(&cabling->links, adapters.at[i]);

		for (int k = 0; k < links.count && count < MOST_RAILS; k++)
			all[count++] = links.at[k];
	}
	*restarts = usual_of(judge, (struct ints){all, count}, 0);
	return count > 1;
}

static void explain(struct suspect *suspect, uint64_t restarts, int restarted)
{
	if (restarts <= suspect->restarts)
		return;
	suspect->restarts = restarts;
	suspect->restarted = restarted;
}

static void find_restarts(const struct judge *judge, struct suspect *suspect, bool joins_switches)
{
	const struct linter *linter = judge->linter;

	suspect->may_be_host = !joins_switches;
	for (int k = 0; k < 2 && suspect->ends[k].node != NONE; k++) {
		int s = linter->cabling->switch_of[suspect->ends[k].node];

		if (s != NONE)
			explain(suspect,
				joins_switches ? judge->usual[s].to_switches
					       : judge->usual[s].to_hosts,
				s);
	}
	for (int k = 0; k < 2 && suspect->ends[k].node != NONE; k++) {
		int host = linter->graph->nodes.at[suspect->ends[k].node].host;
		uint64_t restarts = 0;

		/* A restart clears an adapter's counters, so it did not cause what they count. */
		if (host != NONE && (find_host_restarts(judge, host, &restarts) ||
				     downs_at(judge, suspect->ends[k]) > SPARE_DOWNS_OF_A_HOST))
			suspect->may_be_host = false;
		explain(suspect, restarts, linter->cabling->switch_count + host);
	}
}

/* Without an earlier count to go by, the counters may hold months of restarts. */
static bool is_recent(const struct judge *judge, const struct lint_counter *counter)
{
	return judge->linter->options.counted || counter->has_own_limit;
}

static void judge_downs(const struct judge *judge, struct suspect *suspect)
{
	const int *switch_of = judge->linter->cabling->switch_of;
	const struct lint_counter *counter = suspect->downed;
	bool joins_switches = suspect->link != NONE && switch_of[suspect->ends[0].node] != NONE &&
			      switch_of[suspect->ends[1].node] != NONE;
	uint64_t spare = joins_switches ? SPARE_DOWNS : SPARE_DOWNS_OF_A_HOST;

	find_restarts(judge, suspect, joins_switches);

	uint64_t excess =
		suspect->downs > suspect->restarts ? suspect->downs - suspect->restarts : 0;

	if (excess > counter->limit)
		suspect->may_be_host = false;
	suspect->flaps = excess > (counter->has_own_limit ? counter->limit : spare) &&
			 (!suspect->may_be_host || is_recent(judge, counter));
	suspect->downed->is_fault = suspect->flaps;
}

static struct suspect judge_suspect(const struct judge *judge, int link, struct end a, struct end b)
{
	struct suspect suspect = {link, {a, b}, .restarted = NONE};

	for (int k = 0; k < 2; k++) {
		struct counter_span span = counters_at(judge, suspect.ends[k]);

		for (struct lint_counter *counter = span.at; counter < span.end; counter++) {
			enum counter_meaning meaning = counter->type->meaning;

			suspect.has_damage |= counter->is_fault && meaning == COUNTS_DAMAGE;
			suspect.has_other_fault |= counter->is_fault && meaning == COUNTS_OTHER;
			if (meaning == COUNTS_DOWNS && counter->growth > suspect.downs) {
				suspect.downs = counter->growth;
				suspect.downed = counter;
			}
		}
	}
	if (suspect.downed)
		judge_downs(judge, &suspect);
	return suspect;
}

/* Adds "; at leaf1: PortRcvErrors +40". Returns how bad that is. */
static double add_counts(const struct judge *judge, struct end end, struct text *text)
{
	struct linter *linter = judge->linter;
	struct counter_span span = counters_at(judge, end);
	double weight = 0;

	for (const struct lint_counter *counter = span.at; counter < span.end; counter++) {
		if (counter->growth == 0 ||
		    (counter->type->meaning == COUNTS_OTHER && !counter->is_fault))
			continue;
		if (weight == 0)
			text_printf(text, "; at %s:",
				    node_label(linter->arena, &linter->shown->nodes.at[end.node]));
		text_printf(text, "%s %s %s%" PRIu64 "%s%s", weight > 0 ? "," : "", counter->name,
			    linter->options.counted ? "+" : "", counter->growth,
			    counter->was_cleared ? " since it was cleared" : "",
			    counter->is_stuck ? " (stuck at its maximum)" : "");
		weight += (double)counter->growth + (counter->is_stuck ? UINT32_MAX : 0);
	}
	return weight;
}

static struct lint_finding *add_finding(const struct judge *judge, const struct suspect *suspect,
					const char *what)
{
	struct linter *linter = judge->linter;
	struct arena scratch = {0};
	struct text counts = {.arena = &scratch};
	double weight = add_counts(judge, suspect->ends[0], &counts);

	weight += add_counts(judge, suspect->ends[1], &counts);

	struct lint_finding *finding =
		suspect->link != NONE
			? lint_add(linter, "%s %s%s", lint_cable(linter, suspect->link), what,
				   text_string(&counts))
			: lint_add(linter, "%s, which has no link now, %s%s",
				   lint_place(linter, suspect->ends[0]), what,
				   text_string(&counts));

	lint_identify_port(linter, finding, suspect->ends[0]);
	finding->weight = weight;
	finding->is_growth = true;
	if (suspect->link == NONE)
		ints_add(linter->arena, &finding->nodes, suspect->ends[0].node);
	else
		lint_add_link(linter, finding, suspect->link);
	arena_free(&scratch);
	return finding;
}

static void add_check(struct linter *linter, struct lint_finding *finding,
		      const struct suspect *suspect)
{
	if (suspect->link != NONE)
		lint_repair_link(linter, finding, ACTION_CHECK, suspect->link);
	else
		lint_add_repair(linter, finding,
				(struct lint_repair){ACTION_CHECK, NONE, NONE,
						     scanned_end(suspect->ends[0]), LINT_NO_END,
						     LINT_NO_END});
}

static void report_failing(const struct judge *judge, const struct suspect *suspect)
{
	struct linter *linter = judge->linter;
	bool is_certain = suspect->has_damage || !suspect->may_be_host;
	struct lint_finding *finding = add_finding(
		judge, suspect,
		suspect->has_damage ? "has errors"
		: is_certain ? "is flapping: it went down more often than the links beside it"
			     : "went down more often than the links beside it; it is flapping, "
			       "unless its host restarted so often");

	add_check(linter, finding, suspect);
	for (int k = 0; is_certain && k < 2 && suspect->ends[k].node != NONE; k++)
		if (linter->graph->nodes.at[suspect->ends[k].node].host != NONE)
			lint_blame_host(linter, finding,
					linter->graph->nodes.at[suspect->ends[k].node].host);
	if (suspect->link != NONE)
		lint_add_slowed_by(linter, finding, suspect->link);
}

/* The links that went down with one switch or host are one finding. */
static void share_restart(struct linter *linter, struct lint_finding *finding,
			  const struct suspect *suspect)
{
	int host = suspect->restarted - linter->cabling->switch_count;
	int node = host < 0 ? linter->cabling->node_of[suspect->restarted] : NONE;

	lint_share_cause(
		linter, finding,
		host < 0 ? linter->graph->nodes.at[node].name : linter->graph->hosts.at[host].name,
		2, "links of %s went down together %" PRIu64 " time%s, as they do in a restart",
		host < 0 ? lint_title(linter, node) : linter->shown->hosts.at[host].name,
		suspect->restarts, suspect->restarts == 1 ? "" : "s");
}

/* So are the ports of a subnet that stayed down. */
static void share_loss(struct linter *linter, struct lint_finding *finding, int s)
{
	int first = linter->first_of_subnet[linter->cabling->subnet_of[s]];

	lint_share_cause(
		linter, finding,
		arena_printf(linter->arena, "%s down", linter->graph->nodes.at[first].name),
		LEAST_ALIKE,
		"ports in the subnet of %s went down and have no link now; a switch or a rack may "
		"be off",
		lint_title(linter, first));
}

/* A restart is no work on a cable, but a device that keeps restarting is worth a warning. */
static void report_restart(const struct judge *judge, const struct suspect *suspect)
{
	struct linter *linter = judge->linter;
	int s = linter->cabling->switch_of[suspect->ends[0].node];
	bool is_explained = suspect->restarted != NONE || suspect->may_be_host;
	struct lint_finding *finding =
		add_finding(judge, suspect,
			    suspect->link == NONE ? "went down"
			    : is_explained	  ? "went down, as it does in a restart"
						  : "went down, but too seldom to be flapping");

	/* To accept a restart must not hide the errors that the cable has later. */
	finding->key = arena_printf(linter->arena, "%s down", finding->key);
	finding->severity = LINT_NOTE;
	if (suspect->link == NONE) {
		add_check(linter, finding, suspect);
		if (s != NONE)
			share_loss(linter, finding, s);
	} else if (suspect->restarted != NONE) {
		share_restart(linter, finding, suspect);
		if (suspect->restarts > suspect->downed->limit && is_recent(judge, suspect->downed))
			finding->severity = LINT_WARNING;
	}
}

static void check_suspect(const struct judge *judge, int link, struct end a, struct end b)
{
	struct suspect suspect = judge_suspect(judge, link, a, b);

	if (suspect.has_damage || suspect.flaps) {
		report_failing(judge, &suspect);
	} else if (suspect.has_other_fault) {
		struct lint_finding *finding =
			add_finding(judge, &suspect, "has a counter above its limit");

		finding->key = arena_printf(judge->linter->arena, "%s traffic", finding->key);
	} else if (suspect.downs > 0) {
		report_restart(judge, &suspect);
	}
}

static void note_stuck(const struct judge *judge)
{
	int blind = 0;

	for (int i = 0; i < judge->counters.count; i++) {
		const struct lint_counter *counter = &judge->counters.at[i];

		blind += counter->is_stuck && counter->growth == 0 &&
			 counter->limit != LINT_NO_LIMIT;
	}
	if (blind > 0 && judge->linter->options.report)
		report_note(judge->linter->options.report,
			    "counters that were stuck at their maximum in the baseline cannot show "
			    "growth (%d); ibqueryerrors --clear-errors clears them",
			    blind);
}

static void find_downs(struct judge *judge)
{
	struct linter *linter = judge->linter;
	const struct graph *graph = linter->graph;
	int switches = linter->cabling->switch_count;

	judge->downs = arena_alloc(linter->arena, graph->links.count, sizeof *judge->downs);
	judge->usual = arena_alloc(linter->arena, switches, sizeof *judge->usual);
	for (int link = 0; link < graph->links.count; link++)
		judge->downs[link] = greater(downs_at(judge, graph->links.at[link].a),
					     downs_at(judge, graph->links.at[link].b));
	for (int s = 0; s < switches; s++)
		judge->usual[s] = find_usual(judge, s);
}

void check_port_errors(struct linter *linter)
{
	const struct graph *graph = linter->graph;
	struct judge judge = {linter, read_counters(linter->arena, graph, &linter->options)};

	linter->findings.counters = judge.counters.at;
	linter->findings.counter_count = judge.counters.count;
	if (judge.counters.count == 0 && linter->options.limits && linter->options.report)
		report_note(linter->options.report,
			    "the graph has no error counters to compare with the thresholds; "
			    "ibcounters2graph(1) shows how to add them");
	if (judge.counters.count == 0)
		return;
	find_downs(&judge);
	for (int link = 0; link < graph->links.count; link++)
		check_suspect(&judge, link, graph->links.at[link].a, graph->links.at[link].b);
	/* A failing cable may well be down during the scan. A switch's port 0 never has a cable. */
	for (int p = 0; p < graph->ports.count; p++)
		if (judge.counters.first[p] < judge.counters.first[p + 1] &&
		    graph->ports.at[p].end.port != 0 &&
		    !cabling_link_at(linter->cabling, graph->ports.at[p].end))
			check_suspect(&judge, NONE, graph->ports.at[p].end,
				      (struct end){NONE, NONE});
	note_stuck(&judge);
}
