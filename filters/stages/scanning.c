/* From the cron job's commands and saved scans to a graph. It uses the reading stage's options. */

#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>

#include "base/file_kind.h"
#include "base/parse.h"
#include "base/run.h"
#include "edit/merge.h"
#include "fabric/ib/ib.h"
#include "graph/format.h"
#include "stages/stages.h"

/* The end of a failed command's complaints holds the cause. */
enum { ERRORS_SHOWN = 10 };

/* What timeout(1) exits with. */
enum { TIMEOUT_STATUS = 124 };

static struct strings commands, paths;
static const char *max_age;
static int64_t max_seconds;

const struct cli_option scanning_options[] = {
	{"scan", "COMMAND", "run this for a dump or a graph, not ibnetdiscover; may be repeated",
	 .values = &commands},
	{"from", "DUMP", "read this saved dump or graph; may be repeated", .values = &paths},
	{"max-age", "AGE", "refuse a DUMP older than this, such as 90m or 2d", .value = &max_age},
	{0},
};

static bool parse_age(const char *at, int64_t *seconds)
{
	static const struct {
		const char *name;
		int seconds;
	} units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
	int number;

	if (!take_number(&at, INT_MAX, &number))
		return false;
	for (int i = 0; i < COUNT_OF(units); i++)
		if (strcmp(at, units[i].name) == 0) {
			*seconds = (int64_t)number * units[i].seconds;
			return true;
		}
	return false;
}

void scanning_choose(struct cli *cli)
{
	if (max_age && !parse_age(max_age, &max_seconds))
		cli_usage_error(cli, "--max-age needs an age such as 90m or 2d");
	if (max_age && paths.count == 0)
		cli_usage_error(cli, "--max-age needs --from");
}

static void check_age(struct cli *cli, const char *path)
{
	struct stat status;
	bool exists = stat(path, &status) == 0;

	if (max_age && (strcmp(path, "-") == 0 || (exists && !S_ISREG(status.st_mode))))
		cli_usage_error(cli, "--max-age needs a saved file, and %s is none", path);
	if (max_age && exists && time(NULL) - status.st_mtime > max_seconds)
		cli_fail(cli, "%s is older than the %s of --max-age; take it again", path, max_age);
}

static _Noreturn void fail_with_errors(struct cli *cli, const struct run *run, const char *command,
				       const char *why)
{
	for (int i = max_int(run->errors.count - ERRORS_SHOWN, 0); i < run->errors.count; i++)
		cli_say(cli, run->errors.at[i]);
	if (run->timed_out)
		cli_fail(cli, "the scan '%s' failed: no answer within the %d seconds of --timeout",
			 command, run->timeout);
	if (run->status == TIMEOUT_STATUS)
		cli_fail(cli, "the scan '%s' failed: it timed out (exit status %d)", command,
			 run->status);
	if (run->status > SIGNAL_STATUS && run->status - SIGNAL_STATUS <= SIGRTMAX)
		cli_fail(cli, "the scan '%s' failed: it was cut short by signal %d (%s)", command,
			 run->status - SIGNAL_STATUS, strsignal(run->status - SIGNAL_STATUS));
	if (run->status != 0)
		cli_fail(cli, "the scan '%s' failed with exit status %d", command, run->status);
	cli_fail(cli, "the scan '%s' failed: %s", command, why);
}

/* The dumps make one graph together, so the inputs that are graphs wait for it. */
struct sources {
	struct scan *scan;
	bool has_dump;
	struct input *graphs;
	int graph_count;
	struct strings *notes;
};

static void add_input(struct cli *cli, struct sources *sources, struct input input)
{
	const struct file_kind *kind = input_peek_kind(&input);

	if (kind && strcmp(kind->reader, "graph-stat") == 0) {
		sources->graphs[sources->graph_count++] = input;
		return;
	}
	sources->has_dump = true;
	cli_check(cli, dump_read(sources->scan, &input));
	input_close(&input);
}

/* Takes the lines "COMMAND: warning: ..." and "COMMAND: note: ...", and returns the others. */
static struct strings pass_on_remarks(struct cli *cli, struct sources *sources,
				      struct strings lines)
{
	struct strings others = {0};

