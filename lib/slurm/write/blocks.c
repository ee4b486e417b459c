#include "slurm/write/writer.h"

#include "base/parse.h"
#include "groups/match.h"
#include "slurm/write/block_sizes.h"
#include "slurm/write/block_slots.h"

#define PAD "pad"
#define FROM_25_05 "from Slurm 25.05 on, --slurm-version "

/* Past this many slots for each block, the pads would hide the blocks, and the sizes stop short. */
enum { SLOTS_FOR_A_BLOCK = 4 };

struct blocks {
	struct arena *arena;
	struct topology *tree;
	const struct topology *in_use;
	const struct emit_options *options;
	struct report *report;
	bool may_be_short;  /* or empty, as from Slurm 25.05 on */
	bool is_padded;	    /* pads complete the last top aggregate */
	int *known;	    /* by leaf: how many of its nodes Slurm has */
	int unplaced;	    /* the same for the nodes with no leaf */
	struct ints counts; /* those of `known` that are not 0, ascending */
};

static int size_of(const struct topology *topology, int block)
{
	return lists_get(&topology->members, block).count;
}

static bool is_pad(const struct topology *topology, int block)
{
	const char *at = topology->groups[block].name;

	return size_of(topology, block) == 0 && take(&at, PAD) && is_digit(*at);
}

static int count_unplaced(const struct topology *topology)
{
	return topology->node_count - topology->members.start[topology->group_count];
}

/* Where no release is named, a file in use that has such a block shows that its Slurm takes them.
 */
static bool may_be_short(const struct topology *in_use, const struct emit_options *options)
{
	if (max_int(options->format->since, options->releases.first) >= SLURM_25_05)
		return true;
	for (int b = 0; in_use && options->releases.first == SLURM_FIRST && b < in_use->group_count;
	     b++)
		if (size_of(in_use, b) <
		    (in_use->block_sizes.count > 0 ? in_use->block_sizes.at[0] : 1))
			return true;
	return false;
}

/* Pads are made anew, and a tree's empty leaves are no blocks. A site's own empty blocks stay. */
static void drop_empty_leaves(const struct blocks *blocks)
{
	for (int g = 0; g < blocks->tree->group_count; g++)
		if (!blocks->in_use || !blocks->may_be_short || is_pad(blocks->tree, g))
			blocks->tree->groups[g].spare = false;
	topology_normalize(blocks->tree);
}

static void count_nodes(struct blocks *blocks)
{
	const struct topology *tree = blocks->tree;
	const struct strings *nodes = blocks->options->nodes;
	struct names known = names_of(blocks->arena, nodes ? *nodes : (struct strings){0});

	blocks->known = ints_filled(blocks->arena, tree->group_count, 0);
	for (const struct node *node = tree->nodes; node < tree->nodes + tree->node_count; node++)
		if (!nodes || names_find(&known, node->name) != NONE)
			++*(node->leaf == NONE ? &blocks->unplaced : &blocks->known[node->leaf]);
	for (int g = 0; g < tree->group_count; g++)
		if (blocks->known[g] > 0)
			ints_add(blocks->arena, &blocks->counts, blocks->known[g]);
	if (blocks->counts.count == 0)
		ints_add(blocks->arena, &blocks->counts, 1);
	ints_sort(blocks->counts.at, blocks->counts.count, NULL, NULL);
}

static struct ints fresh_sizes(const struct blocks *blocks, bool may_be_short)
{
	int leaves = topology_leaf_count(blocks->tree);

	return block_sizes_doubling(
		blocks->arena,
		may_be_short ? block_sizes_usual(blocks->counts) : blocks->counts.at[0],
		slots_largest_top(blocks->tree,
				  may_be_short ? SLOTS_FOR_A_BLOCK * leaves : leaves));
}

