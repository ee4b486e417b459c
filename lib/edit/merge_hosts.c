/* Which host each adapter of a merged graph is on, and which hosts are one. */
#include "base/hostlist.h"
#include "edit/merge_private.h"
#include "graph/cabling.h"

/* How far an adapter's host name is trusted. */
enum claim_trust { NAMELESS, GUESSED, GIVEN, KNOWN };

static enum claim_trust trust_in(const char *tags)
{
	const char *source = tags_get_or(tags, "host_from", "regex");

	if (!*tags_get_or(tags, "host", ""))
		return NAMELESS;
	if (strcmp(source, "desc") == 0)
		return GUESSED;
	return strcmp(source, "regex") == 0 ? GIVEN : KNOWN;
}

/* The later record wins, except that the names of host and device come from the more trusted. */
static const char *unite_adapter(struct arena *arena, const char *earlier, const char *later)
{
	static const char *const names[] = {"dev", "host", "host_from"};
	const char *trusted = trust_in(earlier) > trust_in(later) ? earlier : later;
	const char *tags = tags_unite(arena, earlier, later);

	for (int i = 0; *earlier && i < COUNT_OF(names); i++) {
		const char *value = tags_get(trusted, names[i]);

		if (value && !tags_have(tags, names[i], value))
			tags = tags_set(arena, tags, names[i], value);
	}
	if (trust_in(trusted) != trust_in(tags))
		tags = tags_set(arena, tags, "host_from", NULL);
	return tags;
}

static struct entity *adapter_of_record(const struct merge *merge, int record)
{
	struct entities *nodes = &merge->graph->nodes;
	int node = entities_find(nodes, merge->history->adapter_ids.at[record]);

	return &nodes->at[merge->survivor[node]];
}

static void unite_adapters(struct merge *merge)
{
	struct strings records = merge->history->adapter_tags;

	for (int i = 0; i < records.count; i++)
		adapter_of_record(merge, i)->tags = NO_TAGS;
	for (int i = 0; i < records.count; i++) {
		struct entity *adapter = adapter_of_record(merge, i);

		adapter->tags = unite_adapter(merge->graph->arena, adapter->tags, records.at[i]);
	}
}

/* Reports the names that lost. Returns, by host, the name that replaced it or NULL. */
static const char **find_new_names(struct merge *merge)
{
	struct strings records = merge->history->adapter_tags, guesses = {0};
	struct entities *hosts = &merge->graph->hosts;
	const char **new_names = arena_alloc(&merge->scratch, hosts->count, sizeof *new_names);

	for (int i = 0; i < records.count; i++) {
		const struct entity *adapter = adapter_of_record(merge, i);
		const char *lost = tags_get_or(records.at[i], "host", "");
		const char *won = tags_get_or(adapter->tags, "host", "");

		if (!*lost || strcmp(lost, won) == 0)
			continue;
		if (tags_get(records.at[i], "host_from") &&
		    trust_in(records.at[i]) < trust_in(adapter->tags))
			strings_add(&merge->scratch, &guesses, lost);
		else
			report_warn(merge->report, "adapters on two hosts", NULL,
				    "%.80s stays on %.80s and not on %.80s", adapter->name, won,
				    lost);
		if (entities_find(hosts, lost) != NONE)
			new_names[entities_find(hosts, lost)] = won;
	}
	strings_sort_unique(&guesses);
	if (guesses.count > 0)
		report_note(merge->report, "names from descriptions gave way to better ones: %s",
			    hostlist_brief(&merge->scratch, guesses));
	return new_names;
}

/* Whether a host's tags say more than what follows from its name and its cables. */
static bool is_described(const char *tags)
{
	for (const char *tag = tags; *tag; tag = tag_next(tag))
		if (tag_compare(tag, "netloc_partitions") != 0 && tag_compare(tag, "rank") != 0)
			return true;
	return false;
}

/* Each host that is removed leaves its place in the tree to the one of its new name. */
static void hand_over_places(struct merge *merge, const char **new_names)
{
	struct graph *graph = merge->graph;
	bool *placed = arena_alloc(&merge->scratch, graph->hosts.count + graph->members.count, 1);

	for (int i = 0; i < graph->members.count; i++)
		if (graph->members.at[i].kind == KIND_HOST)
			placed[graph->members.at[i].child] = true;
	for (int i = 0; i < graph->members.count; i++) {
		struct member *member = &graph->members.at[i];

		if (member->kind != KIND_HOST || !graph->hosts.at[member->child].removed)
			continue;

		int host = entities_refer(&graph->hosts, new_names[member->child]);

		if (!placed[host])
			member->child = host;
		placed[host] = true;
	}
}

/* A host that was only a name on adapters goes with the last of them. */
static void drop_replaced_hosts(struct merge *merge)
{
	struct graph *graph = merge->graph;
	const char **new_names = find_new_names(merge);

	for (int host = 0; host < graph->hosts.count; host++)
		graph->hosts.at[host].removed =
			new_names[host] && !is_described(graph->hosts.at[host].tags);
	for (int node = 0; node < graph->nodes.count; node++) {
		const struct entity *adapter = &graph->nodes.at[node];
		int host = entities_find(&graph->hosts, tags_get_or(adapter->tags, "host", ""));

		if (host != NONE && !adapter->removed)
			graph->hosts.at[host].removed = false;
	}
	hand_over_places(merge, new_names);
}

