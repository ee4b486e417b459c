/* What the files of export_html() share. The page holds rows of JSON, which page/rows.js describes.
 */
#ifndef TOPOPIPE_EXPORT_HTML_H
#define TOPOPIPE_EXPORT_HTML_H

#include "export/export.h"

/* Writes compact JSON arrays, in which no string can end the element that holds them. */
struct rows {
	struct arena *arena;
	FILE *file; /* or NULL, to keep all in `text` */
	struct text text, printable, quoted;
};

struct rows rows_create(struct arena *arena, FILE *file);

/* Each adds a value to the open array. A NULL string is empty. */
void rows_string(struct rows *rows, const char *string);
void rows_int(struct rows *rows, int value);
void rows_ints(struct rows *rows, struct ints ints);
void rows_strings(struct rows *rows, struct strings strings);

/* An array within the open one. */
void rows_open(struct rows *rows);
void rows_close(struct rows *rows);

/* The same, but it drops the zeros and empty strings at the array's end, which has some other
 * value. */
void rows_close_short(struct rows *rows);

/* An array that is a member of the outer object. rows_close() closes it. */
void rows_open_member(struct rows *rows, const char *key);

/* Each adds several members. */
void add_fabric_rows(struct rows *rows, const struct page_content *content);
void add_finding_rows(struct rows *rows, const struct page_content *content);

/* By virtual switch: the plane, column and row at which to draw a leaf of a torus or the like; else
 * empty. */
struct lists find_leaf_points(struct arena *arena, const struct tree *tree,
			      const struct cabling *cabling);

#endif
