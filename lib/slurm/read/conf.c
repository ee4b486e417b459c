/* Reading Slurm's topology.conf, and the output of `scontrol show topology`. */

#include <errno.h>
#include <sys/stat.h>

#include "base/parse.h"
#include "slurm/read/builder.h"

#define NO_BREAK_SPACE "\xc2\xa0"

/* Sites nest two or three deep. The count stops files that include each other many times over. */
enum { INCLUDE_DEPTH = 16, INCLUDE_LIMIT = 10000 };

struct reader {
	struct topoconf_builder builder;
	struct topology *conf;
	const char *directory; /* of the first file, with its slash; where an Include starts */
	const char **yaml;
	size_t bytes;
	int lines, depth, includes;
};

static bool read_file(struct reader *reader, struct input *input);

static bool include(struct reader *reader, const char *name, struct place place)
{
	struct topoconf_builder *builder = &reader->builder;
	const char *path =
		arena_printf(builder->arena, "%s%s", *name == '/' ? "" : reader->directory, name);
	struct stat status;
	struct input input;

	if (++reader->includes > INCLUDE_LIMIT)
		return topoconf_past_limit(builder, place, "10000 Include lines");
	if (reader->depth == INCLUDE_DEPTH)
		return report_error(builder->report,
				    "%s:%d: Include is nested past the limit of 16 files; does a "
				    "file include itself?",
				    place.file, place.line);
	errno = 0;
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
		findings_add(
			builder->findings, place, SEVERITY_FATAL,
			"cannot include %.200s: %s; name one file, with no quotes or wildcards",
			path, errno ? strerror(errno) : "not a regular file");
		return true;
	}
	reader->depth++;

	bool ok = input_open(&input, path, builder->report) && read_file(reader, &input);

	reader->depth--;
	input_close(&input);
	return ok;
}

static bool read_statement(struct reader *reader, char *line, struct place place)
{
	if (strstr(line, NO_BREAK_SPACE))
		findings_add(reader->builder.findings, place, SEVERITY_FORGIVABLE,
			     "the line has a no-break space, as text from a web page does; type a "
			     "plain one");
	for (char *space = line; (space = strstr(space, NO_BREAK_SPACE));)
		space[0] = space[1] = ' ';

	const char *at = trim(line);

	if (!take(&at, "include") || !is_blank(*at))
		return topoconf_record(&reader->builder, reader->conf, line, place);
	if (is_blank(*line))
		findings_add(reader->builder.findings, place, SEVERITY_FORGIVABLE,
			     "Include is indented; start it in the first column");
	return include(reader, skip_blanks(at), place);
}

/* Adds `line` less its comment and escapes. Returns whether a backslash joins the next line. */
static bool add_line(struct text *statement, const char *line)
{
	for (; *line && *line != '#'; line++) {
		if (*line == '\\') {
			const char *rest = skip_blanks(line + 1);

			if (!*rest || (*rest == '#' && rest > line + 1))
				return true;
			line++;
		}
		text_add_char(statement, *line);
	}
	return false;
}

static bool starts_yaml(const char *line)
{
	if (take(&line, "---") || take(&line, "%yaml"))
		return *line != '-' && !strstr(line, "--");
	if (take(&line, "-"))
		return !*skip_blanks(line) || (is_blank(*line) && strchr(line, ':'));
	if (take(&line, "["))
		return !*skip_blanks(line) || take(&line, "{") || take(&line, "]");
	return take(&line, "topology: ");
}

static bool count_line(struct reader *reader, struct input *input, const char *line)
{
	reader->bytes += strlen(line) + 1;
	return (reader->bytes <= TOPOCONF_BYTE_LIMIT && ++reader->lines <= TOPOCONF_LINE_LIMIT) ||
	       topoconf_past_limit(&reader->builder, (struct place){input->name, input->line},
				   "32 MiB or 1000000 lines");
}

/* Keeps the text from `line` on, with empty lines for those above so that line numbers hold. */
static bool keep_yaml(struct reader *reader, struct input *input, const char *line)
{
	struct text yaml = {.arena = reader->builder.arena};

	for (int i = 1; i < input->line; i++)
		text_add_char(&yaml, '\n');
	do {
		text_add(&yaml, line);
		text_add_char(&yaml, '\n');
	} while ((line = input_line(input)) && count_line(reader, input, line));
	*reader->yaml = text_string(&yaml);
	return !line && !input->failed;
}

/* Slurm forgives less than input_line() does. Each argument is the first such line, or 0. */
static void note_encoding(struct reader *reader, const char *file, int marked, int bare_return)
{
	if (marked)
		findings_add(reader->builder.findings, (struct place){file, marked},
			     SEVERITY_FORGIVABLE,
			     "the line starts with a byte-order mark; save the file without one");
	if (bare_return)
		findings_add(
			reader->builder.findings, (struct place){file, bare_return},
			SEVERITY_FORGIVABLE,
			"the line ends in CR alone, which Slurm takes for a blank; save the file "
			"with Unix line ends");
}

static bool read_file(struct reader *reader, struct input *input)
{
	struct text statement = {.arena = reader->builder.arena};
	struct place place = {arena_strdup(reader->builder.arena, input->name)};
	int marked = 0, bare_return = 0;
	bool continued = false, after_return = false;

	for (const char *line; (line = input_line(input));) {
		if (!count_line(reader, input, line))
			return false;
		if (reader->depth == 0 && reader->conf->group_count == 0 && !continued &&
		    starts_yaml(line))
			return keep_yaml(reader, input, line);
		if (input->marked && !marked)
			marked = input->line;
		if (after_return && !bare_return && *skip_blanks(line))
			bare_return = input->line - 1;
		after_return = input->bare_return;
		if (!continued) {
			statement.length = 0;
			place.line = input->line;
		}
		continued = add_line(&statement, line);
		if (!continued && !read_statement(reader, text_string(&statement), place))
			return false;
	}
	note_encoding(reader, place.file, marked, bare_return);
	return !input->failed &&
	       (!continued || read_statement(reader, text_string(&statement), place));
}

struct topology *topoconf_scan(struct arena *arena, struct input *input, struct findings *findings,
			       const char **yaml)
{
	struct topology *conf = arena_alloc(arena, 1, sizeof *conf);
	struct reader reader = {
		.builder = {arena, findings, input->report},
		.conf = conf,
		.yaml = yaml,
		.directory = arena_copy(arena, input->name, path_tail(input->name) - input->name),
	};

	conf->name = DEFAULT_TOPOLOGY;
	conf->place.file = arena_strdup(arena, input->name);
	if (!read_file(&reader, input))
		return NULL;
	if (conf->group_count == 0 && input_is_foreign(input, "topoconf2graph")) {
		input_refuse(input, "a Slurm topology file");
		return NULL;
	}
	return conf;
}
