#include "slurm/nodes/sinfo.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "base/run.h"
#include "slurm/nodes/sinfo_table.h"

/* Rows times their nodes: ten full subnets, each node in four partitions. */
enum { SINFO_NODE_LIMIT = 2000000 };

/* Of the tags that all rows make. The nodes of one row share theirs. */
enum { SINFO_TAG_BYTE_LIMIT = 128 * 1024 * 1024 };

/* jq needs several times this in memory. A full subnet, each node in two partitions, fits. */
enum { SINFO_JSON_BYTE_LIMIT = 256 * 1024 * 1024 };

/* The width to which sinfo -Nl cuts memory. */
enum { NARROW_MEMORY_DIGITS = 6 };

/* Emptying the rows' memory takes longer than a row, so it waits for so many bytes and names. */
enum { SCRATCH_LOAD = 16384 };

/* Each state as %T and %t print it. */
static const struct {
	const char *name, *brief;
} states[] = {
	{"allocated", "alloc"},
	{"blocked", "block"},
	{"completing", "comp"},
	{"down"},
	{"drained", "drain"},
	{"draining", "drng"},
	{"fail"},
	{"failing", "failg"},
	{"future", "futr"},
	{"idle"},
	{"inval"},
	{"maint"},
	{"mixed", "mix"},
	{"perfctrs", "npc"},
	{"planned", "plnd"},
	{"reboot", "boot"},
	{"reserved", "resv"},
	{"unknown", "unk"},
};

struct reader {
	struct graph *graph;
	struct input *input;
	struct sinfo_table table;
	const char *json;     /* the first line, where the input proves to be JSON */
	struct arena scratch; /* for rows */
	size_t load;
	long nodes, tag_bytes;
};

/* The long name of a state with its marks, such as "idle~", or NULL where it is not known. */
static const char *long_state(struct arena *arena, const char *state)
{
	char *word = arena_strdup(arena, state);
	size_t length = 0;

	for (; is_letter(word[length]); length++)
		word[length] = to_lower(word[length]);
	word[length] = '\0';

	for (int i = 0; i < COUNT_OF(states); i++)
		if (strcmp(word, states[i].name) == 0 ||
		    (states[i].brief && strcmp(word, states[i].brief) == 0))
			return arena_printf(arena, "%s%s", states[i].name, state + length);
	return NULL;
}

/* Joins two lists with commas, sorted and without repeats or the star of a default partition. */
static const char *join_lists(struct arena *arena, const char *a, const char *b)
{
	char *all = arena_printf(arena, "%s,%s", a, b), *rest;
	struct text joined = {.arena = arena};
	struct strings items = {0};

	for (char *item = strtok_r(all, ",*", &rest); item; item = strtok_r(NULL, ",*", &rest))
		strings_add(arena, &items, item);
	strings_sort_unique(&items);
	for (int i = 0; i < items.count; i++)
		text_printf(&joined, "%s%s", i > 0 ? "," : "", items.at[i]);
	return items.count > 0 ? text_string(&joined) : NULL;
}

/* sinfo prints multiples of 512 as "1K" or "1.50K", and a narrow column may cut the latter. */
static bool take_sinfo_number(const char **at, int *number)
{
	if (!take_number(at, INT_MAX, number))
		return false;

	bool half = take(at, ".50") || take(at, ".5");

	if (!take(at, "k") && !half)
		return true;
	if (*number >= INT_MAX / 1024)
		return false;
	*number = *number * 1024 + (half ? 512 : 0);
	return true;
}

/* Where sinfo sums up unlike nodes, it prints the least value and a plus. */
static bool take_amount(struct reader *reader, const char *at, const char *nodes, int *amount)
{
	const char *text = at;

	*amount = NONE;
	if (!at)
		return true;
	if (!take_sinfo_number(&at, amount) || (*at && strcmp(at, "+") != 0))
		return input_error(reader->input,
				   "'%.40s' is no number of CPUs or MiB; are columns run together? "
				   "Use sinfo -o with '|' between them",
				   text);
	if (*at) {
		*amount = NONE;
		report_warn(reader->input->report, "rows whose nodes differ in CPUs or memory",
			    "that value is left out; run sinfo with -N", "%.40s", nodes);
	}
	return true;
}

