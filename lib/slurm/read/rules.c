/* What slurmctld makes of a topology once it has parsed it. topoconf-check(1) lists the rules. */
#include "slurm/read/topologies.h"

#include "base/hostlist.h"
#include "distance/distance.h"
#include "slurm/block_sizes.h"

/* Slurm's own limits. */
enum {
	SWITCH_NAME_LIMIT = 64,
	PASS_LIMIT = 21, /* sweeps of the file, each giving a level to the switches it can */
	RING_NODE_LIMIT = 16,
};

/* Enough of a cycle to find it, on one line. */
enum { CYCLE_NAMES_SHOWN = 8 };

struct check {
	struct arena *arena;
	const struct topology *conf;
	struct findings *findings;
	const char *noun;
	struct names names;   /* of the entries */
	struct ints entry_of; /* by name: the first entry that has it */
	struct names nodes;
	const struct names *configured; /* Slurm's nodes, or NULL */
	int *known_count;		/* by entry: how many of its nodes Slurm has */
	struct lists holders;		/* by node: the entries that list it, each once */
	struct lists children;		/* by entry: those that are defined, each once */
};

static void check_names(struct check *check)
{
	for (int i = 0; i < check->conf->group_count; i++) {
		const struct group *entry = &check->conf->groups[i];
		int id = names_add(&check->names, entry->name);

		if (id == check->entry_of.count)
			ints_add(check->arena, &check->entry_of, i);
		else
			findings_add(
				check->findings, entry->place, SEVERITY_FATAL,
				"%s %.80s is already defined at %s; rename one, or join their "
				"lists",
				check->noun, entry->name,
				place_string(check->arena,
					     check->conf->groups[check->entry_of.at[id]].place));
	}
}

static void index_nodes(struct check *check)
{
	struct ints nodes = {0}, entries = {0};

	for (int i = 0; i < check->conf->group_count; i++) {
		struct strings listed = check->conf->groups[i].nodes;

		for (int k = 0; k < listed.count; k++) {
			ints_add(check->arena, &nodes, names_add(&check->nodes, listed.at[k]));
			ints_add(check->arena, &entries, i);
		}
	}
	check->holders =
		lists_group(check->arena, check->nodes.count, nodes.at, entries.at, nodes.count);
	lists_sort_unique(&check->holders);
}

static const char *brief(struct check *check, struct strings names)
{
	strings_sort_unique(&names);
	return hostlist_brief(check->arena, names);
}

static bool is_known(const struct check *check, const char *node)
{
	return check->configured ? names_find(check->configured, node) != NONE : is_host_name(node);
}

/* Reports the nodes of one entry that an earlier entry has too, and those that Slurm lacks. */
static void check_nodes_of(struct check *check, int index, struct ints nodes)
{
	const struct group *entry = &check->conf->groups[index];
	struct strings doubled = {0}, others = {0}, unknown = {0};

	for (int i = 0; i < nodes.count; i++) {
		const char *name = check->nodes.at[nodes.at[i]];
		int first = lists_get(&check->holders, nodes.at[i]).at[0];

		if (first != index &&
		    (is_known(check, name) || check->conf->kind != TOPOLOGY_TORUS)) {
			strings_add(check->arena, &doubled, name);
			strings_add(check->arena, &others, check->conf->groups[first].name);
		}
		if (!is_known(check, name))
			strings_add(check->arena, &unknown, name);
	}
	check->known_count[index] = nodes.count - unknown.count;
	if (doubled.count > 0)
		findings_add(
			check->findings, entry->place,
			check->conf->kind == TOPOLOGY_TORUS ? SEVERITY_FORGIVABLE
							    : SEVERITY_WARNING,
			"%s %.80s shares %.200s with %.200s; list each node once, or jobs that "
			"fit may be refused",
			check->noun, entry->name, brief(check, doubled), brief(check, others));
	if (unknown.count > 0)
		findings_add(check->findings, entry->place, SEVERITY_WARNING,
			     "%s %.80s lists %.200s, which %s; correct or remove that", check->noun,
			     entry->name, brief(check, unknown),
			     check->configured ? "Slurm does not know" : "no node can be called");
}

