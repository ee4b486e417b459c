/*
 * From a tree to blocks: their sizes and order, for the releases of Slurm that must load them.
 *
 * The sizes follow from today's blocks alone, so that none outlasts the night that caused it.
 */
#include "base/hostlist.h"
#include "base/parse.h"
#include "slurm/block_sizes.h"
#include "slurm/write/writer.h"

#define PAD "pad"
#define FROM_25_05 "from Slurm 25.05 on, --slurm-version lets a block be short or empty"

/*
 * A job that fits a larger block waits until one has room. Few jobs wait for a full pod of eight
 * racks, but many for a pod of four or one that lacks trays: topopipe-placement(7) has figures. So
 * a level of the cabling gets a size only where all its pods are full and this large.
 */
enum { LEAST_POD_SPAN = 8 };

struct blocks {
	struct arena *arena;
	struct topology *tree;
	const struct topology *in_use; /* whose order is kept; or NULL */
	const struct emit_options *options;
	struct report *report;
	bool is_read;	       /* they are another file's, and keep its sizes, order and pads */
	bool may_be_short;     /* or empty, as from Slurm 25.05 on */
	int *known;	       /* by leaf: how many of its nodes Slurm has */
	int outside;	       /* the same for the nodes in no block */
	struct strings spares; /* the site's empty blocks, which come last */
	const char *fault;     /* why Slurm would refuse them; or NULL */
};

static int size_of(const struct topology *topology, int block)
{
	return lists_get(&topology->members, block).count;
}

static bool is_pad(const char *name)
{
	return take(&name, PAD) && is_digit(*name);
}

static bool has_short_block(const struct topology *file)
{
	for (int b = 0; file && file->kind == TOPOLOGY_BLOCK && b < file->group_count; b++)
		if (size_of(file, b) < (file->block_sizes.count > 0 ? file->block_sizes.at[0] : 1))
			return true;
	return false;
}

/* Where no release is named, a file that has a short block shows that its Slurm takes them. */
static bool may_be_short(const struct plan *plan, const struct topology *tree)
{
	const struct emit_options *options = plan->options;

	if (max_int(options->format->since, options->releases.first) >= SLURM_25_05)
		return true;
	return options->releases.first == SLURM_FIRST &&
	       (has_short_block(plan->previous) || has_short_block(tree));
}

/* Pads are made anew, and a tree's empty leaves are no blocks. */
static void set_empty_blocks_aside(struct blocks *blocks)
{
	bool were_blocks = blocks->in_use || blocks->tree->kind == TOPOLOGY_BLOCK;

	if (blocks->is_read && blocks->may_be_short)
		return;
	for (int g = 0; g < blocks->tree->group_count; g++) {
		struct group *group = &blocks->tree->groups[g];

		if (group->spare && size_of(blocks->tree, g) == 0 && were_blocks &&
		    blocks->may_be_short && !is_pad(group->name))
			strings_add(blocks->arena, &blocks->spares, group->name);
		group->spare = false;
	}
	topology_normalize(blocks->tree);
}

static void count_nodes(struct blocks *blocks)
{
	const struct topology *tree = blocks->tree;
	const struct strings *nodes = blocks->options->nodes;
	struct names known = names_of(blocks->arena, nodes ? *nodes : (struct strings){0});

	blocks->known = ints_filled(blocks->arena, tree->group_count, 0);
	blocks->outside = 0;
	for (const struct node *node = tree->nodes; node < tree->nodes + tree->node_count; node++)
		if (!nodes || names_find(&known, node->name) != NONE)
			++*(node->leaf == NONE ? &blocks->outside : &blocks->known[node->leaf]);
}

/* A few stray trays must not set the base size for all, and a retired rack must not stop Slurm. */
static void leave_out_blocks_below(struct blocks *blocks, int least)
{
	struct topology *tree = blocks->tree;

	for (int g = 0, leaves = topology_leaf_count(tree); g < leaves; g++)
		if (blocks->known[g] < least)
			report_warn(blocks->report, "blocks that are too short to be written",
				    FROM_25_05, "%s has %d of Slurm's nodes", tree->groups[g].name,
				    blocks->known[g]);
	for (struct node *node = tree->nodes; node < tree->nodes + tree->node_count; node++)
		if (node->leaf != NONE && blocks->known[node->leaf] < least)
			node->leaf = NONE;
	topology_normalize(tree);
	count_nodes(blocks);
}