/* Whether a row with no heading above it has the columns that such a row is taken to have. */
static bool is_in_order(struct arena *arena, char **values)
{
	char *features = values[SINFO_FEATURES], *state = values[SINFO_STATE];

	return (!state || long_state(arena, state)) &&
	       (!features || state || (!strchr(features, ':') && !long_state(arena, features)));
}

/* The tags of a row's nodes, given the partitions that they are in already. NULL on failure. */
static const char *row_tags(struct reader *reader, char **values, const char *partitions)
{
	struct arena *scratch = &reader->scratch;
	struct text tags = {.arena = scratch};
	const char *state = values[SINFO_STATE] ? long_state(scratch, values[SINFO_STATE]) : NULL;
	int cpus, memory;

	if (!take_amount(reader, values[SINFO_CPUS], values[SINFO_NODES], &cpus) ||
	    !take_amount(reader, values[SINFO_MEMORY], values[SINFO_NODES], &memory))
		return NULL;
	if (reader->table.narrow_memory && memory != NONE &&
	    strlen(values[SINFO_MEMORY]) == NARROW_MEMORY_DIGITS) {
		memory = NONE;
		report_warn(reader->input->report, "rows whose memory may be cut to six digits",
			    "that value is left out; ask sinfo for -o %m", "%.40s",
			    values[SINFO_NODES]);
	}
	if (reader->table.headless && !is_in_order(scratch, values)) {
		input_error(reader->input,
			    "the columns of this row are not known; run sinfo without --noheader");
		return NULL;
	}
	tags_append_int(&tags, "cpus", cpus);
	tags_append(&tags, "features",
		    values[SINFO_FEATURES] ? join_lists(scratch, values[SINFO_FEATURES], "")
					   : NULL);
	tags_append(&tags, "gres", values[SINFO_GRES]);
	tags_append_int(&tags, "memory_mib", memory);
	tags_append(&tags, "partitions",
		    join_lists(scratch, partitions,
			       values[SINFO_PARTITION] ? values[SINFO_PARTITION] : ""));
	tags_append(&tags, "state", state ? state : values[SINFO_STATE]);
	return tags_take(scratch, &tags);
}

/* Copies tags out of the row's memory. */
static const char *keep_tags(struct reader *reader, const char *tags)
{
	const char *end = tags;

	while (*end)
		end = tag_next(end);
	reader->tag_bytes += end - tags;
	return arena_copy(reader->graph->arena, tags, (size_t)(end - tags));
}

static bool past_limit(struct reader *reader)
{
	return input_error(reader->input, "past the limit of 1000000 nodes, 2000000 in all rows, "
					  "or 128 MiB of values; is this the right file?");
}

static bool add_nodes(struct reader *reader, char **values)
{
	struct graph *graph = reader->graph;
	struct strings names = {0};
	const char *fault = hostlist_expand(&reader->scratch, values[SINFO_NODES], &names);
	const char *before = NULL, *after = NULL; /* the last node's tags */

	if (fault)
		return input_error(
			reader->input,
			"bad hostlist '%.60s': %s; if sinfo cut it short, run sinfo with -N",
			values[SINFO_NODES], fault);
	if (reader->json && names.count > 1)
		report_warn(reader->input->report,
			    "groups for which the JSON gives the features of the first node only",
			    "the others may differ; run sinfo -N --json", "%s", names.at[0]);
	reader->nodes += names.count;
	reader->load += (size_t)names.count;
	for (int i = 0; i < names.count; i++) {
		if (!is_host_name(names.at[i]))
			return input_error(reader->input,
					   "'%.60s' is no node's name; is this line from sinfo?",
					   names.at[i]);

		int index = graph_add(graph, KIND_HOST, names.at[i], NO_TAGS);
		struct entity *host = &graph->hosts.at[index];

		if (host->tags != before) {
			const char *tags =
				row_tags(reader, values, tags_get_or(host->tags, "partitions", ""));

			if (!tags)
				return false;
			before = host->tags;
			after = keep_tags(reader, tags_unite(&reader->scratch, before, tags));
		}
		host->tags = after;
		if (reader->nodes > SINFO_NODE_LIMIT || graph->hosts.count > HOSTLIST_NAME_LIMIT ||
		    reader->tag_bytes > SINFO_TAG_BYTE_LIMIT)
			return past_limit(reader);
	}
	return true;
}

