/*
 * Bringing the running Slurm to the file without a reload.
 *
 * Each run compares the two afresh, so nothing needs resuming after a kill. Slurm accepts some
 * commands and then ignores them, so only what it shows afterwards counts.
 */
#include <sys/stat.h>

#include "base/hostlist.h"
#include "slurm/write/commands.h"
#include "update/steps.h"

#define MOVED "all/moved"

/* The job's entries of a file. */
static struct topologies own_entries(const struct job *job, struct topologies file)
{
	struct strings names = target_entries(job);
	struct topologies own = {arena_alloc(job->report->arena, names.count, sizeof *own.at)};

	for (int i = 0; i < names.count; i++)
		if (topologies_get(file, names.at[i]))
			own.at[own.count++] = *topologies_get(file, names.at[i]);
	return own;
}

static void mark_placed(const struct job *job, struct topologies file, bool *placed)
{
	for (int i = 0; i < file.count; i++)
		for (int g = 0; g < file.at[i].group_count; g++) {
			const struct group *group = &file.at[i].groups[g];

			for (int k = 0; k < group->nodes.count; k++) {
				int node = names_find(&job->site.names, group->nodes.at[k]);

				if (node != NONE && strcmp(group->name, UNPLACED) != 0)
					placed[node] = true;
			}
		}
}

/* Those that Slurm places by the file. No reload is due for a node that may never come. */
static struct names compared_nodes(const struct job *job, struct topologies running,
				   struct topologies wanted)
{
	const struct site *site = &job->site;
	struct names nodes = {.arena = job->report->arena};
	bool *placed = arena_alloc(nodes.arena, site->names.count, sizeof *placed);

	mark_placed(job, own_entries(job, running), placed);
	mark_placed(job, wanted, placed);
	for (int n = 0; n < site->names.count; n++) {
		const struct site_node *node = &site->nodes[n];

		if (!job->own_places.at[n] && !node->is_hidden &&
		    (placed[n] || !(keeps_places(node) || node->is_future)))
			names_add(&nodes, site->names.at[n]);
	}
	return nodes;
}

/* A copy of listed topologies that has only these nodes. */
static struct topologies with_nodes(struct topologies file, const struct names *nodes)
{
	struct topologies copy = {arena_alloc(nodes->arena, file.count, sizeof *copy.at),
				  file.count};

	for (int i = 0; i < file.count; i++) {
		const struct topology *from = &file.at[i];
		struct group *groups = arena_alloc(nodes->arena, from->group_count, sizeof *groups);

		for (int g = 0; g < from->group_count; g++) {
			groups[g] = from->groups[g];
			groups[g].nodes = (struct strings){0};
			for (int k = 0; k < from->groups[g].nodes.count; k++)
				if (names_find(nodes, from->groups[g].nodes.at[k]) != NONE)
					strings_add(nodes->arena, &groups[g].nodes,
						    from->groups[g].nodes.at[k]);
		}
		copy.at[i] = *from;
		copy.at[i].groups = groups;
	}
	return copy;
}

static bool ask(struct job *job, struct topologies *running)
{
	return controller_topologies(&job->controller,
				     job->emit.format->has_entries &&
					     controller_since(&job->controller, SLURM_25_05),
				     running);
}

static struct changes compare(const struct job *job, struct topologies running,
			      const struct version *version)
{
	struct report ignored = {.arena = job->report->arena};
	struct changes unloaded = {ignored.arena};
	struct topologies wanted = own_entries(job, version->file);
	struct names nodes = compared_nodes(job, running, wanted);
	struct topologies old = with_nodes(running, &nodes), new = with_nodes(wanted, &nodes);

	for (int i = 0; i < new.count; i++)
		topologies_diff(
			&unloaded, old, new,
			(struct change_scope){.only = new.at[i].name,
					      .leaf_order = job->emit.order != ORDER_DEFAULT},
			&ignored);
	return unloaded;
}

bool live_compare(struct job *job, const struct version *version, struct changes *unloaded)
{
	struct topologies running;

	if (!ask(job, &running))
		return false;
	*unloaded = compare(job, running, version);
	return true;
}

static struct state shared_state(const struct job *job)
{
	return (struct state){.directory = job->state.top, .report = job->report};
}

struct names live_read_moved(const struct job *job)
{
	struct state state = shared_state(job);

	return names_of(job->report->arena,
			content_lines(job->report->arena, state_read(&state, MOVED)));
}