/* Before 25.05 no block may be below the base size. Returns the size that all of them have. */
static int lower_base(struct blocks *blocks, int wanted)
{
	const struct topology *tree = blocks->tree;
	bool is_given = blocks->options->block_sizes.count > 0;
	int base = wanted;

	if (blocks->options->block_tag && !is_given && wanted > 1)
		leave_out_blocks_below(blocks, max_int((wanted + 1) / 2, 2));
	else
		leave_out_blocks_below(blocks, 1);

	int leaves = topology_leaf_count(tree);

	for (int g = 0; g < leaves && !is_given; g++)
		base = min_int(base, blocks->known[g]);
	for (int g = 0; g < leaves; g++)
		if (blocks->known[g] < base &&
		    !releases_since(blocks->options->releases, SLURM_25_05))
			blocks->fault = arena_printf(blocks->arena,
						     "block %s has %d of the %d nodes of "
						     "--block-sizes, which Slurm refuses "
						     "before 25.05; lower the sizes",
						     tree->groups[g].name, blocks->known[g], base);
		else if (blocks->known[g] < base)
			report_warn(blocks->report, "blocks below the base size",
				    "Slurm 24.05 and 24.11 refuse them", "%s has %d",
				    tree->groups[g].name, blocks->known[g]);
		else if (blocks->known[g] == base && base < wanted)
			report_warn(blocks->report, "short blocks that set the base size",
				    FROM_25_05, "%s has %d of %d nodes", tree->groups[g].name, base,
				    wanted);
	return base;
}

/*
 * By leaf: the nodes that count towards a full domain. A tray that was replaced under another name
 * keeps its place beside the new one, so trays that did not answer make no block larger than the
 * base size in use, the usual block, and every block that answered.
 */
static const int *believed_counts(const struct blocks *blocks, const struct topology *previous)
{
	const struct topology *tree = blocks->tree;
	int leaves = topology_leaf_count(tree);
	int *counts = ints_filled(blocks->arena, tree->group_count, 0);

	if (!blocks->options->block_tag || !previous || leaves == 0)
		return blocks->known;
	memcpy(counts, blocks->known, leaves * sizeof *counts);
	ints_sort(counts, leaves, NULL, NULL);

	int most = max_int(counts[(leaves - 1) / 2],
			   previous->block_sizes.count > 0 ? previous->block_sizes.at[0] : 1);

	for (int g = 0; g < leaves; g++) {
		struct ints members = lists_get(&tree->members, g);
		int answered = 0;

		for (int i = 0; i < members.count; i++)
			answered += !tree->nodes[members.at[i]].is_kept;
		most = max_int(most, min_int(answered, blocks->known[g]));
	}
	for (int g = 0; g < leaves; g++)
		counts[g] = min_int(blocks->known[g], most);
	return counts;
}

/* The sizes that were asked for or read; else just the base size. */
static struct ints first_sizes(struct blocks *blocks, const struct topology *previous)
{
	const struct topology *tree = blocks->tree;
	struct ints given = blocks->options->block_sizes, sizes = {0};

	if (given.count == 0 && blocks->is_read)
		given = tree->block_sizes;

	int wanted = given.count > 0
			     ? given.at[0]
			     : min_int(base_size(tree, believed_counts(blocks, previous),
						 blocks->outside, blocks->options->block_tag),
				       BASE_SIZE_LIMIT);
	int base = blocks->may_be_short ? wanted : lower_base(blocks, wanted);

	/* topoconf2graph gives no sizes where they double. */
	if (given.count == 0 && blocks->is_read)
		return block_sizes_doubling(blocks->arena, base,
					    min_int(tree->group_count, SPAN_LIMIT));
	ints_add(blocks->arena, &sizes, base);
	for (int i = 1; i < given.count; i++)
		ints_add(blocks->arena, &sizes, given.at[i] / wanted * base);
	return sizes;
}

/* A list of slots has the leaves in the file's order, with NONE for a pad. */
static struct ints plain_slots(const struct blocks *blocks)
{
	struct ints slots = {0};

	for (int leaves = topology_leaf_count(blocks->tree); slots.count < leaves;)
		ints_add(blocks->arena, &slots, slots.count);
	return slots;
}