static void check_nodes(struct check *check, const struct lists *nodes,
			const struct strings *configured)
{
	struct strings missing = {0};

	for (int i = 0; configured && i < configured->count; i++)
		if (names_find(&check->nodes, configured->at[i]) == NONE)
			strings_add(check->arena, &missing, configured->at[i]);
	check->known_count = ints_filled(check->arena, check->conf->group_count, 0);
	for (int i = 0; i < check->conf->group_count; i++)
		check_nodes_of(check, i, lists_get(nodes, i));
	if (missing.count > 0 && !topology_has_features(check->conf))
		findings_add(
			check->findings, check->conf->place,
			check->conf->secondary ? SEVERITY_NOTE : SEVERITY_WARNING,
			"no %s lists %s (%d node%s), so %s", check->noun, brief(check, missing),
			missing.count, plural(missing.count),
			check->conf->kind == TOPOLOGY_TREE
				? "Slurm runs only single-node jobs there; add each to a switch"
				: "jobs get them only in a partition of their own; give them one, "
				  "or add them");
}

static void check_switch(struct check *check, const struct group *entry)
{
	struct findings *findings = check->findings;

	if (strlen(entry->name) > SWITCH_NAME_LIMIT && !check->conf->from_yaml &&
	    releases_since(findings->releases, SLURM_24_05_5))
		findings_add(findings, entry->place, SEVERITY_FORGIVABLE,
			     "the name %.40s... is over 64 characters, which Slurm refuses since "
			     "24.05.5; shorten it",
			     entry->name);
	if (entry->name[strcspn(entry->name, "[], \t")])
		findings_add(
			findings, entry->place, SEVERITY_NOTE,
			"'%.80s' is one switch, which no parent can list; give each switch a line "
			"and a plain name",
			entry->name);
	if (entry->node_list && entry->child_list)
		findings_add(
			findings, entry->place, SEVERITY_FATAL,
			"switch %.80s has both Nodes and Switches; give the nodes a leaf of their "
			"own below it",
			entry->name);
	else if (entry->child_list && !entry->child_list[strspn(entry->child_list, ", \t")])
		findings_add(
			findings, entry->place, SEVERITY_FORGIVABLE,
			"switch %.80s has an empty list of Switches; fill it, or remove the switch",
			entry->name);
	else if (!entry->node_list && !entry->child_list && strchr(entry->name, '='))
		findings_add(findings, entry->place,
			     releases_before(findings->releases, SLURM_25_05) ? SEVERITY_FATAL
									      : SEVERITY_WARNING,
			     "all of '%.80s' is the switch's name, so it holds nothing; quote each "
			     "value by itself",
			     entry->name);
	else if (!entry->node_list && !entry->child_list && !check->conf->shown &&
		 releases_before(findings->releases, SLURM_25_05))
		findings_add(
			findings, entry->place, SEVERITY_FORGIVABLE,
			"switch %.80s has neither Nodes nor Switches, which Slurm refuses before "
			"25.05; give it one, or remove it",
			entry->name);
}

static void link_children(struct check *check)
{
	struct ints parents = {0}, children = {0};

	for (int i = 0; i < check->conf->group_count; i++) {
		const struct group *entry = &check->conf->groups[i];
		struct strings undefined = {0};

		for (int k = 0; k < entry->children.count; k++) {
			int id = names_find(&check->names, entry->children.at[k]);

			if (id == NONE) {
				strings_add(check->arena, &undefined, entry->children.at[k]);
				continue;
			}
			ints_add(check->arena, &parents, i);
			ints_add(check->arena, &children, check->entry_of.at[id]);
		}
		if (undefined.count > 0)
			findings_add(check->findings, entry->place, SEVERITY_FATAL,
				     "switch %.80s has the undefined child %.200s; define it, or "
				     "correct "
				     "the name, in which case and leading zeros count",
				     entry->name, brief(check, undefined));
	}
	check->children = lists_group(check->arena, check->conf->group_count, parents.at,
				      children.at, parents.count);
	lists_sort_unique(&check->children);
}

