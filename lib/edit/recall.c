#include "edit/recall.h"

#include "base/hostlist.h"
#include "graph/port_words.h"
#include "same/cables.h"

/* Indexes are those of the known graph. */
struct recall {
	const struct graph *scan, *known;
	const struct cabling *today, *before;
	const struct side *sides;
	const int *node_today; /* by node: its index in the scan, or NONE */
	bool *node_recabled;   /* by switch node: it has a new cable to a switch, not a new leaf */
	bool *host_recabled;   /* by host: it has a new cable, or other hardware */
};

/* The known host that a node of the scan belongs to, or NONE. */
static int known_host(const struct recall *recall, const struct entity *node)
{
	return node->host == NONE ? NONE : recall->sides[NEW].match[THING_HOST][node->host];
}

static bool is_new_leaf(const struct recall *recall, int node)
{
	return is_unmatched_switch(&recall->sides[NEW], node) &&
	       lists_get(&recall->today->hosts, recall->today->switch_of[node]).count > 0;
}

/* The nodes are the scan's. A fabric that gains a leaf has grown, and has not been recabled. */
static void note_new_cable(struct recall *recall, int near_node, int far_node)
{
	const struct entity *near = &recall->scan->nodes.at[near_node];
	const struct entity *far = &recall->scan->nodes.at[far_node];
	int node = recall->sides[NEW].match[THING_NODE][near_node], host = known_host(recall, near);

	if (host != NONE)
		recall->host_recabled[host] = true;
	if (node != NONE && near->kind == KIND_SWITCH && far->kind == KIND_SWITCH &&
	    !is_new_leaf(recall, far_node))
		recall->node_recabled[node] = true;
}

/* Such as "cn01 mlx5_0", or NULL. */
static const char *device_name(struct arena *arena, const struct entity *node)
{
	const char *host = tags_get(node->tags, "host"), *device = tags_get(node->tags, "dev");

	return host && device ? arena_printf(arena, "%s %s", host, device) : NULL;
}

/* New hardware is often cabled on one day, and gets the name of the old on another. */
static void note_new_hardware(struct recall *recall)
{
	const struct graph *known = recall->known;

	for (int n = 0; n < known->nodes.count; n++) {
		int today = recall->node_today[n];
		int host =
			today == NONE ? NONE : known_host(recall, &recall->scan->nodes.at[today]);

		if (host != NONE && host != known->nodes.at[n].host)
			recall->host_recabled[host] = true;
	}
}

/* Of two adapters that had one name, the one that still answers may have replaced the other. */
static void note_shared_names(struct arena *arena, struct recall *recall)
{
	const struct graph *scan = recall->scan, *known = recall->known;
	struct names answering = {.arena = arena};

	for (int n = 0; n < known->nodes.count; n++) {
		int today = recall->node_today[n];
		const char *device =
			today == NONE ? NULL : device_name(arena, &scan->nodes.at[today]);

		if (device)
			names_add(&answering, device);
	}
	for (int n = 0; n < known->nodes.count; n++) {
		const struct entity *node = &known->nodes.at[n];
		const char *device =
			recall->node_today[n] == NONE ? device_name(arena, node) : NULL;

		if (device && node->host != NONE && names_find(&answering, device) != NONE)
			recall->host_recabled[node->host] = true;
	}
}

static struct recall compare(struct arena *arena, const struct graph *scan,
			     const struct graph *known)
{
	const struct side *sides = match_graphs(arena, known, scan, MATCH_IDS);
	struct recall recall = {
		.scan = scan,
		.known = known,
		.today = sides[NEW].cabling,
		.before = sides[OLD].cabling,
		.sides = sides,
		.node_today = sides[OLD].match[THING_NODE],
		.node_recabled = arena_alloc(arena, known->nodes.count, sizeof(bool)),
		.host_recabled = arena_alloc(arena, known->hosts.count, sizeof(bool)),
	};

	for (int i = 0; i < scan->links.count; i++) {
		const struct link *link = &scan->links.at[i];

		if (sides[NEW].match[THING_LINK][i] == NONE) {
			note_new_cable(&recall, link->a.node, link->b.node);
			note_new_cable(&recall, link->b.node, link->a.node);
		}
	}
	note_new_hardware(&recall);
	return recall;
}

