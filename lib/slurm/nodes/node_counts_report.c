/* The report of switch-report(1). The caller checks the stream. */
#include "slurm/nodes/node_counts.h"

#include "base/hostlist.h"
#include "base/json.h"

enum column { NODES, CPUS, MEMORY, FEATURES, GRES, IDLE, HOSTLIST, COLUMNS };

/* A longer value pushes the rest of its own row aside, not that of every row. */
enum { WIDEST_COLUMN = 48 };

static const char *const titles[COLUMNS] = {"Nodes", "CPUs", "Memory",	"Features",
					    "GRES",  "Idle", "Hostlist"};

static void fill_cells(struct arena *arena, const struct node_row *row, const char **cells)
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
static void widen(struct arena *arena, const struct leaf_counts *leaf, int *widths)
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

static void print_leaf(struct arena *arena, const char *title, const struct leaf_counts *leaf,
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

void node_counts_write(const struct node_counts *counts, FILE *file)
{
	struct arena scratch = {0};
	int widths[COLUMNS] = {0};

	for (int i = 0; i < counts->count; i++)
		widen(&scratch, &counts->leaves[i], widths);
	widen(&scratch, &counts->unplaced, widths);
	for (int i = 0; i < counts->count; i++) {
		const struct leaf_counts *leaf = &counts->leaves[i];

		print_leaf(&scratch,
			   arena_printf(&scratch, "%s %s", topology_noun(counts->kind), leaf->name),
			   leaf, widths, file);
		if (i + 1 < counts->count || counts->unplaced.nodes > 0)
			fputc('\n', file);
	}
	if (counts->unplaced.nodes > 0)
		print_leaf(&scratch, "under no switch", &counts->unplaced, widths, file);
	arena_free(&scratch);
}

/* Adds a list with commas as an array. GRES has commas in parentheses too: gpu:4(S:0,2). */
static void add_items(struct json *json, const char *key, const char *list)
{
	json_open_array(json, key);
	for (const char *end = list; *list; list = end += *end == ',') {
		for (bool inside = false; *end && (inside || *end != ','); end++)
			inside = *end == '(' || (inside && *end != ')');
		json_add_string(json, NULL, arena_copy(&json->scratch, list, (size_t)(end - list)));
	}
	json_close(json);
}

static void add_rows(struct json *json, const struct leaf_counts *leaf)
{
	json_add_count(json, "nodes", leaf->nodes);
	json_add_count(json, "idle", leaf->idle);
	json_open_array(json, "groups");
	for (int i = 0; i < leaf->row_count; i++) {
		const struct node_row *row = &leaf->rows[i];

		json_open_object(json, NULL);
		json_add_count(json, "nodes", row->nodes.count);
		json_add_count(json, "idle", row->idle);
		json_add_count(json, "cpus", tags_int(row->tags, "cpus", NONE));
		json_add_count(json, "memory_mib", tags_int(row->tags, "memory_mib", NONE));
		add_items(json, "features", tags_get_or(row->tags, "features", ""));
		add_items(json, "gres", tags_get_or(row->tags, "gres", ""));
		json_add_string(json, "hostlist", hostlist_string(&json->scratch, row->nodes));
		json_close(json);
	}
	json_close(json);
}

void node_counts_write_json(const struct node_counts *counts, FILE *file)
{
	struct json json;

	json_start(&json, file, "switch-report/1");
	json_open_array(&json, "switches");
	for (int i = 0; i < counts->count; i++) {
		const struct leaf_counts *leaf = &counts->leaves[i];

		json_open_object(&json, NULL);
		json_add_string(&json, "name", leaf->name);
		json_add_bool(&json, "out_of_date", leaf->unknown.count > 0);
		json_add_string(&json, "unknown", hostlist_string(&json.scratch, leaf->unknown));
		add_rows(&json, leaf);
		json_close(&json);
	}
	json_close(&json);
	json_open_object(&json, "unplaced");
	add_rows(&json, &counts->unplaced);
	json_finish(&json);
}