/* `path` leads from a switch down to one that lists it as a child. */
static void report_cycle(struct check *check, const int *path, int length)
{
	const struct group *entries = check->conf->groups, *last = &entries[path[length - 1]];
	struct arena scratch = {0};
	struct text cycle = {.arena = &scratch};

	for (int i = 0; i < length - 1 && i < CYCLE_NAMES_SHOWN; i++)
		text_printf(&cycle, "%.80s > ", entries[path[i]].name);
	findings_add(check->findings, last->place, SEVERITY_FATAL,
		     "switch %.80s is below itself, in the cycle %.80s > %s%s%.80s; list only the "
		     "switches below it as its children",
		     last->name, last->name, text_string(&cycle),
		     length - 1 > CYCLE_NAMES_SHOWN ? "... > " : "", last->name);
	arena_free(&scratch);
}

/* A depth-first search with a stack of its own, since the file decides how deep it goes. */
struct search {
	int *path;
	int *depth; /* by switch: its place on the path, or NONE before it is reached */
	int *next;  /* by switch: the child to visit next */
	int *pass;  /* by switch: the sweep in which Slurm finds its level, or NONE until known */
};

static void finish_switch(struct check *check, const struct search *search, int at)
{
	struct ints children = lists_get(&check->children, at);
	int pass = 0, latest_child = 0;

	for (int i = 0; i < children.count; i++) {
		int child = search->pass[children.at[i]];

		pass = max_int(pass, max_int(child + (children.at[i] > at), 1));
		latest_child = max_int(latest_child, child);
	}
	search->pass[at] = pass;
	if (pass > PASS_LIMIT && latest_child <= PASS_LIMIT)
		findings_add(check->findings, check->conf->groups[at].place, SEVERITY_FORGIVABLE,
			     "switch %.80s is over 21 levels above children that come later in the "
			     "file; write children before their parents",
			     check->conf->groups[at].name);
}

static void descend(struct check *check, const struct search *search, int top)
{
	search->path[0] = top;
	search->depth[top] = 0;
	for (int depth = 0; depth >= 0;) {
		int at = search->path[depth];
		struct ints children = lists_get(&check->children, at);

		if (search->next[at] == children.count) {
			finish_switch(check, search, at);
			depth--;
			continue;
		}
		int child = children.at[search->next[at]++];

		if (search->depth[child] == NONE) {
			search->path[++depth] = child;
			search->depth[child] = depth;
		} else if (search->pass[child] == NONE) {
			report_cycle(check, search->path + search->depth[child],
				     depth - search->depth[child] + 1);
		}
	}
}

static void check_levels(struct check *check)
{
	struct arena *arena = check->arena;
	int count = check->conf->group_count;
	struct search search = {ints_filled(arena, count, 0), ints_filled(arena, count, NONE),
				ints_filled(arena, count, 0), ints_filled(arena, count, NONE)};

	for (int i = 0; i < count; i++)
		if (search.depth[i] == NONE)
			descend(check, &search, i);
}

/* Whether one of `roots` has every node below it. */
static bool some_root_reaches_all(struct check *check, struct ints roots)
{
	struct wave *wave = wave_create(check->arena, &check->children);
	struct lists sources = single_sources(check->arena, roots.count);
	uint64_t complete = 0;

	sources.values = roots.at;
	for (int first = 0; first < roots.count && !complete; first += WAVE_WIDTH) {
		for (wave_start(wave, &sources, first); wave->front.count > 0; wave_advance(wave))
			continue;
		complete = UINT64_MAX;
		for (int node = 0; node < check->nodes.count && complete; node++) {
			struct ints leaves = lists_get(&check->holders, node);
			uint64_t reaching = 0;

			for (int i = 0; i < leaves.count; i++)
				reaching |= wave->seen[leaves.at[i]];
			complete &= reaching;
		}
	}
	return complete;
}

