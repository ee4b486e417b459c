#include "slurm/nodes/sinfo_table.h"

#include <string.h>
#include <strings.h>

#include "base/parse.h"

/* sinfo cuts a heading to the width of its column, so `least` letters are enough. */
static const struct {
	const char *title;
	int least;
	enum sinfo_field field;
} titles[] = {
	{"NODELIST", 6, SINFO_NODES},
	{"HOSTNAMES", 6, SINFO_NODES},
	{"CPUS", 3, SINFO_CPUS},
	{"MEMORY", 3, SINFO_MEMORY},
	{"AVAIL_FEATURES", 7, SINFO_FEATURES},
	{"FEATURES", 8, SINFO_FEATURES},
	{"STATE", 5, SINFO_STATE},
	{"PARTITION", 4, SINFO_PARTITION},
	{"GRES", 4, SINFO_GRES},
	{"REASON", 6, SINFO_REASON},
};

/* Returns how many cells there are, up to the limit. */
static int split(const char *line, char separator, struct sinfo_cell cells[SINFO_COLUMN_LIMIT])
{
	int count = 0;

	for (const char *at = skip_blanks(line);
	     count < SINFO_COLUMN_LIMIT && (*at || separator);) {
		const char *next = at +
				   strcspn(at, separator ? (const char[]){separator, 0} : " \t"),
			   *end = next;

		while (end > at && is_blank(end[-1]))
			end--;
		cells[count++] = (struct sinfo_cell){(int)(at - line), (int)(end - line)};
		if (!*next)
			break;
		at = skip_blanks(next + 1);
	}
	return count;
}

static int find_title(const char *line, struct sinfo_cell cell)
{
	int length = cell.end - cell.start;

	for (int i = 0; i < COUNT_OF(titles); i++)
		if (length >= titles[i].least &&
		    strncasecmp(line + cell.start, titles[i].title, length) == 0)
			return i;
	return NONE;
}

bool sinfo_heading(struct sinfo_table *table, const char *line)
{
	struct sinfo_table found = {.separator = line[strcspn(line, "|;,")]};
	bool has_nodes = false;

	/* No heading has a digit, and a command line has a dash. */
	if (line[strcspn(line, "0123456789-")])
		return false;
	found.count = split(line, found.separator, found.headings);
	for (int i = 0; i < found.count; i++) {
		int title = find_title(line, found.headings[i]);
		int length = found.headings[i].end - found.headings[i].start;
		enum sinfo_field field = title == NONE ? SINFO_UNUSED : titles[title].field;

		if (field == SINFO_FEATURES && titles[title].title[length]) {
			found.cut_features = true;
			field = SINFO_UNUSED;
		}
		/* Slurm's name for a node counts, which its host name need not be. */
		if (field == SINFO_NODES && has_nodes && title > 0)
			field = SINFO_UNUSED;
		has_nodes |= field == SINFO_NODES;
		found.fields[i] = field;
	}
	found.narrow_memory = found.cut_features && strstr(line, " MEMORY TMP_DISK ");
	if (has_nodes)
		*table = found;
	return has_nodes;
}

bool sinfo_headless(struct sinfo_table *table, const char *line)
{
	struct sinfo_table found = {.separator = line[strcspn(line, "|")], .headless = true};
	struct sinfo_cell *cells = found.headings;

	found.count = split(line, found.separator, cells);
	if (found.count <= SINFO_MEMORY || found.count > SINFO_FIELDS)
		return false;
	for (int i = 0; i < found.count; i++) {
		found.fields[i] = (enum sinfo_field)i;
		if ((i == SINFO_CPUS || i == SINFO_MEMORY) &&
		    (int)strspn(line + cells[i].start, "0123456789+.K") <
			    max_int(cells[i].end - cells[i].start, 1))
			return false;
	}
	/* Features may be empty, and blanks then do not show their column. */
	if (found.count == SINFO_FEATURES && !found.separator)
		found.fields[found.count++] = SINFO_FEATURES;
	*table = found;
	return true;
}

/* Whether a value shares an edge with its heading, and has not run into a neighbour's. */
static bool is_under(const struct sinfo_table *table, struct sinfo_cell cell, int column)
{
	const struct sinfo_cell *heading = &table->headings[column];

	return (cell.start == heading->start || cell.end == heading->end) &&
	       (column == 0 || cell.start > heading[-1].end) &&
	       (column == table->count - 1 || cell.end < heading[1].start);
}

/* With empty values, each of the others is known by the left or right edge of its heading. */
static bool align(const struct sinfo_table *table, struct sinfo_cell *cells, int count)
{
	for (int column = table->count - 1; column >= 0; column--) {
		bool under = count > 0 && is_under(table, cells[count - 1], column);

		if (count > column + 1)
			return false;
		cells[column] = under ? cells[--count] : (struct sinfo_cell){NONE, NONE};
	}
	return count == 0;
}

/* Gives the words that are too many to the reason why a node is down. */
static bool fold_reason(const struct sinfo_table *table, struct sinfo_cell *cells, int count)
{
	for (int i = 0; i < table->count; i++)
		if (table->fields[i] == SINFO_REASON) {
			memmove(cells + i, cells + i + count - table->count,
				(size_t)(table->count - i) * sizeof *cells);
			return true;
		}
	return false;
}

/* Whether the last column can be empty after the value `before`, however the row is aligned. */
static bool may_be_empty(const struct sinfo_table *table, const char *before)
{
	enum sinfo_field last = table->fields[table->count - 1];

	return !table->separator &&
	       (last == SINFO_FEATURES || (last == SINFO_NODES && take(&before, "n/a")));
}

bool sinfo_row(const struct sinfo_table *table, char *line, char *values[SINFO_FIELDS])
{
	struct sinfo_cell cells[SINFO_COLUMN_LIMIT];
	int count = split(line, table->separator, cells), length = (int)strlen(line);

	if (count == table->count - 1 && count > 0 &&
	    may_be_empty(table, line + cells[count - 1].start))
		cells[count++] = (struct sinfo_cell){NONE, NONE};
	if (count < table->count && (table->separator || !align(table, cells, count)))
		return false;
	if (count > table->count && !fold_reason(table, cells, count))
		return false;
	memset(values, 0, SINFO_FIELDS * sizeof *values);
	for (int i = 0; i < table->count; i++) {
		struct sinfo_cell cell =
			cells[i].start == NONE ? (struct sinfo_cell){length, length} : cells[i];

		line[cell.end] = '\0';
		if (table->fields[i] < SINFO_FIELDS)
			values[table->fields[i]] = line + cell.start;
	}
	return true;
}
