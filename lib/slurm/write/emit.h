/* From a graph to the text of one of Slurm's files. topoconf-emit(1) explains the options. */
#ifndef TOPOPIPE_SLURM_EMIT_H
#define TOPOPIPE_SLURM_EMIT_H

#include "graph/graph.h"
#include "slurm/node_names.h"
#include "slurm/release.h"
#include "slurm/write/extra.h"

enum emit_format { FORMAT_TREE, FORMAT_BLOCK, FORMAT_YAML, FORMAT_SCONTROL };

/* All zeros is the default: a tree of every host, as the fabric spells it, for any release. */
struct emit_options {
	enum emit_format format;
	const struct strings *nodes; /* Slurm's nodes */
	const struct renames *renames;
	const char *previous_path; /* the file in use; where it cannot be read, that is a warning */
	struct extra extra;
	bool drop_unknown, no_unplaced, no_comments, link_speed;

	const char *version;	  /* the release as the user named it */
	struct releases releases; /* those that must load the file */

	const char *block_tag;
	struct ints block_sizes;

	const char *name; /* of our topology, in YAML and in commands */
	bool with_block, with_flat;
	bool keep_others; /* the text is the previous YAML, with only our entries written anew */
};

/*
 * Adds the whole file to `text`. A graph that has no tree is first folded with the defaults. Fails
 * where the graph has no host, or no wanted node has a place in it.
 */
bool emit_text(struct text *text, struct graph *graph, const struct emit_options *options,
	       struct report *report);

#endif
