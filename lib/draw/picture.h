/*
 * A fabric reduced to what fits in a picture: boxes in rows, and one edge for all the cables
 * between two boxes.
 *
 * A box is a virtual switch where the graph has them, else a switch; or it is a leaf's hosts.
 */
#ifndef TOPOPIPE_PICTURE_H
#define TOPOPIPE_PICTURE_H

#include <stdio.h>

#include "lint/lint.h"

enum box_kind { BOX_HOSTS, BOX_SWITCH, BOX_VIRTUAL };

/* What is wrong with a box or an edge. */
struct mark {
	int severity; /* of the worst finding: 0 for none, 1 for a note, 2 a warning, 3 an error */
	struct strings codes, messages;
};

struct box {
	enum box_kind kind;
	int row;	   /* leaves are in row 1, and their hosts in row 0 */
	int place;	   /* sorts a row so that the tree's branches do not cross */
	int parent;	   /* the box that holds this one in the graph's tree, or NONE */
	const char *name;  /* NULL for hosts */
	struct ints nodes; /* its switches; or, among hosts, routers and nameless adapters */
	struct ints hosts;
	struct mark mark;
};

struct edge {
	int upper, lower;  /* boxes, which may be in one row, or be one box */
	struct ints links; /* none where only the tree joins the two */
	int load;	   /* the most routes that one of its cables carries in one direction */
	struct mark mark;
};

struct picture {
	const struct graph *graph;
	struct box *boxes;
	struct edge *edges;
	int box_count, edge_count, row_count;
	bool is_mesh; /* leaves are cabled to each other in loops, so rows say little */
	int *box_of_node, *box_of_host, *edge_of_link; /* NONE for what is not shown */
	struct mark unshown;			       /* the findings on such things */
};

/* Folds a graph that has no tree, to learn its levels, but shows it as it was given. */
struct picture *picture_create(struct graph *graph, struct report *report);

/* Marks each finding on its cables, or else on its devices, or else on its hosts. */
void picture_mark(struct picture *picture, struct lint_findings findings);

/* The caller checks the stream. */
void dot_write(const struct picture *picture, FILE *file);

#endif