void merge_name_adapters(struct merge *merge)
{
	unite_adapters(merge);
	drop_replaced_hosts(merge);
}

/* The hosts that are left of those which one of the graphs named. */
static struct strings hosts_of_input(struct merge *merge, int input)
{
	const struct history *history = merge->history;
	struct ints starts = history->name_starts;
	int end = input + 1 < starts.count ? starts.at[input + 1] : history->host_names.count;
	struct names names = {.arena = &merge->scratch};

	for (int i = starts.at[input]; i < end; i++)
		if (entities_find(&merge->graph->hosts, history->host_names.at[i]) != NONE)
			names_add(&names, history->host_names.at[i]);
	return (struct strings){names.at, names.count};
}

/*
 * By host: the name of the one that it is, or NULL. Cables are evidence that a host exists, so a
 * host with cables keeps its name, and two such hosts stay two.
 */
static const char **join_spellings(struct merge *merge, struct strings *joined)
{
	struct graph *graph = merge->graph;
	const struct lists *plugs = &cabling_create(&merge->scratch, graph)->plugs;
	const char **new_names = arena_alloc(&merge->scratch, graph->hosts.count, sizeof(char *));
	struct names earlier = {.arena = &merge->scratch};

	for (int input = 0; input < merge->history->name_starts.count; input++) {
		struct strings names = hosts_of_input(merge, input);
		struct strings spelled = respell_hosts(&merge->scratch, names, &earlier);

		for (int i = 0; i < names.count; i++) {
			int old = entities_find(&graph->hosts, spelled.at[i]);
			int new = entities_find(&graph->hosts, names.at[i]);

			while (new_names[old])
				old = entities_find(&graph->hosts, new_names[old]);

			int kept = lists_get(plugs, new).count > 0 ? new : old;
			int lost = kept == new ? old : new;

			if (old == new || new_names[new] || lists_get(plugs, lost).count > 0) {
				names_add(&earlier, names.at[i]);
				continue;
			}
			graph->hosts.at[kept].tags = tags_unite(
				graph->arena, graph->hosts.at[old].tags, graph->hosts.at[new].tags);
			graph->hosts.at[lost].removed = true;
			new_names[lost] = graph->hosts.at[kept].name;
			strings_add(&merge->scratch, joined, graph->hosts.at[lost].name);
		}
	}
	return new_names;
}

bool merge_join_hosts(struct merge *merge)
{
	struct graph *graph = merge->graph;
	struct strings joined = {0};
	const char **new_names = join_spellings(merge, &joined);

	if (joined.count == 0)
		return true;
	for (int host = 0; host < graph->hosts.count; host++)
		while (new_names[host] && new_names[entities_find(&graph->hosts, new_names[host])])
			new_names[host] = new_names[entities_find(&graph->hosts, new_names[host])];
	for (int i = 0; i < graph->nodes.count; i++) {
		struct entity *node = &graph->nodes.at[i];

		if (node->host != NONE && new_names[node->host])
			node->tags =
				tags_set(graph->arena, node->tags, "host", new_names[node->host]);
	}
	hand_over_places(merge, new_names);
	report_note(
		merge->report,
		"hosts that another graph spells differently (%d): %s; for example, %s is now %s",
		joined.count, hostlist_brief(&merge->scratch, joined), joined.at[0],
		new_names[entities_find(&graph->hosts, joined.at[0])]);
	return graph_normalize(graph, merge->report);
}

bool merge_host_tags(struct graph *graph, const struct graph *tags, const struct renames *renames,
		     struct report *report)
{
	struct arena scratch = {0};
	struct strings own = renamed_hosts(&scratch, graph, renames);
	struct names theirs = names_of(&scratch, renamed_hosts(&scratch, tags, renames));
	const int *match = match_hosts(&scratch, own, &theirs);
	int *host_of = ints_filled(&scratch, theirs.count, NONE);
	bool ok = true;

	for (int host = 0; host < own.count; host++)
		if (match[host] != NONE)
			host_of[match[host]] = host;
	for (int i = 0; ok && i < tags->hosts.count; i++) {
		const struct entity *given = &tags->hosts.at[i];
		int host = entities_find(&graph->hosts, given->name);

		if (host == NONE)
			host = host_of[names_find(&theirs, renamed(renames, given->name))];

		const struct entity *known = host == NONE ? given : &graph->hosts.at[host];
		const char *clash = tags_clash(known->tags, given->tags);

		if (clash)
			ok = report_clash(report, arena_printf(&scratch, "host %.80s", known->name),
					  known->tags, clash);
		else
			graph_add(graph, KIND_HOST, known->name, given->tags);
	}
	arena_free(&scratch);
	return ok && graph_normalize(graph, report);
}
