#include "slurm/fit.h"

#include <math.h>

#include "distance/distance.h"

/* Hosts with the same switches and the same leaves, who all see the same two orders. */
struct cohort {
	struct ints switches, leaves;
	int size;
};

struct fitting {
	const struct tree *tree;
	const struct cabling *cabling;
	struct lists parents;
	struct cohort *cohorts;
	int count;
	int *sizes;			/* by virtual switch: the hosts that count below it */
	double agree, by_hops, by_tree; /* pairs: concordant less discordant, and untied */
};

static void add_key(struct text *key, struct ints ids)
{
	for (int i = 0; i < ids.count; i++) {
		text_add_number(key, (uint64_t)ids.at[i]);
		text_add_char(key, ' ');
	}
	text_add_char(key, '/');
}

static void find_cohorts(struct arena *arena, struct fitting *fitting)
{
	const struct entities *hosts = &fitting->tree->graph->hosts;
	struct lists leaves = lists_invert(arena, &fitting->tree->hosts, hosts->count);
	struct lists plugs =
		lists_invert(arena, &fitting->cabling->hosts, fitting->cabling->graph->hosts.count);
	struct names keys = {.arena = arena};
	struct text key = {.arena = arena};

	fitting->cohorts = arena_alloc(arena, hosts->count, sizeof *fitting->cohorts);
	for (int h = 0; h < hosts->count; h++) {
		int same = entities_find(&fitting->cabling->graph->hosts, hosts->at[h].name);

		if (same == NONE || lists_get(&plugs, same).count == 0)
			continue;
		key.length = 0;
		add_key(&key, lists_get(&plugs, same));
		add_key(&key, lists_get(&leaves, h));

		struct cohort *cohort = &fitting->cohorts[names_add(&keys, text_string(&key))];

		*cohort = (struct cohort){lists_get(&plugs, same), lists_get(&leaves, h),
					  cohort->size + 1};
	}
	fitting->count = keys.count;
}

/* Gives `mark` to the unmarked among `from` and all that they lead to, and returns those. */
static struct ints spread(struct arena *arena, const struct lists *next, struct ints from,
			  int *marks, int mark)
{
	struct ints reached = {0};

	for (int done = 0;; from = lists_get(next, reached.at[done++])) {
		for (int i = 0; i < from.count; i++)
			if (marks[from.at[i]] == UNREACHABLE) {
				marks[from.at[i]] = mark;
				ints_add(arena, &reached, from.at[i]);
			}
		if (done == reached.count)
			return reached;
	}
}

/* The groups that hold a cohort. */
static struct ints groups_of(struct arena *arena, const struct fitting *fitting, int cohort)
{
	return spread(arena, &fitting->parents, fitting->cohorts[cohort].leaves,
		      ints_filled(arena, fitting->parents.count, UNREACHABLE), 0);
}

static int by_value(const void *context, int a, int b)
{
	const int *values = context;

	return (values[a] > values[b]) - (values[a] < values[b]);
}

/* By virtual switch: the rank by size of the smallest group that holds both it and `cohort`. */
static int *rank_groups(struct arena *arena, const struct fitting *fitting, int cohort,
			int *rank_count)
{
	struct ints groups = groups_of(arena, fitting, cohort);
	int *ranks = ints_filled(arena, fitting->parents.count, UNREACHABLE), rank = 0;

	ints_sort(groups.at, groups.count, by_value, fitting->sizes);
	for (int i = 0; i < groups.count; i++) {
		rank += i > 0 && fitting->sizes[groups.at[i]] > fitting->sizes[groups.at[i - 1]];
		spread(arena, &fitting->tree->children, (struct ints){&groups.at[i], 1}, ranks,
		       rank);
	}
	*rank_count = rank + 2; /* the last is for those that share no group */
	return ranks;
}

static int least_of(const int *values, struct ints which, int most)
{
	for (int i = 0; i < which.count; i++)
		most = min_int(most, values[which.at[i]]);
	return most;
}

/* Counts the pairs of hosts as one cohort sees them, nearest in hops first. */
static void count_pairs(struct arena *arena, struct fitting *fitting, int viewer)
{
	const struct cohort *cohorts = fitting->cohorts;
	int *distances =
		distances_from(arena, &fitting->cabling->neighbours, cohorts[viewer].switches);
	int rank_count, *ranks = rank_groups(arena, fitting, viewer, &rank_count);
	int *hops = ints_filled(arena, fitting->count, 0),
	    farthest = fitting->cabling->switch_count;
	double *nearer = arena_alloc(arena, rank_count, sizeof *nearer); /* hosts so far, by rank */
	double *row = arena_alloc(arena, rank_count, sizeof *row), all = 0,
	       weight = cohorts[viewer].size;

	for (int c = 0; c < fitting->count; c++)
		hops[c] = least_of(distances, cohorts[c].switches, farthest);

	struct lists rings = lists_group(arena, farthest + 1, hops, NULL, fitting->count);

	for (int hop = 0; hop <= farthest; hop++) {
		struct ints ring = lists_get(&rings, hop);
		double lower = 0, earlier = all;

		for (int i = 0; i < ring.count; i++)
			row[least_of(ranks, cohorts[ring.at[i]].leaves, rank_count - 1)] +=
				cohorts[ring.at[i]].size;
		for (int rank = 0; rank < rank_count && ring.count > 0; rank++) {
			fitting->agree +=
				weight * row[rank] * (lower - (earlier - lower - nearer[rank]));
			lower += nearer[rank];
			nearer[rank] += row[rank];
			all += row[rank];
			row[rank] = 0;
		}
		fitting->by_hops += weight * earlier * (all - earlier);
	}
	for (int rank = 0; rank < rank_count; rank++)
		fitting->by_tree += weight * nearer[rank] * (all - nearer[rank]) / 2;
}

struct fit tree_fit(const struct tree *tree, const struct cabling *cabling)
{
	struct arena arena = {0}, scratch = {0};
	int count = tree->graph->virtuals.count;
	struct fitting fitting = {tree, cabling, lists_invert(&arena, &tree->children, count),
				  .sizes = ints_filled(&arena, count, 0)};
	struct fit fit = {0};

	find_cohorts(&arena, &fitting);
	for (int c = 0; c < fitting.count; c++) {
		struct ints groups = groups_of(&scratch, &fitting, c);

		for (int i = 0; i < groups.count; i++)
			fitting.sizes[groups.at[i]] += fitting.cohorts[c].size;
		fit.hosts += fitting.cohorts[c].size;
		arena_free(&scratch);
	}
	for (int c = 0; c < fitting.count; c++) {
		count_pairs(&scratch, &fitting, c);
		arena_free(&scratch);
	}
	if (fitting.by_hops > 0 && fitting.by_tree > 0)
		fit.value = fitting.agree / sqrt(fitting.by_hops * fitting.by_tree);
	else
		fit.value = fitting.by_hops == fitting.by_tree;
	arena_free(&arena);
	return fit;
}
