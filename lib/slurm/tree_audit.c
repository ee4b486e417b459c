#include "slurm/tree_audit.h"

#include "base/guid_map.h"
#include "base/hostlist.h"

struct audit {
	struct arena *arena;
	const struct topoconf *conf;
	const struct tree *told, *cabled;
	struct findings *findings;
	struct place *places; /* by switch of the file */
	int *cabled_to;	      /* by host of the file: its leaf in the fabric, or NONE */
	int *stands_for; /* by leaf of the file: the leaf that has most of its hosts, or NONE */
	int *home;	 /* by leaf of the fabric: the fullest leaf that stands for it, or NONE */
};

static const char *name_of(const struct tree *tree, int virtual)
{
	return tree->graph->virtuals.at[virtual].name;
}

static void match_hosts(struct audit *audit)
{
	const struct entities *hosts = &audit->told->graph->hosts;
	struct strings absent = {0};

	audit->cabled_to = ints_filled(audit->arena, hosts->count, NONE);
	for (int h = 0; h < hosts->count; h++) {
		int same = entities_find(&audit->cabled->graph->hosts, hosts->at[h].name);

		audit->cabled_to[h] = same == NONE ? NONE : audit->cabled->leaf_of[same];
		if (audit->cabled_to[h] == NONE)
			strings_add(audit->arena, &absent, hosts->at[h].name);
	}
	if (absent.count > 0)
		findings_add(audit->findings, audit->conf->place,
			     absent.count < hosts->count ? SEVERITY_NOTE : SEVERITY_WARNING,
			     "the fabric lacks %s (%d of %d hosts), whose place is not checked; "
			     "they may "
			     "be off, or have other names there",
			     hostlist_brief(audit->arena, absent), absent.count, hosts->count);
}

static int by_cabled_leaf(const void *context, int a, int b)
{
	const int *cabled_to = context;

	return cabled_to[a] - cabled_to[b];
}

/* The hosts of a leaf of the file, with those of one leaf of the fabric side by side. */
static struct ints sorted_hosts(struct audit *audit, int leaf)
{
	struct ints own = lists_get(&audit->told->hosts, leaf), sorted = {0};

	for (int i = 0; i < own.count; i++)
		if (audit->cabled_to[own.at[i]] != NONE)
			ints_add(audit->arena, &sorted, own.at[i]);
	ints_sort(sorted.at, sorted.count, by_cabled_leaf, audit->cabled_to);
	return sorted;
}

/* Takes, off the front of sorted hosts, those of one leaf of the fabric. */
static struct ints take_run(const struct audit *audit, struct ints *hosts)
{
	struct ints run = {hosts->at, 0};

	while (run.count < hosts->count &&
	       audit->cabled_to[run.at[run.count]] == audit->cabled_to[run.at[0]])
		run.count++;
	*hosts = (struct ints){hosts->at + run.count, hosts->count - run.count};
	return run;
}

static void match_leaves(struct audit *audit)
{
	int count = audit->cabled->graph->virtuals.count;
	int *at_home = ints_filled(audit->arena, count, 0);

	audit->home = ints_filled(audit->arena, count, NONE);
	audit->stands_for = ints_filled(audit->arena, audit->told->hosts.count, NONE);
	for (int leaf = 0; leaf < audit->told->hosts.count; leaf++) {
		struct ints most = {0};

		for (struct ints hosts = sorted_hosts(audit, leaf); hosts.count > 0;) {
			struct ints run = take_run(audit, &hosts);

			most = run.count > most.count ? run : most;
		}
		if (most.count == 0)
			continue;

		int real = audit->stands_for[leaf] = audit->cabled_to[most.at[0]];

		if (most.count > at_home[real]) {
			at_home[real] = most.count;
			audit->home[real] = leaf;
		}
	}
}

/* Where the hosts of a leaf of the fabric belong. */
static const char *destination(struct audit *audit, int real)
{
	const char *noun = topology_noun(audit->conf->kind);

	if (audit->home[real] == NONE)
		return arena_printf(audit->arena, "a new %s", noun);
	return arena_printf(audit->arena, "%s %.80s", noun,
			    name_of(audit->told, audit->home[real]));
}

static void audit_leaf(struct audit *audit, int leaf)
{
	for (struct ints hosts = sorted_hosts(audit, leaf); hosts.count > 0;) {
		struct ints run = take_run(audit, &hosts);
		int real = audit->cabled_to[run.at[0]];

		/* Several blocks may share a leaf, as NVLink domains do. */
		if (audit->conf->kind == TOPOLOGY_TREE ? audit->home[real] == leaf
						       : audit->stands_for[leaf] == real)
			continue;
		findings_add(audit->findings, audit->places[leaf], SEVERITY_WARNING,
			     "wrong leaf: %.80s lists %s, cabled to %.80s; move to %s",
			     name_of(audit->told, leaf),
			     hostlist_brief(
				     audit->arena,
				     entities_names(audit->arena, &audit->told->graph->hosts, run)),
			     name_of(audit->cabled, real), destination(audit, real));
	}
}

