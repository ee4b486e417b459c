#include "base/hostlist.h"
#include "stat/summary_output.h"

struct writer {
	const struct graph *graph;
	FILE *file;
	struct arena scratch;
};

static const char *safe_tag(struct writer *writer, const char *tags, const char *key)
{
	return escaped(&writer->scratch, tags_get_or(tags, key, "?"));
}

static void write_rates(struct writer *writer, const struct network *network)
{
	fprintf(writer->file, "Cables : %d\n", network->cables);
	for (int i = 0; i < network->rate_count; i++) {
		const char *tags = network->rates[i].tags;

		fprintf(writer->file, "  %sx%s, %s Gb/s : %d\n", safe_tag(writer, tags, "width"),
			safe_tag(writer, tags, "speed"), safe_tag(writer, tags, "gbps"),
			network->rates[i].cables);
	}
}

static void write_rails(FILE *file, const struct network *network)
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

static void write_levels(FILE *file, const struct network *network)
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

static void write_oversubscription(struct writer *writer, const struct network *network)
{
	double worst = 0;

	for (int i = 0; i < network->level_count; i++)
		worst = network->levels[i].worst > worst ? network->levels[i].worst : worst;
	if (worst > 0)
		fprintf(writer->file, "Oversubscription : at worst %.3g:1\n", worst);
	for (int i = 0; i < network->level_count; i++) {
		const struct level_figures *level = &network->levels[i];
		const double least_visible = 1.01; /* in three digits */

		if (level->worst_virtual == NONE)
			continue;
		fprintf(writer->file, "  level %d : %.3g:1", level->level, level->oversubscription);
		if (level->worst > level->oversubscription * least_visible)
			fprintf(writer->file, ", and %.3g:1 at %s", level->worst,
				escaped(&writer->scratch,
					writer->graph->virtuals.at[level->worst_virtual].name));
		fputc('\n', writer->file);
	}
}

static void write_figures(struct writer *writer, const struct network *network, int number)
{
	FILE *file = writer->file;

	fprintf(file, "Network : %d\nType : %s\nSubnet : %s\nHosts : %d\nSwitches : %d\n", number,
		network->cables > 0 ? "InfiniBand" : "unknown",
		network->subnet ? escaped(&writer->scratch, network->subnet) : "unknown",
		network->hosts.count, network->switches.count);
	if (network->routers > 0)
		fprintf(file, "Routers : %d\n", network->routers);
	fprintf(file, "Adapters : %d\n", network->adapters);
	if (network->nameless > 0)
		fprintf(file, "  with no host name : %d\n", network->nameless);
	write_rates(writer, network);
	if (network->free_ports != NONE)
		fprintf(file, "Free ports : %d\n", network->free_ports);
	if (network->rail_count > 0)
		write_rails(file, network);
	if (network->level_count > 0)
		write_levels(file, network);
	write_oversubscription(writer, network);
	if (network->diameter != NONE)
		fprintf(file, "Diameter : %d\n", network->diameter);
}

static void write_end(struct writer *writer, struct end end)
{
	const struct entity *node = &writer->graph->nodes.at[end.node];

	fprintf(writer->file, "%s (%s) on port %d",
		escaped(&writer->scratch, node_title(&writer->scratch, node)),
		kind_name(node->kind), end.port);
}

static void write_connections(struct writer *writer, const char *by, struct ints crossings)
{
	if (crossings.count > 0)
		fprintf(writer->file, "\nConnections by %s\n", by);
	for (int i = 0; i < crossings.count; i++) {
		const char *tags = writer->graph->links.at[crossings.at[i] / 2].tags;

		fputs("  ", writer->file);
		write_end(writer, crossing_start(writer->graph, crossings.at[i]));
		fprintf(writer->file, "  [-> %s/%sx <-]  ", safe_tag(writer, tags, "speed"),
			safe_tag(writer, tags, "width"));
		write_end(writer, crossing_finish(writer->graph, crossings.at[i]));
		fputc('\n', writer->file);
		arena_free(&writer->scratch);
	}
}

static void write_uncabled(struct writer *writer, const char *what, struct strings names, bool full)
{
	struct arena *arena = &writer->scratch;

	if (names.count > 0)
		fprintf(writer->file, "\nUncabled %s : %d (%s)\n", what, names.count,
			escaped(arena, (full ? hostlist_string : hostlist_brief)(arena, names)));
}

void summary_write_text(const struct summary *summary, bool full, FILE *file)
{
	struct writer writer = {.graph = summary->graph, .file = file};

	for (int n = 0; n < summary->network_count; n++) {
		if (n > 0)
			fputc('\n', file);
		write_figures(&writer, &summary->networks[n], n + 1);
		if (full) {
			write_connections(&writer, "host", summary->networks[n].by_host);
			write_connections(&writer, "switch", summary->networks[n].by_switch);
		}
	}
	write_uncabled(&writer, "hosts", summary->uncabled_hosts, full);
	write_uncabled(&writer, "switches", summary->uncabled_switches, full);
	arena_free(&writer.scratch);
}