/* Says what it costs that the file also loads before 25.05. */
static void warn_of_cost(const struct blocks *blocks, struct ints sizes)
{
	struct ints better = fresh_sizes(blocks, true);

	for (int g = 0; g < blocks->tree->group_count; g++)
		if (blocks->known[g] == sizes.at[0] && sizes.at[0] < better.at[0])
			report_warn(blocks->report, "short blocks that set the base size",
				    FROM_25_05 "lets a block be short",
				    "%s has %d where most have %d", blocks->tree->groups[g].name,
				    sizes.at[0], better.at[0]);
	if (sizes.count < better.count)
		report_warn(blocks->report, "block sizes that would mix pods",
			    "they are left out, and " FROM_25_05 "pads the pods with empty blocks",
			    "%d and up", 2 * sizes.at[sizes.count - 1]);
}

/* Whether they are the number of unplaced nodes, doubled for as long as there are enough blocks. */
static bool is_set_by_unplaced(const struct blocks *blocks, struct ints sizes)
{
	int base = sizes.at[0];

	return base == count_unplaced(blocks->in_use) &&
	       ints_compare(sizes, block_sizes_doubling(blocks->arena, base,
							blocks->in_use->group_count)) == 0;
}

/* The sizes in use, where Slurm takes them and the unplaced nodes did not set them; else none. */
static struct ints kept_sizes(const struct blocks *blocks)
{
	struct ints sizes = {0};
	int least = blocks->counts.at[0];

	if (!blocks->in_use ||
	    block_sizes_parse(blocks->arena,
			      block_sizes_string(blocks->arena, blocks->in_use->block_sizes),
			      &sizes))
		return (struct ints){0};

	int base = sizes.at[0];

	if (base < least && is_set_by_unplaced(blocks, sizes))
		return (struct ints){0};

	int wanted = max_int(base, blocks->options->former_base);
	int possible = blocks->may_be_short ? wanted : min_int(wanted, least);

	for (int i = 0; i < sizes.count; i++)
		sizes.at[i] = sizes.at[i] / base * possible;
	if (possible < base)
		report_warn(blocks->report, "base sizes that must change",
			    FROM_25_05 "lets a block be short", "from %d to %d", base, possible);
	return sizes;
}

static struct ints choose_sizes(const struct blocks *blocks)
{
	if (blocks->options->block_sizes.count > 0)
		return blocks->options->block_sizes;

	struct ints kept = kept_sizes(blocks), fresh = fresh_sizes(blocks, blocks->may_be_short);

	if (kept.count == 0 && !blocks->may_be_short)
		warn_of_cost(blocks, fresh);
	if (kept.count > 0 && ints_compare(kept, fresh) != 0 &&
	    blocks->in_use->place.line + blocks->in_use->sizes_place.line > 0)
		report_note(blocks->report,
			    "the block sizes in use, %s, are kept; --order tree lays the blocks "
			    "out afresh, with %s",
			    block_sizes_string(blocks->arena, kept),
			    block_sizes_string(blocks->arena, fresh));
	return kept.count > 0 ? kept : fresh;
}

/* How many blocks the largest aggregate has; 1 where no pad may be written. */
static int padded_top(const struct blocks *blocks)
{
	struct ints sizes = blocks->tree->block_sizes;
	int top = blocks->may_be_short ? sizes.at[sizes.count - 1] / sizes.at[0] : 1;

	while (top > SLOTS_FOR_A_BLOCK * topology_leaf_count(blocks->tree))
		top /= 2;
	return top;
}

/*
 * Slurm refuses a job that is larger than the complete top aggregates, so pads complete the last. A
 * file in use gets those only where it has pads already, or must change anyway.
 */
static struct ints kept_slots(struct blocks *blocks, int top, bool adds_unplaced)
{
	const struct topology *in_use = blocks->in_use;
	const int *now = match_topologies(blocks->arena, in_use, blocks->tree)->old.partner;
	struct ints slots = {0}, sizes = blocks->tree->block_sizes;
	int kept = 0, end = 0;

