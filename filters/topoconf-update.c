/* topoconf-update: the cron job. */
#include <stdlib.h>

#include "base/run.h"
#include "stages/stages.h"
#include "update/account.h"
#include "update/install.h"
#include "update/target.h"

enum { LARGEST_NUMBER = 999999999 };

static struct job job;
static const char *timeout = "600", *max_change = "10", *history = "30";
static bool no_reload;
static const char *arguments;

static const struct cli_option options[] = {
	{"timeout", "SECONDS", "the time limit on each scan and on the reload; by default 600",
	 .value = &timeout},
	{"reload", "COMMAND", "run this, not scontrol reconfigure", .value = &job.reload_command},
	{"no-reload", NULL, "only replace FILE", .flag = &no_reload},
	{"dry-run", NULL, "only say what would change, and exit 1 if anything would",
	 .flag = &job.dry_run, .letter = 'n'},
	{"adopt", NULL, "replace a FILE that topopipe did not write", .flag = &job.adopt},
	{"max-change", "PERCENT", "how many nodes may get other leaf-mates; by default 10",
	 .value = &max_change},
	{"force", NULL, "believe this scan, however much it loses or changes", .flag = &job.force},
	{"lint", NULL, "also tell of cabling faults that are new or mended", .flag = &job.lint},
	{"state", "DIR", "keep memory and history here, not in FILE.state",
	 .value = &job.state.directory},
	{"history", "N", "keep this many dated graphs; by default 30", .value = &history},
	{0},
};

static const struct command command = {
	.name = "topoconf-update",
	.operands = "FILE",
	.summary =
		"Scan the fabric and, where something changed for Slurm, replace FILE and reload.\n"
		"The nodes are by default those of sinfo, and the format that of FILE.",
	.stages = {scanning_options, reading_options, selecting_options, folding_options,
		   emitting_options},
	.options = options,
	.example = "topoconf-update --dry-run /etc/slurm/topology.conf",
};

/* Adds those options of a table that were given. */
static void add_given(struct text *text, const struct cli_option *option)
{
	for (; option->name; option++) {
		if (option->flag && *option->flag && strcmp(option->name, "explain") != 0)
			text_printf(text, " --%s", option->name);
		if (option->value && *option->value)
			text_printf(text, " --%s %s", option->name, *option->value);
		for (int i = 0; option->values && i < option->values->count; i++)
			text_printf(text, " --%s %s", option->name, option->values->at[i]);
	}
}

/* As where a crontab has a variable that is not set. */
static void refuse_empty_values(struct cli *cli, const struct cli_option *option)
{
	for (; option && option->name; option++) {
		bool empty = option->value && *option->value && !**option->value;

		for (int i = 0; option->values && i < option->values->count; i++)
			empty |= !*option->values->at[i];
		if (empty)
			cli_usage_error(cli, "--%s needs a value", option->name);
	}
}

static void choose(struct cli *cli)
{
	struct arena *arena = cli->arena;
	struct text shaping = {.arena = arena};

	if (cli->operands.count != 1)
		cli_usage_error(cli, "give one file, such as /etc/slurm/topology.conf");
	for (int i = 0; i < COUNT_OF(command.stages); i++)
		refuse_empty_values(cli, command.stages[i]);
	refuse_empty_values(cli, options);
	scanning_choose(cli);
	job.path = cli->operands.at[0];
	job.report = cli->report;
	job.timeout = cli_number(cli, "--timeout", timeout, 0, LARGEST_NUMBER);
	job.history = cli_number(cli, "--history", history, 0, LARGEST_NUMBER);
	job.max_change =
		cli_number(cli, "--max-change",
			   arena_copy(arena, max_change, strcspn(max_change, "%")), 0, 100);
	job.reload = no_reload		  ? RELOAD_NONE
		     : job.reload_command ? RELOAD_COMMAND
					  : RELOAD_SCONTROL;
	job.selection = selecting_choose(cli);
	job.fold = folding_choose(cli);
	job.emit = emitting_choose(cli, job.path, target_format(arena, job.path));
	if (!job.emit.format->file_name)
		cli_usage_error(cli, "--format needs tree, block or yaml");
	text_add(&shaping, job.emit.format->name);
	add_given(&shaping, selecting_options);
	add_given(&shaping, folding_options);
	job.shaping = text_string(&shaping);
}

