/*
 * split_irregular(): a level between a parent and children whose uplinks overlap irregularly.
 *
 * Two children are near where they share a switch or a cable. Those with the most alike nearness
 * are merged step by step, and the step is kept that agrees best with nearness. The measure is the
 * fit that topoconf-check(1) describes, within this parent.
 */
#include <math.h>

#include "fold/step.h"

/* The work is cubic. No director has more line cards' worth of leaves. */
enum { MOST_CHILDREN = 256 };

/* A smaller gain in fit is not worth a level that one lost cable could redraw. */
static const double LEAST_GAIN = 0.1;

/* Figures this close differ only by the order in which they were summed. */
static const double ROUNDING = 1e-9;

struct children {
	int count;
	double *hosts;
	bool *near;	  /* count by count */
	double *likeness; /* count by count: between parts, known by their first child */
	int *part, *part_size;
};

/* Returns whether any two are not near. */
static bool find_near(const struct step *step, struct ints tops, bool *near)
{
	int found = 0;

	for (int a = 0; a < tops.count; a++) {
		struct ints bundles = lists_get(&step->from_top, tops.at[a]);
		int before = found;

		for (int i = 0; i < bundles.count && found - before < tops.count; i++) {
			int s = step->bundles[bundles.at[i]].to;
			struct ints others = lists_get(&step->to_switch, s);

			for (int k = 0; k <= others.count; k++) {
				int b = ints_find(tops, k < others.count
								? step->bundles[others.at[k]].top
								: step->top_of[s]);

				if (b != NONE && !near[a * tops.count + b]) {
					near[a * tops.count + b] = true;
					found++;
				}
			}
		}
	}
	return found < tops.count * tops.count;
}

static void find_likeness(struct children *children)
{
	int n = children->count;

	for (int a = 0; a < n; a++) {
		for (int b = 0; b < n; b++) {
			int both = 0, either = 1;

			for (int k = 0; k < n; k++) {
				both += children->near[a * n + k] & children->near[b * n + k];
				either += children->near[a * n + k] | children->near[b * n + k];
			}
			children->likeness[a * n + b] =
				children->near[a * n + b] + (double)both / either;
		}
	}
}

static void merge_parts(struct children *children, int kept, int gone)
{
	int n = children->count, *size = children->part_size;
	double *likeness = children->likeness;

	for (int k = 0; k < n; k++) {
		likeness[kept * n + k] = likeness[k * n + kept] =
			(likeness[kept * n + k] * size[kept] +
			 likeness[gone * n + k] * size[gone]) /
			(size[kept] + size[gone]);
		if (children->part[k] == gone)
			children->part[k] = kept;
	}
	size[kept] += size[gone];
	size[gone] = 0;
}

/* Merges all pairs of parts that are tied for most alike. Returns false where there is one part. */
static bool merge_most_alike(struct children *children, int *sets)
{
	int n = children->count, *size = children->part_size;
	double most = -1;

	for (int a = 0; a < n; a++)
		for (int b = a + 1; size[a] > 0 && b < n; b++)
			if (size[b] > 0)
				most = fmax(most, children->likeness[a * n + b]);
	for (int a = 0; a < n; a++)
		for (int b = a + 1; size[a] > 0 && b < n; b++)
			if (size[b] > 0 && children->likeness[a * n + b] > most - ROUNDING)
				sets_join(sets, a, b);
	for (int a = 0; a < n; a++)
		if (size[a] > 0 && sets_find(sets, a) != a)
			merge_parts(children, sets_find(sets, a), a);
	return most >= 0;
}

/* Kendall's tau-b, over all hosts, between "own child, near, far" and "own child, part, rest". */
static double fit_of_parts(const struct children *children)
{
	double agree = 0, by_hops = 0, by_tree = 0;

	for (int a = 0; a < children->count; a++) {
		double own = children->hosts[a], others[2][2] = {{0}}; /* by near, by same part */

		for (int b = 0; b < children->count; b++)
			if (b != a)
				others[children->near[a * children->count + b]]
				      [children->part[a] == children->part[b]] +=
					children->hosts[b];

		double near = others[1][0] + others[1][1], far = others[0][0] + others[0][1];
		double inside = others[0][1] + others[1][1], plain = own * (near + far);

		agree += own * (plain + others[1][1] * others[0][0] - others[1][0] * others[0][1]);
		by_hops += own * (plain + near * far);
		by_tree += own * (plain + inside * (near + far - inside));
	}
	return agree / sqrt(by_hops * by_tree);
}

struct lists split_irregular(const struct step *step, struct ints tops)
{
	struct arena scratch = {0};
	int n = tops.count, *best = ints_sequence(&scratch, n);
	size_t cells = n <= MOST_CHILDREN ? (size_t)n * n : 0;
	struct children children = {n, .near = arena_alloc(&scratch, cells, sizeof(bool))};

	if (n > 2 && cells > 0 && find_near(step, tops, children.near)) {
		children.hosts = arena_alloc(&scratch, n, sizeof(double));
		children.likeness = arena_alloc(&scratch, cells, sizeof(double));
		children.part = ints_sequence(&scratch, n);
		children.part_size = ints_filled(&scratch, n, 1);
		for (int i = 0; i < n; i++)
			children.hosts[i] = top_group(step, tops.at[i])->hosts;
		find_likeness(&children);

		double to_beat = fit_of_parts(&children) + LEAST_GAIN;

		for (int *sets = ints_sequence(&scratch, n); merge_most_alike(&children, sets);) {
			double fit = fit_of_parts(&children);

			if (fit > to_beat + ROUNDING) {
				to_beat = fit;
				memcpy(best, children.part, n * sizeof *best);
			}
		}
	}

	struct lists parts = lists_group(step->arena, n, best, tops.at, n);

	arena_free(&scratch);
	return parts;
}
