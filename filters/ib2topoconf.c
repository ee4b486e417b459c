/* ib2topoconf: the main job in one command. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/run.h"
#include "fabric/ib/ib.h"
#include "stages/stages.h"

static const struct command command = {
	.name = "ib2topoconf",
	.operands = "[DUMP...]",
	.summary = "Turn ibnetdiscover's output into Slurm's topology.conf. With no DUMP and no\n"
		   "piped input, run ibnetdiscover.",
	.stages = {reading_options, folding_options, emitting_options},
	.options = writing_options,
	.example = "ib2topoconf --nodes \"$(sinfo -a -h -o %N)\" -o topology.conf",
};

/* A terminal or /dev/null. An empty pipe is a command that failed, and no reason to scan. */
static bool has_no_input(const struct cli *cli)
{
	struct stat input;

	return cli->operands.count == 0 &&
	       (fstat(STDIN_FILENO, &input) != 0 || S_ISCHR(input.st_mode));
}

static void scan_fabric(struct cli *cli, struct scan *scan)
{
	struct run run = {(const char *const[]){"ibnetdiscover", NULL}};
	bool ok = run_command(&run, cli->report);
	static struct input input;

	for (int i = 0; i < run.errors.count; i++)
		fprintf(stderr, "%s\n", escaped(cli->arena, run.errors.at[i]));
	if (!ok)
		cli_fail(cli,
			 "no input, and ibnetdiscover failed; name a dump, or run as root where "
			 "infiniband-diags is installed and a port is active");
	dump_read_errors(scan, run.errors, "ibnetdiscover");
	run_input(&run, &input, "ibnetdiscover", cli->report);
	cli_check(cli, dump_read(scan, &input));
	input_close(&input);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct fold_options fold = folding_choose(cli);
	struct arena scratch = {0};
	struct scan *scan = reading_start(cli, &scratch);
	struct emit_options emit = emitting_choose(cli, cli_output_path, NULL);

	if (has_no_input(cli))
		scan_fabric(cli, scan);
	else
		reading_add_files(cli, scan);

	struct graph *graph = reading_finish(cli, scan);

	emitting_add_tags(cli, graph);
	cli_check(cli, graph_fold(graph, &fold, cli->report));
	folding_tell(cli, &fold);
	return emitting_write(cli, graph, &emit);
}
