/*
 * What the files that write DOT share. The words of labels are escaped and cut short, and fit in
 * Graphviz's HTML-like labels; a tooltip fits between quotes.
 */
#ifndef TOPOPIPE_DRAW_DOT_PRIVATE_H
#define TOPOPIPE_DRAW_DOT_PRIVATE_H

#include "draw/picture.h"

/* A switch's name, or the hosts as a hostlist. */
const char *box_title(struct arena *arena, const struct picture *picture, const struct box *box);

/* "4 switches", "8 hosts, 1 nameless adapter"; may be empty. */
const char *box_detail(struct arena *arena, const struct picture *picture, const struct box *box);

const char *box_tooltip(struct arena *arena, const struct picture *picture, const struct box *box);

/* "7 × 400 + 1 × 200 Gb/s"; empty where there are no links. */
const char *cables_label(struct arena *arena, const struct graph *graph, struct ints links);

const char *edge_tooltip(struct arena *arena, const struct picture *picture,
			 const struct edge *edge);

/* The codes of the findings; may be empty. */
const char *mark_label(struct arena *arena, const struct mark *mark);

enum dot_shape {
	SHAPE_TREE,
	SHAPE_TABLES,
	SHAPE_DENSE,  /* rows with many edges between them */
	SHAPE_TURNED, /* the same in columns */
	SHAPE_MESH,
};

struct dot_plan {
	struct arena *arena;
	const struct picture *picture;
	struct lists rows; /* of boxes, by place */
	int *edge_up;	   /* by box: the edge to its parent, or NONE */
	int *hosts_of;	   /* by box: the box of its hosts, or NONE */

	/* A table shows leaves of one parent, each with its hosts. It goes by its first leaf. */
	struct lists tables;
	int *table_of; /* by box, or NONE */
	int *tier;     /* by table: how many rows it sinks, to make the picture narrower */
	int tier_size; /* the most tables in a tier, where there are several; else 0 */
	struct lists cross_edges; /* by box in a table: its edges that are not part of the tree */

	const char **labels; /* by edge; empty where the caption says it */
	struct text caption;
	int most_load;
	enum dot_shape shape;
	bool is_crowded; /* dot must cut its search short */
};

struct dot_plan dot_plan(struct arena *arena, const struct picture *picture);

#endif