/* Before the commands, so that no kill makes our Topology= look like the node's own. */
static bool remember_moves(const struct job *job, struct moves moves)
{
	struct arena *arena = job->report->arena;
	struct state state = shared_state(job);
	struct names before = live_read_moved(job);
	struct strings lines = {0};

	for (int n = 0; n < job->site.names.count; n++) {
		const char *places = job->site.nodes[n].places;
		const char *line =
			places ? arena_printf(arena, "%s %s", job->site.names.at[n], places) : NULL;

		if (line && names_find(&before, line) != NONE)
			strings_add(arena, &lines, line);
	}
	for (int i = 0; i < moves.count; i++)
		for (int k = 0; k < moves.at[i].nodes.count; k++)
			strings_add(arena, &lines,
				    arena_printf(arena, "%s %s", moves.at[i].nodes.at[k],
						 moves.at[i].places));
	mkdir(state_path(&state, "all"), 0777);
	return state_write(&state, MOVED, content_of_lines(arena, lines));
}

/* Whether slurmctld starts on `file` with a node that has this Topology=. */
static bool survives_restart(struct arena *arena, const char *value, struct topologies file)
{
	struct strings list = {0};
	int allowed = 0;

	split_places(arena, value, &list);
	for (int i = 0; i < file.count; i++) {
		struct places places = places_of(arena, &file.at[i]);

		for (int k = 0; k < list.count; k++)
			allowed += is_place_in(list.at[k], file.at[i].name) &&
				   places_allow(&places, list.at[k]);
	}
	return allowed == list.count;
}

/* A command uses the names that Slurm has now, which the file may have lost. */
static void hold_back_lasting(const struct job *job, struct move *move, struct topologies file)
{
	struct strings passing = {0};

	for (int i = 0; i < move->nodes.count; i++)
		if (!keeps_places(
			    &job->site.nodes[names_find(&job->site.names, move->nodes.at[i])]))
			strings_add(job->report->arena, &passing, move->nodes.at[i]);
	if (passing.count < move->nodes.count &&
	    !survives_restart(job->report->arena, move->places, file))
		move->nodes = passing;
}

/* What Slurm refuses is told as a note, and then waits for a reload with the rest. */
static void run_moves(struct job *job, struct moves moves)
{
	struct arena *arena = job->report->arena;

	for (int i = 0; i < moves.count; i++) {
		struct strings nodes = moves.at[i].nodes;
		const char *const scontrol[] = {
			"scontrol", "update",
			arena_printf(arena, "NodeName=%s", hostlist_string(arena, nodes)),
			arena_printf(arena, "Topology=%s", moves.at[i].places), NULL};
		bool moved = nodes.count > 0 && controller_ask(&job->controller, scontrol, NULL);

		for (int k = 0; k < nodes.count && moved; k++)
			strings_add(arena, &job->moved, nodes.at[k]);
		if (!moved && tells_of_timeout(job->controller.errors))
			break;
	}
	strings_sort_unique(&job->moved);
}

/* Before 24.11 Slurm shows no block sizes, so only the run that changes them can tell. */
static void add_unseen_sizes(struct job *job, struct topologies running)
{
	const struct changes *changes = &job->reasons.changes;

	for (int i = 0; i < changes->count; i++)
		if (changes->at[i].kind == CHANGE_BLOCK_SIZES && running.count == 1 &&
		    running.at->block_sizes.count == 0)
			changes_add(&job->unloaded, changes->at[i]);
}

static bool no_answer(const struct job *job)
{
	return report_error(job->report, "slurmctld does not show its topology; is it up?");
}

bool live_update(struct job *job)
{
	const struct version *version = job_has_change(job) ? job->new : job->old;
	struct topologies running, wanted = own_entries(job, version->file);

	if (job->reload != RELOAD_LIVE || !job->has_controller ||
	    (job->dry_run && job_has_change(job)))
		return true;
	if (!ask(job, &running))
		return no_answer(job);
	job->unloaded = compare(job, running, version);
	add_unseen_sizes(job, running);
	if (job->unloaded.count == 0 || job->dry_run ||
	    !controller_since(&job->controller, SLURM_25_05))
		return true;

	struct names nodes = compared_nodes(job, running, wanted);
	struct moves moves = moves_towards(job->report->arena, running, wanted, &nodes);

	if (moves.count == 0)
		return true;
	for (int i = 0; i < moves.count; i++)
		hold_back_lasting(job, &moves.at[i], version->file);
	if (!remember_moves(job, moves))
		return false;
	run_moves(job, moves);
	return live_compare(job, version, &job->unloaded) || no_answer(job);
}
