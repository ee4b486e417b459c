/* The second step of a fold: from the leaves up, until each fabric has one root. */
#include "fold/mesh.h"
#include "fold/step.h"

/* Real fabrics need under ten. The bound keeps a long chain of switches from taking long. */
enum { MOST_STEPS = 18 };

/* The lowest group of at least this height that a switch is in, or NONE. */
static int holder_at(const struct step *step, int s, int height)
{
	int group = *step_owner(step, s);

	while (group != NONE && step->folding->groups[group].height < height)
		group = step->folding->groups[group].parent;
	return group;
}

/* The lowest group higher than the set that clearly holds what it hangs from, or NONE. */
static int find_higher(const struct step *step, int set, struct tally *cables)
{
	struct ints bundles = lists_get(&step->from_set, set);

	for (int height = top_group(step, set)->height + 1;; height++) {
		int all = 0;

		tally_clear(cables);
		for (int i = 0; i < bundles.count; i++) {
			const struct bundle *bundle = &step->bundles[bundles.at[i]];

			all += bundle->cables;
			tally_add(cables, holder_at(step, bundle->to, height), bundle->cables);
		}

		struct lead lead = tally_lead(cables);

		if (lead.id == NONE || is_decisive(lead, all))
			return lead.id;
	}
}

/* Groups that come late to switches which a higher group has taken become its children. */
static bool join_higher_groups(const struct step *step)
{
	int *higher = ints_filled(step->arena, step->tops.count, NONE);
	bool joined = false;

	for (int set = 0; set < step->tops.count; set++)
		higher[set] = find_higher(step, set, &step->fabric->by_group);
	for (int top = 0; top < step->tops.count; top++) {
		int parent = higher[step->set_of[top]];

		if (parent != NONE)
			folding_adopt(step->folding, parent, step->tops.at[top]);
		joined |= parent != NONE;
	}
	return joined;
}

/* Most tops, with most hosts, have no sibling and are cabled to each other: a ring or a torus. */
static bool is_mesh(const struct step *step)
{
	int tops = 0, hosts = 0; /* those that are, less those that are not */

	for (int top = 0; top < step->tops.count; top++) {
		struct ints bundles = lists_get(&step->from_top, top);
		int sideways = 0;

		for (int i = 0; i < bundles.count; i++)
			if (step->top_of[step->bundles[bundles.at[i]].to] != NONE)
				sideways += step->bundles[bundles.at[i]].cables;

		bool alone = lists_get(&step->sets, step->set_of[top]).count == 1;
		int sign = alone && is_most(sideways, step->cables[top]) ? 1 : -1;

		tops += sign;
		hosts += sign * top_group(step, top)->hosts;
	}
	return tops > 0 && hosts > 0;
}

/* The one leaf that all of a set of sibling leaves hangs from, or NONE. */
static int find_chain_head(const struct step *step, int set)
{
	struct ints bundles = lists_get(&step->from_set, set);
	int head = bundles.count > 0 ? step->top_of[step->bundles[bundles.at[0]].to] : NONE;

	for (int i = 0; i < bundles.count; i++)
		if (step->top_of[step->bundles[bundles.at[i]].to] != head)
			return NONE;
	if (head == NONE || top_group(step, set)->height > 0 || top_group(step, head)->height > 0)
		return NONE;
	return head;
}

/* Leaves chained off a leaf are nearer to it than to anything else. Together they act as a leaf. */
static bool join_chains(const struct step *step)
{
	struct folding *folding = step->folding;
	int before = folding->count;

	for (int set = 0; set < step->tops.count; set++) {
		struct ints members = lists_get(&step->sets, set);
		int head = find_chain_head(step, set);

		/* Where two sets hang from each other, neither is the head. */
		if (head == NONE || find_chain_head(step, step->set_of[head]) != NONE)
			continue;
		if (top_group(step, head)->parent == NONE)
			folding_adopt(folding, folding_add_group(folding, ORIGIN_CHAIN),
				      step->tops.at[head]);
		for (int i = 0; i < members.count; i++)
			folding_adopt(folding, top_group(step, head)->parent,
				      step->tops.at[members.at[i]]);
	}
	return folding->count > before;
}

/* Puts the remaining tops under one root. */
static void join_the_rest(const struct step *step)
{
	int root = folding_add_group(step->folding, ORIGIN_CONNECTED);

	for (int top = 0; top < step->tops.count; top++)
		folding_adopt(step->folding, root, step->tops.at[top]);
	for (int s = 0; s < step->fabric->switches.count; s++)
		if (step->top_of[s] == NONE)
			*step_owner(step, s) = root;
}

