/* From a graph to the text of one of Slurm's files. topoconf-emit(1) explains the options. */
#ifndef TOPOPIPE_SLURM_EMIT_H
#define TOPOPIPE_SLURM_EMIT_H

#include "graph/graph.h"
#include "same/hosts.h"
#include "slurm/release.h"
#include "slurm/topology.h"
#include "slurm/write/extra.h"

enum emit_format { FORMAT_TREE, FORMAT_BLOCK, FORMAT_YAML, FORMAT_SCONTROL };

/* By default, the order of the file in use; else by size. */
enum leaf_order { ORDER_DEFAULT, ORDER_SIZE, ORDER_TREE };

/* All zeros is the default: a tree of every host, as the fabric spells it, for any release. */
struct emit_options {
	enum emit_format format;
	const struct strings *nodes; /* Slurm's nodes */
	const struct renames *renames;
	const char *previous_path; /* the file in use; where it cannot be read, that is a warning */
	bool drop_empty;	   /* its empty leaves are damage, and do not stay */
	struct extra extra;
	enum leaf_order order;
	bool drop_unknown, no_unplaced, no_comments, link_speed;

	const char *version;	  /* the release as the user named it */
	struct releases releases; /* those that must load the file */

	const char *block_tag;
	struct ints block_sizes;
	int former_base; /* what a short block once lowered the base size in use from; or 0 */

	const char *name; /* of our topology, in YAML and in commands */
	bool as_blocks;	  /* and there it is blocks, whatever the graph and the file in use have */
	bool with_block, with_flat;
	const char *
		shared; /* the text of a topology.yaml in which only our entries are written anew */
};

/*
 * Sets `as_blocks` where no tree can be meant: the previous entry is blocks, or else the graph has
 * only blocks or only tags. emit_text() does so itself.
 */
void emit_choose_kind(struct emit_options *options, const struct graph *graph,
		      struct report *report);

/*
 * Makes the whole file in `text`, which is empty. A graph that has no tree is first folded with the
 * defaults. Fails where the graph has no host, or no wanted node has a place in it.
 */
bool emit_text(struct text *text, struct graph *graph, const struct emit_options *options,
	       struct report *report);

#endif