static void check_tree(struct check *check)
{
	for (int i = 0; i < check->conf->group_count; i++)
		check_switch(check, &check->conf->groups[i]);
	link_children(check);
	check_levels(check);

	struct lists parents =
		lists_invert(check->arena, &check->children, check->conf->group_count);
	struct strings names = {0};
	struct ints roots = {0};

	for (int i = 0; i < check->conf->group_count; i++)
		if (lists_get(&parents, i).count == 0) {
			ints_add(check->arena, &roots, i);
			strings_add(check->arena, &names, check->conf->groups[i].name);
		}
	if (roots.count > 1 && !some_root_reaches_all(check, roots))
		findings_add(
			check->findings, check->conf->place, SEVERITY_NOTE,
			"no switch reaches every node, so no job can span the %d roots %.200s; "
			"if jobs should, give them a parent",
			roots.count, brief(check, names));
}

static bool is_block_size(int size, int base)
{
	for (int span = 1; span <= SPAN_LIMIT; span *= 2)
		if (size == (long long)base * span)
			return size > 0;
	return false;
}

static void check_block_name(struct check *check, const struct group *entry)
{
	struct strings full = {.count = HOSTLIST_NAME_LIMIT}; /* checks, never expands */
	const char *fault = hostlist_expand(check->arena, entry->name, &full);
	const struct topology *conf = check->conf;

	if (!entry->node_list && strchr(entry->name, '='))
		findings_add(check->findings, entry->place, SEVERITY_WARNING,
			     "the quotes make all of '%.80s' the block's name, so it holds "
			     "nothing; quote each value by itself",
			     entry->name);
	else if (fault && fault != hostlist_too_long && strchr(entry->name, '[') &&
		 conf->group_count > 1 && conf->block_sizes.count != 1)
		findings_add(check->findings, entry->place, SEVERITY_FORGIVABLE,
			     "Slurm reads the name '%.80s' as a hostlist when it groups blocks, "
			     "and fails; give it a plain name",
			     entry->name);
}

static void check_blocks(struct check *check)
{
	const struct topology *conf = check->conf;
	struct findings *findings = check->findings;
	int base = conf->block_sizes.count > 0 ? conf->block_sizes.at[0] : 0;

	findings_need_release(findings, conf->place, SLURM_23_11, "a block topology");
	if (conf->sizes_place.line > 0)
		findings_need_release(findings, conf->sizes_place, SLURM_24_05, "BlockSizes");
	if (conf->levels_place.line > 0 && releases_since(findings->releases, SLURM_24_05))
		findings_add(findings, conf->levels_place, SEVERITY_FORGIVABLE,
			     "only Slurm 23.11 knows BlockLevels; use BlockSizes");
	for (int i = 0; i < conf->block_sizes.count; i++)
		if (!is_block_size(conf->block_sizes.at[i], base))
			findings_add(findings, conf->sizes_place, SEVERITY_FORGIVABLE,
				     "block size %d is not valid; start above 0, and make each "
				     "other size "
				     "the first one doubled up to 15 times, as in 4,8,32",
				     conf->block_sizes.at[i]);
	if (base > BASE_SIZE_LIMIT)
		findings_add(findings, conf->sizes_place, SEVERITY_FORGIVABLE,
			     "the base size %d stops slurmctld; give the number of nodes in one "
			     "block, at most 65535",
			     base);
	for (int i = 0; i < conf->group_count; i++)
		check_block_name(check, &conf->groups[i]);
	if (topology_has_features(conf))
		return;
	for (int i = 0; i < conf->group_count && base == 0; i++)
		base = check->known_count[i];
	if (base == 0 && conf->group_count > 0 && conf->block_sizes.count == 0)
		findings_add(findings, conf->place, SEVERITY_FORGIVABLE,
			     "no block has a node that Slurm knows; add some, or give BlockSizes");
	if (!releases_since(findings->releases, SLURM_24_05) ||
	    !releases_before(findings->releases, SLURM_25_05))
		return;
	for (int i = 0; i < conf->group_count; i++)
		if (check->known_count[i] < max_int(base, 1))
			findings_add(
				findings, conf->groups[i].place, SEVERITY_FORGIVABLE,
				"block %.80s has %d of the %d nodes of a base block, which Slurm "
				"24.05 and 24.11 refuse; fill or remove it, or lower BlockSizes",
				conf->groups[i].name, check->known_count[i], max_int(base, 1));
}

