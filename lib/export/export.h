/* A normalized graph in other programs' formats. The caller checks the stream. */
#ifndef TOPOPIPE_EXPORT_H
#define TOPOPIPE_EXPORT_H

#include <stdio.h>

#include "graph/tree.h"
#include "lint/lint.h"
#include "stat/summary.h"

/* Every record, as schemas/graph-export.schema.json describes. */
void export_json(const struct graph *graph, FILE *file);

/* Devices, hosts and virtual switches as nodes, and all that joins them as edges. */
bool export_graphml(const struct graph *graph, FILE *file, struct report *report);

/* One row a cable, in natural order of the first end's name. */
void export_csv(const struct graph *graph, FILE *file);

/* What a page shows. All of it is of one graph. */
struct page_content {
	const char *title; /* or NULL */
	const struct tree *tree;
	const struct summary *summary;
	struct lint_options options; /* those that gave the findings */
	struct lint_findings findings;
};

/* One page that needs no other file. */
void export_html(const struct page_content *content, FILE *file);

#endif
