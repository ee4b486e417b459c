#include "slurm/compare/audit.h"

#include "base/hostlist.h"
#include "groups/match.h"

struct audit {
	struct arena *arena;
	const struct topology *told, *cabled;
	const struct match *match; /* the file is its old side */
	struct findings *findings;
	bool has_features;   /* so it may hold hosts that it does not name */
	struct ints by_name; /* the groups of the fabric */
	int *home; /* by leaf of the fabric: the fullest leaf that is closest to it, or NONE */
};

static void find_homes(struct audit *audit)
{
	const struct match *match = audit->match;

	audit->home = ints_filled(audit->arena, audit->cabled->group_count, NONE);
	for (int g = 0; g < audit->told->group_count && audit->told->groups[g].level == 0; g++) {
		int *home = match->closest[g] == NONE ? NULL : &audit->home[match->closest[g]];

		if (home && (*home == NONE || match->overlap[g] > match->overlap[*home]))
			*home = g;
	}
}

static void audit_absent_hosts(struct audit *audit)
{
	const struct topology *told = audit->told;
	struct strings absent = {0};

	for (int n = 0; n < told->node_count; n++) {
		int host = topology_find_node(audit->cabled, told->nodes[n].name);

		if (host == NONE || audit->cabled->nodes[host].leaf == NONE)
			strings_add(audit->arena, &absent, told->nodes[n].name);
	}
	if (absent.count > 0)
		findings_add(audit->findings, told->place,
			     absent.count < told->node_count ? SEVERITY_NOTE : SEVERITY_WARNING,
			     "the fabric lacks %s (%d of %d hosts), whose place is not checked; "
			     "they may be off, or have other names there",
			     hostlist_brief(audit->arena, absent), absent.count, told->node_count);
}

/* Where the hosts of a leaf of the fabric belong. */
static const char *destination(struct audit *audit, int real)
{
	const char *noun = topology_noun(audit->told->kind);

	if (audit->home[real] == NONE)
		return arena_printf(audit->arena, "a new %s", noun);
	return arena_printf(audit->arena, "%s %.80s", noun,
			    audit->told->groups[audit->home[real]].name);
}

static const char *whereabouts(const struct audit *audit, int real)
{
	const struct group *leaf = &audit->cabled->groups[real];

	return audit->cabled->kind == TOPOLOGY_BLOCK
		       ? arena_printf(audit->arena, "with %s", leaf->about)
		       : arena_printf(audit->arena, "cabled to %.80s", leaf->name);
}

static struct place place_of(const struct audit *audit, int group)
{
	return group == NONE ? audit->told->place : audit->told->groups[group].place;
}

static int by_listed_leaf(const void *was, int a, int b)
{
	return ((const int *)was)[a] - ((const int *)was)[b];
}

/* Several blocks may share a leaf, as NVLink domains do; but not the value of a tag. */
static bool is_right(const struct audit *audit, int leaf, int real)
{
	return leaf != NONE &&
	       (audit->told->kind == audit->cabled->kind ? audit->home[real] == leaf
							 : audit->match->closest[leaf] == real);
}

/* Reports the hosts of one leaf of the fabric that the file has elsewhere. */
static void audit_listed_hosts(struct audit *audit, int real, struct ints hosts)
{
	const int *was = audit->match->was;

	ints_sort(hosts.at, hosts.count, by_listed_leaf, was);
	for (int i = 0; i < hosts.count;) {
		int leaf = was[hosts.at[i]];
		struct strings names = {0};

		for (; i < hosts.count && was[hosts.at[i]] == leaf; i++)
			strings_add(audit->arena, &names, audit->cabled->nodes[hosts.at[i]].name);
		if (!is_right(audit, leaf, real))
			findings_add(audit->findings, place_of(audit, leaf), SEVERITY_WARNING,
				     "wrong leaf: %.80s lists %s, %s; move to %s",
				     leaf == NONE ? UNPLACED : audit->told->groups[leaf].name,
				     hostlist_brief(audit->arena, names), whereabouts(audit, real),
				     destination(audit, real));
	}
}

static void audit_leaf(struct audit *audit, int real, const struct names *configured)
{
	struct ints hosts = lists_get(&audit->cabled->members, real), listed = {0};
	struct strings missing = {0};

	for (int i = 0; i < hosts.count; i++) {
		const char *name = audit->cabled->nodes[hosts.at[i]].name;

		if (topology_find_node(audit->told, name) != NONE)
			ints_add(audit->arena, &listed, hosts.at[i]);
		else if (!configured || names_find(configured, name) != NONE)
			strings_add(audit->arena, &missing, name);
	}
	audit_listed_hosts(audit, real, listed);
	if (missing.count > 0 && !audit->has_features)
		findings_add(audit->findings, place_of(audit, audit->home[real]),
			     audit->told->secondary ? SEVERITY_NOTE : SEVERITY_WARNING,
			     "missing from the file: %s, %s; add to %s%s",
			     hostlist_brief(audit->arena, missing), whereabouts(audit, real),
			     destination(audit, real),
			     configured ? "" : ", or name Slurm's nodes with --nodes");
}

/*
 * Matches again with one rightly placed host for each leaf. Levels are so compared by their leaves,
 * and a misplaced host does not also make every level above it wrong.
 */