/* Which of a fabric's known hosts are meant. */
enum hosts { HOSTS_KNOWN, HOSTS_TODAY, HOSTS_LAST_TIME, HOSTS_BOTH_TIMES };

static bool is_meant(enum hosts which, bool last_time, bool today)
{
	return (last_time || which == HOSTS_KNOWN || which == HOSTS_TODAY) &&
	       (today || which == HOSTS_KNOWN || which == HOSTS_LAST_TIME);
}

static void add_cabled_hosts(struct arena *arena, const struct recall *recall, enum hosts which,
			     struct entries *hosts)
{
	const struct graph *known = recall->known;

	for (int i = 0; i < known->links.count; i++) {
		const struct link *link = &known->links.at[i];
		int node = known->nodes.at[link->a.node].host != NONE ? link->a.node : link->b.node;
		const struct entity *adapter = &known->nodes.at[node];
		int leaf = recall->before->switch_of[link_far(link, node).node];
		int today = recall->node_today[node];

		if (adapter->host != NONE && leaf != NONE &&
		    is_meant(which, !is_silent(adapter->tags) && !is_silent(link->tags),
			     recall->host_recabled[adapter->host] ||
				     (today != NONE && recall->scan->nodes.at[today].host != NONE)))
			entries_add(arena, hosts, recall->before->subnet_of[leaf], adapter->host);
	}
}

/* By fabric. The hosts of a graph with no cables count as one. */
static struct lists list_hosts(struct arena *arena, const struct recall *recall, enum hosts which)
{
	const struct graph *known = recall->known;
	struct entries hosts = {0};

	add_cabled_hosts(arena, recall, which, &hosts);
	for (int h = 0; h < known->hosts.count && known->links.count == 0; h++)
		if (is_meant(which, !is_silent(known->hosts.at[h].tags),
			     recall->sides[OLD].match[THING_HOST][h] != NONE))
			entries_add(arena, &hosts, 0, h);

	struct lists lists = entries_group(arena, max_int(recall->before->subnet_count, 1), &hosts);

	lists_sort_unique(&lists);
	return lists;
}

static void add_missing(struct arena *arena, struct ints all, struct ints present,
			struct ints *missing)
{
	for (int i = 0; i < all.count; i++)
		if (ints_find(present, all.at[i]) == NONE)
			ints_add(arena, missing, all.at[i]);
}

/* Whether at least `percent` of the known hosts are missing from a fabric that they were on. */
static bool is_widespread(struct arena *arena, const struct recall *recall, int percent)
{
	struct lists known = list_hosts(arena, recall, HOSTS_KNOWN);
	struct lists today = list_hosts(arena, recall, HOSTS_TODAY);
	struct ints all = {0}, missing = {0};

	for (int fabric = 0; fabric < known.count; fabric++) {
		add_missing(arena, lists_get(&known, fabric), (struct ints){0}, &all);
		add_missing(arena, lists_get(&known, fabric), lists_get(&today, fabric), &missing);
	}
	ints_sort_unique(&all);
	ints_sort_unique(&missing);
	return 100L * missing.count >= (long)percent * all.count;
}

bool recall_check_loss(const struct graph *scan, const struct graph *known, enum recall_scope scope,
		       int percent, struct report *report)
{
	struct arena scratch = {0};
	struct recall recall = compare(&scratch, scan, known);

	note_shared_names(&scratch, &recall);

	struct lists before = list_hosts(&scratch, &recall, HOSTS_LAST_TIME);
	struct lists today = list_hosts(&scratch, &recall, HOSTS_BOTH_TIMES);
	bool matters = scope == RECALL_DEVICES || is_widespread(&scratch, &recall, percent);
	bool ok = true;

	for (int fabric = 0; fabric < before.count && matters && ok; fabric++) {
		struct ints seen = lists_get(&before, fabric), lost = {0};

		add_missing(&scratch, seen, lists_get(&today, fabric), &lost);
		if (100L * lost.count > (long)percent * seen.count)
			ok = report_error(
				report,
				"a fabric has lost %d of the %d hosts that the last good "
				"scan saw: %.200s; look for a silent switch",
				lost.count, seen.count,
				hostlist_brief(&scratch,
					       entities_names(&scratch, &known->hosts, lost)));
	}
	arena_free(&scratch);
	return ok;
}

