/* The rows of a table in text, split into cells by libcsv. */
#ifndef TOPOPIPE_ROW_H
#define TOPOPIPE_ROW_H

#include <csv.h>

#include "base/ints.h"
#include "base/text.h"

/* A quote that is never closed would otherwise make one cell of the rest of the file. */
enum { ROW_LIMIT = 1024 * 1024 };

/* Start one with row_open(), and end it with row_close(). */
struct row {
	struct text text;   /* the cells, each with a NUL */
	struct ints starts; /* of each cell */
	size_t size;	    /* of the lines so far */
	bool complete;	    /* false while a quoted cell goes on to the next line */
	struct csv_parser parser;
};

void row_open(struct row *row, struct arena *arena);
void row_close(struct row *row);

/* Begins a row with this line. Where the separator is a space, any run of blanks is one. */
void row_start(struct row *row, const char *line, char separator);

/* The same for a whole row, in which quotes are ordinary characters. */
void row_start_unquoted(struct row *row, const char *line, char separator);

/* Adds the next line to a row that is not complete. */
void row_continue(struct row *row, const char *line);

static inline int row_count(const struct row *row)
{
	return row->starts.count;
}

/* A cell without the blanks around it; "" where there is none, as for a column of NONE. */
char *row_cell(struct row *row, int column);

#endif
