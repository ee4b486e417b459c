/* The checks of a leaf's hosts against each other: missing-leaf, missing-rail, miscabled-rail. */
#include "base/guid_map.h"
#include "base/hostlist.h"
#include "base/tally.h"
#include "lint/checks.h"

/* One cable of a host. */
struct plug {
	int host, link, adapter;
	int role; /* its device and port, or NONE */
	int rail; /* which of its leaf's switches it is on; their count for any other switch */
};

/* How most hosts of one leaf are cabled. */
struct pattern {
	struct arena *arena;
	struct ints hosts, switches;
	struct plug *plugs; /* by host */
	int *first_plug;    /* by position in `hosts`, and one more */
	struct names roles; /* "mlx5_0" or "mlx5_0 port 2" */
	int *rail_of_role;  /* where most hosts have it, or NONE */
	int *cables;	    /* by rail: how many most hosts have there */
	int total;
};

/* What most hosts of a leaf have on its own switches. */
struct leaf_summary {
	int switches, cables;
	struct strings devices;
};

static void add_plugs(struct linter *linter, struct pattern *pattern, int *count, int adapter)
{
	const struct entity *node = &linter->graph->nodes.at[adapter];
	struct ints links = lists_get(&linter->cabling->links, adapter);
	const char *device = tags_get(node->tags, "dev");

	for (int i = 0; i < links.count; i++) {
		const struct link *link = &linter->graph->links.at[links.at[i]];
		int s = linter->cabling->switch_of[link_far(link, adapter).node];
		int port = link_near(link, adapter).port, rail = ints_find(pattern->switches, s);
		const char *role = device && port != 1 ? arena_printf(pattern->arena, "%s port %d",
								      device, port)
						       : device;

		if (s == NONE)
			continue;
		pattern->plugs =
			arena_grow(pattern->arena, pattern->plugs, ++*count, sizeof(struct plug));
		pattern->plugs[*count - 1] = (struct plug){
			node->host, links.at[i], adapter,
			role ? names_add(&pattern->roles, role) : NONE,
			rail == NONE || linter->folding->astray[adapter] ? pattern->switches.count
									 : rail};
	}
}

/* Counts one more host with this key, and tells whether that has just made them most. */
static bool becomes_majority(const struct pattern *pattern, struct guid_map *ids, int *counts,
			     int high, int low)
{
	int id = guid_map_add(ids, (uint64_t)high << 32 | (uint64_t)low, (int)ids->count);

	return ++counts[id] == pattern->hosts.count / 2 + 1;
}

static void find_majorities(struct pattern *pattern)
{
	struct arena *arena = pattern->arena;
	int rails = pattern->switches.count + 1, count = pattern->first_plug[pattern->hosts.count];
	struct guid_map nth_cables = {.arena = arena}, placings = {.arena = arena};
	int *with_nth = ints_filled(arena, count, 0), *with_placing = ints_filled(arena, count, 0);
	struct tally own = tally_create(arena, rails);

	pattern->cables = ints_filled(arena, rails, 0);
	pattern->rail_of_role = ints_filled(arena, pattern->roles.count, NONE);
	for (int h = 0; h < pattern->hosts.count; h++) {
		tally_clear(&own);
		for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++) {
			const struct plug *plug = &pattern->plugs[i];

			tally_add(&own, plug->rail, 1);
			if (becomes_majority(pattern, &nth_cables, with_nth, plug->rail,
					     own.sum[plug->rail])) {
				pattern->cables[plug->rail]++;
				pattern->total++;
			}
			if (plug->role != NONE && becomes_majority(pattern, &placings, with_placing,
								   plug->rail, plug->role))
				pattern->rail_of_role[plug->role] = plug->rail;
		}
	}
}