static void audit_missing_hosts(struct audit *audit, const struct strings *configured)
{
	struct names known = names_of(audit->arena, configured ? *configured : (struct strings){0});

	for (int real = 0; real < audit->cabled->hosts.count; real++) {
		struct ints hosts = lists_get(&audit->cabled->hosts, real);
		struct strings missing = {0};
		int home = audit->home[real];

		for (int i = 0; i < hosts.count; i++) {
			const char *name = audit->cabled->graph->hosts.at[hosts.at[i]].name;

			if (entities_find(&audit->told->graph->hosts, name) == NONE &&
			    (!configured || names_find(&known, name) != NONE))
				strings_add(audit->arena, &missing, name);
		}
		if (missing.count > 0)
			findings_add(audit->findings,
				     home == NONE ? audit->conf->place : audit->places[home],
				     audit->conf->secondary ? SEVERITY_NOTE : SEVERITY_WARNING,
				     "missing from the file: %s, cabled to %.80s; add to %s%s",
				     hostlist_brief(audit->arena, missing),
				     name_of(audit->cabled, real), destination(audit, real),
				     configured ? "" : ", or name Slurm's nodes with --nodes");
	}
}

/*
 * A level is compared by the leaves below it that both trees have, not by hosts, so that one
 * misplaced host does not also make every level above it wrong.
 */
struct level {
	struct ints leaves; /* of the file */
	uint64_t key;	    /* the same for the same leaves */
};

static struct level level_at(struct audit *audit, struct arena *arena, const struct tree *tree,
			     int top)
{
	struct ints below = tree_below(arena, tree, top);
	struct level level = {0};

	for (int i = 0; i < below.count; i++) {
		int real = tree == audit->told ? audit->stands_for[below.at[i]] : below.at[i];

		if (real != NONE && audit->home[real] != NONE)
			ints_add(arena, &level.leaves, audit->home[real]);
	}
	ints_sort_unique(&level.leaves);
	for (int i = 0; i < level.leaves.count; i++)
		level.key += hash_number((uint64_t)level.leaves.at[i] + 1);
	return level;
}

static struct guid_map list_levels(struct audit *audit, const struct tree *tree)
{
	struct guid_map levels = {.arena = audit->arena};

	for (int i = 0; i < tree->order.count; i++) {
		struct arena scratch = {0};
		struct level level = level_at(audit, &scratch, tree, tree->order.at[i]);

		if (level.leaves.count > 1)
			guid_map_add(&levels, level.key, tree->order.at[i]);
		arena_free(&scratch);
	}
	return levels;
}

/* The leaves below `top`, where it is the lowest switch of a level that the other tree lacks. */
static const char *lone_level(struct audit *audit, const struct tree *tree, int top,
			      const struct guid_map *own, const struct guid_map *other)
{
	struct arena scratch = {0};
	struct level level = level_at(audit, &scratch, tree, top);
	const char *leaves = NULL;

	if (guid_map_find(own, level.key) == top && guid_map_find(other, level.key) == NONE)
		leaves = arena_strdup(
			audit->arena,
			hostlist_brief(&scratch,
				       entities_names(&scratch, &audit->told->graph->virtuals,
						      level.leaves)));
	arena_free(&scratch);
	return leaves;
}

/* How many separate fabrics have a leaf below `top`, which is a switch of the file. */
static int count_fabrics(struct audit *audit, int top)
{
	struct arena scratch = {0};
	struct ints roots = level_at(audit, &scratch, audit->told, top).leaves;

	for (int i = 0; i < roots.count; i++)
		for (int at = audit->stands_for[roots.at[i]]; at != NONE;
		     at = audit->cabled->parent[at])
			roots.at[i] = at;
	ints_sort_unique(&roots);
	arena_free(&scratch);
	return roots.count;
}

/* Sites leave out a fabric's root, or join separate fabrics, on purpose: those are only notes. */
static void audit_levels(struct audit *audit)
{
	const struct tree *told = audit->told, *cabled = audit->cabled;
	struct guid_map said = list_levels(audit, told), real = list_levels(audit, cabled);

	for (int v = 0; v < cabled->graph->virtuals.count; v++) {
		const char *leaves = lone_level(audit, cabled, v, &real, &said);

		if (leaves)
			findings_add(
				audit->findings, audit->conf->place,
				cabled->parent[v] == NONE ? SEVERITY_NOTE : SEVERITY_WARNING,
				"missing level: the cables make a group of %s; give exactly those "
				"a common parent",
				leaves);
	}
	for (int v = 0; v < told->graph->virtuals.count; v++) {
		const char *leaves = lone_level(audit, told, v, &said, &real);

		if (leaves && count_fabrics(audit, v) > 1 && told->parent[v] == NONE)
			findings_add(audit->findings, audit->places[v], SEVERITY_NOTE,
				     "%.80s joins fabrics that no cable joins; remove it unless "
				     "jobs may "
				     "span them",
				     name_of(told, v));
		else if (leaves)
			findings_add(audit->findings, audit->places[v], SEVERITY_WARNING,
				     "invented level: %.80s holds %s, of which the cables make no "
				     "group; "
				     "correct its children, or remove it",
				     name_of(told, v), leaves);
	}
}

void tree_audit(const struct topoconf *conf, const struct tree *told, const struct tree *cabled,
		const struct strings *configured, struct findings *findings)
{
	struct arena scratch = {0};
	const struct entities *switches = &told->graph->virtuals;
	struct audit audit = {
		&scratch, conf,	    told,
		cabled,	  findings, arena_alloc(&scratch, switches->count, sizeof(struct place))};

	for (int i = 0; i < conf->count; i++)
		audit.places[entities_find(switches, conf->entries[i].name)] =
			conf->entries[i].place;
	match_hosts(&audit);
	match_leaves(&audit);
	for (int leaf = 0; leaf < switches->count; leaf++)
		audit_leaf(&audit, leaf);
	audit_missing_hosts(&audit, configured);
	if (conf->kind == TOPOLOGY_TREE)
		audit_levels(&audit);
	arena_free(&scratch);
}
