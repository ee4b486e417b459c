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
	const struct topology *previous; /* the entry of it that is replaced, normalized; or NULL */
	bool is_second; /* another topology was planned for these nodes, with its warnings */
};

/* Sets `previous` from a listed topology, which may be NULL. */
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

/* blocks.c: the sizes and order of blocks, for the releases of Slurm that must load them. */

/*
 * Turns the leaves of a normalized tree into blocks, with any pads. The sizes and order of
 * `in_use`, which may be NULL, are kept where Slurm takes them. Returns how many slots may follow
 * for the nodes that have no leaf: 0 where those must be left out, else one for their block and the
 * rest for pads.
 */
int blocks_arrange(struct topology *tree, const struct topology *in_use,
		   const struct emit_options *options, struct report *report);

/* Appends pads until there are `count` blocks. */
void blocks_pad(struct topology *blocks, int count, const struct emit_options *options);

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
