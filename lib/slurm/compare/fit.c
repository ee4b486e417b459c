/*
 * How well a tree agrees with the hop counts of a fabric.
 *
 * Seen from one host, all hosts are ordered twice: by fewest hops between their switches, and by
 * the size of the smallest group of the tree that they share with it. The fit is Kendall's tau-b of
 * the two orders, pooled over all hosts. It is 1 where the tree tells apart exactly what the hops
 * do, and drops for a missing level, an invented level and a misplaced host alike.
 */
#include "slurm/compare/audit.h"

#include <math.h>

#include "distance/distance.h"

/*
 * Each point of view costs a search of the fabric, so past this many they are drawn evenly from the
 * hosts. It takes some ten thousand hosts to have so many leaves.
 */
enum { VIEW_LIMIT = 512 };

/* Hosts with the same switches and the same leaves, who all see the same two orders. */
struct alike {
	struct ints switches, leaves;
	int size;
};

struct fitting {
	const struct topology *tree;
	const struct cabling *cabling;
	struct lists parents;
	struct alike *sets;
	int count;
	int *sizes;			/* by group: the hosts that count below it */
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

static void find_alike(struct arena *arena, struct fitting *fitting, struct strings hosts)
{
	struct lists leaves =
		lists_invert(arena, &fitting->tree->members, fitting->tree->node_count);
	struct lists plugs = lists_invert(arena, &fitting->cabling->hosts, hosts.count);
	struct names keys = {.arena = arena};
	struct text key = {.arena = arena};

	fitting->sets = arena_alloc(arena, hosts.count, sizeof *fitting->sets);
	for (int h = 0; h < hosts.count; h++) {
		int node = topology_find_node(fitting->tree, hosts.at[h]);

		if (node == NONE || lists_get(&plugs, h).count == 0)
			continue;
		key.length = 0;
		add_key(&key, lists_get(&plugs, h));
		add_key(&key, lists_get(&leaves, node));

		struct alike *alike = &fitting->sets[names_add(&keys, text_string(&key))];

		*alike = (struct alike){lists_get(&plugs, h), lists_get(&leaves, node),
					alike->size + 1};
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

/* Adds `count` hosts to the size of each group at or above `from`, once. */
static void add_above(struct fitting *fitting, struct ints from, int count, int *marks)
{
	struct arena scratch = {0};
	struct ints groups = spread(&scratch, &fitting->parents, from, marks, 0);

	for (int i = 0; i < groups.count; i++) {
		fitting->sizes[groups.at[i]] += count;
		marks[groups.at[i]] = UNREACHABLE;
	}
	arena_free(&scratch);
}

/* Counts go up from child to parent, and need a search only where their way forks. */
static void find_sizes(struct arena *arena, struct fitting *fitting)
{
	int count = fitting->parents.count, *marks = ints_filled(arena, count, UNREACHABLE);
	int *rising = ints_filled(arena, count, 0), *done = ints_filled(arena, count, 0);
	struct ints ready = {0};

	fitting->sizes = ints_filled(arena, count, 0);
	for (const struct alike *set = fitting->sets; set < fitting->sets + fitting->count; set++)
		if (set->leaves.count == 1)
			rising[set->leaves.at[0]] += set->size;
		else
			add_above(fitting, set->leaves, set->size, marks);
	for (int g = 0; g < count; g++)
		if (lists_get(&fitting->tree->children, g).count == 0)
			ints_add(arena, &ready, g);
	for (int next = 0; next < ready.count; next++) {
		int g = ready.at[next];
		struct ints parents = lists_get(&fitting->parents, g);

		fitting->sizes[g] += rising[g];
		if (parents.count == 1)
			rising[parents.at[0]] += rising[g];
		else if (rising[g] > 0)
			add_above(fitting, parents, rising[g], marks);
		for (int i = 0; i < parents.count; i++)
			if (++done[parents.at[i]] ==
			    lists_get(&fitting->tree->children, parents.at[i]).count)
				ints_add(arena, &ready, parents.at[i]);
	}
}

static int by_value(const void *context, int a, int b)
{
	const int *values = context;

	return (values[a] > values[b]) - (values[a] < values[b]);
}

/* By group: the rank by size of the smallest group that holds both it and `viewer`. */
static int *rank_groups(struct arena *arena, const struct fitting *fitting, int viewer,
			int *rank_count)
{
	struct ints groups = spread(arena, &fitting->parents, fitting->sets[viewer].leaves,
				    ints_filled(arena, fitting->parents.count, UNREACHABLE), 0);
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

/* `sums` is a Fenwick tree of the hosts seen so far, by rank. Returns those below `rank`. */
static double hosts_below(const double *sums, int rank)
{
	double hosts = 0;

	for (; rank > 0; rank &= rank - 1)
		hosts += sums[rank - 1];
	return hosts;
}

static void add_hosts(double *sums, int rank_count, int rank, int hosts)
{
	for (; rank < rank_count; rank |= rank + 1)
		sums[rank] += hosts;
}

/* Counts the pairs of hosts as `weight` hosts of one set see them, nearest in hops first. */
static void count_pairs(struct arena *arena, struct fitting *fitting, int viewer, double weight)
{
	const struct alike *sets = fitting->sets;
	int *distances =
		distances_from(arena, &fitting->cabling->neighbours, sets[viewer].switches);
	int rank_count, *group_ranks = rank_groups(arena, fitting, viewer, &rank_count);
	int *hops = ints_filled(arena, fitting->count, 0),
	    farthest = fitting->cabling->switch_count;
	int *ranks = ints_filled(arena, fitting->count, 0);
	double *sums = arena_alloc(arena, rank_count, sizeof *sums), all = 0;

	for (int s = 0; s < fitting->count; s++) {
		hops[s] = least_of(distances, sets[s].switches, farthest);
		ranks[s] = least_of(group_ranks, sets[s].leaves, rank_count - 1);
	}

	struct lists rings = lists_group(arena, farthest + 1, hops, NULL, fitting->count);

	for (int hop = 0; hop <= farthest; hop++) {
		struct ints ring = lists_get(&rings, hop);
		double nearer = all;

		for (const int *s = ring.at; s < ring.at + ring.count; s++)
			fitting->agree += weight * sets[*s].size *
					  (hosts_below(sums, ranks[*s]) -
					   (nearer - hosts_below(sums, ranks[*s] + 1)));
		for (const int *s = ring.at; s < ring.at + ring.count; s++) {
			add_hosts(sums, rank_count, ranks[*s], sets[*s].size);
			all += sets[*s].size;
		}
		fitting->by_hops += weight * nearer * (all - nearer);
	}
	for (int rank = 1; rank < rank_count; rank++)
		fitting->by_tree += weight * hosts_below(sums, rank) *
				    (hosts_below(sums, rank + 1) - hosts_below(sums, rank));
}

struct fit topology_fit(const struct topology *linked, const struct cabling *cabling,
			struct strings hosts)
{
	struct arena arena = {0}, scratch = {0};
	struct fitting fitting = {linked, cabling,
				  lists_invert(&arena, &linked->children, linked->group_count)};
	struct fit fit = {0};

	find_alike(&arena, &fitting, hosts);
	find_sizes(&arena, &fitting);
	for (int s = 0; s < fitting.count; s++)
		fit.hosts += fitting.sets[s].size;
	fit.sampled = fitting.count > VIEW_LIMIT;

	long views = fit.sampled ? VIEW_LIMIT : fit.hosts, passed = 0;

	for (int s = 0; s < fitting.count; s++) {
		long first = passed * views / fit.hosts;
		long weight = (passed += fitting.sets[s].size) * views / fit.hosts - first;

		if (weight > 0)
			count_pairs(&scratch, &fitting, s, (double)weight);
		arena_free(&scratch);
	}
	if (fitting.by_hops > 0 && fitting.by_tree > 0)
		fit.value = fitting.agree / sqrt(fitting.by_hops * fitting.by_tree);
	else
		fit.value = fitting.by_hops == fitting.by_tree;
	arena_free(&arena);
	return fit;
}
