/* The rows that graph-export writes, which keep their devices' IDs and their ports' numbers. */
#include "fabric/cables/columns.h"

#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/named/spelling.h"
#include "fabric/scan/naming.h"

bool is_exported(const struct columns *columns)
{
	for (int side = 0; side < 2; side++)
		if (columns->ends[side][FIELD_ID] == NONE ||
		    columns->ends[side][FIELD_KIND] == NONE)
			return false;
	return true;
}

/* A cell without the apostrophes that keep a spreadsheet from taking it for a formula; or NULL. */
static const char *text_of(struct row *row, int column)
{
	char *cell = row_cell(row, column), *to = cell;

	for (const char *at = cell; *at; at++) {
		bool guards = *at == '\'' && (at == cell || at[-1] == ';') &&
			      strspn(at + 1 + strspn(at + 1, " \""), "=+-@") > 0;

		if (!guards)
			*to++ = *at;
	}
	*to = '\0';
	return *cell ? cell : NULL;
}

static enum kind kind_of_id(const char *id, uint64_t *guid)
{
	enum kind kind = take(&id, "s-")   ? KIND_SWITCH
			 : take(&id, "h-") ? KIND_ADAPTER
			 : take(&id, "r-") ? KIND_ROUTER
					   : KIND_ABSENT;

	return strlen(id) == 16 && parse_guid(id, guid) ? kind : KIND_ABSENT;
}

static bool is_aggregation(const char *desc)
{
	struct identity identity;

	naming_identify(&(struct naming){0}, desc, &identity);
	return identity.is_aggregation_node;
}

static const char *node_tags(struct arena *arena, struct row *row, const int *at, enum kind kind,
			     uint64_t guid)
{
	struct arena scratch = {0};
	struct text tags = {.arena = &scratch};
	const char *name = text_of(row, at[FIELD_DEVICE]), *desc = text_of(row, at[FIELD_DESC]);
	bool has_host = kind == KIND_ADAPTER && name && is_host_name(name) &&
			strcmp(name, row_cell(row, at[FIELD_ID])) != 0;

	tags_append(&tags, "desc", desc);
	tags_append(&tags, "dev", text_of(row, at[FIELD_ADAPTER]));
	tags_append(&tags, "host", has_host ? name : NULL);
	tags_append(&tags, "name", is_guid_from_name(guid) ? name : NULL);
	if (kind == KIND_ADAPTER && !has_host && desc && is_aggregation(desc))
		tags_append(&tags, "role", "aggregation");

	const char *block = tags_take(arena, &tags);

	arena_free(&scratch);
	return block;
}

static bool add_end(struct graph *graph, struct row *row, const int *at, struct end *end)
{
	char id[NODE_ID_SIZE];
	uint64_t guid = 0;
	enum kind kind = kind_of_id(row_cell(row, at[FIELD_ID]), &guid);
	const char *panel = text_of(row, at[FIELD_PANEL]);

	if (kind == KIND_ABSENT ||
	    !parse_number(row_cell(row, at[FIELD_PORT]), PORT_LIMIT, &end->port))
		return false;
	end->node = entities_find(&graph->nodes, node_id(id, kind, guid));
	if (end->node == NONE)
		end->node =
			graph_add(graph, kind, id, node_tags(graph->arena, row, at, kind, guid));
	if (panel) {
		bool is_number = !panel[strspn(panel, "0123456789")] && !is_guid_from_name(guid);

		graph_add_port(graph, *end,
			       tags_set(graph->arena, NO_TAGS, is_number ? "ext" : "label", panel));
	}
	return true;
}

bool add_exported_row(struct graph *graph, struct row *row, const struct columns *columns,
		      const char *tags, struct input *input)
{
	struct end a, b;

	if (!add_end(graph, row, columns->ends[0], &a) ||
	    !add_end(graph, row, columns->ends[1], &b))
		return input_error(input,
				   "each end needs an ID, such as S-0002c90300000a00, and a port's "
				   "number; or delete both columns of IDs, to go by names");
	graph_add_link(graph, a, b, tags);
	return true;
}
