#include "fabric/hwloc/hwloc_hosts.h"

#include <strings.h>

#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/hwloc/hwloc_load.h"

static void cut_suffix(char *name, const char *suffix)
{
	char *dot = strrchr(name, '.');

	if (dot && strcasecmp(dot, suffix) == 0)
		*dot = '\0';
}

static bool is_address(const char *name)
{
	return strchr(name, '.') && !name[strspn(name, "0123456789.")];
}

static bool is_placeholder(const char *name)
{
	return is_address(name) || (take(&name, "localhost") && (!*name || *name == '.'));
}

/* `path` is NULL where the XML has no file of its own. Returns NULL for want of a good name. */
static const char *host_name(const struct hwloc_reader *reader, const char *given, const char *path)
{
	char *name = arena_strdup(reader->graph->arena, given);

	if (!is_host_name(given) || is_placeholder(given)) {
		if (!path)
			return NULL;
		name = arena_strdup(reader->graph->arena, path_tail(path));
		cut_suffix(name, ".xml");
		cut_suffix(name, ".diff");
	}
	if (!reader->keep_domain && !is_address(name))
		name[strcspn(name, ".")] = '\0';
	return is_host_name(name) ? name : NULL;
}

static void add_host(struct hwloc_reader *reader, const char *name, const char *tags,
		     const char *source)
{
	struct graph *graph = reader->graph;
	int earlier = entities_find(&graph->hosts, name);

	if (earlier != NONE && tags_get(graph->hosts.at[earlier].tags, "threads"))
		report_warn(reader->report, "files that describe a host again",
			    "the later one wins; is it a copy, or its HostName wrong?", "%s is %s",
			    source, name);
	graph_add(graph, KIND_HOST, name, tags);
}

static void add_facts(struct hwloc_reader *reader, const char *facts, const char *host,
		      const char *source)
{
	struct graph *graph = reader->graph;
	struct end end = {NONE, NONE};

	for (struct fact fact; fact_take(&facts, &fact);) {
		const char *tags = tags_set(graph->arena, fact.tags, "host",
					    fact.type == FACT_ADAPTER ? host : NULL);

		if (fact.type == FACT_HOST)
			add_host(reader, host, tags, source);
		else if (fact.type == FACT_ADAPTER)
			end.node = graph_add(graph, KIND_ADAPTER, fact.name, tags);
		else if (fact.type == FACT_PORT && parse_number(fact.name, PORT_LIMIT, &end.port))
			graph_add_port(graph, end, tags);
		else if (fact.type == FACT_CUT_DOWN)
			report_warn(reader->report, "files that lack most of their host's threads",
				    "the other threads were offline, or lstopo ran inside a job; "
				    "run 'lstopo "
				    "--disallowed'",
				    "%s", source);
	}
}

/* `source` is for messages, and `path` as for host_name(). */
static bool add_machine(struct hwloc_reader *reader, const char *facts, bool use_host_name,
			const char *source, const char *path)
{
	struct fact first = fact_first(facts);

	if (first.type == FACT_TOO_MANY_GPUS)
		return report_error(reader->report, "%s: past the limit of %d GPUs", source,
				    GPU_LIMIT);

	const char *name = host_name(reader, use_host_name ? first.name : "", path);

	if (!name)
		return report_error(reader->report,
				    "%s: no usable host name; save the XML as NAME.xml, with only "
				    "letters, digits, '-' and '_' in NAME",
				    source);
	add_facts(reader, facts, name, source);
	return true;
}

/* Whether to go on after the report's error, which then becomes a warning. */
static bool skip_bad_file(struct hwloc_reader *reader)
{
	if (reader->keep_going) {
		report_warn(reader->report, "bad files, skipped", NULL, "%s",
			    reader->report->error);
		reader->report->error = NULL;
	}
	return reader->keep_going;
}

bool hwloc_read(struct hwloc_reader *reader, struct input *input)
{
	const char *path = input->file != stdin ? input->name : NULL;

	while (!input->failed) {
		struct arena scratch = {0};
		const char *facts = hwloc_xml_next(&reader->worker, input, &scratch);
		bool added = facts &&
			     add_machine(reader, facts, !reader->name_from_file, input->name, path);

		arena_free(&scratch);
		if (added)
			continue;
		if (!reader->report->error)
			break;
		if (!skip_bad_file(reader))
			return false;
	}
	return true;
}

bool hwloc_read_file(struct hwloc_reader *reader, const char *path)
{
	struct input input;
	bool ok = input_open(&input, path, reader->report) ? hwloc_read(reader, &input)
							   : skip_bad_file(reader);

	input_close(&input);
	return ok;
}

bool hwloc_read_local(struct hwloc_reader *reader)
{
	const char *facts = hwloc_load(&reader->worker, "", (struct hwloc_changes){0},
				       reader->graph->arena, reader->report);

	if (!facts)
		return report_error(reader->report,
				    "libhwloc cannot describe this machine; try lstopo");
	return add_machine(reader, facts, true, "this machine", NULL);
}

void hwloc_reader_close(struct hwloc_reader *reader)
{
	worker_stop(&reader->worker);
}
