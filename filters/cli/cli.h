/*
 * The skeleton that every filter shares: options, help, input, messages and checked output.
 *
 * Unlike the library, these functions print and exit: where one of them fails, the command ends
 * with a message and status 2, and a file named with -o keeps its old content.
 */
#ifndef TOPOPIPE_CLI_H
#define TOPOPIPE_CLI_H

#include "base/input.h"
#include "base/output.h"
#include "graph/graph.h"

enum status { STATUS_DONE, STATUS_FOUND, STATUS_FAILED, STATUS_FATAL_TO_SLURM };

/* One row drives parsing, --help and completion. Set one of `flag`, `value` and `values`. */
struct cli_option {
	const char *name;
	const char *argument; /* such as "FILE"; NULL for a flag */
	const char *help;
	bool *flag;
	const char **value;	/* it may be given only once */
	struct strings *values; /* every one given */
	char letter;
};

struct command {
	const char *name;
	const char *operands; /* such as "[GRAPH...]" */
	const char *summary;
	const struct cli_option *stages[8]; /* options that other commands have too */
	const struct cli_option *options;   /* ends with {0}; may be NULL */
	void (*add_help)(FILE *file);	    /* prints more after the options; may be NULL */
	const char *example;
};

struct cli {
	const struct command *command;
	struct arena *arena; /* lasts as long as the process */
	struct report *report;
	struct strings operands;
	bool quiet, strict;
	const char *after_failure; /* added to the message that ends the command; or NULL */
};

/* The value of -o, or NULL. */
extern const char *cli_output_path;

/* Parses the command line, and answers --help and --version. */
struct cli *cli_start(const struct command *command, int argc, char **argv);

/* Ends the command with the report's error unless `ok`. */
void cli_check(struct cli *cli, bool ok);

_Noreturn void cli_fail(struct cli *cli, const char *format, ...) PRINTF_LIKE(2);

/* The same, with a pointer to --help. */
_Noreturn void cli_usage_error(struct cli *cli, const char *format, ...) PRINTF_LIKE(2);

/* The name of the first option of `table` that was given, or NULL. */
const char *cli_first_given(const struct cli_option *table);

/* Ends the command if an option of `table` was given: "--NAME is for `purpose`". */
void cli_refuse_given(struct cli *cli, const struct cli_option *table, const char *purpose);

/* The value of `option` as a number in a range. */
int cli_number(struct cli *cli, const char *option, const char *value, int least, int most);

/* The value of `option` as a number from 0 to 100, with or without a percent sign. */
int cli_percent(struct cli *cli, const char *option, const char *value);

/* The position of the value of `option` in `choices`, which ends with NULL. */
int cli_choice(struct cli *cli, const char *option, const char *value, const char *const *choices);

/* The names in the value of `option`: a hostlist or @FILE. In natural order, each once. */
struct strings cli_hostlist(struct cli *cli, const char *option, const char *value);

/* The operands, or "-" where there are none. With a terminal there instead, prints the usage. */
struct strings cli_files(struct cli *cli);

/* The same, with each directory replaced by its files that match `glob`, in natural order. */
struct strings cli_files_and_directories(struct cli *cli, const char *glob);

/* Sets `files` to those of one directory. False where `path` cannot be opened as one. */
bool cli_list_directory(struct cli *cli, const char *path, const char *glob, struct strings *files);

/* Opens a file, closing the one that this function opened before. */
struct input *cli_open(struct cli *cli, const char *path);

/* Reads cli_files() as one normalized graph. */
struct graph *cli_read_graph(struct cli *cli);

/* Reads one file as a normalized graph. */
struct graph *cli_read_graph_file(struct cli *cli, const char *path);

/*
 * Prints the notes and warnings so far, stops there under --strict, and opens the output. Call it
 * once all input has proved good.
 */
FILE *cli_output(struct cli *cli);

/* Prints later notes and warnings, checks and commits the output, and returns `status`. */
int cli_finish(struct cli *cli, enum status status);

/* Writes a normalized graph as the whole output, and finishes. */
int cli_write_graph(struct cli *cli, const struct graph *graph);

/* Takes the notes and warnings so far out of the report, as the lines that would be printed. */
struct strings cli_take_remarks(struct cli *cli);

/* Prints "command: message" on standard error, escaped for a terminal, even under --quiet. */
void cli_say(struct cli *cli, const char *message);

/* Prints what --help does. */
void cli_print_usage(const struct cli *cli, FILE *file);

#endif
