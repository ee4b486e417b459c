#include "base/hostlist.h"
#include "graph/port_words.h"
#include "stat/summary.h"

/* With more, the list would push the other figures off the screen; --full lists all. */
enum { SHOWN_EXCEPTIONS = 5 };

struct writer {
	const struct graph *graph;
	bool full, some_hosts;
	FILE *file;
	struct arena scratch;
};

static const char *safe_tag(struct writer *writer, const char *tags, const char *key)
{
	return escaped(&writer->scratch, tags_get_or(tags, key, "?"));
}

/* A rate on another fabric than InfiniBand may have no width and no speed. */
static bool has_lanes(const struct network_figures *network, const char *tags)
{
	return tags_get(tags, "width") || tags_get(tags, "speed") ||
	       (network->type && strcmp(network->type, "InfiniBand") == 0);
}

static void write_rates(struct writer *writer, const struct network_figures *network)
{
	fprintf(writer->file, "Cables : %d\n", network->cables);
	for (int i = 0; i < network->rate_count; i++) {
		const char *tags = network->rates[i].tags;

		fputs("  ", writer->file);
		if (has_lanes(network, tags))
			fprintf(writer->file, "%sx%s, ", safe_tag(writer, tags, "width"),
				safe_tag(writer, tags, "speed"));
		fprintf(writer->file, "%s Gb/s : %d\n", safe_tag(writer, tags, "gbps"),
			network->rates[i].cables);
	}
}

static void write_rails(FILE *file, const struct network_figures *network)
{
	fputs("Rails : ", file);
	for (int i = 0; i < network->rail_count; i++) {
		struct rail_figures figures = network->rails[i];

		fprintf(file, i == 0 ? "%d" : ", %d", figures.rails);
		if (network->rail_count > 1)
			fprintf(file, " on %d host%s", figures.hosts, plural(figures.hosts));
	}
	fputc('\n', file);
}

static void write_levels(FILE *file, const struct network_figures *network)
{
	fprintf(file, "Tree levels : %d\n", network->level_count);
	for (int i = 0; i < network->level_count; i++) {
		const struct level_figures *level = &network->levels[i];

		fprintf(file, "  level %d : %d virtual switch%s of ", level->level, level->virtuals,
			level->virtuals == 1 ? "" : "es");
		if (level->least_hosts < level->most_hosts)
			fprintf(file, "%d to ", level->least_hosts);
		fprintf(file, "%d host%s\n", level->most_hosts, plural(level->most_hosts));
	}
}

static const char *virtual_name(struct writer *writer, int v)
{
	return escaped(&writer->scratch, writer->graph->virtuals.at[v].name);
}

static const char *hosts_text(struct writer *writer, struct strings names)
{
	struct arena *arena = &writer->scratch;

	return escaped(arena, (writer->full ? hostlist_string : hostlist_brief)(arena, names));
}

static const char *cut_hosts(struct writer *writer, const struct cut *cut)
{
	return hosts_text(writer,
			  entities_names(&writer->scratch, &writer->graph->hosts, cut->hosts));
}

static const char *bandwidth_text(struct writer *writer, const struct network_figures *network,
				  double bandwidth)
{
	return arena_printf(&writer->scratch, "%.10g %s", bandwidth,
			    !network->counts_cables ? "Gb/s"
			    : bandwidth == 1	    ? "cable"
						    : "cables");
}

static void write_oversubscription(struct writer *writer, const struct network_figures *network)
{
	int count = network->exception_count, hosts = network->hosts.count;
	int shown = writer->full || count <= SHOWN_EXCEPTIONS + 1 ? count : SHOWN_EXCEPTIONS;

	fputs("Oversubscription : ", writer->file);
	if (count > 0)
		fprintf(writer->file, "%.3g:1%s for %d of %d hosts, ", network->oversubscription,
			network->some_are_better ? " or better" : "", network->usual_hosts, hosts);
	fprintf(writer->file, "at worst %.3g:1\n", worst_oversubscription(network));
	for (int i = 0; i < shown; i++) {
		const struct cut *cut = &network->cuts.at[i];

		fprintf(writer->file, "  out of %s : %.3g:1 for %s\n",
			virtual_name(writer, cut->virtual_switch), cut->oversubscription,
			cut_hosts(writer, cut));
	}
	if (shown < count)
		fprintf(writer->file, "  out of %d more : at most %.3g:1; --full lists them\n",
			count - shown, network->cuts.at[shown].oversubscription);
}

static void write_level_ratios(struct writer *writer, const struct network_figures *network)
{
	for (int i = 0; i < network->level_count; i++) {
		const struct level_figures *level = &network->levels[i];

		if (level->worst_virtual == NONE)
			continue;
		fprintf(writer->file, "  level %d : %.3g:1", level->level, level->oversubscription);
		if (level->worst > level->oversubscription * LEAST_VISIBLE)
			fprintf(writer->file, ", and %.3g:1 at %s", level->worst,
				virtual_name(writer, level->worst_virtual));
		fputc('\n', writer->file);
	}
}

