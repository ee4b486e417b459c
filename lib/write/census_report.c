#include "write/census_report.h"

#include "base/hostlist.h"
#include "base/output.h"

enum column { NODES, CPUS, MEMORY, FEATURES, GRES, IDLE, HOSTLIST, COLUMNS };

/* A longer value pushes the rest of its own row aside, not that of every row. */
enum { WIDEST_COLUMN = 48 };

static const char *const titles[COLUMNS] = {"Nodes", "CPUs", "Memory",	"Features",
					    "GRES",  "Idle", "Hostlist"};

static void fill_cells(struct arena *arena, const struct census_row *row, const char **cells)
{
	cells[NODES] = arena_printf(arena, "%d", row->nodes.count);
	cells[CPUS] = tags_get_or(row->tags, "cpus", "-");
	cells[MEMORY] = tags_get_or(row->tags, "memory_mib", "-");
	cells[FEATURES] = escaped(arena, tags_get_or(row->tags, "features", "-"));
	cells[GRES] = escaped(arena, tags_get_or(row->tags, "gres", "-"));
	cells[IDLE] = row->idle == NONE ? "-" : arena_printf(arena, "%d", row->idle);
	cells[HOSTLIST] = hostlist_string(arena, row->nodes);
}

/* The GRES column keeps its width of 0, and is left out, unless some node has any. */
static void widen(struct arena *arena, const struct census_leaf *leaf, int *widths)
{
	for (int i = 0; i < leaf->row_count; i++) {
		const char *cells[COLUMNS];

		fill_cells(arena, &leaf->rows[i], cells);
		for (int c = 0; c < HOSTLIST; c++)
			if (c != GRES || tags_get(leaf->rows[i].tags, "gres"))
				widths[c] = max_int(max_int(widths[c], (int)strlen(titles[c])),
						    min_int((int)strlen(cells[c]), WIDEST_COLUMN));
	}
}

static void print_cells(const char *const *cells, const int *widths, FILE *file)
{
	for (int c = 0; c < HOSTLIST; c++)
		if (widths[c] > 0)
			fprintf(file, "  %*s", c == FEATURES || c == GRES ? -widths[c] : widths[c],
				cells[c]);
	fprintf(file, "  %s\n", cells[HOSTLIST]);
}

static void print_leaf(struct arena *arena, const char *title, const struct census_leaf *leaf,
		       const int *widths, FILE *file)
{
	fprintf(file, "%s: %d node%s", escaped(arena, title), leaf->nodes, plural(leaf->nodes));
	if (leaf->nodes > 0 && leaf->idle != NONE)
		fprintf(file, ", %d idle", leaf->idle);
	if (leaf->unknown.count > 0)
		fprintf(file, "; out of date: Slurm no longer has %s",
			escaped(arena, hostlist_string(arena, leaf->unknown)));
	fputc('\n', file);
	if (leaf->row_count > 0)
		print_cells(titles, widths, file);
	for (int i = 0; i < leaf->row_count; i++) {
		const char *cells[COLUMNS];

		fill_cells(arena, &leaf->rows[i], cells);
		print_cells(cells, widths, file);
	}
}

void census_write(const struct census *census, FILE *file)
{
	struct arena scratch = {0};
	int widths[COLUMNS] = {0};

	for (int i = 0; i < census->count; i++)
		widen(&scratch, &census->leaves[i], widths);
	widen(&scratch, &census->unplaced, widths);
	for (int i = 0; i < census->count; i++) {
		const struct census_leaf *leaf = &census->leaves[i];

		print_leaf(&scratch,
			   arena_printf(&scratch, "%s %s", topology_noun(census->kind), leaf->name),
			   leaf, widths, file);
		if (i + 1 < census->count || census->unplaced.nodes > 0)
			fputc('\n', file);
	}
	if (census->unplaced.nodes > 0)
		print_leaf(&scratch, "under no switch", &census->unplaced, widths, file);
	arena_free(&scratch);
}

static void add_count(struct text *json, const char *key, int count)
{
	if (count == NONE)
		text_printf(json, "\"%s\": null, ", key);
	else
		text_printf(json, "\"%s\": %d, ", key, count);
}

/* Adds a list with commas as an array. GRES has commas in parentheses too: gpu:4(S:0,2). */
static void add_items(struct text *json, const char *key, const char *list)
{
	text_printf(json, "\"%s\": [", key);
	for (const char *end = list; *list; list = end += *end == ',') {
		for (bool inside = false; *end && (inside || *end != ','); end++)
			inside = *end == '(' || (inside && *end != ')');
		text_add_json(json, arena_copy(json->arena, list, (size_t)(end - list)));
		text_add(json, *end && end[1] ? ", " : "");
	}
	text_add(json, "], ");
}

static void add_rows(struct text *json, const struct census_leaf *leaf)
{
	add_count(json, "nodes", leaf->nodes);
	add_count(json, "idle", leaf->idle);
	text_add(json, "\"groups\": [");
	for (int i = 0; i < leaf->row_count; i++) {
		const struct census_row *row = &leaf->rows[i];

		text_add(json, i > 0 ? ",\n      {" : "\n      {");
		add_count(json, "nodes", row->nodes.count);
		add_count(json, "idle", row->idle);
		add_count(json, "cpus", tags_int(row->tags, "cpus", NONE));
		add_count(json, "memory_mib", tags_int(row->tags, "memory_mib", NONE));
		add_items(json, "features", tags_get_or(row->tags, "features", ""));
		add_items(json, "gres", tags_get_or(row->tags, "gres", ""));
		text_add(json, "\"hostlist\": ");
		text_add_json(json, hostlist_string(json->arena, row->nodes));
		text_add_char(json, '}');
	}
	text_add(json, "]}");
}

void census_write_json(const struct census *census, FILE *file)
{
	struct arena scratch = {0};
	struct text json = {.arena = &scratch};

	text_add(&json, "{\n  \"format\": \"switch-report/1\",\n  \"switches\": [");
	for (int i = 0; i < census->count; i++) {
		const struct census_leaf *leaf = &census->leaves[i];

		text_add(&json, i > 0 ? ",\n    {\"name\": " : "\n    {\"name\": ");
		text_add_json(&json, leaf->name);
		text_printf(&json, ", \"out_of_date\": %s, \"unknown\": ",
			    leaf->unknown.count > 0 ? "true" : "false");
		text_add_json(&json, hostlist_string(&scratch, leaf->unknown));
		text_add(&json, ", ");
		add_rows(&json, leaf);
		output_text_if_full(file, &json);
	}
	text_add(&json, "\n  ],\n  \"unplaced\": {");
	add_rows(&json, &census->unplaced);
	text_add(&json, "\n}\n");
	output_text(file, &json);
	arena_free(&scratch);
}