/* None where the pods cannot be kept apart. */
static struct ints pod_slots(const struct blocks *blocks, struct ints sizes)
{
	struct ints slots = pods_lay_out(blocks->arena, blocks->tree, sizes.at[1] / sizes.at[0],
					 sizes.at[sizes.count - 1] / sizes.at[0]);

	while (!blocks->may_be_short && slots.count > 0 && slots.at[slots.count - 1] == NONE)
		slots.count--;
	if (!blocks->may_be_short && slots.count > topology_leaf_count(blocks->tree))
		slots.count = 0;
	return slots;
}

static struct ints refused_jobs(const struct blocks *blocks, struct ints slots, struct ints sizes)
{
	struct ints counts = {0};

	for (int s = 0; s < slots.count + blocks->spares.count; s++)
		ints_add(blocks->arena, &counts,
			 s < slots.count && slots.at[s] != NONE ? blocks->known[slots.at[s]] : 0);
	return refused_job_sizes(blocks->arena, counts, sizes);
}

/* Those of them that the base size alone would run. */
static struct ints jobs_lost(const struct blocks *blocks, struct ints slots, struct ints sizes)
{
	struct ints refused = refused_jobs(blocks, slots, sizes), lost = {0};
	struct ints anyway = refused_jobs(blocks, slots, (struct ints){sizes.at, 1});

	for (int i = 0; i < refused.count; i++)
		if (ints_find(anyway, refused.at[i]) == NONE)
			ints_add(blocks->arena, &lost, refused.at[i]);
	return lost;
}

/* Adds the size of so many blocks, and lays them out for it. Returns NULL, or else why not. */
static const char *try_span(const struct blocks *blocks, int span, struct ints *slots)
{
	struct ints *sizes = &blocks->tree->block_sizes;

	if (sizes->at[0] > HOSTLIST_NAME_LIMIT / span)
		return "a pod is too large";
	ints_add(blocks->arena, sizes, sizes->at[0] * span);

	struct ints padded = pod_slots(blocks, *sizes), lost = jobs_lost(blocks, padded, *sizes);

	if (padded.count > 0 && lost.count == 0) {
		*slots = padded;
		return NULL;
	}
	sizes->count--;
	return padded.count > 0 ? refused_job_words(blocks->arena, lost)
				: "a larger block would hold parts of several pods";
}

static void add_sizes_of_cabling(const struct blocks *blocks, struct ints *slots)
{
	int leaves = topology_leaf_count(blocks->tree), last = 1;

	for (int g = 0; g < leaves; g++)
		if (blocks->known[g] < blocks->tree->block_sizes.at[0])
			return;
	for (int span = 1; span < leaves && span <= SPAN_LIMIT; span *= 2)
		if (span >= LEAST_POD_SPAN * last && pods_have_span(blocks->tree, span) &&
		    !try_span(blocks, span, slots))
			last = span;
}

static void add_size_of_tag(const struct blocks *blocks, struct ints *slots)
{
	int span = pods_largest_span(blocks->tree);
	const char *fault = span > 1 ? try_span(blocks, span, slots)
				     : "all blocks have the same value, or no two have";

	if (fault)
		report_warn(blocks->report, "tags that give no larger blocks",
			    "--block-sizes writes a size anyway", "with %s, %s",
			    blocks->options->pod_tag, fault);
}

/* With no pods to go by, the file in use knows best where they are. */
static struct ints kept_slots(const struct blocks *blocks)
{
	const struct match *match = match_topologies(blocks->arena, blocks->in_use, blocks->tree);
	struct ints slots = {0};

	for (int b = 0; b < blocks->in_use->group_count; b++)
		ints_add(blocks->arena, &slots, match->old.partner[b]);
	while (slots.count > 0 && slots.at[slots.count - 1] == NONE)
		slots.count--;
	for (int g = 0; g < blocks->tree->group_count; g++)
		if (match->new.partner[g] == NONE)
			ints_add(blocks->arena, &slots, g);
	return slots;
}