	for (int b = 0; b < in_use->group_count; b++) {
		if (now[b] != NONE || blocks->may_be_short)
			ints_add(blocks->arena, &slots, now[b]);
		if (now[b] != NONE) {
			kept++;
			end = slots.count;
		}
	}
	blocks->is_padded =
		kept < slots.count || kept < topology_leaf_count(blocks->tree) || adds_unplaced;
	if (blocks->is_padded) {
		slots.count = end;
		slots_add_new(blocks->arena, &slots, blocks->tree, top);
		slots_pad(blocks->arena, &slots, top);
	}
	if (slots_mix_pods(slots, blocks->tree, sizes.at[sizes.count - 1] / sizes.at[0]))
		report_warn(blocks->report, "kept blocks whose larger sizes mix pods",
			    "--order tree lays them out afresh", "%s",
			    block_sizes_string(blocks->arena, sizes));
	return slots;
}

static struct ints fresh_slots(const struct blocks *blocks, int top)
{
	struct ints slots = slots_fresh(blocks->arena, blocks->tree, top);

	if (slots.count > topology_leaf_count(blocks->tree))
		report_note(blocks->report, "empty blocks keep the pods apart; a job that is "
					    "larger than a pod may need --segment");
	slots_pad(blocks->arena, &slots, top);
	return slots;
}

static void fill_slots(struct topology *tree, struct ints slots, const struct emit_options *options)
{
	struct names taken = names_of(tree->arena, options->extra.names);

	for (int g = topology_leaf_count(tree) - 1; g >= 0; g--)
		names_add(&taken, tree->groups[g].name);
	for (int s = 0; s < slots.count; s++)
		if (slots.at[s] == NONE) {
			slots.at[s] = topology_add_group(
				tree,
				name_claim(&taken, arena_printf(tree->arena, PAD "%d", s + 1)),
				NONE);
			tree->groups[slots.at[s]].spare = true;
		}
	topology_arrange(tree, slots);
	tree->kind = TOPOLOGY_BLOCK;
}

static void warn_of_refusal(const struct blocks *blocks)
{
	for (int g = topology_leaf_count(blocks->tree) - 1; g >= 0 && !blocks->may_be_short; g--)
		if (blocks->known[g] < blocks->tree->block_sizes.at[0])
			report_warn(blocks->report, "blocks below the base size",
				    "Slurm 24.05 and 24.11 refuse them", "%s has %d",
				    blocks->tree->groups[g].name, blocks->known[g]);
}

void blocks_pad(struct topology *blocks, int count, const struct emit_options *options)
{
	struct ints slots = {0};

	while (slots.count < count)
		ints_add(blocks->arena, &slots,
			 slots.count < blocks->group_count ? slots.count : NONE);
	fill_slots(blocks, slots, options);
}

int blocks_arrange(struct topology *tree, const struct topology *in_use,
		   const struct emit_options *options, struct report *report)
{
	struct blocks blocks = {
		tree->arena,	  tree,	  options->order == ORDER_TREE ? NULL : in_use,
		options,	  report, may_be_short(in_use, options),
		.is_padded = true};

	drop_empty_leaves(&blocks);
	count_nodes(&blocks);
	tree->block_sizes = choose_sizes(&blocks);
	warn_of_refusal(&blocks);

	int top = padded_top(&blocks);
	bool has_room = !options->no_unplaced &&
			(blocks.may_be_short || blocks.unplaced >= tree->block_sizes.at[0]);

	bool adds_unplaced =
		has_room && in_use && count_unplaced(tree) > 0 && count_unplaced(in_use) == 0;

	fill_slots(tree,
		   blocks.in_use ? kept_slots(&blocks, top, adds_unplaced)
				 : fresh_slots(&blocks, top),
		   options);
	return has_room * (blocks.is_padded ? top : 1);
}
