/* Holding tonight's scan against the fabric that the job remembers, and filling it in. */
#include "base/hostlist.h"
#include "edit/recall.h"
#include "same/cables.h"
#include "update/steps.h"

/* A scan that loses more of a fabric's hosts is more likely blind than right. */
enum { MOST_LOSS_PERCENT = 50 };

/* Whether a reader has passed over a port of this host tonight, and had no such choice before. */
static bool is_better_informed(const struct side *known, int host)
{
	int now = known->match[THING_HOST][host];

	return now != NONE && tags_get(known->other->graph->hosts.at[now].tags, "has_management") &&
	       !tags_get(known->graph->hosts.at[host].tags, "has_management");
}

static bool has_moved(const struct side *known, int host)
{
	const struct cabling *today = known->other->cabling;
	int now = known->match[THING_HOST][host];
	struct ints plugs = lists_get(&known->cabling->plugs, host);

	if (now == NONE)
		return false;
	for (int i = 0; i < plugs.count; i++) {
		int leaf = same_switch(known, plugs.at[i]);

		if (leaf == NONE || ints_find(lists_get(&today->hosts, leaf), now) == NONE)
			return true;
	}
	return false;
}

static bool is_new_cable(const struct side *today, int link)
{
	int old = today->match[THING_PLUG][2 * link];
	struct end far = plug_end(today, far_plug(2 * link));

	return today->match[THING_LINK][link] == NONE &&
	       plug_node(today, 2 * link)->kind == KIND_SWITCH &&
	       today->cabling->switch_of[far.node] != NONE &&
	       (old == NONE ||
		plug_end(today->other, far_plug(old)).node != today->match[THING_NODE][far.node]);
}

static void count_changes(struct fabric_change *evidence, const struct graph *today)
{
	struct arena scratch = {0};
	const struct side *sides = match_graphs(&scratch, evidence->known, today, MATCH_IDS);

	for (int h = 0; h < evidence->known->hosts.count; h++)
		evidence->moved_hosts +=
			has_moved(&sides[OLD], h) && !is_better_informed(&sides[OLD], h);
	for (int i = 0; i < today->links.count; i++)
		evidence->new_cables += is_new_cable(&sides[NEW], i);
	arena_free(&scratch);
}

/*
 * Whether a scan walks the fabric, as on InfiniBand. Otherwise each host answers for itself, and
 * any number of them may be off.
 */
static bool is_walked(const struct graph *graph)
{
	for (int n = 0; n < graph->nodes.count; n++)
		if (graph->nodes.at[n].kind == KIND_SWITCH && node_has_guid(&graph->nodes.at[n]))
			return true;
	return false;
}

/* Whether a host of the scan is cabled only through ports, and to switches, that are all new. */
static bool is_on_new_network(const struct side *today, int host)
{
	struct ints adapters = lists_get(&today->cabling->adapters, host);
	struct ints leaves = lists_get(&today->cabling->plugs, host);

	for (int i = 0; i < adapters.count; i++)
		if (today->match[THING_NODE][adapters.at[i]] != NONE)
			return false;
	for (int i = 0; i < leaves.count; i++)
		if (same_switch(today, leaves.at[i]) != NONE)
			return false;
	return true;
}

/*
 * A reader chooses the job network among those that it sees. If it sees only the management
 * network, it cannot know. So another network counts only if the reader is better informed.
 */
static bool check_network(struct job *job, const struct graph *scan, struct fabric_change *evidence)
{
	const struct side *today =
		&match_graphs(scan->arena, evidence->known, scan, MATCH_IDS)[NEW];
	struct strings switched = {0};
	int cabled = 0, informed = 0;

	for (int h = 0; h < scan->hosts.count; h++) {
		int was = today->match[THING_HOST][h];

		if (was == NONE || lists_get(&today->cabling->plugs, h).count == 0 ||
		    lists_get(&today->other->cabling->plugs, was).count == 0)
			continue;
		cabled++;
		if (!is_on_new_network(today, h))
			continue;
		strings_add(scan->arena, &switched, scan->hosts.at[h].name);
		informed += is_better_informed(today->other, was);
	}
	if (2 * switched.count <= cabled)
		return true;
	evidence->other_network = 2 * informed > switched.count;
	if (evidence->other_network)
		return true;
	job->accepting = "--force";
	return report_error(job->report,
			    "the scan shows another network than before: %.200s are on none of "
			    "their known ports and switches; check that the job network is up",
			    hostlist_brief(scan->arena, switched));
}

/* By host: its id among `nodes`, or NONE. */
static const int *nodes_of(const struct job *job, const struct graph *graph,
			   const struct names *nodes)
{
	return match_hosts(graph->arena, renamed_hosts(graph->arena, graph, job->emit.renames),
			   nodes);
}

