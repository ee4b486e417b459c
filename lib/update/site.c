/* What the job learns from slurmctld and slurm.conf, and what that asks of the file. */
#include <strings.h>
#include <sys/stat.h>

#include "base/output.h"
#include "base/parse.h"
#include "slurm/write/commands.h"
#include "update/steps.h"

/* Whether two paths lead to one name in one directory. No file need be there yet. */
static bool is_same_place(struct arena *arena, const char *one, const char *other)
{
	struct stat a, b;

	one = follow_links(arena, one);
	other = follow_links(arena, other);
	return strcmp(path_tail(one), path_tail(other)) == 0 &&
	       stat(directory_of(arena, one), &a) == 0 &&
	       stat(directory_of(arena, other), &b) == 0 && a.st_dev == b.st_dev &&
	       a.st_ino == b.st_ino;
}

/* A --reload may well copy the file to where Slurm reads it. */
static bool check_path(const struct job *job)
{
	struct arena *arena = job->report->arena;
	const char *wanted = controller_path(&job->controller, job->emit.format);
	bool is_read = is_same_place(arena, wanted, job->path);

	if (job->reload == RELOAD_NONE || (job->reload == RELOAD_COMMAND && !is_read))
		return true;
	return controller_takes(&job->controller, job->emit.format) &&
	       (is_read ||
		report_error(
			job->report,
			"Slurm would ignore it, since it reads %s: name that, or give --reload",
			wanted));
}

/* With --nodes, the file may be that of another cluster than the one whose controller answers. */
static bool has_any_node(const struct job *job)
{
	for (int i = 0; i < job->emit.nodes->count; i++)
		if (names_find(&job->site.names, job->emit.nodes->at[i]) != NONE)
			return true;
	return false;
}

/*
 * With --nodes, only the live update needs slurmctld. A --reload is confirmed if it answers.
 * Otherwise it is tried only beside a slurm.conf: scontrol can take long to find that there is
 * none.
 */
static bool ask_controller(struct job *job, const char *conf)
{
	bool is_needed = !job->emit.nodes || (job->reload == RELOAD_LIVE && !job->dry_run);
	bool is_wanted = (job->reload == RELOAD_COMMAND && !job->dry_run) || file_exists(conf);
	int notes = job->report->notes.count;

	job->has_controller = (is_needed || is_wanted) && controller_answers(&job->controller) &&
			      site_ask_nodes(&job->site, &job->controller) &&
			      site_ask_partitions(&job->site, &job->controller);
	if (job->has_controller && (is_needed || has_any_node(job)))
		return check_path(job);
	if (is_needed)
		return report_error(job->report,
				    "slurmctld does not answer scontrol; is it up? To work without "
				    "it, give --nodes and --no-reload");
	job->has_controller = false;
	job->site = (struct site){.names.arena = job->report->arena};
	job->report->notes.count = notes;
	return true;
}

/*
 * A Topology= that only a command gave a node of slurm.conf ends with the next restart, so the file
 * has the last word on that node. The others stay where they are, unless the job put them there.
 */
static void find_own_places(struct job *job)
{
	struct arena *arena = job->report->arena;
	const struct site *site = &job->site;
	struct names moved = live_read_moved(job),
		     lasting = names_of(arena, site->configured_places);

	for (int n = 0; n < site->names.count; n++) {
		const struct site_node *node = &site->nodes[n];
		const char *line = arena_printf(arena, "%s %s", site->names.at[n],
						node->places ? node->places : "");
		bool is_ours = names_find(&moved, line) != NONE;
		bool is_own = node->is_configured || (keeps_places(node) && !is_ours) ||
			      (!site->has_conf && !is_ours);

		/* A --reload moves no node that keeps its place, whoever gave it that. */
		is_own |= keeps_places(node) && job->reload != RELOAD_LIVE;
		strings_add(arena, &job->own_places, is_own ? node->places : NULL);
		if (node->places && (is_own || keeps_places(node)))
			names_add(&lasting, node->places);
	}
	for (int i = 0; i < lasting.count; i++)
		split_places(arena, lasting.at[i], &job->emit.pinned);
	strings_sort_unique(&job->emit.pinned);
}

