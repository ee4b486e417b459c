/* Private to the reader of sinfo: splitting its tables into the columns that matter. */
#ifndef TOPOPIPE_SINFO_TABLE_H
#define TOPOPIPE_SINFO_TABLE_H

#include "base/names.h"

/* In the order of a table that has no heading. */
enum sinfo_field {
	SINFO_NODES,
	SINFO_CPUS,
	SINFO_MEMORY,
	SINFO_FEATURES,
	SINFO_STATE,
	SINFO_PARTITION,
	SINFO_GRES,
	SINFO_FIELDS,
	SINFO_REASON, /* unused, but its values may hold blanks */
	SINFO_UNUSED,
};

/* `sinfo -o %all` has about 45. */
enum { SINFO_COLUMN_LIMIT = 128 };

struct sinfo_cell {
	int start, end; /* in its line */
};

/* All zeros is a table whose columns are not yet known. */
struct sinfo_table {
	int count;
	enum sinfo_field fields[SINFO_COLUMN_LIMIT];
	struct sinfo_cell headings[SINFO_COLUMN_LIMIT];
	char separator; /* between columns; NUL for blanks */
	bool headless;
	bool cut_features;  /* a column of features is too narrow to trust */
	bool narrow_memory; /* the table is that of sinfo -Nl, which also cuts memory */
};

/* Where `line` is a heading with a column of nodes, takes its columns and returns true. */
bool sinfo_heading(struct sinfo_table *table, const char *line);

/* Where `line` starts with nodes and two numbers, takes the columns of a table with no heading. */
bool sinfo_headless(struct sinfo_table *table, const char *line);

/* Cuts a row in place; a field with no column is NULL. Fails where it does not fit the columns. */
bool sinfo_row(const struct sinfo_table *table, char *line, char *values[SINFO_FIELDS]);

#endif
