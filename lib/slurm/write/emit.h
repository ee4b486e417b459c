/* From a graph to the text of one of Slurm's files. topoconf-emit(1) explains the options. */
#ifndef TOPOPIPE_SLURM_EMIT_H
#define TOPOPIPE_SLURM_EMIT_H

#include "base/input.h"
#include "graph/graph.h"
#include "same/hosts.h"
#include "slurm/release.h"
#include "slurm/topology.h"

/* The first line of every file. topoconf-update knows its own files by it. */
#define SLURM_HEADER "# Written by topopipe.\n"

/* What the entries of --with-block and --with-flat are called. */
#define BLOCK_TOPOLOGY "block"
#define FLAT_TOPOLOGY "flat"

struct plan;
struct topologies;

/* A row of the table of output formats. */
struct emit_format {
	const char *name;
	const char *file_name; /* from which Slurm reads it; NULL for commands */
	int since;	       /* the first release that does */
	bool has_tree, has_blocks;
	bool has_entries;    /* several topologies in one file */
	const char *pattern; /* of the paths that ask for it; or NULL */
	const char *key;     /* in lower case, that starts a line in no other format; or NULL */
	bool (*write)(struct text *text, const struct plan *plan, struct topology *topology,
		      struct report *report);
};

/* Whether its topologies have names. Only then can it hold either kind. */
static inline bool format_has_names(const struct emit_format *format)
{
	return format->has_tree && format->has_blocks;
}

/* The default comes first, and a row with no name last. */
extern const struct emit_format emit_formats[];

/* The format of this name, or NULL. */
const struct emit_format *emit_format_named(const char *name);

/* The format that a file's path asks for, else the one that its lines have. `path` may be NULL. */
const struct emit_format *emit_format_of(const char *path, struct strings lines);

/* Hand-written switches or blocks, which go at the end of the file. */
struct extra {
	const char *path, *text;     /* the text has plain line ends */
	struct strings names, nodes; /* of its switches or blocks */
};

/* Reads hand-written lines of topology.conf. They may have children that they do not define. */
bool extra_read(struct arena *arena, struct input *input, struct extra *extra);

struct emit_partition {
	const char *name;
	const char *topology; /* the entry that it names; or NULL */
	struct strings nodes;
};

/* By default, the order of the file in use; else by size. */
enum leaf_order { ORDER_DEFAULT, ORDER_SIZE, ORDER_TREE };

/* With a format and otherwise zeros: every host, as the fabric spells it, for any release. */
struct emit_options {
	const struct emit_format *format;
	const struct strings *nodes; /* Slurm's nodes */
	const struct renames *renames;
	const char *previous_path; /* the file in use; where it cannot be read, that is a warning */
	const struct topologies *previous; /* the same, where the caller has read it; or NULL */
	bool drop_empty;		   /* its empty leaves are damage, and do not stay */
	struct strings left_out; /* hosts taken out of the graph, which lose their place in it */
	struct extra extra;
	enum leaf_order order;
	bool drop_unknown, no_unplaced, no_comments, link_speed;

	const char *version;	  /* the release as the user named it */
	struct releases releases; /* those that must load the file */

	const char *block_tag, *pod_tag; /* the first and second of --block-by */
	struct ints block_sizes;

	struct strings pinned; /* each "topology:switch:...:leaf" of the nodes' own Topology= */
	const struct emit_partition *partitions; /* NULL where they are not known */
	int partition_count;

	const char *name; /* of our topology, in YAML and in commands */
	bool as_blocks;	  /* and there it is blocks, whatever the graph and the file in use have */
	bool with_block, with_flat;
	const char *shared; /* a topology.yaml in which only our entries are written anew */
};

/*
 * Sets `as_blocks` where no tree can be meant: the previous entry is blocks, or else the graph has
 * only blocks or only tags. emit_text() does so itself.
 */
void emit_choose_kind(struct emit_options *options, const struct graph *graph,
		      struct report *report);

/* Whether blocks are written beside a tree, as the entry BLOCK_TOPOLOGY. */
static inline bool emit_has_block_entry(const struct emit_options *options)
{
	return options->format->has_entries && !options->as_blocks &&
	       (options->with_block || options->block_tag || options->block_sizes.count > 0);
}

/* The names of the topologies that are written, the main one first. */
struct strings emit_entries(struct arena *arena, const struct emit_options *options);

/*
 * Makes the whole file in `text`, which is empty. A graph that has no tree is first folded with the
 * defaults. Fails where the graph has no host, no wanted node has a place in it, or the releases
 * are too old for the format.
 */
bool emit_text(struct text *text, struct graph *graph, const struct emit_options *options,
	       struct report *report);

/*
 * `yaml` with the entry `name` as it is in `earlier`, or without it where that has none. Every
 * other byte stays. NULL on failure.
 */
const char *yaml_restore_entry(const char *yaml, const char *earlier, const char *name,
			       struct report *report);

#endif
