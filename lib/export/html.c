/* export_html(): the files of page/, with the rows in them. */
#include "export/html.h"

#include <stdlib.h>

#include "base/output.h"

/* Made from page/ by build.mk. */
extern const unsigned char page_markup[], page_style[], page_script[];

static void add_networks(struct rows *rows, const struct summary *summary)
{
	rows_open_member(rows, "networks");
	for (int i = 0; i < summary->network_count; i++) {
		rows_open(rows);
		rows_string(rows, summary->networks[i].type);
		rows_int(rows, summary->networks[i].cables);
		rows_close(rows);
	}
	rows_close(rows);
}

static void add_summary(struct rows *rows, const struct summary *summary)
{
	char *bytes = NULL, *rest;
	size_t length;
	FILE *file = open_memstream(&bytes, &length);

	rows_open_member(rows, "summary");
	if (file)
		summary_write_text(summary, false, file);
	if (file && fclose(file) == 0)
		for (char *line = strtok_r(bytes, "\n", &rest); line;
		     line = strtok_r(NULL, "\n", &rest))
			rows_string(rows, line);
	free(bytes);
	rows_close(rows);
}

static void add_about(struct rows *rows, const struct page_content *content)
{
	rows_open_member(rows, "about");
	rows_string(rows, content->title);
	rows_string(rows, TOPOPIPE_VERSION);
	rows_int(rows, content->options.plan != NULL);
	rows_int(rows, content->options.baseline != NULL);
	rows_open(rows);
	for (int i = 0; i < content->options.ignored.count; i++)
		rows_string(rows, lint_checks[content->options.ignored.at[i]].code);
	rows_close(rows);
	rows_close(rows);
}

static void add_data(struct rows *rows, const struct page_content *content)
{
	text_add_char(&rows->text, '{');
	add_fabric_rows(rows, content);
	add_finding_rows(rows, content);
	add_networks(rows, content->summary);
	add_summary(rows, content->summary);
	add_about(rows, content);
	rows->text.bytes[rows->text.length - 1] = '}'; /* in the place of the last comma */
}

/* Adds the markup up to `mark`, and returns what follows that. */
static const char *add_until(struct text *text, const char *markup, const char *mark)
{
	const char *end = strstr(markup, mark);

	text_add_bytes(text, markup, (size_t)(end - markup));
	return end + strlen(mark);
}

void export_html(const struct page_content *content, FILE *file)
{
	struct arena scratch = {0};
	struct rows rows = rows_create(&scratch, file);
	const char *markup = add_until(&rows.text, (const char *)page_markup, "/* style */");

	text_add(&rows.text, (const char *)page_style);
	markup = add_until(&rows.text, markup, "/* data */");
	add_data(&rows, content);
	markup = add_until(&rows.text, markup, "/* script */");
	text_add(&rows.text, (const char *)page_script);
	text_add(&rows.text, markup);
	output_text(file, &rows.text);
	arena_free(&scratch);
}