/* Whether the scan shows this end's port, or its host, cabled otherwise. */
static bool is_taken(const struct recall *recall, struct end end)
{
	int today = recall->node_today[end.node], host = recall->known->nodes.at[end.node].host;
	const struct link *now =
		today == NONE ? NULL
			      : cabling_link_at(recall->today, (struct end){today, end.port});

	/* A known cable may have the number only because LLDP names its port another way today. */
	return (host != NONE && recall->host_recabled[host]) ||
	       (now && recall->sides[NEW].match[THING_LINK][now - recall->scan->links.at] == NONE);
}

/* Whether a missing switch has been replaced, to judge by what it was cabled to. */
static bool is_replaced(const struct recall *recall, int node)
{
	struct ints links = lists_get(&recall->before->links, node);
	bool is_spine =
		lists_get(&recall->before->hosts, recall->before->switch_of[node]).count == 0;

	for (int i = 0; i < links.count; i++) {
		struct end far = link_far(&recall->known->links.at[links.at[i]], node);

		if (is_taken(recall, far) || (is_spine && recall->node_recabled[far.node]))
			return true;
	}
	return false;
}

static bool both_answered(const struct recall *recall, const struct link *link)
{
	return recall->node_today[link->a.node] != NONE && recall->node_today[link->b.node] != NONE;
}

/* Whether a cable between two switches that answered may have moved to another port. */
static bool may_have_moved(const struct recall *recall, const struct link *link)
{
	const int *switch_of = recall->before->switch_of;

	return switch_of[link->a.node] != NONE && switch_of[link->b.node] != NONE &&
	       (recall->node_recabled[link->a.node] || recall->node_recabled[link->b.node]);
}

static struct ints missing_links(struct arena *arena, const struct recall *recall,
				 enum recall_scope scope)
{
	const struct graph *known = recall->known;
	bool *replaced = arena_alloc(arena, known->nodes.count, sizeof *replaced);
	struct ints links = {0};

	for (int n = 0; n < known->nodes.count; n++)
		replaced[n] = known->nodes.at[n].kind == KIND_SWITCH &&
			      recall->node_today[n] == NONE && is_replaced(recall, n);
	for (int i = 0; i < known->links.count; i++) {
		const struct link *link = &known->links.at[i];
		struct end a = link->a, b = link->b;

		if (both_answered(recall, link) &&
		    (scope == RECALL_DEVICES || recall->sides[OLD].match[THING_LINK][i] != NONE ||
		     may_have_moved(recall, link)))
			continue;
		if (!replaced[a.node] && !replaced[b.node] && !is_taken(recall, a) &&
		    !is_taken(recall, b))
			ints_add(arena, &links, i);
	}
	return links;
}

/*
 * Those of `links` that lead to the scan, or for RECALL_ALL to a host. The others would pass for a
 * fabric of their own.
 */
static struct ints attached_links(struct arena *arena, const struct recall *recall,
				  struct ints links, enum recall_scope scope)
{
	const struct graph *known = recall->known;
	int scan = known->nodes.count, *sets = ints_sequence(arena, scan + 1);
	struct ints attached = {0};

	for (int n = 0; n < known->nodes.count; n++)
		if (recall->node_today[n] != NONE ||
		    (scope == RECALL_ALL && known->nodes.at[n].host != NONE))
			sets_join(sets, n, scan);
	for (int i = 0; i < links.count; i++)
		sets_join(sets, known->links.at[links.at[i]].a.node,
			  known->links.at[links.at[i]].b.node);
	for (int i = 0; i < links.count; i++)
		if (sets_find(sets, known->links.at[links.at[i]].a.node) == sets_find(sets, scan))
			ints_add(arena, &attached, links.at[i]);
	return attached;
}

