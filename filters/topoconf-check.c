/* topoconf-check: would Slurm accept this file, and is it true? */
#include "base/parse.h"
#include "base/run.h"
#include "cli/cli.h"
#include "fold/fold.h"
#include "slurm/fit.h"
#include "slurm/slurm_rules.h"
#include "slurm/topologies.h"
#include "slurm/tree_audit.h"

static const char *node_list, *graph_path, *topology, *version;
static bool verbose;

static const struct cli_option options[] = {
	{"nodes", "LIST", "Slurm's nodes, to find those unknown or missing", .value = &node_list},
	{"graph", "FILE", "also hold the file against the cabling in this graph",
	 .value = &graph_path},
	{"topology", "NAME", "hold this entry of topology.yaml against it, not the default",
	 .value = &topology},
	{"slurm-version", "VERSION",
	 "judge as this release does, or as the 'strictest'; by default the installed one",
	 .value = &version},
	{"verbose", NULL, "also print the verdict and, with --graph, the fit", .flag = &verbose,
	 .letter = 'v'},
	{0},
};

static const struct command command = {
	.name = "topoconf-check",
	.operands = "[FILE]",
	.summary = "Tell whether Slurm would accept a topology file, and whether it is true.",
	.options = options,
	.example = "topoconf-check --nodes 'cn[01-48]' /etc/slurm/topology.conf",
};

/* slurmctld comes first: its rules are the ones that count, and it answers with no slurm.conf. */
static const char *installed_version(struct cli *cli)
{
	static const char *const ask[] = {
		"/bin/sh", "-c", "PATH=$PATH:/usr/sbin; { slurmctld -V || sinfo -V; } 2>/dev/null",
		NULL};
	struct report ignored = {.arena = cli->arena};
	struct releases releases;
	struct input input;
	const char *line = input_run(&input, ask, NULL, &ignored) ? input_line(&input) : NULL;

	line = line && parse_releases(line, &releases) ? arena_strdup(cli->arena, line)
						       : "strictest";
	input_close(&input);
	return line;
}

static struct releases choose_releases(struct cli *cli)
{
	struct releases releases = ALL_RELEASES;

	if (!version)
		version = installed_version(cli);
	if (strcmp(version, "strictest") != 0 && !parse_releases(version, &releases))
		cli_usage_error(
			cli,
			"--slurm-version needs a release such as 24.05, or 'strictest', not '%s'",
			version);
	return releases;
}

/* We tell YAML by its content, but Slurm by the file's name. */
static void check_file_name(const struct topoconf *conf, struct findings *findings)
{
	const char *wrong = conf->from_yaml ? "topology.conf" : "topology.yaml";

	if (strcmp(path_tail(conf->place.file), wrong) == 0)
		findings_add(findings, (struct place){conf->place.file}, SEVERITY_FORGIVABLE,
			     "this is %sYAML, so Slurm cannot read it as %s; call it topology.%s",
			     conf->from_yaml ? "" : "not ", wrong,
			     conf->from_yaml ? "yaml" : "conf");
}

/* Adds to the findings. Returns the fit where that is wanted. */
static struct fit hold_against(struct cli *cli, struct graph *fabric, const struct topoconf *conf,
			       const struct strings *nodes, struct findings *findings)
{
	struct report folding = {.arena = cli->arena}; /* its remarks are not about the file */

	cli_check(cli, conf);
	if (!graph_ensure_tree(fabric, &folding))
		cli_fail(cli, "%s: %s", graph_path, folding.error);

	struct tree *cabled = tree_create(cli->arena, fabric, cli->report);
	struct graph *graph = topoconf_to_graph(cli->arena, conf, cli->report);

	if (!cabled || !graph)
		cli_fail(cli, "%s", cli->report->error);
	if (cabled->roots.count == 0)
		cli_fail(cli, "%s: no host is cabled to a switch; make the graph with ib2graph",
			 graph_path);
	if (conf->kind == TOPOLOGY_FLAT)
		return (struct fit){0};

	struct tree *told = tree_create(cli->arena, graph, cli->report);

	tree_audit(conf, told, cabled, nodes, findings);
	return verbose ? tree_fit(told, cabling_create(cli->arena, fabric)) : (struct fit){0};
}

static int conclude(struct cli *cli, const struct findings *findings, struct fit fit)
{
	FILE *out = cli_output(cli);
	int warnings = findings->totals[SEVERITY_WARNING];
	bool fatal = findings_are_fatal(findings);

	findings_print(findings, cli->quiet ? SEVERITY_FORGIVABLE : SEVERITY_NOTE, out);
	if (fit.hosts > 0)
		fprintf(out, "fit: %.3f over %d host%s\n", fit.value, fit.hosts, plural(fit.hosts));
	if (verbose)
		fprintf(out, "verdict: Slurm (%s) would %s the file; %d warning%s\n",
			escaped(cli->arena, version), fatal ? "refuse" : "load", warnings,
			plural(warnings));
	return cli_finish(cli, fatal	      ? STATUS_FATAL_TO_SLURM
			       : warnings > 0 ? STATUS_FOUND
					      : STATUS_DONE);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli), list = {0}, *nodes = node_list ? &list : NULL;
	struct findings findings = {cli->arena, choose_releases(cli)};
	struct topologies topologies;
	struct fit fit = {0};

	if (files.count > 1)
		cli_usage_error(cli, "give one file");
	if (node_list)
		list = cli_hostlist(cli, "--nodes", node_list);

	struct graph *fabric = graph_path ? cli_read_graph_file(cli, graph_path) : NULL;
	struct input *input = cli_open(cli, files.at[0]);

	cli_check(cli, topologies_scan(cli->arena, input, &findings, &topologies));
	/* An empty file is Slurm's to judge; an empty pipe is a command that failed. */
	if (input->blank && strcmp(files.at[0], "-") == 0)
		cli_check(cli, input_refuse(input, "a Slurm topology file"));
	cli_check(cli, !topology || topologies_find(topologies, topology, input));
	if (topologies.count > 0)
		check_file_name(&topologies.at[0], &findings);
	for (int i = 0; i < topologies.count; i++)
		slurm_check(&topologies.at[i], nodes, &findings);
	if (fabric && findings.totals[SEVERITY_FATAL] > 0)
		report_note(cli->report,
			    "the cabling is compared only once the fatal faults are mended");
	else if (fabric)
		fit = hold_against(cli, fabric, topologies_find(topologies, topology, input), nodes,
				   &findings);
	return conclude(cli, &findings, fit);
}
