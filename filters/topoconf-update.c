/* topoconf-update: the cron job. */
#include <stdlib.h>

#include "base/run.h"
#include "groups/guards.h"
#include "stages/linting.h"
#include "stages/stages.h"
#include "update/job.h"

enum { LARGEST_NUMBER = 999999999, DEFAULT_TIMEOUT = 600, DEFAULT_HISTORY = 30 };

static struct job job;
static const char *timeout, *max_change, *history;
static bool no_reload;
static const char *arguments;

static const struct cli_option options[] = {
	{"timeout", "SECONDS", "the time limit on each scan and on the reload; by default 600",
	 .value = &timeout},
	{"reload", "COMMAND", "run this after a change, and move no nodes with scontrol",
	 .value = &job.reload_command},
	{"no-reload", NULL, "only replace FILE, and leave the running Slurm alone",
	 .flag = &no_reload},
	{"dry-run", NULL, "only say what would change, and exit 1 if anything would",
	 .flag = &job.dry_run, .letter = 'n'},
	{"adopt", NULL, "replace a FILE that topopipe did not write", .flag = &job.adopt},
	{"max-change", "PERCENT", "the share of the nodes that may move; by default 10",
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
	.summary = "Scan the fabric. If something changed for Slurm, replace FILE and move the\n"
		   "nodes in the running Slurm. It never runs scontrol reconfigure by itself.",
	.stages = {scanning_options, reading_options, selecting_options, folding_options,
		   emitting_options, linting_options},
	.options = options,
	.example = "topoconf-update --dry-run /etc/slurm/topology.conf",
};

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

/* The words of the command line that set options of a table, but for the flag `left_out`. */
static void add_given(struct arena *arena, struct strings *words, const struct cli_option *option,
		      const char *left_out)
{
	for (; option && option->name; option++) {
		const char *name = arena_printf(arena, "--%s", option->name);
		struct strings values =
			option->values
				? *option->values
				: (struct strings){option->value, option->value && *option->value};

		if (option->flag && *option->flag && strcmp(name, left_out) != 0)
			strings_add(arena, words, name);
		for (int i = 0; i < values.count; i++) {
			strings_add(arena, words, name);
			strings_add(arena, words, values.at[i]);
		}
	}
}

/* The arguments as a shell would read them, for a run that acts and tells what it does. */
static const char *arguments_again(const struct cli *cli)
{
	struct text text = {.arena = cli->arena};
	struct strings words = {0};

	for (int i = 0; i < COUNT_OF(command.stages); i++)
		add_given(cli->arena, &words, command.stages[i], "");
	add_given(cli->arena, &words, options, "--dry-run");
	if (*job.path == '-')
		strings_add(cli->arena, &words, "--");
	strings_add(cli->arena, &words, job.path);
	for (int i = 0; i < words.count; i++)
		add_shell_word(&text, words.at[i]);
	return text_string(&text);
}

/* The format, and the options that select and fold. */
static const char *shaping(struct arena *arena)
{
	struct text text = {.arena = arena};
	struct strings words = {0};

	add_given(arena, &words, selecting_options, "");
	add_given(arena, &words, folding_options, "--explain");
	text_add(&text, job.emit.format->name);
	for (int i = 0; i < words.count; i++)
		text_printf(&text, " %s", words.at[i]);
	return text_string(&text);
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

	if (cli->operands.count != 1)
		cli_usage_error(cli, "give one file, such as /etc/slurm/topology.conf");
	for (int i = 0; i < COUNT_OF(command.stages); i++)
		refuse_empty_values(cli, command.stages[i]);
	refuse_empty_values(cli, options);
	if (no_reload && job.reload_command)
		cli_usage_error(cli, "give --reload or --no-reload, not both");
	if (!job.lint)
		cli_refuse_given(cli, linting_options, "--lint; give that too");
	scanning_choose(cli);
	job.path = cli->operands.at[0];
	job.report = cli->report;
	arguments = arguments_again(cli);
	job.timeout = timeout ? cli_number(cli, "--timeout", timeout, 0, LARGEST_NUMBER)
			      : DEFAULT_TIMEOUT;
	job.history = history ? cli_number(cli, "--history", history, 0, LARGEST_NUMBER)
			      : DEFAULT_HISTORY;
	job.max_change =
		max_change ? cli_percent(cli, "--max-change", max_change) : DEFAULT_MAX_CHANGE;
	job.reload = no_reload ? RELOAD_NONE : job.reload_command ? RELOAD_COMMAND : RELOAD_LIVE;
	job.selection = selecting_choose(cli);
	job.fold = folding_choose(cli);
	job.emit = emitting_choose(
		cli, job.path,
		emit_format_of(job.path, content_lines(arena, file_read(arena, job.path))));
	if (!job.emit.format->file_name)
		cli_usage_error(cli, "--format needs tree, block or yaml");
	job.shaping = shaping(arena);
	job.linting = linting_choose(cli);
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

/* Ends the command unless `ok`, with the command line that overrides a refusal. */
static void check(struct cli *cli, bool ok)
{
	if (!ok && job.accepting)
		cli->after_failure = arena_printf(
			cli->arena, "%s; to %s, run: %s %s%s", cli->after_failure,
			strcmp(job.accepting, "--adopt") == 0 ? "replace it" : "accept this",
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
	struct scanned scan = scanning_run(cli, job.timeout);

	if (scan.fabric->links.count == 0)
		cli_refuse_given(cli, folding_options, "cables, and the scan has none");
	emitting_add_tags(cli, scan.tags);

	bool ok = job_plan(&job, scan.fabric, scan.tags);

	/* A reader's notes tell how it read the scan, which only matters while someone watches. */
	for (int i = 0; i < scan.notes.count; i++)
		if (!ok || job.dry_run || job.old->text.length == 0 || job.reasons.adopted)
			report_note(cli->report, "%s", scan.notes.at[i]);
	folding_tell(cli, &job.fold);
	check(cli, ok);
	if (cli->strict && cli->report->warning_count > 0)
		cli_fail(cli, "stopping, since --strict makes warnings errors");
}

/* Cron mails whatever is printed, so a remark of the last good run is not made again. */
static int conclude(struct cli *cli, bool ok)
{
	struct strings remarks = cli_take_remarks(cli);
	struct strings fresh = state_new_remarks(&job.state, remarks);
	struct text account = {.arena = cli->arena};

	for (int i = 0; i < fresh.count && !cli->quiet; i++)
		cli_say(cli, fresh.at[i]);
	account_add(&account, &job);
	output_text(cli_output(cli), &account);
	cli_finish(cli, STATUS_DONE);
	cli_check(cli, (job.dry_run || job_remember(&job, remarks)) && ok);
	return job_leaves_work(&job) ? STATUS_FOUND : STATUS_DONE;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);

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
	if (!job.dry_run && !job.doubt)
		cli->after_failure =
			arena_printf(cli->arena, "%s is up to date all the same", job.path);

	return conclude(cli, live_update(&job));
}
