/* port-errors */
#include <inttypes.h>

#include "base/parse.h"
#include "lint/checks.h"

/*
 * The counters that speak of a port's own cable, and where the standard ones stop. The others count
 * congestion, wrong settings, or packets that another cable has damaged.
 */
static const struct counter {
	const char *key, *name;
	uint64_t most;
	bool counts_restarts; /* it also grows when a host or switch restarts */
} counters[] = {
	{"count_symbol_error_counter", "SymbolErrorCounter", 65535},
	{"count_port_rcv_errors", "PortRcvErrors", 65535},
	{"count_link_error_recovery_counter", "LinkErrorRecoveryCounter", 255},
	{"count_local_link_integrity_errors", "LocalLinkIntegrityErrors", 15},
	{"count_excessive_buffer_overrun_errors", "ExcessiveBufferOverrunErrors", 15},
	{"count_link_downed_counter", "LinkDownedCounter", 255, .counts_restarts = true},
};

/* A link that has gone down more often than this is flapping; restarts explain fewer. */
enum { MOST_RESTARTS = 9 };

/* What the counters of one cable show. */
struct errors {
	struct text words, values;
	double weight; /* how near to their maxima they are, summed */
	bool is_fault;
};

static uint64_t value_of(const struct port *port, const char *key)
{
	const char *text = port ? tags_get(port->tags, key) : NULL;
	uint64_t value = 0;

	return text && take_wide_number(&text, &value) ? value : 0;
}

static const struct port *port_before(const struct linter *linter, struct end end)
{
	const struct graph *baseline = linter->options.baseline;

	if (!baseline)
		return NULL;
	end.node = entities_find(&baseline->nodes, linter->graph->nodes.at[end.node].name);
	return end.node == NONE ? NULL : ports_find(&baseline->ports, end);
}

/* Returns how many counters were stuck already, and so cannot show growth. */
static int read_port(struct linter *linter, struct end end, struct errors *errors)
{
	const struct port *port = ports_find(&linter->graph->ports, end);
	const struct entity *node = &linter->shown->nodes.at[end.node];
	int shown = 0, blind = 0;

	for (const struct counter *counter = counters; counter < counters + COUNT_OF(counters);
	     counter++) {
		uint64_t now = value_of(port, counter->key);
		uint64_t before = now ? value_of(port_before(linter, end), counter->key) : 0;

		blind += now == counter->most && before == now;
		if (now <= before)
			continue;
		if (shown++ == 0)
			text_printf(&errors->words, "; at %s:", node_label(linter->arena, node));
		text_printf(&errors->words, "%s %s %s%" PRIu64 "%s", shown > 1 ? "," : "",
			    counter->name, linter->options.baseline ? "+" : "", now - before,
			    now == counter->most ? " (stuck at its maximum)" : "");
		text_printf(&errors->values, "%s%" PRIu64, errors->values.length ? " " : "", now);
		errors->weight += (double)(now - before) + (now == counter->most ? UINT32_MAX : 0);
		errors->is_fault |= !counter->counts_restarts || now - before > MOST_RESTARTS;
	}
	return blind;
}

static struct lint_finding *report_errors(struct linter *linter, const char *place, struct end end,
					  struct errors *errors)
{
	struct lint_finding *finding =
		lint_add(linter, "%s %s%s", place,
			 errors->is_fault ? "has errors" : "went down, as it does in a restart",
			 text_string(&errors->words));

	lint_identify_port(linter, finding, end);
	finding->extent = text_string(&errors->values);
	finding->weight = errors->weight;
	finding->severity = errors->is_fault ? LINT_WARNING : LINT_NOTE;
	return finding;
}

static int check_cable(struct linter *linter, int link)
{
	const struct link *cable = &linter->graph->links.at[link];
	struct errors errors = {.words.arena = linter->arena, .values.arena = linter->arena};
	int blind = read_port(linter, cable->a, &errors);

	blind += read_port(linter, cable->b, &errors);
	if (errors.weight == 0)
		return blind;

	struct lint_finding *finding =
		report_errors(linter, lint_cable(linter, link), cable->a, &errors);

	if (!errors.is_fault) {
		lint_add_link(linter, finding, link);
		return blind;
	}
	lint_blame_link(linter, finding, link);
	lint_add_slowed_by(linter, finding, link);
	return blind;
}

/* A failing cable may well be down at the moment of the scan. */
static int check_empty_port(struct linter *linter, struct end end)
{
	struct errors errors = {.words.arena = linter->arena, .values.arena = linter->arena};
	int blind = read_port(linter, end, &errors), host = linter->graph->nodes.at[end.node].host;

	if (errors.weight == 0)
		return blind;

	const char *place =
		arena_printf(linter->arena, "%s, which has no link now,", lint_place(linter, end));
	struct lint_finding *finding = report_errors(linter, place, end, &errors);

	ints_add(linter->arena, &finding->nodes, end.node);
	if (host != NONE && errors.is_fault)
		lint_blame_host(linter, finding, host);
	return blind;
}

static bool has_counters(const struct port *port)
{
	for (const char *tag = port->tags; *tag; tag = tag_next(tag))
		if (strncmp(tag, "count_", strlen("count_")) == 0)
			return true;
	return false;
}

void check_port_errors(struct linter *linter)
{
	const struct graph *graph = linter->graph;
	bool *checked = arena_alloc(linter->arena, graph->links.count, sizeof *checked);
	int blind = 0;

	for (int p = 0; p < graph->ports.count; p++) {
		const struct port *port = &graph->ports.at[p];

		if (!has_counters(port))
			continue;

		const struct link *cable = cabling_link_at(linter->cabling, port->end);

		if (!cable) {
			blind += check_empty_port(linter, port->end);
		} else if (!checked[cable - graph->links.at]) {
			checked[cable - graph->links.at] = true;
			blind += check_cable(linter, (int)(cable - graph->links.at));
		}
	}
	if (blind > 0 && linter->options.report)
		report_note(linter->options.report,
			    "counters that were stuck at their maximum in the baseline cannot show "
			    "growth (%d); ibqueryerrors --clear-errors clears them",
			    blind);
}
