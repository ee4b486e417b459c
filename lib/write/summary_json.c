#include <math.h>

#include "base/output.h"
#include "write/summary_output.h"

struct writer {
	const struct graph *graph;
	FILE *file;
	struct text text;
	bool follows; /* a value has come since the last bracket was opened */
};

/* Starts a member of an object, or with a NULL key an element of an array. */
static void start(struct writer *writer, const char *key)
{
	if (writer->follows)
		text_add(&writer->text, ", ");
	if (key)
		text_printf(&writer->text, "\"%s\": ", key);
	writer->follows = true;
}

static void open_with(struct writer *writer, const char *key, const char *bracket)
{
	start(writer, key);
	text_add(&writer->text, bracket);
	writer->follows = false;
}

static void close_with(struct writer *writer, const char *bracket)
{
	text_add(&writer->text, bracket);
	writer->follows = true;
	output_text_if_full(writer->file, &writer->text);
}

static void add_string(struct writer *writer, const char *key, const char *string)
{
	start(writer, key);
	if (string)
		text_add_json(&writer->text, string);
	else
		text_add(&writer->text, "null");
}

/* NONE is null. */
static void add_count(struct writer *writer, const char *key, int count)
{
	start(writer, key);
	if (count == NONE)
		text_add(&writer->text, "null");
	else
		text_add_number(&writer->text, count);
}

/* 0 is null. */
static void add_real(struct writer *writer, const char *key, double real)
{
	start(writer, key);
	if (real > 0 && isfinite(real))
		text_printf(&writer->text, "%g", real);
	else
		text_add(&writer->text, "null");
}

static void add_rate(struct writer *writer, const char *tags)
{
	add_count(writer, "width", tags_int(tags, "width", NONE));
	add_string(writer, "speed", tags_get(tags, "speed"));
	add_real(writer, "gbps", tags_real(tags, "gbps"));
}

static void add_rates_and_rails(struct writer *writer, const struct network *network)
{
	open_with(writer, "rates", "[");
	for (int i = 0; i < network->rate_count; i++) {
		open_with(writer, NULL, "{");
		add_rate(writer, network->rates[i].tags);
		add_count(writer, "cables", network->rates[i].cables);
		close_with(writer, "}");
	}
	close_with(writer, "]");
	open_with(writer, "rails", "[");
	for (int i = 0; i < network->rail_count; i++) {
		open_with(writer, NULL, "{");
		add_count(writer, "rails", network->rails[i].rails);
		add_count(writer, "hosts", network->rails[i].hosts);
		close_with(writer, "}");
	}
	close_with(writer, "]");
}

static void add_level(struct writer *writer, const struct level_figures *level)
{
	int worst = level->worst_virtual;

	open_with(writer, NULL, "{");
	add_count(writer, "level", level->level);
	add_count(writer, "virtual_switches", level->virtuals);
	add_count(writer, "least_hosts", level->least_hosts);
	add_count(writer, "most_hosts", level->most_hosts);
	add_real(writer, "oversubscription", level->oversubscription);
	add_real(writer, "worst_oversubscription", level->worst);
	add_string(writer, "worst_switch",
		   worst == NONE ? NULL : writer->graph->virtuals.at[worst].name);
	close_with(writer, "}");
}

static void add_end(struct writer *writer, const char *key, struct end end)
{
	const struct entity *node = &writer->graph->nodes.at[end.node];

	open_with(writer, key, "{");
	add_string(writer, "id", node->name);
	add_string(writer, "kind", kind_name(node->kind));
	add_string(writer, "name", node_label(writer->text.arena, node));
	add_count(writer, "port", end.port);
	close_with(writer, "}");
}

static void add_connections(struct writer *writer, const char *key, struct ints crossings)
{
	open_with(writer, key, "[");
	for (int i = 0; i < crossings.count; i++) {
		open_with(writer, NULL, "{");
		add_end(writer, "from", crossing_start(writer->graph, crossings.at[i]));
		add_end(writer, "to", crossing_finish(writer->graph, crossings.at[i]));
		add_rate(writer, writer->graph->links.at[crossings.at[i] / 2].tags);
		close_with(writer, "}");
	}
	close_with(writer, "]");
}

static void add_network(struct writer *writer, const struct network *network, int number, bool full)
{
	open_with(writer, NULL, "{");
	add_count(writer, "network", number);
	add_string(writer, "type", network->cables > 0 ? "InfiniBand" : NULL);
	add_string(writer, "subnet", network->subnet);
	add_count(writer, "hosts", network->hosts.count);
	add_count(writer, "switches", network->switches.count);
	add_count(writer, "routers", network->routers);
	add_count(writer, "adapters", network->adapters);
	add_count(writer, "nameless_adapters", network->nameless);
	add_count(writer, "cables", network->cables);
	add_count(writer, "free_ports", network->free_ports);
	add_count(writer, "diameter", network->diameter);
	add_rates_and_rails(writer, network);
	open_with(writer, "levels", "[");
	for (int i = 0; i < network->level_count; i++)
		add_level(writer, &network->levels[i]);
	close_with(writer, "]");
	if (full) {
		add_connections(writer, "by_host", network->by_host);
		add_connections(writer, "by_switch", network->by_switch);
	}
	close_with(writer, "}");
}

static void add_names(struct writer *writer, const char *key, struct strings names)
{
	open_with(writer, key, "[");
	for (int i = 0; i < names.count; i++)
		add_string(writer, NULL, names.at[i]);
	close_with(writer, "]");
}

void summary_write_json(const struct summary *summary, bool full, FILE *file)
{
	struct arena scratch = {0};
	struct writer writer = {summary->graph, file, {.arena = &scratch}};

	open_with(&writer, NULL, "{");
	add_string(&writer, "format", "graph-stat/1");
	open_with(&writer, "networks", "[");
	for (int n = 0; n < summary->network_count; n++)
		add_network(&writer, &summary->networks[n], n + 1, full);
	close_with(&writer, "]");
	add_names(&writer, "uncabled_hosts", summary->uncabled_hosts);
	add_names(&writer, "uncabled_switches", summary->uncabled_switches);
	close_with(&writer, "}\n");
	output_text(file, &writer.text);
	arena_free(&scratch);
}
