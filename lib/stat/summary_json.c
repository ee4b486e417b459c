#include <math.h>

#include "base/hostlist.h"
#include "graph/graph_json.h"
#include "stat/summary.h"

static void add_rate(struct json *json, const char *tags)
{
	json_add_count(json, "width", tags_int(tags, "width", NONE));
	json_add_string(json, "speed", tags_get(tags, "speed"));
	json_add_real(json, "gbps", tags_real(tags, "gbps"));
}

static void add_rates_and_rails(struct json *json, const struct network_figures *network)
{
	json_open_array(json, "rates");
	for (int i = 0; i < network->rate_count; i++) {
		json_open_object(json, NULL);
		add_rate(json, network->rates[i].tags);
		json_add_count(json, "cables", network->rates[i].cables);
		json_close(json);
	}
	json_close(json);
	json_open_array(json, "rails");
	for (int i = 0; i < network->rail_count; i++) {
		json_open_object(json, NULL);
		json_add_count(json, "rails", network->rails[i].rails);
		json_add_count(json, "hosts", network->rails[i].hosts);
		json_close(json);
	}
	json_close(json);
}

/* Sums need more digits than json_add_real() gives. */
static void add_bandwidth(struct json *json, const char *key, double bandwidth)
{
	if (bandwidth > 0 && isfinite(bandwidth))
		text_printf(json_start_value(json, key), "%.10g", bandwidth);
	else
		json_add_string(json, key, NULL);
}

static void add_level(struct json *json, const struct graph *graph,
		      const struct level_figures *level)
{
	int worst = level->worst_virtual;

	json_open_object(json, NULL);
	json_add_count(json, "level", level->level);
	json_add_count(json, "virtual_switches", level->virtuals);
	json_add_count(json, "least_hosts", level->least_hosts);
	json_add_count(json, "most_hosts", level->most_hosts);
	json_add_real(json, "oversubscription", level->oversubscription);
	json_add_real(json, "worst_oversubscription", level->worst);
	json_add_string(json, "worst_switch",
			worst == NONE ? NULL : graph->virtuals.at[worst].name);
	add_bandwidth(json, "bandwidth", level->bandwidth);
	json_close(json);
}

static void add_oversubscription(struct json *json, const struct graph *graph,
				 const struct network_figures *network)
{
	json_add_real(json, "oversubscription", network->oversubscription);
	json_add_real(json, "worst_oversubscription",
		      network->bisection > 0 ? worst_oversubscription(network) : 0);
	json_add_count(json, "usual_hosts",
		       network->oversubscription > 0 ? network->usual_hosts : NONE);
	json_open_array(json, "cuts");
	for (int i = 0; i < network->cuts.count; i++) {
		const struct cut *cut = &network->cuts.at[i];

		json_open_object(json, NULL);
		json_add_string(json, "switch", graph->virtuals.at[cut->virtual_switch].name);
		json_add_real(json, "oversubscription", cut->oversubscription);
		add_bandwidth(json, "bandwidth", cut->bandwidth);
		json_add_bool(json, "exception", i < network->exception_count);
		json_add_string(
			json, "hosts",
			hostlist_string(&json->scratch,
					entities_names(&json->scratch, &graph->hosts, cut->hosts)));
		json_close(json);
	}
	json_close(json);
}

static void add_connections(struct json *json, const struct graph *graph, const char *key,
			    struct ints crossings)
{
	json_open_array(json, key);
	for (int i = 0; i < crossings.count; i++) {
		json_open_object(json, NULL);
		json_open_end(json, "from", graph, crossing_start(graph, crossings.at[i]));
		json_close(json);
		json_open_end(json, "to", graph, crossing_finish(graph, crossings.at[i]));
		json_close(json);
		add_rate(json, graph->links.at[crossings.at[i] / 2].tags);
		json_close(json);
	}
	json_close(json);
}

static void add_network(struct json *json, const struct graph *graph,
			const struct network_figures *network, int number, bool full)
{
	json_open_object(json, NULL);
	json_add_count(json, "network", number);
	json_add_string(json, "type", network->type);
	json_add_string(json, "subnet", network->subnet);
	json_add_count(json, "hosts", network->hosts.count);
	json_add_count(json, "switches", network->switches.count);
	json_add_count(json, "routers", network->routers);
	json_add_count(json, "adapters", network->adapters);
	json_add_count(json, "nameless_adapters", network->nameless);
	json_add_count(json, "cables", network->cables);
	json_add_count(json, "free_ports", network->free_ports);
	json_add_count(json, "diameter", network->diameter);
	add_rates_and_rails(json, network);
	json_open_array(json, "levels");
	for (int i = 0; i < network->level_count; i++)
		add_level(json, graph, &network->levels[i]);
	json_close(json);
	add_oversubscription(json, graph, network);
	json_add_string(json, "bandwidth_unit", network->counts_cables ? "cables" : "Gb/s");
	add_bandwidth(json, "adapter_bandwidth", network->host_bandwidth);
	add_bandwidth(json, "bisection", network->bisection);
	json_add_bool(json, "bisection_is_exact", network->bisection_is_exact);
	if (full) {
		add_connections(json, graph, "by_host", network->by_host);
		add_connections(json, graph, "by_switch", network->by_switch);
	}
	json_close(json);
}

void summary_write_json(const struct summary *summary, bool full, FILE *file)
{
	struct json json;

	json_start(&json, file, "graph-stat/1");
	json_open_array(&json, "networks");
	for (int n = 0; n < summary->network_count; n++)
		add_network(&json, summary->graph, &summary->networks[n], n + 1, full);
	json_close(&json);
	json_add_strings(&json, "uncabled_hosts", summary->uncabled_hosts);
	json_add_strings(&json, "uncabled_switches", summary->uncabled_switches);
	json_finish(&json);
}
