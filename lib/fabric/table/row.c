#include "fabric/table/row.h"

#include "base/parse.h"

/* libcsv's buffer grows by this much at a time. */
enum { BUFFER_STEP = 64 * 1024 };

void row_open(struct row *row, struct arena *arena)
{
	*row = (struct row){.text.arena = arena, .complete = true};
	csv_init(&row->parser, 0);
	csv_set_blk_size(&row->parser, BUFFER_STEP);
}

void row_close(struct row *row)
{
	csv_free(&row->parser);
}

static void add_cell(void *bytes, size_t length, void *context)
{
	struct row *row = context;

	if (length == 0 && csv_get_delim(&row->parser) == ' ')
		return;
	ints_add(row->text.arena, &row->starts, (int)row->text.length);
	text_add_bytes(&row->text, length > 0 ? bytes : "", length);
	text_add_char(&row->text, '\0');
}

static void end_row(int byte, void *context)
{
	struct row *row = context;

	(void)byte;
	row->complete = true;
}

void row_start(struct row *row, const char *line, char separator)
{
	if (!row->complete)
		csv_fini(&row->parser, NULL, NULL, NULL);
	csv_set_opts(&row->parser, CSV_REPALL_NL);
	csv_set_delim(&row->parser, (unsigned char)separator);
	row->size = row->text.length = 0;
	row->starts.count = 0;
	text_add_char(&row->text, '\0'); /* the cell that is not there */
	row_continue(row, line);
}

void row_start_unquoted(struct row *row, const char *line, char separator)
{
	csv_set_quote(&row->parser, '\0');
	row_start(row, line, separator);
	csv_set_quote(&row->parser, CSV_QUOTE);
}

void row_continue(struct row *row, const char *line)
{
	size_t length = strlen(line);

	row->size += length + 1;
	row->complete = false;
	csv_parse(&row->parser, line, length, add_cell, end_row, row);
	csv_parse(&row->parser, "\n", 1, add_cell, end_row, row);
}

char *row_cell(struct row *row, int column)
{
	return trim(row->text.bytes +
		    (column >= 0 && column < row_count(row) ? row->starts.at[column] : 0));
}