static bool read_row(struct reader *reader, char *line)
{
	char *values[SINFO_FIELDS];

	reader->load += strlen(line);
	if (reader->load > SCRATCH_LOAD) {
		arena_free(&reader->scratch);
		reader->load = 0;
	}
	if (!sinfo_row(&reader->table, line, values))
		return input_error(reader->input,
				   "this row does not fit the %d columns above; is it cut? Use "
				   "sinfo -o with '|' between columns",
				   reader->table.count);
	for (int i = 0; i < SINFO_FIELDS; i++)
		if (values[i] && (!*values[i] || strcmp(values[i], "(null)") == 0))
			values[i] = NULL;

	return !values[SINFO_NODES] || add_nodes(reader, values);
}

/* A comment, a shell's prompt, or what sinfo --long and --clusters print above a heading. */
static bool is_aside(const char *line)
{
	size_t word = strcspn(line, " \t|");

	return *line == '#' || *line == '$' || (memchr(line, '@', word) && strpbrk(line, "$#%>")) ||
	       take(&line, "cluster: ") || fnmatch("??? ??? ?? ??:??:?? ????", line, 0) == 0;
}

static bool read_table(struct reader *reader)
{
	struct input *input = reader->input;
	bool needs_heading = false;

	for (char *line; (line = input_line(input));) {
		const char *start = skip_blanks(line);

		if (!*start || is_aside(start) || sinfo_heading(&reader->table, line))
			continue;
		if (reader->table.count == 0 && *start == '{') {
			reader->json = line;
			return true;
		}
		if (reader->table.count == 0 &&
		    (needs_heading || !sinfo_headless(&reader->table, line))) {
			/* A title, or else a damaged row that must not go unnoticed. */
			needs_heading |= input->kind || strchr(line, '|');
			continue;
		}
		if (!read_row(reader, line))
			return false;
	}
	if (reader->table.cut_features)
		report_warn(input->report, "files whose features are cut short",
			    "they are left out; ask sinfo for -o %f", "%s", input->name);
	return !input->failed &&
	       (reader->table.count > 0 ||
		input_refuse(input, "sinfo's output with its heading and a NODELIST"));
}

/* A temporary file with `line` and the rest of `input`, or NULL. */
static FILE *copy_rest(struct input *input, const char *line)
{
	FILE *copy = tmpfile();
	long bytes = 0;

	for (; copy && line && bytes <= SINFO_JSON_BYTE_LIMIT; line = input_line(input))
		bytes += fprintf(copy, "%s\n", line);
	if (bytes > SINFO_JSON_BYTE_LIMIT)
		input_error(input, "past the limit of 256 MiB of JSON; save sinfo's table instead");
	else if (copy && !input->failed && !ferror(copy) && fseek(copy, 0, SEEK_SET) == 0)
		return copy;
	report_error(input->report, "cannot write a temporary file: %s", strerror(errno));
	if (copy)
		fclose(copy);
	return NULL;
}

static bool read_json(struct reader *reader)
{
	struct graph *graph = reader->graph;
	struct input *input = reader->input;
	const char *jq[] = {"jq", "-r", "-f", shared_file(graph->arena, "sinfo.jq"), NULL};
	struct report run = {.arena = graph->arena};
	FILE *copy = copy_rest(input, reader->json);
	struct input table;

	if (!copy)
		return false;

	bool ok = input_run(&table, jq, copy, &run);

	fclose(copy);
	if (!ok)
		return report_error(input->report,
				    "%s: %s; JSON needs jq, and all that 'sinfo --json' printed",
				    input->name, run.error);
	table.name = arena_printf(graph->arena, "%s, as a table", input->name);
	table.report = input->report;
	reader->input = &table;
	ok = read_table(reader);
	reader->input = input;
	input_close(&table);
	return ok;
}

bool sinfo_read(struct graph *graph, struct input *input)
{
	struct reader reader = {graph, input};
	bool ok = read_table(&reader) && (!reader.json || read_json(&reader));

	arena_free(&reader.scratch);
	return ok;
}

bool sinfo_run(struct graph *graph, struct report *report)
{
	static const char *const sinfo[] = {
		"sinfo", "-a", "-N", "--local", "--noconvert", "-o", "%N|%c|%m|%f|%T|%P|%G", NULL};
	struct input input;
	bool ok = input_run(&input, sinfo, NULL, report) && sinfo_read(graph, &input);

	input_close(&input);
	return ok;
}
