/* topoconf-check: would Slurm accept this file, and is it true? */
#include "base/parse.h"
#include "cli/cli.h"
#include "fold/fold.h"
#include "same/hosts.h"
#include "slurm/compare/audit.h"
#include "slurm/read/topologies.h"
#include "slurm/topology.h"
#include "stages/stages.h"

static const char *node_list, *graph_path, *topology, *version, *rename_path, *block_tag;
static struct renames renames;
static bool verbose;

static const struct cli_option options[] = {
	{"nodes", "LIST", "Slurm's nodes, to find those unknown or missing", .value = &node_list},
	{"graph", "FILE", "also compare the file with the cabling in this graph",
	 .value = &graph_path},
	{"topology", "NAME", "the entry of topology.yaml to compare with the nodes and the graph",
	 .value = &topology},
	{"rename", "FILE", "take Slurm's names for the graph's hosts from lines of 'HOST NODE'",
	 .value = &rename_path},
	{"block-by", "TAG", "compare blocks with the values of this host tag, not with the leaves",
	 .value = &block_tag},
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

/* We tell YAML by its content, but Slurm by the file's name. */
static void check_file_name(const struct topology *conf, struct findings *findings)
{
	const char *wrong = conf->from_yaml ? "topology.conf" : "topology.yaml";

	if (strcmp(path_tail(conf->place.file), wrong) == 0)
		findings_add(findings, (struct place){conf->place.file}, SEVERITY_FORGIVABLE,
			     "this is %sYAML, so Slurm cannot read it as %s; call it topology.%s",
			     conf->from_yaml ? "" : "not ", wrong,
			     conf->from_yaml ? "yaml" : "conf");
}

/* The tree that the cables make. Remarks on it are not about the file. */
static struct topology *cabled_tree(struct cli *cli, struct graph *fabric)
{
	struct report remarks = {.arena = cli->arena};
	const struct tree *tree = graph_ensure_tree(fabric, &remarks)
					  ? tree_create(cli->arena, fabric, &remarks)
					  : NULL;

	if (!tree)
		cli_fail(cli, "%s: %s", graph_path, remarks.error);
	if (tree->roots.count == 0 && !block_tag)
		cli_fail(cli,
			 "%s: no host is cabled to a switch; make the graph with ib2graph, or give "
			 "--block-by",
			 graph_path);

	struct topology *cabled = topology_from_tree(cli->arena, tree, &remarks);

	if (block_tag && !(cabled = topology_from_tags(cabled, fabric, block_tag, NULL, &remarks)))
		cli_fail(cli, "%s: %s", graph_path, remarks.error);
	cabled->kind = block_tag ? TOPOLOGY_BLOCK : TOPOLOGY_TREE;
	return cabled;
}

/* Spells the fabric's hosts as Slurm does. Returns the new names, in the hosts' former order. */
static struct strings take_node_names(struct topology *fabric, const struct topology *file,
				      const struct strings *nodes)
{
	struct arena *arena = fabric->arena;
	struct names known = names_of(arena, nodes ? *nodes : (struct strings){0});
	struct strings hosts = {0};

	for (int n = 0; n < file->node_count; n++)
		names_add(&known, file->nodes[n].name);
	for (int h = 0; h < fabric->node_count; h++)
		strings_add(arena, &hosts, renamed(&renames, fabric->nodes[h].name));
	hosts = respell_hosts(arena, hosts, &known);
	for (int h = 0; h < hosts.count; h++)
		fabric->nodes[h].name = hosts.at[h];
	topology_normalize(fabric);
	return hosts;
}

/* Adds to the findings. Returns the fit where that is wanted. */
static struct fit hold_against(struct cli *cli, struct graph *fabric, const struct topology *listed,
			       const struct strings *nodes, struct findings *findings)
{
	struct report repeats = {.arena = cli->arena}; /* Slurm's rules have found those */
	struct topology *cabled = cabled_tree(cli, fabric);

	cli_check(cli, listed);
	if (block_tag && listed->kind != TOPOLOGY_BLOCK)
		cli_usage_error(cli, "--block-by needs blocks; name their entry with --topology");
	if (listed->kind == TOPOLOGY_FLAT)
		cli_usage_error(cli,
				"--graph needs switches or blocks, but topology '%s' is flat; "
				"name another with --topology",
				listed->name);

	const struct topology *linked = topology_link(cli->arena, listed, cli->report);

	cli_check(cli, linked);

	struct strings hosts = take_node_names(cabled, linked, nodes);

	audit_topology(linked, topology_from_file(cli->arena, listed, &repeats), cabled, nodes,
		       findings);
	return verbose ? topology_fit(linked, cabling_create(cli->arena, fabric), hosts)
		       : (struct fit){0};
}

/*
 * One entry must have every node. Where --block-by has put blocks beside a tree, that is the tree:
 * nodes with no domain are in no block on purpose.
 */
static void check_rules(struct topologies topologies, const struct strings *nodes,
			struct findings *findings)
{
	const struct topology *whole = topologies_get(topologies, topology);

	if (!topology && whole && strcmp(whole->name, BLOCK_TOPOLOGY) == 0)
		whole = topologies_tree(topologies);
	for (int i = 0; i < topologies.count; i++) {
		struct topology entry = topologies.at[i];

		entry.secondary = &topologies.at[i] != whole;
		slurm_check(&entry, nodes, findings);
	}
}

/* Tags are held against blocks, and cables against a tree. */
static const struct topology *choose_entry(struct topologies topologies, struct input *input)
{
	const struct topology *entry =
		block_tag ? topologies_blocks(topologies) : topologies_tree(topologies);

	return entry && !topology ? entry : topologies_find(topologies, topology, input);
}

static int conclude(struct cli *cli, const struct findings *findings, struct fit fit)
{
	FILE *out = cli_output(cli);
	int warnings = findings->totals[SEVERITY_WARNING];
	bool fatal = findings_are_fatal(findings);

	findings_print(findings, cli->quiet ? SEVERITY_FORGIVABLE : SEVERITY_NOTE, out);
	if (fit.hosts > 0)
		fprintf(out, "fit: %.3f over %d host%s%s\n", fit.value, fit.hosts,
			plural(fit.hosts), fit.sampled ? ", from a sample" : "");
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

	version = version ? version : installed_version(cli->arena);

	struct findings findings = {cli->arena, emitting_releases(cli, version)};
	struct topologies topologies;
	struct fit fit = {0};

	if (files.count > 1)
		cli_usage_error(cli, "give one file; to hold it against a graph, use --graph");
	if (node_list)
		list = cli_hostlist(cli, "--nodes", node_list);

	if ((rename_path || block_tag) && !graph_path)
		cli_usage_error(cli, "--rename and --block-by need --graph");
	if (block_tag && strchr(block_tag, ','))
		cli_usage_error(cli,
				"--block-by needs one tag here; larger blocks are not compared");
	renames.hosts.arena = cli->arena;
	if (rename_path)
		cli_check(cli, renames_read(&renames, cli_open(cli, rename_path)));

	struct graph *fabric = graph_path ? cli_read_graph_file(cli, graph_path) : NULL;
	struct input *input = cli_open(cli, files.at[0]);

	cli_check(cli, topologies_scan(cli->arena, input, &findings, &topologies));
	/* An empty file is Slurm's to judge; an empty pipe is a command that failed. */
	if (input->blank && strcmp(files.at[0], "-") == 0)
		cli_check(cli, input_refuse(input, "a Slurm topology file"));
	cli_check(cli, !topology || topologies_find(topologies, topology, input));
	if (topologies.count > 0)
		check_file_name(&topologies.at[0], &findings);
	check_rules(topologies, nodes, &findings);
	for (int i = 0; i < topologies.count && !findings_are_fatal(&findings); i++)
		advise_on_placement(&topologies.at[i], nodes, &findings);
	if (fabric && findings.totals[SEVERITY_FATAL] > 0)
		report_note(cli->report,
			    "the cabling is compared only once the fatal faults are mended");
	else if (fabric)
		fit = hold_against(cli, fabric, choose_entry(topologies, input), nodes, &findings);
	return conclude(cli, &findings, fit);
}