/* By host: whether it is one of Slurm's nodes. */
static bool *mark_nodes(const struct job *job, const struct graph *graph)
{
	struct names nodes =
		job->emit.nodes ? names_of(graph->arena, *job->emit.nodes) : job->site.names;
	const int *node_of = nodes_of(job, graph, &nodes);
	bool *is_node = arena_alloc(graph->arena, graph->hosts.count, sizeof *is_node);

	for (int h = 0; h < graph->hosts.count; h++)
		is_node[h] = node_of[h] != NONE;
	return is_node;
}

static void set_silent(struct graph *graph, struct entity *entity)
{
	entity->tags = tags_set(graph->arena, entity->tags, SILENT_TAG, "1");
}

/* Hosts that Slurm has powered down count as silent already, so their absence is no loss. */
static void expect_silence(const struct job *job, struct graph *known)
{
	const int *node_of = nodes_of(job, known, &job->site.names);

	for (int h = 0; h < known->hosts.count; h++)
		if (node_of[h] != NONE && job->site.nodes[node_of[h]].is_powered_down)
			set_silent(known, &known->hosts.at[h]);
	for (int n = 0; n < known->nodes.count; n++)
		if (known->nodes.at[n].host != NONE &&
		    is_silent(known->hosts.at[known->nodes.at[n].host].tags))
			set_silent(known, &known->nodes.at[n]);
}

/* Where hosts answer for themselves, one that is off is worth a note and no warning. */
static bool recall_quietly(struct graph *graph, const struct graph *known, struct report *report)
{
	int first = report->warning_count, kept = first;
	bool ok = recall_silent(graph, known, RECALL_ALL, report);

	for (int i = first; i < report->warning_count; i++)
		if (report->warnings[i].hosts.count > 0)
			report_note(report, "%s",
				    warning_line(report->arena, &report->warnings[i]));
		else
			report->warnings[kept++] = report->warnings[i];
	report->warning_count = kept;
	return ok;
}

/* What a device once told of itself stays true on a night when only its neighbours speak of it. */
static void keep_tag(struct graph *scan, struct entities *today, const struct entities *known,
		     const char *key)
{
	for (int i = 0; i < today->count; i++) {
		int was = entities_find(known, today->at[i].name);
		const char *value = was == NONE ? NULL : tags_get(known->at[was].tags, key);

		if (value)
			today->at[i].tags = tags_set(scan->arena, today->at[i].tags, key, value);
	}
}

static bool recall_answers(struct job *job, struct graph *scan, struct fabric_change *evidence)
{
	if (!check_network(job, scan, evidence))
		return false;
	if (evidence->other_network)
		return true;
	keep_tag(scan, &scan->nodes, &evidence->known->nodes, "answered");
	keep_tag(scan, &scan->hosts, &evidence->known->hosts, "answered");
	keep_tag(scan, &scan->hosts, &evidence->known->hosts, "has_management");
	return recall_quietly(scan, evidence->known, job->report);
}

static bool recall_fabric(struct job *job, struct graph *scan, struct fabric_change *evidence)
{
	struct graph *known = evidence->known;

	expect_silence(job, known);
	if (!is_walked(known))
		return recall_answers(job, scan, evidence);
	if (!claims_check(scan, known, mark_nodes(job, known), job->report))
		return false;
	if (!recall_check_loss(scan, known, RECALL_ALL, MOST_LOSS_PERCENT, job->report)) {
		job->accepting = "--force";
		return false;
	}
	return recall_silent(scan, known, RECALL_ALL, job->report);
}

static bool recall_tags(struct job *job, struct graph *tags)
{
	struct graph *known = job->force ? NULL : state_read_graph(&job->state, "tags.graph");

	if (known)
		expect_silence(job, known);
	if (known && !recall_quietly(tags, known, job->report))
		return false;
	job->tags = content_of_graph(tags);
	return job->tags.bytes || report_error(job->report, "out of memory");
}

static void list_off(struct job *job, const struct graph *graph)
{
	for (int h = 0; h < graph->hosts.count; h++)
		if (is_silent(graph->hosts.at[h].tags))
			names_add(&job->off, renamed(job->emit.renames, graph->hosts.at[h].name));
}

bool known_recall(struct job *job, struct graph *scan, struct graph *tags,
		  struct fabric_change *evidence)
{
	if ((evidence->known && !recall_fabric(job, scan, evidence)) ||
	    (tags->hosts.count > 0 && !recall_tags(job, tags)))
		return false;
	if (evidence->known)
		count_changes(evidence, scan);
	job->off = (struct names){.arena = scan->arena};
	for (int n = 0; n < job->site.names.count; n++)
		if (job->site.nodes[n].is_powered_down || job->site.nodes[n].is_cloud ||
		    job->site.nodes[n].is_future)
			names_add(&job->off, job->site.names.at[n]);
	list_off(job, scan);
	list_off(job, tags);
	job->known = evidence->known ? content_of_graph(scan) : job->scan;
	return (job->scan.bytes && job->known.bytes) || report_error(job->report, "out of memory");
}