static void find_pattern(struct linter *linter, struct pattern *pattern)
{
	int count = 0;

	pattern->roles.arena = pattern->arena;
	pattern->plugs = arena_grow(pattern->arena, NULL, 0, sizeof(struct plug));
	pattern->first_plug = ints_filled(pattern->arena, pattern->hosts.count + 1, 0);
	for (int h = 0; h < pattern->hosts.count; h++) {
		struct ints adapters = lists_get(&linter->cabling->adapters, pattern->hosts.at[h]);

		for (int i = 0; i < adapters.count; i++)
			add_plugs(linter, pattern, &count, adapters.at[i]);
		pattern->first_plug[h + 1] = count;
	}
	find_majorities(pattern);
}

static const char *rail_title(struct linter *linter, const struct pattern *pattern, int rail)
{
	if (rail == pattern->switches.count)
		return "a switch outside the group";
	return lint_title(linter, linter->cabling->node_of[pattern->switches.at[rail]]);
}

/* The rail that a cable belongs on instead, or NONE. `own` counts its host's cables by rail. */
static int proper_rail(const struct pattern *pattern, const struct plug *plug, const int *own)
{
	int outside = pattern->switches.count;
	int usual = plug->role == NONE ? NONE : pattern->rail_of_role[plug->role];

	if (usual == plug->rail || usual == outside)
		return NONE;
	if (usual != NONE)
		return plug->rail != outside || own[usual] < pattern->cables[usual] ? usual : NONE;
	/* With no device to go by: a cable too many in one place, and one too few in another. */
	for (int rail = 0; own[plug->rail] > pattern->cables[plug->rail] && rail < outside; rail++)
		if (own[rail] < pattern->cables[rail])
			return rail;
	return NONE;
}

/* Reports a host's misplaced cables, and counts them in `own` as if they were in place. */
static void check_placing(struct linter *linter, const struct pattern *pattern, int h, int *own)
{
	struct text message = {.arena = linter->arena};
	struct ints links = {0};

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++) {
		const struct plug *plug = &pattern->plugs[i];
		const struct link *link = &linter->graph->links.at[plug->link];
		int rail = linter->folding->astray[plug->adapter] ? NONE
								  : proper_rail(pattern, plug, own);

		if (rail == NONE)
			continue;
		own[plug->rail]--;
		own[rail]++;
		if (links.count < REPORT_EXAMPLES)
			text_printf(&message, "%s%s is on %s, expected on %s",
				    links.count > 0 ? "; " : "",
				    lint_place(linter, link_near(link, plug->adapter)),
				    lint_place(linter, link_far(link, plug->adapter)),
				    rail_title(linter, pattern, rail));
		ints_add(linter->arena, &links, plug->link);
	}
	if (links.count == 0)
		return;
	if (links.count > REPORT_EXAMPLES)
		text_printf(&message, "; and %d more", links.count - REPORT_EXAMPLES);

	struct lint_finding *finding =
		lint_add(linter, LINT_MISCABLED_RAIL, "%s", text_string(&message));

	for (int i = 0; i < links.count; i++)
		lint_blame_link(linter, finding, links.at[i]);
}

/* The devices that most hosts have on a rail, less those of host `h` unless that is NONE. */
static struct strings usual_devices(const struct pattern *pattern, struct arena *arena, int rail,
				    int h)
{
	bool *has = arena_alloc(pattern->arena, pattern->roles.count, sizeof *has);
	struct strings devices = {0};

	for (int i = h == NONE ? 0 : pattern->first_plug[h];
	     h != NONE && i < pattern->first_plug[h + 1]; i++)
		if (pattern->plugs[i].role != NONE)
			has[pattern->plugs[i].role] = true;
	for (int role = 0; role < pattern->roles.count; role++)
		if (!has[role] && pattern->rail_of_role[role] != NONE &&
		    (rail == NONE || pattern->rail_of_role[role] == rail))
			strings_add(arena, &devices, arena_strdup(arena, pattern->roles.at[role]));
	strings_sort_unique(&devices);
	return devices;
}

