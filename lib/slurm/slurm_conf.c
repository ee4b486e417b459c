/* The little that topopipe needs of slurm.conf. Slurm has judged the file, so faults are skipped.
 */
#include <glob.h>
#include <strings.h>

#include "base/hostlist.h"
#include "base/output.h"
#include "base/parse.h"
#include "slurm/controller.h"

/* Includes that go deeper are a circle. */
enum { INCLUDE_DEPTH_LIMIT = 8 };

struct conf_reader {
	struct arena *arena;
	struct site *site;
	const char *directory, *cluster;
	const char *node_defaults, *partition_defaults; /* the DEFAULT lines so far, joined */
};

static bool read_conf(struct conf_reader *reader, const char *path, int depth);

/* The path may have wildcards, and %c for the cluster's name. */
static void include(struct conf_reader *reader, const char *path, int depth)
{
	const char *mark = strstr(path, "%c");
	glob_t found;

	if (mark)
		path = arena_printf(reader->arena, "%.*s%s%s", (int)(mark - path), path,
				    reader->cluster, mark + 2);
	if (*path != '/')
		path = arena_printf(reader->arena, "%s/%s", reader->directory, path);
	if (depth > INCLUDE_DEPTH_LIMIT || glob(path, 0, NULL, &found) != 0)
		return;
	for (size_t i = 0; i < found.gl_pathc; i++)
		read_conf(reader, found.gl_pathv[i], depth);
	globfree(&found);
}

static void read_nodes(struct conf_reader *reader, const char *list, const char *line)
{
	struct site *site = reader->site;
	const char *places = slurm_value(reader->arena, line, "topology");
	const char *state = slurm_value(reader->arena, line, "state");
	bool is_cloud = state && strcasecmp(state, "cloud") == 0;
	struct strings names = {0};

	if (places)
		strings_add(reader->arena, &site->configured_places, places);
	if (places || is_cloud)
		hostlist_expand(reader->arena, list, &names);
	for (int i = 0; i < names.count; i++) {
		bool is_shown = names_find(&site->names, names.at[i]) != NONE;

		if (!is_shown && is_cloud)
			*site_add_node(site, names.at[i]) = (struct site_node){
				.is_cloud = true, .is_powered_down = true, .is_hidden = true};
		if (is_shown || is_cloud)
			site_add_node(site, names.at[i])->is_configured = places != NULL;
	}
}

static void read_partition(struct conf_reader *reader, const char *name, const char *line)
{
	struct emit_partition *partition = site_add_partition(reader->site, name);
	const char *nodes = slurm_value(reader->arena, line, "nodes");

	if (!partition->topology)
		partition->topology = slurm_value(reader->arena, line, "topology");
	if (nodes && partition->nodes.count == 0)
		hostlist_expand(reader->arena, nodes, &partition->nodes);
}

static void read_record(struct conf_reader *reader, const char *line, int depth)
{
	const char *at = line, *cluster = slurm_value(reader->arena, line, "clustername");
	const char *nodes = slurm_value(reader->arena, line, "nodename");
	const char *name = nodes ? nodes : slurm_value(reader->arena, line, "partitionname");
	const char **defaults = nodes ? &reader->node_defaults : &reader->partition_defaults;

	if (cluster)
		reader->cluster = cluster;
	if (take(&at, "include") && is_blank(*at))
		include(reader, skip_blanks(at), depth + 1);
	if (!name)
		return;
	line = arena_printf(reader->arena, "%s %s", *defaults, line);
	if (strcasecmp(name, "default") == 0)
		*defaults = line;
	else if (nodes)
		read_nodes(reader, name, line);
	else
		read_partition(reader, name, line);
}

static bool read_conf(struct conf_reader *reader, const char *path, int depth)
{
	struct report ignored = {.arena = reader->arena};
	struct text record = {.arena = reader->arena};
	struct input input;

	if (!input_open(&input, path, &ignored))
		return false;
	for (char *line; (line = input_line(&input));) {
		size_t length = strcspn(line, "#");

		while (length > 0 && is_blank(line[length - 1]))
			length--;

		bool goes_on = length > 0 && line[length - 1] == '\\';

		text_add_bytes(&record, line, length - goes_on);
		if (!goes_on) {
			read_record(reader, text_string(&record), depth);
			record.length = 0;
		}
	}
	input_close(&input);
	return !ignored.error;
}

void site_read_conf(struct site *site, const char *path)
{
	struct arena *arena = site->names.arena;
	struct conf_reader reader = {arena, site, directory_of(arena, path), "", "", ""};

	site->has_conf = read_conf(&reader, path, 0);
}