	for (int i = 0; i < lines.count; i++) {
		int length = (int)strcspn(lines.at[i], ": ");
		const char *at = lines.at[i] + length;
		bool is_warning = take(&at, ": warning: ");

		if (!is_warning && !take(&at, ": note: ")) {
			strings_add(cli->arena, &others, lines.at[i]);
			continue;
		}

		const char *remark = arena_printf(cli->arena, "%.*s: %s", length, lines.at[i], at);

		if (is_warning)
			report_warn_line(cli->report, remark);
		else
			strings_add(cli->arena, sources->notes, remark);
	}
	return others;
}

/* A NULL `command` is ibnetdiscover. */
static void add_command(struct cli *cli, struct sources *sources, const char *command, int number,
			int timeout)
{
	const char *const plain[] = {"ibnetdiscover", NULL};
	const char *const shell[] = {"bash", "-o", "pipefail", "-c", command, NULL};
	struct run run = {.argv = command ? shell : plain, .timeout = timeout};
	struct report own = {.arena = cli->arena};
	const char *name = arena_printf(cli->arena, "scan-%d", number);
	struct input input;

	if (!run_command(&run, &own))
		fail_with_errors(cli, &run, command ? command : plain[0], own.error);
	dump_read_errors(sources->scan, pass_on_remarks(cli, sources, run.errors), name);
	run_input(&run, &input, name, cli->report);
	add_input(cli, sources, input);
}

/* Whether a graph has only hosts. The input is read to find out, and then starts again. */
static bool has_only_hosts(struct cli *cli, struct input *input)
{
	struct text text = {.arena = cli->arena};
	bool only_hosts = true;

	for (const char *line; (line = input_line(input));) {
		text_printf(&text, "%s%s", line, input->unfinished ? "" : "\n");
		only_hosts &= !*line || take(&line, "host\t") || take(&line, "#") ||
			      take(&line, "begin\t") || take(&line, "end\t");
	}
	cli_check(cli, !input->failed);
	input_close(input);

	FILE *again = fmemopen(text_string(&text), text.length, "r");

	if (!again)
		cli_fail(cli, "out of memory");
	input_from_stream(input, again, input->name, cli->report);
	return only_hosts;
}

static void read_graph(struct cli *cli, struct graph *graph, struct input *input)
{
	cli_check(cli, graph_read(graph, input));
	input_close(input);
}

/* Beside cables, a graph that has only hosts counts as one of --tags. */
static void finish(struct cli *cli, struct sources *sources, struct scanned *scanned)
{
	int count = sources->graph_count;
	bool *is_tags = arena_alloc(cli->arena, count, sizeof *is_tags);
	bool has_fabric = sources->has_dump;

	if (!sources->has_dump)
		cli_refuse_given(cli, reading_options,
				 "a dump, and the scan is a graph; give it to the command that "
				 "makes the graph");
	scanned->fabric =
		sources->has_dump ? reading_finish(cli, sources->scan) : graph_create(cli->arena);
	for (int i = 0; i < count; i++) {
		is_tags[i] =
			count + sources->has_dump > 1 && has_only_hosts(cli, &sources->graphs[i]);
		has_fabric |= !is_tags[i];
	}
	for (int i = 0; i < count; i++) {
		bool is_apart = is_tags[i] && (has_fabric || i > 0);
		struct graph *graph = is_apart ? graph_create(cli->arena) : scanned->fabric;

		read_graph(cli, graph, &sources->graphs[i]);
		cli_check(cli,
			  !is_apart || (graph_normalize(graph, cli->report) &&
					merge_host_tags(scanned->tags, graph, NULL, cli->report)));
	}
	cli_check(cli, count == 0 || graph_normalize(scanned->fabric, cli->report));
}

struct scanned scanning_run(struct cli *cli, int timeout)
{
	static struct arena scratch;
	struct scanned scanned = {.tags = graph_create(cli->arena)};
	struct sources sources = {
		.notes = &scanned.notes,
		.scan = reading_start(cli, &scratch),
		.graphs = arena_alloc(cli->arena, commands.count + paths.count + 1,
				      sizeof(struct input)),
	};
	struct input input;

	for (int i = 0; i < paths.count; i++)
		check_age(cli, paths.at[i]);
	for (int i = 0; i < commands.count; i++)
		add_command(cli, &sources, commands.at[i], i + 1, timeout);
	for (int i = 0; i < paths.count; i++) {
		cli_check(cli, input_open(&input, paths.at[i], cli->report));
		add_input(cli, &sources, input);
	}
	if (commands.count + paths.count == 0)
		add_command(cli, &sources, NULL, 1, timeout);
	finish(cli, &sources, &scanned);
	return scanned;
}
