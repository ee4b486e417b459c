/* topoconf-check: would Slurm accept this file, and is it true? */
#include "analyse/slurm_rules.h"
#include "base/run.h"
#include "cli/cli.h"
#include "read/topologies.h"

static const char *node_list, *version;

static const struct cli_option options[] = {
	{"nodes", "LIST", "Slurm's nodes, to find those unknown or missing", .value = &node_list},
	{"slurm-version", "VERSION",
	 "judge as this release does, or as the 'strictest'; by default the installed one",
	 .value = &version},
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

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct strings files = cli_files(cli), nodes = {0};
	struct findings findings = {cli->arena, choose_releases(cli)};
	struct topologies topologies;

	if (files.count > 1)
		cli_usage_error(cli, "give one file");
	if (node_list)
		nodes = cli_hostlist(cli, "--nodes", node_list);

	struct input *input = cli_open(cli, files.at[0]);

	cli_check(cli, topologies_scan(cli->arena, input, &findings, &topologies));
	/* An empty file is Slurm's to judge; an empty pipe is a command that failed. */
	if (input->blank && strcmp(files.at[0], "-") == 0)
		cli_check(cli, input_refuse(input, "a Slurm topology file"));
	for (int i = 0; i < topologies.count; i++)
		slurm_check(&topologies.at[i], node_list ? &nodes : NULL, &findings);
	findings_print(&findings, cli->quiet ? SEVERITY_FORGIVABLE : SEVERITY_NOTE,
		       cli_output(cli));
	if (findings_are_fatal(&findings))
		return cli_finish(cli, STATUS_FATAL_TO_SLURM);
	return cli_finish(cli, findings.totals[SEVERITY_WARNING] > 0 ? STATUS_FOUND : STATUS_DONE);
}