/* Hosts on upper switches go under the lowest group that has all those switches. */
static void place_hosts_on_spines(const struct fabric *fabric)
{
	struct folding *folding = fabric->folding;

	for (int s = 0; s < fabric->switches.count; s++) {
		int owner = folding->owner[fabric->switches.at[s]];

		if (fabric->leaf_on[s] == NONE)
			continue;

		int *parent = &folding->groups[fabric->leaf_on[s]].parent;

		if (owner < folding->leaf_count)
			owner = folding->groups[owner].parent;
		*parent = *parent == NONE ? owner : folding_meet(folding, *parent, owner);
	}
	for (int i = 0; i < fabric->leaves.count; i++)
		if (folding->groups[fabric->leaves.at[i]].origin == ORIGIN_ON_SPINE)
			folding_adopt(folding, folding->groups[fabric->leaves.at[i]].parent,
				      fabric->leaves.at[i]);
}

static void take_steps(struct fabric *fabric);

static bool free_by_trial(const struct step *step)
{
	struct fabric trial;
	const bool *small = start_trial(step, &trial);

	if (small)
		take_steps(&trial);
	return small && finish_trial(step, small);
}

static bool take_step(const struct step *step, bool with_trial)
{
	if (step->tops.count < 2)
		return false;
	if (join_higher_groups(step))
		return true;
	if (is_mesh(step))
		return false;
	return (with_trial && free_by_trial(step)) || free_upper_switches(step) ||
	       join_chains(step) || add_parents(step);
}

static void take_steps(struct fabric *fabric)
{
	for (int steps = 0, going = true; going; steps++) {
		struct arena scratch = {0};
		struct step step = step_create(&scratch, fabric);
		bool with_trial = steps == 0 && fabric->folding != fabric->spare;

		going = steps < MOST_STEPS && take_step(&step, with_trial);
		if (!going)
			join_the_rest(&step);
		arena_free(&scratch);
	}
}

/* The steps would take a grid's diagonals for siblings, and one dead cable would change which. */
static bool fold_grid(struct fabric *fabric)
{
	struct arena scratch = {0};
	struct mesh mesh = mesh_find(&scratch, fabric->folding, fabric->switches);

	if (mesh.grid) {
		struct step step = step_create(&scratch, fabric);

		join_the_rest(&step);
		mesh_divide(&scratch, fabric->folding, &mesh);
	}
	arena_free(&scratch);
	return mesh.grid != NULL;
}

static void fold_fabric(struct fabric *fabric)
{
	if (fabric->leaves.count == 0 || fold_grid(fabric))
		return;
	take_steps(fabric);
	place_hosts_on_spines(fabric);
}

/* A copy of all that the steps change. */
static struct folding copy_folding(struct arena *arena, const struct folding *folding)
{
	struct folding copy = *folding;
	int count = folding->cabling->switch_count;

	copy.arena = arena;
	copy.groups = arena_grow(arena, NULL, copy.count, sizeof *copy.groups);
	for (int g = 0; g < copy.count; g++)
		copy.groups[g] = folding->groups[g];
	copy.owner = memcpy(ints_filled(arena, count, NONE), folding->owner, count * sizeof(int));
	copy.dead_end = arena_alloc(arena, count, sizeof *copy.dead_end);
	return copy;
}

void folding_add_levels(struct folding *folding)
{
	struct arena scratch = {0};
	int switch_count = folding->cabling->switch_count, count = folding->cabling->subnet_count;
	int *fabric_of = ints_filled(&scratch, switch_count, 0),
	    *local = ints_filled(&scratch, switch_count, 0);
	int *fabric_of_leaf = ints_filled(&scratch, folding->leaf_count, NONE);

	for (int s = 0; s < switch_count; s++)
		fabric_of[s] = sets_find(folding->fabric_of, folding->cabling->subnet_of[s]);
	for (int leaf = 0; leaf < folding->leaf_count; leaf++)
		if (folding->groups[leaf].origin == ORIGIN_LEAF)
			fabric_of_leaf[leaf] = fabric_of[folding->groups[leaf].first_switch];

	struct lists switches = lists_group(&scratch, count, fabric_of, NULL, switch_count);
	struct lists leaves =
		lists_group(&scratch, count, fabric_of_leaf, NULL, folding->leaf_count);
	/* A step adds at most one group a leaf. */
	int most_groups = (MOST_STEPS + 2) * folding->leaf_count;
	struct folding spare = copy_folding(&scratch, folding);
	struct fabric fabric = {.folding = folding,
				.spare = &spare,
				.local = local,
				.top_number = ints_filled(&scratch, most_groups, 0),
				.by_group = tally_create(&scratch, most_groups),
				.by_subnet = tally_create(&scratch, count)};

	for (int f = 0; f < count; f++) {
		fabric.switches = lists_get(&switches, f);
		fabric.leaves = lists_get(&leaves, f);
		fabric.leaf_on = ints_filled(&scratch, fabric.switches.count, NONE);
		for (int s = 0; s < fabric.switches.count; s++)
			local[fabric.switches.at[s]] = s;
		fold_fabric(&fabric);
	}
	arena_free(&scratch);
}