/* Names that Slurm does not know count only after the last node that it takes. */
static void check_rings(struct check *check)
{
	findings_need_release(check->findings, check->conf->place, SLURM_26_05, "a ring topology");
	for (int g = 0; g < check->conf->group_count; g++) {
		const struct group *ring = &check->conf->groups[g];
		int before_last = 0;

		for (int i = 0; i + 1 < ring->nodes.count; i++)
			before_last += is_known(check, ring->nodes.at[i]);
		if (before_last >= RING_NODE_LIMIT)
			findings_add(check->findings, ring->place, SEVERITY_FORGIVABLE,
				     "ring %.80s has over 16 nodes; split it", ring->name);
		if (ring->nodes.count == 0)
			findings_add(check->findings, ring->place, SEVERITY_FORGIVABLE,
				     "ring %.80s has no nodes, so a job can crash slurmctld; fill "
				     "or remove it",
				     ring->name);
	}
}

static void check_toruses(struct check *check)
{
	findings_need_release(check->findings, check->conf->place, SLURM_26_05,
			      "a torus3d topology");
	for (int g = 0; g < check->conf->group_count; g++) {
		const struct group *torus = &check->conf->groups[g];
		struct names cells = {.arena = check->arena};
		struct strings crowded = {0};

		for (int i = 0;
		     i < torus->nodes.count && torus->cells.count == 3 * torus->nodes.count; i++) {
			const int *at = &torus->cells.at[3L * i];
			int count = cells.count;

			if (is_known(check, torus->nodes.at[i]) &&
			    names_add(&cells, arena_printf(check->arena, "%d %d %d", at[0], at[1],
							   at[2])) < count)
				strings_add(check->arena, &crowded, torus->nodes.at[i]);
		}
		if (crowded.count > 0)
			findings_add(
				check->findings, torus->place, SEVERITY_FORGIVABLE,
				"the region of %.200s overlaps another; correct its anchor or dims",
				brief(check, crowded));
	}
}

void slurm_check(const struct topology *conf, const struct strings *configured,
		 struct findings *findings)
{
	struct arena scratch = {0};
	struct check check = {&scratch,
			      conf,
			      findings,
			      topology_noun(conf->kind),
			      .names.arena = &scratch,
			      .nodes.arena = &scratch};

	if (conf->kind == TOPOLOGY_FLAT)
		return;

	struct names known = names_of(&scratch, configured ? *configured : (struct strings){0});

	check.configured = configured ? &known : NULL;
	check_names(&check);
	index_nodes(&check);

	struct lists nodes = lists_invert(&scratch, &check.holders, conf->group_count);

	check_nodes(&check, &nodes, configured);
	if (conf->kind == TOPOLOGY_TREE)
		check_tree(&check);
	else if (conf->kind == TOPOLOGY_BLOCK)
		check_blocks(&check);
	else if (conf->kind == TOPOLOGY_RING)
		check_rings(&check);
	else
		check_toruses(&check);
	if (conf->group_count == 0)
		findings_add(findings, conf->place,
			     conf->kind != TOPOLOGY_TREE ||
					     releases_since(findings->releases, SLURM_25_11)
				     ? SEVERITY_FORGIVABLE
				     : SEVERITY_WARNING,
			     "no %s is defined; define one, or switch the topology plugin off",
			     check.noun);
	arena_free(&scratch);
}
