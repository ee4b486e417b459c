/* A command's messages, its output, and its end. */
#include <signal.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "graph/format.h"

const char *cli_output_path;

static struct output output;

void cli_say(struct cli *cli, const char *message)
{
	fprintf(stderr, "%s: %s\n", cli->command->name, escaped(cli->arena, message));
}

struct strings cli_take_remarks(struct cli *cli)
{
	struct arena *arena = cli->arena;
	struct report *report = cli->report;
	struct strings lines = {0};

	for (int i = 0; i < report->notes.count; i++)
		strings_add(arena, &lines, arena_printf(arena, "note: %s", report->notes.at[i]));
	for (int i = 0; i < report->warning_count; i++)
		strings_add(arena, &lines,
			    arena_printf(arena, "warning: %s",
					 warning_line(arena, &report->warnings[i])));
	report->notes.count = report->warning_count = 0;
	return lines;
}

/* Prints what the report holds besides its error, and empties it. Returns how many warnings. */
static int print_remarks(struct cli *cli)
{
	int notes = cli->report->notes.count;
	struct strings lines = cli_take_remarks(cli);

	for (int i = 0; i < lines.count; i++)
		if (!cli->quiet || (cli->strict && i >= notes))
			cli_say(cli, lines.at[i]);
	return lines.count - notes;
}

static _Noreturn void end_with(struct cli *cli, const char *message)
{
	output_abandon(&output);
	print_remarks(cli);
	if (cli->after_failure)
		message = arena_printf(cli->arena, "%s; %s", message, cli->after_failure);
	cli_say(cli, message);
	exit(STATUS_FAILED);
}

void cli_check(struct cli *cli, bool ok)
{
	if (!ok)
		end_with(cli, cli->report->error ? cli->report->error : "failed");
}

void cli_fail(struct cli *cli, const char *format, ...)
{
	struct text message = {.arena = cli->arena};
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(&message, format, arguments);
	va_end(arguments);
	end_with(cli, text_string(&message));
}

void cli_usage_error(struct cli *cli, const char *format, ...)
{
	struct text message = {.arena = cli->arena};
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(&message, format, arguments);
	va_end(arguments);
	cli_fail(cli, "%s; see '%s --help'", text_string(&message), cli->command->name);
}

static void heed_warnings(struct cli *cli)
{
	if (print_remarks(cli) > 0 && cli->strict)
		end_with(cli, "stopping, since --strict makes warnings errors");
}

static void abandon_output(void)
{
	output_abandon(&output);
}

static void abandon_and_die(int signal_number)
{
	abandon_output();
	signal(signal_number, SIG_DFL);
	raise(signal_number);
}

FILE *cli_output(struct cli *cli)
{
	static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};

	heed_warnings(cli);
	if (output.file)
		return output.file;
	for (int i = 0; i < COUNT_OF(signals); i++)
		if (signal(signals[i], abandon_and_die) == SIG_IGN)
			signal(signals[i], SIG_IGN);
	atexit(abandon_output); /* running out of memory exits from anywhere */
	cli_check(cli, output_open(&output, cli_output_path, cli->report));
	return output.file;
}

int cli_finish(struct cli *cli, enum status status)
{
	cli_output(cli);
	cli_check(cli, output_commit(&output, cli->report));
	return status;
}

int cli_write_graph(struct cli *cli, const struct graph *graph)
{
	graph_write(graph, cli_output(cli));
	return cli_finish(cli, STATUS_DONE);
}
