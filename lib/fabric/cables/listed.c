/* Adding to the list of cables, for the reader of each format. */
#include "fabric/cables/listed.h"

#include "fabric/named/spelling.h"

bool is_usable_name(const char *name)
{
	return *name && strlen(name) <= LABEL_LIMIT && !strchr(name, '\n');
}

struct plug cable_table_plug(struct cable_table *table, const char *device, const char *label)
{
	int id = names_add(&table->labels, label);

	return (struct plug){names_add(&table->spellings, device), table->labels.at[id]};
}

void cable_table_add(struct cable_table *table, const struct listed_cable *cable)
{
	table->cables = arena_grow(table->graph->arena, table->cables, (size_t)table->count + 1,
				   sizeof *cable);
	table->cables[table->count++] = *cable;
}
