/* A plan's own columns, such as rack and cable ID, which become tags for the work order. */
#include "base/parse.h"
#include "fabric/cables/cells.h"
#include "fabric/cables/columns.h"

/* The rest of a long heading is left out of its tag's key. */
enum { MOST_WORDS = 6, WORD_LIMIT = 20 };

/* Headings that have one key whatever a site calls them. Of two for one key, the earlier gets it.
 */
static const struct {
	const char *key, *headings;
	bool is_of_end;
} usual[] = {
	{"rack", " rack cabinet cab rack_name rack_id rack_no rack_number ", true},
	{"unit",
	 " u ru unit position elevation rack_u rack_unit rack_position u_height u_position ", true},
	{"row", " row ", true},
	{"room", " room ", true},
	{"cable", " cable_id cable_label cable_no cable_number "},
	{"cable", " label "},
	{"cable", " cable "},
	{"cable", " id "},
};

/* "StartDeviceLocation", "rack #" and "U1" fall apart as a reader would expect. */
static bool starts_word(const char *heading, const char *at)
{
	if (at == heading || is_digit(*at) != is_digit(at[-1]))
		return true;
	return !is_digit(*at) &&
	       (!is_letter(at[-1]) || (to_lower(*at) != *at && to_lower(at[-1]) == at[-1]));
}

static struct strings words_of(struct arena *arena, const char *heading)
{
	struct strings words = {0};
	char *word = NULL;

	for (const char *at = heading; *at; at++) {
		if (!is_letter(*at) && !is_digit(*at))
			continue;
		if (!word || starts_word(heading, at)) {
			if (words.count == MOST_WORDS)
				break;
			strings_add(arena, &words, word = arena_alloc(arena, WORD_LIMIT + 1, 1));
		}
		if (strlen(word) < WORD_LIMIT)
			word[strlen(word)] = to_lower(*at);
	}
	return words;
}

/* "Side A Rack" and "A End Device Rack" say no more than "A Rack". */
static bool is_filler(const char *word)
{
	return strcmp(word, "side") == 0 || strcmp(word, "end") == 0 ||
	       strcmp(word, "device") == 0 || strcmp(word, "node") == 0;
}

/* Takes the word that names an end out of `words`, and returns that end or NONE. */
static int take_side(const struct columns *columns, struct strings *words)
{
	int side = NONE, position = 0, kept = 0;

	for (int i = 0; i < words->count && words->count > 1; i++) {
		int named = columns_side_named(columns, words->at[i]);

		if (named != NONE && (side == NONE || is_filler(words->at[position]))) {
			side = named;
			position = i;
		}
	}
	for (int i = 0; i < words->count; i++)
		if (side == NONE || (i != position && !is_filler(words->at[i])))
			words->at[kept++] = words->at[i];
	words->count = kept;
	return side;
}

struct heading {
	struct own_column column; /* its key still lacks the prefix */
	int usual;		  /* a row of that table, or NONE */
};

static struct heading read_heading(struct arena *arena, const struct columns *columns, int column,
				   const char *cell)
{
	struct strings words = words_of(arena, cell);
	struct heading heading = {{column, take_side(columns, &words)}, NONE};
	struct text key = {.arena = arena};

	for (int i = 0; i < words.count; i++)
		text_printf(&key, "%s%s", i > 0 ? "_" : "", words.at[i]);
	if (words.count == 0)
		text_printf(&key, "column_%d", column + 1);
	heading.column.key = text_string(&key);

	const char *padded = arena_printf(arena, " %s ", heading.column.key);

	for (int i = 0; i < COUNT_OF(usual) && heading.usual == NONE; i++)
		if (strstr(usual[i].headings, padded))
			heading.usual = i;
	if (heading.usual != NONE && usual[heading.usual].is_of_end)
		heading.column.key = usual[heading.usual].key;
	return heading;
}

static void choose_cable_id(struct heading *headings, int count)
{
	struct heading *best = NULL;

	for (struct heading *at = headings; at < headings + count; at++)
		if (at->usual != NONE && !usual[at->usual].is_of_end && at->column.side == NONE &&
		    (!best || at->usual < best->usual))
			best = at;
	if (best)
		best->column.key = usual[best->usual].key;
}

/*
 * A heading that comes twice is of one end and then of the other. A rack that comes once is of the
 * first device, unless it stands after the second.
 */
static void find_unsaid_sides(struct arena *arena, const struct columns *columns,
			      struct heading *headings, int count)
{
	int first_side = columns->ends[1][FIELD_DEVICE] < columns->ends[0][FIELD_DEVICE];
	struct names keys = {.arena = arena};
	int *earlier = ints_filled(arena, count, NONE);

	for (int i = 0; i < count; i++) {
		struct own_column *column = &headings[i].column;

		if (column->side != NONE)
			continue;

		int *twin = &earlier[names_add(&keys, column->key)];

		if (*twin != NONE) {
			headings[*twin].column.side = first_side;
			column->side = !first_side;
			continue;
		}
		*twin = i;
		if (headings[i].usual != NONE && usual[headings[i].usual].is_of_end &&
		    column->position < columns->ends[!first_side][FIELD_DEVICE])
			column->side = first_side;
	}
}

static bool is_read(const struct columns *columns, int column)
{
	for (int field = 0; field < FIELD_COUNT; field++)
		if (columns->ends[0][field] == column || columns->ends[1][field] == column)
			return true;
	return column == columns->gbps || column == columns->speed || column == columns->width;
}

static int by_key(const void *headings, int a, int b)
{
	const struct heading *at = headings;

	return strcmp(at[a].column.key, at[b].column.key);
}

struct own_columns own_columns_of(struct arena *arena, const struct columns *columns,
				  struct row *header)
{
	struct arena scratch = {0};
	struct heading *headings = arena_alloc(&scratch, row_count(header), sizeof *headings);
	struct names taken = {.arena = &scratch};
	int count = 0;

	for (int i = 0; i < row_count(header); i++)
		if (*row_cell(header, i) && !is_read(columns, i))
			headings[count++] = read_heading(&scratch, columns, i, row_cell(header, i));
	choose_cable_id(headings, count);
	find_unsaid_sides(&scratch, columns, headings, count);
	for (struct heading *at = headings; at < headings + count; at++) {
		const char *key = at->column.key;
		int known = taken.count;

		/* No heading gives a key with two underscores in a row. */
		if (names_add(&taken, arena_printf(&scratch, "%d%s", at->column.side, key)) < known)
			key = arena_printf(&scratch, "%s__%d", key, at->column.position + 1);
		at->column.key = arena_printf(arena, "plan_%s", key);
	}

	struct own_columns own = {arena_alloc(arena, count, sizeof *own.at), count};
	int *order = ints_sequence(&scratch, count);

	ints_sort(order, count, by_key, headings);
	for (int i = 0; i < count; i++)
		own.at[i] = headings[order[i]].column;
	arena_free(&scratch);
	return own;
}

const char *own_columns_tags(struct arena *arena, struct own_columns own, int side, struct row *row,
			     struct text *scratch)
{
	scratch->length = 0;
	for (const struct own_column *at = own.at; at < own.at + own.count; at++) {
		const char *cell = at->side == side ? cell_text(row, at->position) : "";

		if (*cell && !is_error_value(cell))
			tags_append(scratch, at->key, cell);
	}
	return scratch->length > 0 ? tags_take(arena, scratch) : NO_TAGS;
}
