/* missing-spine */
#include "lint/siblings.h"

/* A set of sibling leaves, and the spines that they hang from. */
struct pod {
	int first, group, parent, subnet;
	int spines, uplinks; /* the latter of its best leaf */
};

/* Whether `other` is as `pod` would be with one more spine, or up to a quarter more. */
static bool is_fuller(const struct pod *pod, const struct pod *other)
{
	int lacking = other->spines - pod->spines;

	return lacking > 0 && (lacking == 1 || 4 * lacking <= other->spines) &&
	       other->uplinks > pod->uplinks &&
	       (other->uplinks - 1) / other->spines == (pod->uplinks - 1) / pod->spines;
}

/* The leaf may lack further uplinks. Those of the spine are the ones that the pod's best leaf lacks
 * too. */
static void add_repairs(struct uplinks *uplinks, struct lint_finding *finding, int leaf,
			const struct pod *pod, const struct pod *usual)
{
	const struct cabling *cabling = uplinks->linter->cabling;
	int model = uplinks->best[usual->first], lacking = usual->uplinks - pod->uplinks;
	struct ints of_pod = find_lost_uplink_ports(uplinks, uplinks->best[pod->first], model);
	struct ints own = find_lost_uplink_ports(uplinks, leaf, model);

	for (int i = 0; i < lacking; i++) {
		bool is_known = of_pod.count == lacking && ints_find(own, of_pod.at[i]) != NONE;

		lint_repair_uplink(
			uplinks->linter, finding,
			(struct end){cabling->node_of[leaf], is_known ? of_pod.at[i] : NONE},
			(struct end){NONE, NONE});
	}
}

static void report_pod(struct uplinks *uplinks, const struct pod *pod, const struct pod *usual)
{
	struct linter *linter = uplinks->linter;
	struct text ports = {.arena = linter->arena};
	struct ints hosts = {0}, leaves = lists_get(&uplinks->siblings, pod->first);

	add_hosts_on(uplinks, leaves, &hosts);
	add_empty_ports(uplinks, uplinks->best[pod->first], uplinks->best[usual->first], &ports);

	struct lint_finding *finding = lint_add(
		linter, "the leaves of %s are cabled to %d spine%s, but most pods have %d%s",
		lint_hosts(linter, hosts), pod->spines, plural(pod->spines), usual->spines,
		text_string(&ports));

	lint_identify(linter, finding, linter->group_names[pod->group]);
	finding->extent = arena_printf(linter->arena, "%d", pod->spines);
	finding->hosts = hosts;
	finding->slowed = hosts;
	lint_count_in_key(linter, finding, pod->spines);
	for (int i = 0; i < leaves.count; i++)
		add_repairs(uplinks, finding, leaves.at[i], pod, usual);
}

static struct pod measure_pod(struct uplinks *uplinks, int first)
{
	const struct folding *folding = uplinks->linter->folding;
	struct ints leaves = lists_get(&uplinks->siblings, first);
	int group = find_pod(uplinks, first);

	tally_clear(&uplinks->own);
	for (int i = 0; i < leaves.count; i++) {
		struct ints peers = lists_get(&uplinks->peers, leaves.at[i]);

		for (int k = 0; k < peers.count; k++)
			if (folding->owner[peers.at[k]] == group)
				tally_add(&uplinks->own, peers.at[k], 1);
	}
	return (struct pod){first,
			    group,
			    folding->groups[group].parent,
			    folding->cabling->subnet_of[first],
			    uplinks->own.ids.count,
			    count_uplinks(uplinks, uplinks->best[first])};
}

/* A dead spine leaves all siblings equal, so only the other pods show it. */
void check_missing_spines(struct linter *linter)
{
	struct uplinks *uplinks = linter->uplinks;
	struct pod *pods = arena_alloc(linter->arena, uplinks->siblings.count, sizeof *pods);
	int count = 0;

	for (int s = 0; s < uplinks->siblings.count; s++) {
		if (lists_get(&uplinks->siblings, s).count == 0 || linter->folding->tier[s] != 0 ||
		    find_pod(uplinks, s) == NONE)
			continue;
		pods[count] = measure_pod(uplinks, s);
		count += pods[count].spines > 0 && pods[count].parent != NONE;
	}
	for (int i = 0; i < count; i++) {
		int usual = NONE, lead = 0; /* the fuller pods, less those like this one */

		for (int k = 0; k < count; k++) {
			if (pods[k].parent != pods[i].parent || pods[k].subnet != pods[i].subnet)
				continue;

			bool fuller = is_fuller(&pods[i], &pods[k]);

			lead += fuller - (pods[k].spines == pods[i].spines);
			usual = usual == NONE && fuller ? k : usual;
		}
		if (usual != NONE && lead >= 0)
			report_pod(uplinks, &pods[i], &pods[usual]);
	}
}