static struct ints slots_for_given_sizes(const struct blocks *blocks)
{
	struct ints sizes = blocks->tree->block_sizes;
	int leaves = topology_leaf_count(blocks->tree);
	struct ints slots =
		blocks->in_use && blocks->may_be_short && leaves == blocks->tree->group_count
			? kept_slots(blocks)
			: pod_slots(blocks, sizes);
	int top = sizes.at[sizes.count - 1] / sizes.at[0];

	if (slots.count == 0) {
		report_warn(blocks->report, "block sizes that mix pods",
			    blocks->may_be_short ? NULL : FROM_25_05, "%s",
			    block_sizes_string(blocks->arena, sizes));
		slots = plain_slots(blocks);
	}
	while (blocks->may_be_short && slots.count > top && slots.count % top != 0)
		ints_add(blocks->arena, &slots, NONE);

	struct ints lost = jobs_lost(blocks, slots, sizes);

	if (lost.count > 0)
		report_warn(blocks->report, "block sizes that refuse jobs", NULL, "with %s, %s",
			    block_sizes_string(blocks->arena, sizes),
			    refused_job_words(blocks->arena, lost));
	return slots;
}

static void add_empty_block(struct topology *tree, const char *name, int *slot)
{
	*slot = topology_add_group(tree, name, NONE);
	tree->groups[*slot].spare = true;
}

static void fill_slots(const struct blocks *blocks, struct ints slots)
{
	struct topology *tree = blocks->tree;
	struct names taken = names_of(tree->arena, blocks->options->extra.names);

	for (int g = topology_leaf_count(tree) - 1; g >= 0; g--)
		names_add(&taken, tree->groups[g].name);
	for (int s = 0; s < slots.count; s++)
		if (slots.at[s] == NONE)
			add_empty_block(
				tree,
				name_claim(&taken, arena_printf(tree->arena, PAD "%d", s + 1)),
				&slots.at[s]);
	for (int i = 0; i < blocks->spares.count; i++) {
		ints_add(tree->arena, &slots, NONE);
		add_empty_block(tree, blocks->spares.at[i], &slots.at[slots.count - 1]);
	}
	topology_arrange(tree, slots);
	tree->kind = TOPOLOGY_BLOCK;
}

static void note_new_sizes(const struct blocks *blocks, const struct topology *previous)
{
	struct ints old = previous ? previous->block_sizes : (struct ints){0};

	if (old.count > 0 && blocks->options->block_sizes.count == 0 &&
	    blocks->options->format->file_name && ints_compare(old, blocks->tree->block_sizes) != 0)
		report_note(blocks->report,
			    "the block sizes change from %s to %s; to choose them yourself, give "
			    "--block-sizes",
			    block_sizes_string(blocks->arena, old),
			    block_sizes_string(blocks->arena, blocks->tree->block_sizes));
}

bool blocks_arrange(struct topology *tree, const struct plan *plan, struct report *report)
{
	const struct emit_options *options = plan->options;
	bool is_afresh = options->order == ORDER_TREE;
	struct blocks blocks = {tree->arena,
				tree,
				NULL,
				options,
				report,
				.is_read = tree->kind == TOPOLOGY_BLOCK && !is_afresh,
				.may_be_short = may_be_short(plan, tree)};

	if (plan->previous && plan->previous->kind == TOPOLOGY_BLOCK)
		blocks.in_use = plan->previous;
	set_empty_blocks_aside(&blocks);
	if (blocks.in_use)
		pods_recall(tree, blocks.in_use);
	if (is_afresh)
		blocks.in_use = NULL;
	count_nodes(&blocks);
	tree->block_sizes = first_sizes(&blocks, plan->previous);
	if (tree->group_count == 0)
		blocks.fault = "no block has one of Slurm's nodes";
	if (blocks.fault)
		return report_error(report, "%s", blocks.fault);
	if (blocks.in_use) {
		pods_keep_order(tree, blocks.in_use);
		count_nodes(&blocks);
	}

	struct ints slots = plain_slots(&blocks);

	if (options->block_sizes.count > 1)
		slots = slots_for_given_sizes(&blocks);
	else if (options->pod_tag && options->block_sizes.count == 0)
		add_size_of_tag(&blocks, &slots);
	else if (!blocks.is_read && options->block_sizes.count == 0)
		add_sizes_of_cabling(&blocks, &slots);
	fill_slots(&blocks, slots);
	note_new_sizes(&blocks, plan->previous);
	return true;
}