static void write_narrowest_cut(struct writer *writer, const struct network_figures *network)
{
	const struct cut *cut = network->cuts.at;

	if (network->bisection_ratio > LEAST_VISIBLE * (cut ? cut->oversubscription : 1))
		fprintf(writer->file, "Narrowest cut : %s between two halves of them, %.3g:1\n",
			bandwidth_text(writer, network, network->bisection),
			network->bisection_ratio);
	else if (!cut)
		fputs("Narrowest cut : the hosts' own cables\n", writer->file);
	else
		fprintf(writer->file, "Narrowest cut : %s out of %s, %.3g:1 for %s\n",
			bandwidth_text(writer, network, cut->bandwidth),
			virtual_name(writer, cut->virtual_switch), cut->oversubscription,
			cut_hosts(writer, cut));
}

static void write_bandwidths(struct writer *writer, const struct network_figures *network)
{
	fprintf(writer->file, "Bandwidth : %s at the adapters\n",
		bandwidth_text(writer, network, network->host_bandwidth));
	for (int i = 0; i < network->level_count; i++)
		if (network->levels[i].bandwidth > 0)
			fprintf(writer->file, "  out of level %d : %s\n", network->levels[i].level,
				bandwidth_text(writer, network, network->levels[i].bandwidth));
}

static void write_bisection(struct writer *writer, const struct network_figures *network)
{
	if (network->bisection > 0)
		fprintf(writer->file, "Bisection : %s%s\n",
			network->bisection_is_exact ? "" : "at most ",
			bandwidth_text(writer, network, network->bisection));
}

static void write_heading(struct writer *writer, const struct network_figures *network, int number)
{
	fprintf(writer->file, "Network : %d\nType : %s\nSubnet : %s\nHosts : %d\n", number,
		network->type ? network->type : "unknown",
		network->subnet ? escaped(&writer->scratch, network->subnet) : "unknown",
		network->hosts.count);
}

static void write_devices(struct writer *writer, const struct network_figures *network)
{
	FILE *file = writer->file;

	fprintf(file, "Switches : %d\n", network->switches.count);
	if (network->routers > 0)
		fprintf(file, "Routers : %d\n", network->routers);
	fprintf(file, "Adapters : %d\n", network->adapters);
	if (network->nameless > 0)
		fprintf(file, "  with no host name : %d\n", network->nameless);
	write_rates(writer, network);
	if (network->free_ports != NONE)
		fprintf(file, "Free ports : %d\n", network->free_ports);
}

static void write_figures(struct writer *writer, const struct network_figures *network)
{
	if (!writer->some_hosts)
		write_devices(writer, network);
	if (network->rail_count > 0)
		write_rails(writer->file, network);
	if (network->level_count > 0)
		write_levels(writer->file, network);
	if (network->oversubscription > 0)
		write_oversubscription(writer, network);
	else if (worst_oversubscription(network) > LEAST_VISIBLE)
		fprintf(writer->file, "Oversubscription : at least %.3g:1\n",
			worst_oversubscription(network));
	if (writer->some_hosts) {
		if (network->bisection > 0)
			write_narrowest_cut(writer, network);
		write_bisection(writer, network);
		return;
	}
	if (network->oversubscription > 0)
		write_level_ratios(writer, network);
	if (network->host_bandwidth > 0)
		write_bandwidths(writer, network);
	write_bisection(writer, network);
	if (network->diameter != NONE)
		fprintf(writer->file, "Diameter : %d\n", network->diameter);
}

static void write_end(struct writer *writer, struct end end)
{
	struct arena *arena = &writer->scratch;
	const struct entity *node = &writer->graph->nodes.at[end.node];

	fprintf(writer->file, "%s (%s) on %s", escaped(arena, node_title(arena, node)),
		kind_name(node->kind), escaped(arena, port_words(arena, writer->graph, end)));
}

static void write_connections(struct writer *writer, const struct network_figures *network,
			      const char *by, struct ints crossings)
{
	if (crossings.count > 0)
		fprintf(writer->file, "\nConnections by %s\n", by);
	for (int i = 0; i < crossings.count; i++) {
		const char *tags = writer->graph->links.at[crossings.at[i] / 2].tags;

		fputs("  ", writer->file);
		write_end(writer, crossing_start(writer->graph, crossings.at[i]));
		if (has_lanes(network, tags))
			fprintf(writer->file, "  [-> %s/%sx <-]  ", safe_tag(writer, tags, "speed"),
				safe_tag(writer, tags, "width"));
		else
			fprintf(writer->file, "  [-> %s Gb/s <-]  ",
				safe_tag(writer, tags, "gbps"));
		write_end(writer, crossing_finish(writer->graph, crossings.at[i]));
		fputc('\n', writer->file);
		arena_free(&writer->scratch);
	}
}

static void write_uncabled(struct writer *writer, const char *what, struct strings names)
{
	if (names.count > 0)
		fprintf(writer->file, "\nUncabled %s : %d (%s)\n", what, names.count,
			hosts_text(writer, names));
}

void summary_write_text(const struct summary *summary, bool full, FILE *file)
{
	struct writer writer = {summary->graph, full, summary->chosen != NULL, file};

	for (int n = 0; n < summary->network_count; n++) {
		const struct network_figures *network = &summary->networks[n];

		if (n > 0)
			fputc('\n', file);
		write_heading(&writer, network, n + 1);
		write_figures(&writer, network);
		if (full) {
			write_connections(&writer, network, "host", network->by_host);
			write_connections(&writer, network, "switch", network->by_switch);
		}
	}
	write_uncabled(&writer, "hosts", summary->uncabled_hosts);
	write_uncabled(&writer, "switches", summary->uncabled_switches);
	arena_free(&writer.scratch);
}