static const struct match *match_leaves(struct audit *audit)
{
	struct topology *sample = topology_create(audit->arena);
	bool *taken = arena_alloc(audit->arena, audit->cabled->group_count, sizeof *taken);

	*sample = *audit->cabled;
	sample->arena = audit->arena;
	sample->nodes = NULL;
	sample->node_count = 0;
	for (int n = 0; n < audit->cabled->node_count; n++) {
		int real = audit->cabled->nodes[n].leaf;

		if (real != NONE && !taken[real] && is_right(audit, audit->match->was[n], real)) {
			topology_add_node(sample, audit->cabled->nodes[n]);
			taken[real] = true;
		}
	}
	return match_topologies(audit->arena, audit->told, sample);
}

/* The file's names for the leaves below `top`, where that is a level which the other side lacks. */
static const char *lone_level(struct audit *audit, const struct match_side *side, int top)
{
	const struct topology *topology = side->topology;
	struct strings leaves = {0};
	struct ints below = {0};

	if (side->same[top] != NONE || !match_adds_level(side, top))
		return NULL;
	if (topology->groups[top].level > MATCH_LEVEL_LIMIT)
		return arena_printf(audit->arena, "%d leaves", side->shared[top]);
	ints_add(audit->arena, &below, top);
	for (int next = 0; next < below.count; next++) {
		int g = below.at[next];
		struct ints children = lists_get(&topology->children, g);

		for (int i = 0; i < children.count; i++)
			ints_add(audit->arena, &below, children.at[i]);
		if (children.count == 0 && side->shared[g] > 0)
			strings_add(
				audit->arena, &leaves,
				audit->told->groups[topology == audit->told ? g : audit->home[g]]
					.name);
	}
	strings_sort_unique(&leaves);
	return hostlist_brief(audit->arena, leaves);
}

/* Sites leave out a fabric's root, or join separate fabrics, on purpose: those are only notes. */
static void audit_levels(struct audit *audit)
{
	const struct topology *told = audit->told;
	const struct match *match = match_leaves(audit);

	for (int i = 0; i < audit->by_name.count; i++) {
		int g = audit->by_name.at[i];
		const char *leaves = lone_level(audit, &match->new, g);

		if (leaves)
			findings_add(audit->findings, told->place,
				     audit->cabled->groups[g].parent == NONE ? SEVERITY_NOTE
									     : SEVERITY_WARNING,
				     "missing level: the cables make a group of %s; give exactly "
				     "those a common parent",
				     leaves);
	}
	for (int g = 0; g < told->group_count; g++) {
		const struct group *group = &told->groups[g];
		const char *leaves = group->place.file ? lone_level(audit, &match->old, g) : NULL;

		if (leaves && group->parent == NONE && !match->joined[g])
			findings_add(audit->findings, group->place, SEVERITY_NOTE,
				     "%.80s joins fabrics that no cable joins; remove it unless "
				     "jobs may span them",
				     group->name);
		else if (leaves)
			findings_add(audit->findings, group->place, SEVERITY_WARNING,
				     "invented level: %.80s holds %s, of which the cables make no "
				     "group; correct its children, or remove it",
				     group->name, leaves);
	}
}

/* Normalizing hides a spine that lacks some of its neighbour's leaves, but Slurm is misled by it.
 */
static void audit_partial_parents(struct audit *audit, const struct topology *linked)
{
	int *widest = ints_filled(audit->arena, linked->group_count, NONE);
	const struct lists *lists = &linked->children;

	for (int g = 0; g < linked->group_count; g++)
		for (int i = lists->start[g]; i < lists->start[g + 1]; i++) {
			int *parent = &widest[lists->values[i]];

			if (*parent == NONE ||
			    lists_get(lists, g).count > lists_get(lists, *parent).count)
				*parent = g;
		}
	for (int g = 0; g < linked->group_count; g++) {
		struct ints children = lists_get(lists, g);
		int other = g;

		for (int i = 0; i < children.count && other == g; i++)
			other = widest[children.at[i]];
		if (children.count > 1 && ints_compare(children, lists_get(lists, other)) != 0)
			findings_add(audit->findings, linked->groups[g].place, SEVERITY_WARNING,
				     "invented level: %.80s has only some of the children of "
				     "%.80s; correct its children, or remove it",
				     linked->groups[g].name, linked->groups[other].name);
	}
}

void audit_topology(const struct topology *linked, const struct topology *told,
		    const struct topology *cabled, const struct strings *configured,
		    struct findings *findings)
{
	struct arena scratch = {0};
	struct names known = names_of(&scratch, configured ? *configured : (struct strings){0});
	struct audit audit = {.arena = &scratch,
			      .told = told,
			      .cabled = cabled,
			      .match = match_topologies(&scratch, told, cabled),
			      .findings = findings,
			      .has_features = topology_has_features(linked),
			      .by_name = topology_by_name(&scratch, cabled)};

	find_homes(&audit);
	audit_absent_hosts(&audit);
	for (int i = 0; i < audit.by_name.count; i++)
		audit_leaf(&audit, audit.by_name.at[i], configured ? &known : NULL);
	if (told->kind == TOPOLOGY_TREE) {
		audit_levels(&audit);
		audit_partial_parents(&audit, linked);
	}
	arena_free(&scratch);
}