static const char *as_silent(struct arena *arena, const char *tags)
{
	return tags_set(arena, tags, SILENT_TAG, "1");
}

static void bring_back_host(struct graph *scan, const struct entity *host, struct report *report)
{
	if (entities_find(&scan->hosts, host->name) != NONE)
		return;
	graph_add(scan, KIND_HOST, host->name, as_silent(scan->arena, host->tags));
	if (!is_silent(host->tags))
		report_warn_host(report, "hosts that did not answer",
				 "they keep their last known place", host->name);
}

/* Returns the same end in the scan. */
static struct end bring_back(struct graph *scan, const struct graph *known, struct end end,
			     struct report *report)
{
	const struct entity *node = &known->nodes.at[end.node];
	int today = entities_find(&scan->nodes, node->name);

	if (today != NONE)
		return (struct end){today, end.port};
	if (node->kind == KIND_SWITCH && !is_silent(node->tags))
		report_warn(report, "switches that did not answer", "their last known cables count",
			    "%s", node_label(scan->arena, node));
	if (node->host != NONE)
		bring_back_host(scan, &known->hosts.at[node->host], report);
	return (struct end){
		graph_add(scan, node->kind, node->name, as_silent(scan->arena, node->tags)),
		end.port};
}

/*
 * The known end, or the same node with a spare number if a cable of the scan has its own.
 * `*spare` counts down, so that none is given twice.
 */
static struct end free_end(const struct recall *recall, struct end end, int *spare)
{
	int today = recall->node_today[end.node];

	if (today == NONE || !cabling_link_at(recall->today, (struct end){today, end.port}))
		return end;
	do
		end.port = (*spare)--;
	while (cabling_link_at(recall->today, (struct end){today, end.port}) ||
	       cabling_link_at(recall->before, end));
	return end;
}

static void note_dead_cables(const struct recall *recall, struct ints links, struct report *report)
{
	const struct graph *known = recall->known;
	struct text list = {.arena = report->arena};
	int count = 0;

	for (int i = 0; i < links.count; i++) {
		const struct link *link = &known->links.at[links.at[i]];

		if (both_answered(recall, link) && !is_silent(link->tags) &&
		    ++count <= REPORT_EXAMPLES)
			text_printf(&list, "%s%s to %s", count > 1 ? ", " : "",
				    end_words(list.arena, known, link->a),
				    end_words(list.arena, known, link->b));
	}
	if (count > 0)
		report_note(report, "cables that are down (%d): %s%s; they still count", count,
			    text_string(&list), count > REPORT_EXAMPLES ? ", ..." : "");
}

bool recall_silent(struct graph *scan, const struct graph *known, enum recall_scope scope,
		   struct report *report)
{
	struct arena scratch = {0};
	struct recall recall = compare(&scratch, scan, known);

	if (scope == RECALL_DEVICES) /* or it may have lost its cable, which must change nothing */
		note_shared_names(&scratch, &recall);

	struct ints links =
		attached_links(&scratch, &recall, missing_links(&scratch, &recall, scope), scope);
	struct end *ends = arena_alloc(&scratch, 2L * links.count, sizeof *ends);

	note_dead_cables(&recall, links, report);
	for (int i = 0, spare = PORT_LIMIT; i < 2 * links.count; i++)
		ends[i] = free_end(&recall, crossing_start(known, 2 * links.at[i / 2] + i % 2),
				   &spare);
	for (int i = 0; i < links.count; i++) {
		const struct link *link = &known->links.at[links.at[i]];
		struct end a = bring_back(scan, known, ends[2L * i], report);
		struct end b = bring_back(scan, known, ends[2L * i + 1], report);

		graph_add_link(scan, a, b,
			       both_answered(&recall, link) ? as_silent(scan->arena, link->tags)
							    : link->tags);
	}
	for (int h = 0; h < known->hosts.count && scope == RECALL_ALL; h++)
		if (lists_get(&recall.before->adapters, h).count == 0)
			bring_back_host(scan, &known->hosts.at[h], report);
	arena_free(&scratch);
	return graph_normalize(scan, report);
}
