/* What people and spreadsheets write in a plan's cells and lines. */
#ifndef TOPOPIPE_CELLS_H
#define TOPOPIPE_CELLS_H

#include "fabric/table/row.h"

/* A cell as row_cell() gives it, less the invisible characters around it. */
char *cell_text(struct row *row, int column);

enum cell_meaning {
	CELL_NAME,
	CELL_NOTHING,	/* empty, or a word such as "spare" */
	CELL_UNDECIDED, /* "TBD", or a spreadsheet's error */
};

enum cell_meaning cell_meaning(const char *cell);

/* Whether it is what a failed formula leaves, such as #N/A or #REF!. */
bool is_error_value(const char *cell);

/* Makes "7" of "7.0", as a spreadsheet may save a whole number. */
void drop_zero_decimals(char *cell);

/* Whether a port of this name, or a port or cable of this type, is for power or a console. */
bool names_no_data_port(const char *label);
bool is_no_data_type(const char *type);

/* Whether `text` holds `word`, which is given in lower case, in any case. */
bool mentions(const char *text, const char *word);

/* Whether a port's label names a connector with many fibres, as "MPO1" does. */
bool names_fibre_trunk(const char *label);

/* Whether a line only draws a table, as "|---|:--:|" and "+---+---+" do. */
bool is_rule(const char *line);

/* Removes the marks of code, bold text and links from a row of a table in Markdown, in place. */
void remove_markdown(char *line);

/* If a graph in DOT starts on this line, returns where; else NULL. */
const char *start_of_dot(const char *line);

#endif
