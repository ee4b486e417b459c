#include "lint/counters.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

#include "base/parse.h"

/* Those that `ibqueryerrors --threshold-file` knows. */
static const struct lint_counter_type types[] = {
	{"SymbolErrorCounter", "count_symbol_error_counter", UINT16_MAX, COUNTS_DAMAGE},
	{"PortRcvErrors", "count_port_rcv_errors", UINT16_MAX, COUNTS_DAMAGE},
	{"LinkErrorRecoveryCounter", "count_link_error_recovery_counter", UINT8_MAX, COUNTS_DAMAGE},
	{"LocalLinkIntegrityErrors", "count_local_link_integrity_errors", 15, COUNTS_DAMAGE},
	{"ExcessiveBufferOverrunErrors", "count_excessive_buffer_overrun_errors", 15,
	 COUNTS_DAMAGE},
	{"LinkDownedCounter", "count_link_downed_counter", UINT8_MAX, COUNTS_DOWNS},
	{"PortRcvRemotePhysicalErrors", "count_port_rcv_remote_physical_errors", UINT16_MAX,
	 COUNTS_OTHER},
	{"PortRcvSwitchRelayErrors", "count_port_rcv_switch_relay_errors", UINT16_MAX,
	 COUNTS_OTHER},
	{"PortXmitDiscards", "count_port_xmit_discards", UINT16_MAX, COUNTS_OTHER},
	{"PortXmitConstraintErrors", "count_port_xmit_constraint_errors", UINT8_MAX, COUNTS_OTHER},
	{"PortRcvConstraintErrors", "count_port_rcv_constraint_errors", UINT8_MAX, COUNTS_OTHER},
	{"VL15Dropped", "count_vl15_dropped", UINT16_MAX, COUNTS_OTHER},
	{"PortXmitWait", "count_port_xmit_wait", UINT32_MAX, COUNTS_OTHER},
};

/*
 * What etc/error_thresholds of infiniband-diags 44 suggests for each counter that speaks of the
 * cable. As in ibqueryerrors, a count must be above its limit to be a fault.
 */
enum { DEFAULT_LIMIT = 10 };

struct lint_limits {
	uint64_t limit[COUNT_OF(types)];
	bool is_given[COUNT_OF(types)];
};

static bool read_limit(struct lint_limits *limits, struct input *input, char *line)
{
	char *value = strchr(line, '='), *end;

	if (!value)
		return input_error(input,
				   "expected a counter and its limit, as in 'PortRcvErrors=10'");
	*value = '\0';
	line = trim(line);
	value = trim(value + 1);
	errno = 0;

	uint64_t limit = strtoull(value, &end, 0); /* in any base, as ibqueryerrors reads it */

	if (!is_digit(*value) || *end || errno != 0)
		return input_error(input, "the limit must be a whole number, not '%.40s'", value);
	for (int i = 0; i < COUNT_OF(types); i++) {
		if (strcasecmp(line, types[i].name) != 0)
			continue;
		if (limits->is_given[i] && limits->limit[i] != limit)
			return input_error(input, "%s has two limits; keep one", types[i].name);
		limits->limit[i] = limit;
		limits->is_given[i] = true;
		return true;
	}
	return input_error(input, "'%.40s' is not an error counter; graph-lint(1) lists them",
			   line);
}

const struct lint_limits *lint_read_limits(struct arena *arena, struct input *input)
{
	struct lint_limits *limits = arena_alloc(arena, 1, sizeof *limits);

	for (char *line; (line = input_line(input));) {
		remove_display_codes(line);
		line[strcspn(line, "#")] = '\0';
		if (*skip_blanks(line) && !read_limit(limits, input, line))
			return NULL;
	}
	return input->failed ? NULL : limits;
}

static uint64_t value_of(const struct port *port, const char *tag)
{
	const char *text = port ? tags_get(port->tags, tag) : NULL;
	uint64_t value = 0;

	return text && take_wide_number(&text, &value) ? value : 0;
}

static const struct port *port_before(const struct graph *graph, const struct graph *baseline,
				      struct end end)
{
	if (!baseline)
		return NULL;
	end.node = entities_find(&baseline->nodes, graph->nodes.at[end.node].name);
	return end.node == NONE ? NULL : ports_find(&baseline->ports, end);
}

static struct lint_counter read_counter(const struct port *port, const struct port *before, int i,
					const struct lint_limits *limits)
{
	const struct lint_counter_type *type = &types[i];
	uint64_t value = value_of(port, type->tag), earlier = value_of(before, type->tag);
	struct lint_counter counter = {
		port->end,
		type->name,
		type,
		value,
		.growth = value < earlier ? value : value - earlier,
		.limit = type->meaning == COUNTS_OTHER ? LINT_NO_LIMIT : DEFAULT_LIMIT,
		.has_own_limit = limits && limits->is_given[i],
		.was_cleared = value < earlier,
		.is_stuck = value == type->most && !tags_have(port->tags, "counter_bits", "64"),
	};

	if (counter.has_own_limit)
		counter.limit = limits->limit[i];
	/* One that has just stuck may have grown by any amount. */
	counter.is_fault = type->meaning != COUNTS_DOWNS && counter.growth > 0 &&
			   (counter.is_stuck ? value : counter.growth) > counter.limit;
	return counter;
}

static bool has_counters(const struct port *port)
{
	for (const char *tag = port->tags; *tag; tag = tag_next(tag))
		if (strncmp(tag, "count_", strlen("count_")) == 0)
			return true;
	return false;
}

struct port_counters read_counters(struct arena *arena, const struct graph *graph,
				   const struct lint_options *options)
{
	struct port_counters all = {arena_grow(arena, NULL, 0, sizeof *all.at),
				    .first = ints_filled(arena, graph->ports.count + 1, 0)};

	for (int p = 0; p < graph->ports.count; all.first[++p] = all.count) {
		const struct port *port = &graph->ports.at[p];

		if (!has_counters(port))
			continue;

		const struct port *before = port_before(graph, options->counted, port->end);

		for (int i = 0; i < COUNT_OF(types); i++) {
			if (value_of(port, types[i].tag) == 0)
				continue;
			all.at = arena_grow(arena, all.at, ++all.count, sizeof *all.at);
			all.at[all.count - 1] = read_counter(port, before, i, options->limits);
		}
	}
	return all;
}
