/* The command line: parsing it, explaining it, and reading the values of options. */
#include <getopt.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>

#include "base/parse.h"
#include "cli/cli.h"

enum { HELP_INDENT = 28, HELP_WIDTH = 80 };

/* getopt_long() returns this plus an option's position, for those with no letter. */
enum { FIRST_CODE = UCHAR_MAX + 1 };

static struct arena arena;
static struct report report = {.arena = &arena};
static struct cli the_cli = {.arena = &arena, .report = &report};
static bool wants_help, wants_version;

static const struct cli_option common_options[] = {
	{"output", "FILE", "replace FILE, atomically and only on success",
	 .value = &cli_output_path, .letter = 'o'},
	{"quiet", NULL, "print no warnings or notes", .flag = &the_cli.quiet, .letter = 'q'},
	{"strict", NULL, "treat warnings as errors", .flag = &the_cli.strict},
	{"help", NULL, "print this help", .flag = &wants_help, .letter = 'h'},
	{"version", NULL, "print the version", .flag = &wants_version, .letter = 'V'},
};

/* The options of the command's stages, its own, then the common ones; NULL past the last. */
static const struct cli_option *option_at(const struct command *command, int index)
{
	for (int i = 0; i <= COUNT_OF(command->stages); i++) {
		const struct cli_option *table =
			i < COUNT_OF(command->stages) ? command->stages[i] : command->options;

		for (; table && table->name; table++)
			if (index-- == 0)
				return table;
	}
	return index < COUNT_OF(common_options) ? &common_options[index] : NULL;
}

static void print_option(const struct cli_option *option, FILE *file)
{
	int column =
		option->letter ? fprintf(file, "  -%c, ", option->letter) : fprintf(file, "      ");

	column += fprintf(file, "--%s%s%s ", option->name, option->argument ? " " : "",
			  option->argument ? option->argument : "");
	if (column > HELP_INDENT)
		column = HELP_WIDTH;
	for (const char *word = option->help; *word;) {
		int length = (int)strcspn(word, " ");

		if (column + 1 + length >= HELP_WIDTH) {
			fputc('\n', file);
			column = 0;
		}
		column += fprintf(file, "%*s %.*s", max_int(HELP_INDENT - column, 0), "", length,
				  word);
		word = skip_blanks(word + length);
	}
	fputc('\n', file);
}

void cli_print_usage(const struct cli *cli, FILE *file)
{
	const struct command *command = cli->command;
	const struct cli_option *option;

	fprintf(file, "Usage: %s [OPTION...] %s\n%s\n\nOptions:\n", command->name,
		command->operands, command->summary);
	for (int i = 0; (option = option_at(command, i)); i++)
		print_option(option, file);
	if (command->add_help)
		command->add_help(file);
	fprintf(file, "\nExample:\n  %s\n\nSee %s(1).\n", command->example, command->name);
}

static int option_code(const struct cli_option *option, int index)
{
	return option->letter ? option->letter : FIRST_CODE + index;
}

static const struct cli_option *option_with_code(const struct command *command, int code)
{
	const struct cli_option *option;

	for (int i = 0; (option = option_at(command, i)); i++)
		if (option_code(option, i) == code)
			break;
	return option;
}

static _Noreturn void refuse_option(struct cli *cli, const char *word)
{
	const struct cli_option *option = option_with_code(cli->command, optopt);

	if (option && option->argument)
		cli_usage_error(cli, "--%s needs its %s", option->name, option->argument);
	if (option)
		cli_usage_error(cli, "--%s takes no value", option->name);
	if (optopt != 0)
		cli_usage_error(cli, "unknown option '-%c'", optopt);
	cli_usage_error(cli, "unknown option '%s'", word);
}

/* Refuses a second value that differs, since one of the two would be ignored. */
static void take_once(struct cli *cli, struct names *given, const struct cli_option *option)
{
	if (names_find(given, option->name) != NONE && strcmp(*option->value, optarg) != 0)
		cli_usage_error(cli, "--%s is given twice, as '%s' and as '%s'; give it once",
				option->name, *option->value, optarg);
	names_add(given, option->name);
}

static void parse_options(struct cli *cli, int argc, char **argv)
{
	const struct cli_option *option;
	struct option *table = NULL;
	struct text letters = {.arena = cli->arena};
	struct names given = {.arena = cli->arena};
	int count = 0;

	for (; (option = option_at(cli->command, count)); count++) {
		table = arena_grow(cli->arena, table, (size_t)count + 2, sizeof *table);
		table[count] = (struct option){option->name,
					       option->argument ? required_argument : no_argument,
					       NULL, option_code(option, count)};
		table[count + 1] = (struct option){0};
		if (option->letter)
			text_printf(&letters, "%c%s", option->letter, option->argument ? ":" : "");
	}
	opterr = 0;
	for (int code;
	     (code = getopt_long(argc, argv, text_string(&letters), table, NULL)) != -1;) {
		option = option_with_code(cli->command, code);
		if (!option)
			refuse_option(cli, argv[optind - 1]);
		if (option->value)
			take_once(cli, &given, option);
		if (option->flag)
			*option->flag = true;
		else if (option->value)
			*option->value = optarg;
		else
			strings_add(cli->arena, option->values, optarg);
	}
	for (int i = optind; i < argc; i++)
		strings_add(cli->arena, &cli->operands, argv[i]);
}

struct cli *cli_start(const struct command *command, int argc, char **argv)
{
	struct cli *cli = &the_cli;

	cli->command = command;
	signal(SIGXFSZ, SIG_IGN); /* so that a size limit is a failed write like any other */
	parse_options(cli, argc, argv);
	if (!wants_help && !wants_version)
		return cli;
	cli_output_path = NULL;
	if (wants_help)
		cli_print_usage(cli, cli_output(cli));
	else
		fprintf(cli_output(cli), "%s (topopipe) %s\n", command->name, TOPOPIPE_VERSION);
	exit(cli_finish(cli, STATUS_DONE));
}

const char *cli_first_given(const struct cli_option *table)
{
	for (; table->name; table++)
		if ((table->flag && *table->flag) || (table->value && *table->value) ||
		    (table->values && table->values->count > 0))
			return table->name;
	return NULL;
}

void cli_refuse_given(struct cli *cli, const struct cli_option *table, const char *purpose)
{
	const char *name = cli_first_given(table);

	if (name)
		cli_fail(cli, "--%s is for %s", name, purpose);
}

int cli_number(struct cli *cli, const char *option, const char *value, int least, int most)
{
	int number;

	if (!parse_number(value, most, &number) || number < least)
		cli_usage_error(cli, "%s needs a whole number from %d to %d, not '%s'", option,
				least, most, value);
	return number;
}

int cli_percent(struct cli *cli, const char *option, const char *value)
{
	const char *at = value;
	int percent;

	if (!take_number(&at, 100, &percent) || (*at && strcmp(at, "%") != 0))
		cli_usage_error(cli, "%s needs a whole percentage from 0 to 100, not '%s'", option,
				value);
	return percent;
}

int cli_choice(struct cli *cli, const char *option, const char *value, const char *const *choices)
{
	struct text all = {.arena = cli->arena};

	for (int i = 0; choices[i]; i++) {
		if (strcmp(value, choices[i]) == 0)
			return i;
		text_printf(&all, "%s%s", i > 0 ? ", " : "", choices[i]);
	}
	cli_usage_error(cli, "%s needs one of %s, not '%s'", option, text_string(&all), value);
}