/*
 * A nameless adapter on a rail that a host lacks, at the port that it has on the others, is the
 * host's own, and has its own finding. Counts such in `own`, and returns how many there are.
 */
static int claim_nameless(const struct linter *linter, const struct pattern *pattern, int h,
			  int *own)
{
	const struct plug *plug = &pattern->plugs[pattern->first_plug[h]];
	int port = link_far(&linter->graph->links.at[plug->link], plug->adapter).port, count = 0;

	for (int rail = 0; rail < pattern->switches.count; rail++) {
		struct end end = {linter->cabling->node_of[pattern->switches.at[rail]], port};
		const struct link *link = own[rail] < pattern->cables[rail]
						  ? cabling_link_at(linter->cabling, end)
						  : NULL;

		if (link &&
		    is_nameless_adapter(&linter->graph->nodes.at[link_far(link, end.node).node])) {
			own[rail]++;
			count++;
		}
	}
	return count;
}

static void check_count(struct linter *linter, const struct pattern *pattern, int h, int *own)
{
	int host = pattern->hosts.at[h];
	int count = pattern->first_plug[h + 1] - pattern->first_plug[h] +
		    claim_nameless(linter, pattern, h, own);
	struct text lacks = {.arena = linter->arena};

	if (count >= pattern->total)
		return;
	for (int rail = 0, shown = 0; rail <= pattern->switches.count; rail++) {
		int missing = pattern->cables[rail] - own[rail];

		if (missing <= 0 || shown++ > REPORT_EXAMPLES)
			continue;

		struct strings devices = usual_devices(pattern, pattern->arena, rail, h);

		if (shown > REPORT_EXAMPLES)
			text_add(&lacks, ", ...");
		else
			text_printf(&lacks, "%s%s on %s", shown > 1 ? ", " : "",
				    devices.count == missing
					    ? hostlist_string(pattern->arena, devices)
					    : arena_printf(pattern->arena, "%d more", missing),
				    rail_title(linter, pattern, rail));
	}

	const char *name = linter->graph->hosts.at[host].name;
	struct lint_finding *finding =
		lint_add(linter, LINT_MISSING_RAIL,
			 "%s has %d cabled adapter%s, most of its group %d; expected %s", name,
			 count, plural(count), pattern->total, text_string(&lacks));

	finding->subject = arena_printf(linter->arena, "%s %d", name, count);
	ints_add(linter->arena, &finding->hosts, host);
}

/* A service host among GPU hosts: it has at most half their adapters, and none of their devices. */
static bool is_another_kind(const struct pattern *pattern, int h)
{
	int count = pattern->first_plug[h + 1] - pattern->first_plug[h];

	for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++)
		if (pattern->plugs[i].role == NONE ||
		    pattern->rail_of_role[pattern->plugs[i].role] != NONE)
			return false;
	return pattern->total > 2 && 2 * count <= pattern->total;
}

static void check_hosts(struct linter *linter, const struct pattern *pattern)
{
	int rails = pattern->switches.count + 1, *own = ints_filled(pattern->arena, rails, 0);

	for (int h = 0; h < pattern->hosts.count; h++) {
		if (pattern->first_plug[h + 1] - pattern->first_plug[h] > MOST_RAILS ||
		    is_another_kind(pattern, h))
			continue;
		memset(own, 0, rails * sizeof *own);
		for (int i = pattern->first_plug[h]; i < pattern->first_plug[h + 1]; i++)
			own[pattern->plugs[i].rail]++;
		check_placing(linter, pattern, h, own);
		check_count(linter, pattern, h, own);
	}
}

static struct leaf_summary check_leaf(struct linter *linter, struct ints hosts,
				      struct ints switches)
{
	struct arena scratch = {0};
	struct pattern pattern = {&scratch, hosts, switches};
	struct leaf_summary summary = {0};

