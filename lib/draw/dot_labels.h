/*
 * The words in a picture. All are escaped and cut short, and fit in Graphviz's HTML-like labels; a
 * tooltip fits between quotes.
 */
#ifndef TOPOPIPE_DOT_LABELS_H
#define TOPOPIPE_DOT_LABELS_H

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

#endif
