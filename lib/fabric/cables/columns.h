/* What the columns of a table of cables hold, judged by its header. */
#ifndef TOPOPIPE_COLUMNS_H
#define TOPOPIPE_COLUMNS_H

#include "base/input.h"
#include "fabric/table/row.h"
#include "graph/graph.h"

/* What a column says of one end of a cable. */
enum field {
	FIELD_DEVICE,
	FIELD_PORT,
	FIELD_NAME,    /* the device's or else the port's, whichever has no column of its own */
	FIELD_ADAPTER, /* the same, or the adapter beside a port's number */
	FIELD_TYPE,
	FIELD_KIND,
	FIELD_ID,
	FIELD_DESC,
	FIELD_PANEL,
	FIELD_COUNT
};

/* Positions, each NONE where the table has no such column. */
struct columns {
	int ends[2][FIELD_COUNT];
	enum kind kinds[2]; /* what a heading such as "host" or "leaf" says of that end's devices */
	const char *subjects[2]; /* that word, or NULL */
	int gbps, speed, width, type;
};

/* Whether the row is a header that names two devices and two ports. */
bool columns_from_header(struct columns *columns, struct row *row);

/* The end that a word in lower case stands for, such as "a", "remote" or "host"; or NONE. */
int columns_side_named(const struct columns *columns, const char *word);

/* A column that only the site knows the use of. */
struct own_column {
	int position;
	int side; /* NONE where it is about the cable */
	const char *key;
};

struct own_columns {
	struct own_column *at; /* by key */
	int count;
};

struct own_columns own_columns_of(struct arena *arena, const struct columns *columns,
				  struct row *header);

/* A row's tags for one end, or for the cable where `side` is NONE. */
const char *own_columns_tags(struct arena *arena, struct own_columns own, int side, struct row *row,
			     struct text *scratch);

/* Whether a table with these columns has such rows. */
bool is_exported(const struct columns *columns);

/* Adds a row's link, with these tags, and the nodes at its ends. */
bool add_exported_row(struct graph *graph, struct row *row, const struct columns *columns,
		      const char *tags, struct input *input);

#endif