/* A --scan or --reload may use topopipe's filters, which cron's PATH may lack. */
static void prepare_environment(struct arena *arena)
{
	const char *path = getenv("PATH");

	setenv("PATH",
	       arena_printf(arena, "%s:%s", own_directory(arena), path ? path : "/usr/bin:/bin"),
	       1);
	setenv("LC_ALL", "C", 1);
}

static void add_shell_word(struct text *text, const char *word)
{
	static const char plain[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
	const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";

	text_printf(text, " %s", quote);
	for (; *word; word++)
		if (*word == '\'')
			text_add(text, "'\"'\"'");
		else
			text_add_char(text, *word);
	text_add(text, quote);
}

/* The arguments as a shell would read them, for a run that is not a dry one. */
static const char *arguments_again(struct arena *arena, int argc, char **argv)
{
	struct text text = {.arena = arena};

	for (int i = 1; i < argc; i++)
		if (strcmp(argv[i], "--dry-run") != 0 && strcmp(argv[i], "-n") != 0)
			add_shell_word(&text, argv[i]);
	return text_string(&text);
}

/* Ends the command unless `ok`, with the command line that overrides a refusal. */
static void check(struct cli *cli, bool ok)
{
	if (!ok && job.accepting)
		cli->after_failure = arena_printf(
			cli->arena, "%s; to %s, run: %s %s%s", cli->after_failure,
			strcmp(job.accepting, "--no-reload") == 0 ? "write it without a reload"
								  : "accept this",
			command.name, job.accepting, arguments);
	cli_check(cli, ok);
}

static bool was_done(struct cli *cli, enum install outcome)
{
	if (outcome == INSTALL_FAILED)
		cli->after_failure = NULL;
	check(cli, outcome == INSTALL_NEEDLESS || outcome == INSTALL_DONE);
	return outcome == INSTALL_DONE;
}

static void plan(struct cli *cli)
{
	struct graph *scan = scanning_run(cli, job.timeout), *tags = graph_create(cli->arena);

	emitting_add_tags(cli, tags);
	if (tags->hosts.count + tags->nodes.count > 0)
		job.tags = content_of_graph(tags);

	bool ok = job_plan(&job, scan);

	folding_tell(cli, &job.fold);
	check(cli, ok);
	if (cli->strict && cli->report->warning_count > 0)
		cli_fail(cli, "stopping, since --strict makes warnings errors");
}

/* Cron mails whatever is printed, so a remark of the last good run is not made again. */
static int conclude(struct cli *cli)
{
	struct strings remarks = cli_take_remarks(cli);
	struct strings fresh = state_new_remarks(&job.state, remarks);
	struct text account = {.arena = cli->arena};

	if (!job.dry_run && !job.doubt)
		cli->after_failure =
			arena_printf(cli->arena, "%s is up to date all the same", job.path);
	for (int i = 0; i < fresh.count && !cli->quiet; i++)
		cli_say(cli, fresh.at[i]);
	account_add(&account, &job);
	output_text(cli_output(cli), &account);
	cli_finish(cli, STATUS_DONE);
	if (job.dry_run)
		return job_has_change(&job) || job.doubt ? STATUS_FOUND : STATUS_DONE;
	cli_check(cli, job_remember(&job, remarks));
	return STATUS_DONE;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);

	arguments = arguments_again(cli->arena, argc, argv);
	choose(cli);
	prepare_environment(cli->arena);
	cli->after_failure = arena_printf(cli->arena, "%s is left as it is", job.path);
	check(cli, job_start(&job));
	if (was_done(cli, install_resume(&job)))
		cli_say(cli, arena_printf(cli->arena,
					  "finished the last run, which stopped before Slurm had "
					  "reloaded %s",
					  job.path));
	plan(cli);
	was_done(cli, install_file(&job));
	return conclude(cli);
}