bool site_learn(struct job *job)
{
	struct arena *arena = job->report->arena;
	const char *conf = arena_printf(arena, "%s/slurm.conf", directory_of(arena, job->path));

	job->controller = (struct controller){.timeout = job->timeout, .report = job->report};
	job->site = (struct site){.names.arena = arena};
	if (!ask_controller(job, conf))
		return false;
	site_read_conf(&job->site, job->has_controller
					   ? controller_setting(&job->controller, "slurm_conf")
					   : conf);
	find_own_places(job);
	for (int i = 0; i < job->site.partition_count && job->emit.nodes; i++) {
		struct strings *nodes = &job->site.partitions[i].nodes;

		if (nodes->count == 1 && strcasecmp(nodes->at[0], "ALL") == 0)
			*nodes = *job->emit.nodes;
	}
	job->emit.partitions = job->site.partitions;
	job->emit.partition_count = job->site.partition_count;
	return job->emit.nodes || job->site.names.count > 0 ||
	       report_error(job->report, "scontrol show node lists no nodes; give --nodes");
}

static void mark_hosts_of(const struct job *job, const struct graph *graph, bool *marked)
{
	const int *node_of =
		match_hosts(graph->arena, renamed_hosts(graph->arena, graph, job->emit.renames),
			    &job->site.names);

	for (int h = 0; h < graph->hosts.count; h++)
		if (node_of[h] != NONE)
			marked[node_of[h]] = true;
}

static void mark_listed(const struct job *job, const struct topology *listed, bool *marked)
{
	for (int g = 0; listed && g < listed->group_count; g++)
		for (int i = 0; i < listed->groups[g].nodes.count; i++) {
			int node = names_find(&job->site.names, listed->groups[g].nodes.at[i]);

			if (node != NONE)
				marked[node] = true;
		}
}

/* Nodes that come and go, or place themselves, are not added just to be unplaced. */
const struct strings *site_nodes(const struct job *job, const struct graph *scan,
				 const struct graph *tags)
{
	struct arena *arena = job->report->arena;
	struct strings *nodes = arena_alloc(arena, 1, sizeof *nodes), entries = target_entries(job);
	bool *is_seen = arena_alloc(arena, job->site.names.count, sizeof *is_seen);

	mark_hosts_of(job, scan, is_seen);
	mark_hosts_of(job, tags, is_seen);
	for (int i = 0; i < entries.count; i++)
		mark_listed(job, topologies_get(job->previous->file, entries.at[i]), is_seen);
	for (int n = 0; n < job->site.names.count; n++)
		if (is_seen[n] || !(job->site.nodes[n].is_dynamic || job->own_places.at[n]))
			strings_add(arena, nodes, job->site.names.at[n]);
	strings_sort_unique(nodes);
	return nodes;
}

static bool check_entry_stays(const struct job *job, const char *entry)
{
	const char *user = NULL;

	if (topologies_get(job->new->file, entry))
		return true;
	for (int i = 0; i < job->emit.pinned.count; i++)
		if (is_place_in(job->emit.pinned.at[i], entry))
			user = "a node";
	for (int i = 0; i < job->site.partition_count; i++)
		if (job->site.partitions[i].topology &&
		    strcmp(job->site.partitions[i].topology, entry) == 0)
			user = "a partition";
	return !user ||
	       report_error(job->report,
			    "slurmctld would not start without the topology '%.80s', which "
			    "the Topology= of %s names; change that first",
			    entry, user);
}

bool site_check(const struct job *job)
{
	struct strings entries = target_entries(job), pinned = job->emit.pinned;

	for (int i = 0; i < job->previous->file.count; i++)
		if (!check_entry_stays(job, job->previous->file.at[i].name))
			return false;
	for (int i = 0; i < entries.count && pinned.count > 0; i++) {
		const struct topology *entry = topologies_get(job->new->file, entries.at[i]);
		struct places places = places_of(job->report->arena, entry);

		for (int k = 0; k < pinned.count; k++)
			if (!places_allow(&places, pinned.at[k]))
				return report_error(
					job->report,
					"slurmctld would not start on the result, since "
					"a node has Topology=%.200s; change that first",
					pinned.at[k]);
	}
	return true;
}
