/* The steps of emit_text(): a topology is planned, put in order, and printed. */
#ifndef TOPOPIPE_SLURM_WRITER_H
#define TOPOPIPE_SLURM_WRITER_H

#include "slurm/read/topologies.h"
#include "slurm/write/emit.h"

/* plan.c: from the fabric's topology to one that suits the site, and that Slurm loads. */

struct plan {
	const struct emit_options *options;
	const struct graph *graph;
	struct topologies file;		 /* the one in use */
	const struct topology *listed;	 /* the entry of it that is replaced; or NULL */
	const struct topology *previous; /* the same, normalized */
	bool is_second; /* it is BLOCK_TOPOLOGY, and the tree was planned, with its warnings */
};

/* Sets `listed`, which may be NULL, and `previous`. */
void plan_follow(struct plan *plan, const struct topology *listed);

/*
 * The normalized topology of the graph's tree. It has the wanted nodes, and names that are safe and
 * distinct. Fails where the graph has no host, or no wanted node has a place in it.
 */
struct topology *plan_tree(const struct plan *plan, struct report *report);

/* The same as blocks with their sizes: one for each leaf, or for each value of the block tag. */
struct topology *plan_blocks(const struct plan *plan, struct report *report);

/* leaf_order.c */

/*
 * Orders a normalized tree, unless it has ranks. By default the groups of `previous`, which may be
 * NULL, keep their order, and each new one follows the group that it would follow in a fresh file.
 */
void order_leaves(struct topology *tree, enum leaf_order order, const struct topology *previous);

/* blocks.c */

/* Turns the leaves of a normalized tree into blocks, with their sizes and any pads. Fails where
 * Slurm would refuse them. */
bool blocks_arrange(struct topology *tree, const struct plan *plan, struct report *report);

/* block_partitions.c */

/* Whether the entry BLOCK_TOPOLOGY, and not the tree, is to be the cluster's default. */
bool blocks_are_default(const struct plan *plan);

/* Warns of the nodes in no block that share a partition with blocks, or of all where that is
 * unknown. */
void warn_of_nodes_outside(const struct topology *blocks, const struct emit_options *options,
			   struct report *report);

/* base_size.c */

/*
 * A full domain where the leaves are by a tag, else the usual leaf. `known` has, by group, how many
 * of its own nodes Slurm has, and `outside` how many are in no leaf.
 */
int base_size(const struct topology *tree, const int *known, int outside, bool is_by_tag);

/* pods.c: the upper groups of a normalized tree whose leaves become blocks. */

/*
 * The leaves in an order that keeps the pods apart, with NONE for each pad, for larger blocks that
 * span from `least` to `top` blocks. Empty where ranks forbid that, or it takes too many pads.
 */
struct ints pods_lay_out(struct arena *arena, const struct topology *tree, int least, int top);

/* Whether each leaf is in a pod of exactly `span` leaves, and there are several such pods. */
bool pods_have_span(const struct topology *tree, int span);

/* The power of two that holds the leaves of the largest pod; 1 where that has them all. */
int pods_largest_span(const struct topology *tree);

/* Where only some leaves lack a pod, as a rack that is off does, each gets its previous one. */
void pods_recall(struct topology *tree, const struct topology *previous);

/* Puts the leaves in the order of the previous blocks. A new one follows the leaf before it. */
void pods_keep_order(struct topology *tree, const struct topology *previous);

/* pinned.c */

/* Adds to a planned topology those of the options' pinned switches or blocks that it lacks. */
void keep_pinned(struct topology *topology, const struct plan *plan);

/* print.c: the text of a planned topology. */

/* The lines of topology.conf. */
void print_conf(struct text *text, const struct topology *topology,
		const struct emit_options *options);

/* An entry of topology.yaml. */
void print_yaml(struct text *text, const struct topology *topology,
		const struct emit_options *options);

/* Its key `tree`, `block` or `flat` with the value, not indented. */
void print_yaml_body(struct text *text, const struct topology *topology,
		     const struct emit_options *options);

/* Adds whole lines, with so many blanks before the first and the others. */
void print_indented(struct text *text, const char *lines, int first, int others,
		    const char *line_end);

/* extra.c */

/* Appends the lines to the text of `topology`, and fails where Slurm would refuse the whole. */
bool extra_append(const struct extra *extra, struct text *text, const struct topology *topology,
		  struct releases releases, struct report *report);

/* yaml_edit.c: writing one entry of a topology.yaml that has other owners too. */

/*
 * `yaml` with the switches or blocks of the topology's namesake written anew, and every other byte
 * as it was. Where it has no such entry, one is appended, which is no default. NULL on failure.
 */
const char *yaml_replace_entry(const char *yaml, const struct topology *topology,
			       const struct emit_options *options, struct report *report);

#endif
