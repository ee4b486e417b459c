/* switch-report: show what sits under each leaf switch. */
#include <stdlib.h>

#include "base/run.h"
#include "cli/cli.h"
#include "slurm/controller.h"
#include "slurm/nodes/node_counts.h"
#include "slurm/nodes/sinfo.h"
#include "slurm/read/topologies.h"

static const char *topology_path, *sinfo_path;
static struct strings partition_lists;
static bool json;

static const struct cli_option options[] = {
	{"partition", "PARTITION",
	 "count only its nodes, in its topology; may be a list with commas",
	 .values = &partition_lists, .letter = 'p'},
	{"topology", "FILE", "read the saved output of 'scontrol show topology'",
	 .value = &topology_path},
	{"sinfo", "FILE", "read the saved output of sinfo, as text or JSON", .value = &sinfo_path},
	{"json", NULL, "print JSON", .flag = &json},
	{0},
};

static const struct command command = {
	.name = "switch-report",
	.operands = "",
	.summary =
		"Show the nodes under each of Slurm's leaf switches, and how many are idle.\n\n"
		"Nodes under one leaf talk to each other fastest. 'sbatch --switches=1' asks for\n"
		"all of a job's nodes under one leaf, and '--switches=2@1:00:00' for at most two,\n"
		"waiting up to an hour for that. This report shows how large such a job can be.",
	.options = options,
	.example = "switch-report -p gpu",
};

/* The entry of topology.yaml that the partitions have; NULL for the default. */
static const char *choose_entry(struct cli *cli, struct strings wanted)
{
	struct report ignored = {.arena =
					 cli->arena}; /* what follows says so where Slurm is down */
	struct controller controller = {.report = &ignored};
	const char *first = "";

	for (int i = 0; i < wanted.count && !topology_path; i++) {
		const char *entry = partition_topology(&controller, wanted.at[i]);

		if (i > 0 && strcmp(entry, first) != 0)
			cli_fail(cli,
				 "partitions %s and %s may have different topologies; ask for each "
				 "by itself",
				 wanted.at[0], wanted.at[i]);
		first = entry;
	}
	return *first ? first : NULL;
}

/* scontrol shows nothing, and exits 0, also where slurmctld is down. */
static _Noreturn void explain_silence(struct cli *cli, const char *entry)
{
	static const char *const scontrol[] = {"scontrol", "show", "config", NULL};
	struct report ignored = {.arena = cli->arena};

	if (!controller_ask(&(struct controller){.report = &ignored}, scontrol, NULL))
		cli_fail(cli, "slurmctld does not answer; is it up?");
	if (entry)
		cli_fail(cli, "that partition's topology, %s, has no switches or blocks", entry);
	cli_fail(cli, "Slurm has no topology; an administrator can make one with ib2topoconf");
}

static const struct topology *read_topology(struct cli *cli, const char *entry)
{
	const char *const scontrol[] = {"scontrol", "show", "topology", entry, NULL};
	struct findings findings = {cli->arena, ALL_RELEASES};
	struct input input;

	unsetenv("SLURM_TOPO_LEN"); /* it cuts lines short */
	cli_check(cli, topology_path ? input_open(&input, topology_path, cli->report)
				     : input_run(&input, scontrol, NULL, cli->report));

	const struct topology *conf = topology_read(cli->arena, &input, NULL, &findings);

	if (!conf && !topology_path && input.blank)
		explain_silence(cli, entry);
	input_close(&input);
	cli_check(cli, conf);
	return conf;
}

static struct strings partitions(struct cli *cli)
{
	struct strings names = {0};

	for (int i = 0; i < partition_lists.count; i++) {
		char *list = arena_strdup(cli->arena, partition_lists.at[i]), *rest;

		for (char *name = strtok_r(list, ",*", &rest); name;
		     name = strtok_r(NULL, ",*", &rest))
			strings_add(cli->arena, &names, name);
	}
	if (partition_lists.count > 0 && names.count == 0)
		cli_usage_error(cli, "--partition needs a name");
	return names;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct graph *nodes = graph_create(cli->arena);
	struct strings wanted = partitions(cli);

	if (cli->operands.count > 0)
		cli_usage_error(cli,
				"unexpected '%s'; name a partition with -p, and a file with "
				"--topology or --sinfo",
				cli->operands.at[0]);

	const struct topology *conf = read_topology(cli, choose_entry(cli, wanted));

	cli_check(cli, sinfo_path ? sinfo_read(nodes, cli_open(cli, sinfo_path))
				  : sinfo_run(nodes, cli->report));
	cli_check(cli, graph_normalize(nodes, cli->report));

	const struct node_counts *counts =
		count_nodes_by_leaf(cli->arena, conf, nodes, wanted, cli->report);

	cli_check(cli, counts);
	(json ? node_counts_write_json : node_counts_write)(counts, cli_output(cli));
	return cli_finish(cli, STATUS_DONE);
}