	find_pattern(linter, &pattern);
	check_hosts(linter, &pattern);
	for (int rail = 0; rail < switches.count; rail++) {
		summary.switches += pattern.cables[rail] > 0;
		summary.cables += pattern.cables[rail];
	}
	summary.devices = usual_devices(&pattern, linter->arena, NONE, NONE);
	arena_free(&scratch);
	return summary;
}

static void report_leaf(struct linter *linter, int leaf, struct ints hosts,
			const struct leaf_summary *own, const struct leaf_summary *usual)
{
	struct arena *arena = linter->arena;
	struct strings lacking = {0};

	for (int i = 0; i < usual->devices.count; i++) {
		bool has = false;

		for (int k = 0; k < own->devices.count; k++)
			has |= strcmp(own->devices.at[k], usual->devices.at[i]) == 0;
		if (!has)
			strings_add(arena, &lacking, usual->devices.at[i]);
	}

	struct lint_finding *finding = lint_add(
		linter, LINT_MISSING_LEAF,
		"the group of %s is on %d leaf switch%s, most groups on %d; expected a leaf for %s",
		hostlist_brief(arena, entities_names(arena, &linter->graph->hosts, hosts)),
		own->switches, own->switches == 1 ? "" : "es", usual->switches,
		lacking.count == usual->cables - own->cables ? hostlist_string(arena, lacking)
							     : "each rail");

	finding->subject = arena_printf(arena, "%s %d", linter->group_names[leaf], own->switches);
	for (int i = 0; i < hosts.count; i++)
		ints_add(arena, &finding->hosts, hosts.at[i]);
}

/*
 * A leaf's like are those of its tree with as many switches or up to twice as many, so that CPU
 * and service racks are not held to the rails of GPU racks. It is at fault where most have more.
 */
static void compare_leaves(struct linter *linter, const struct leaf_summary *summaries,
			   struct ints leaves, const struct lists *hosts)
{
	int with[2 * MOST_RAILS + 1] = {0}, example[2 * MOST_RAILS + 1] = {0}; /* by switch count */

	for (int i = leaves.count - 1; i >= 0; i--) {
		with[summaries[leaves.at[i]].switches]++;
		example[summaries[leaves.at[i]].switches] = leaves.at[i];
	}
	for (int i = 0; i < leaves.count; i++) {
		const struct leaf_summary *own = &summaries[leaves.at[i]];
		int larger = 0, usual = own->switches + 1;

		for (int switches = own->switches + 1; switches <= 2 * own->switches; switches++) {
			larger += with[switches];
			usual = with[switches] >= with[usual] ? switches : usual;
		}
		if (larger >= with[own->switches] && larger > 0 &&
		    summaries[example[usual]].cables > own->cables)
			report_leaf(linter, leaves.at[i], lists_get(hosts, leaves.at[i]), own,
				    &summaries[example[usual]]);
	}
}

void lint_rails(struct linter *linter)
{
	struct arena *arena = linter->arena;
	const struct folding *folding = linter->folding;
	struct lists switches = folding_switches(folding), hosts = folding_hosts(folding);
	int *roots = ints_filled(arena, folding->leaf_count, NONE);
	struct leaf_summary *summaries = arena_alloc(arena, folding->leaf_count, sizeof *summaries);

	for (int leaf = 0; leaf < folding->leaf_count; leaf++) {
		if (folding->groups[leaf].origin == ORIGIN_RIDER ||
		    lists_get(&switches, leaf).count > MOST_RAILS)
			continue;
		summaries[leaf] =
			check_leaf(linter, lists_get(&hosts, leaf), lists_get(&switches, leaf));
		roots[leaf] = folding_root(folding, leaf);
	}

	struct lists leaves = lists_group(arena, folding->count, roots, NULL, folding->leaf_count);

	for (int root = 0; root < folding->count; root++)
		compare_leaves(linter, summaries, lists_get(&leaves, root), &hosts);
}
