/* struct rows. Each value is followed by a comma, which closing its array takes back. */
#include <stdlib.h>

#include "base/output.h"
#include "export/html.h"

struct rows rows_create(struct arena *arena, FILE *file)
{
	return (struct rows){arena, file, {arena}, {arena}, {arena}};
}

void rows_string(struct rows *rows, const char *string)
{
	rows->printable.length = rows->quoted.length = 0;
	text_add_printable(&rows->printable, string ? string : "");
	text_add_json(&rows->quoted, text_string(&rows->printable));
	for (const char *at = text_string(&rows->quoted); *at; at++)
		if (*at == '<')
			text_add(&rows->text, "\\u003c");
		else
			text_add_char(&rows->text, *at);
	text_add_char(&rows->text, ',');
}

void rows_int(struct rows *rows, int value)
{
	if (value < 0)
		text_add_char(&rows->text, '-');
	text_add_number(&rows->text, (uint64_t)abs(value));
	text_add_char(&rows->text, ',');
}

void rows_ints(struct rows *rows, struct ints ints)
{
	rows_open(rows);
	for (int i = 0; i < ints.count; i++)
		rows_int(rows, ints.at[i]);
	rows_close(rows);
}

void rows_strings(struct rows *rows, struct strings strings)
{
	rows_open(rows);
	for (int i = 0; i < strings.count; i++)
		rows_string(rows, strings.at[i]);
	rows_close(rows);
}

void rows_open(struct rows *rows)
{
	if (rows->file)
		output_text_if_full(rows->file, &rows->text);
	text_add_char(&rows->text, '[');
}

void rows_open_member(struct rows *rows, const char *key)
{
	text_printf(&rows->text, "\n\"%s\":[", key);
}

/* Where the text ends in `kept` and then `dropped`, takes the second back. */
static bool take_back(struct text *text, const char *kept, const char *dropped)
{
	size_t first = strlen(kept), second = strlen(dropped);

	if (text->length < first + second ||
	    memcmp(text->bytes + text->length - second - first, kept, first) != 0 ||
	    memcmp(text->bytes + text->length - second, dropped, second) != 0)
		return false;
	text->length -= second;
	return true;
}

void rows_close(struct rows *rows)
{
	take_back(&rows->text, "", ",");
	text_add(&rows->text, "],");
}

void rows_close_short(struct rows *rows)
{
	while (take_back(&rows->text, ",", "0,") || take_back(&rows->text, ",", "\"\","))
		continue;
	rows_close(rows);
}
