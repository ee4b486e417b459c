#include "fabric/cables/columns.h"

#include "base/parse.h"

/* "#Fields:StartDevice" has 17 letters, and "Destination Interface Name" 24. */
enum { HEADING_LIMIT = 40 };

/* A heading's words say which end it is about, and what of it. */
enum says { SAYS_NOTHING, SAYS_KIND, SAYS_DIRECTION, SAYS_LETTER, SAYS_FIELD };

static const struct words {
	const char *list;
	enum says says;
	int value;
} vocabulary[] = {
	{"fields side number system chassis", SAYS_NOTHING},
	{"host hostname server", SAYS_KIND, KIND_HOST},
	{"switch leaf spine tor", SAYS_KIND, KIND_SWITCH},
	{"start src source origin from local left near", SAYS_DIRECTION, 0},
	{"end dst dest destination to target remote peer neighbor neighbour right far",
	 SAYS_DIRECTION, 1},
	{"a 1", SAYS_LETTER, 0},
	{"b z 2", SAYS_LETTER, 1},
	{"name", SAYS_FIELD, FIELD_NAME},
	{"dev hca nic adapter", SAYS_FIELD, FIELD_ADAPTER},
	{"device node equipment", SAYS_FIELD, FIELD_DEVICE},
	{"port interface intf iface if termination terminations", SAYS_FIELD, FIELD_PORT},
	{"panel", SAYS_FIELD, FIELD_PANEL},
	{"type", SAYS_FIELD, FIELD_TYPE},
	{"kind", SAYS_FIELD, FIELD_KIND},
	{"id", SAYS_FIELD, FIELD_ID},
	{"desc", SAYS_FIELD, FIELD_DESC},
};

struct heading {
	int field;	     /* or NONE */
	int side;	     /* 0, 1 or NONE */
	const char *subject; /* the word "host", "leaf" or the like, or NULL */
	enum kind kind;	     /* of that */
};

/* The longest word that `text` starts with, or NULL. */
static const char *longest_word(const char *text, size_t *length, const struct words **row)
{
	const char *best = NULL;

	*length = 0;
	for (int i = 0; i < COUNT_OF(vocabulary); i++) {
		for (const char *word = vocabulary[i].list; *word;
		     word = skip_blanks(word + strcspn(word, " "))) {
			size_t size = strcspn(word, " ");

			if (size > *length && strncmp(text, word, size) == 0) {
				best = word;
				*length = size;
				*row = &vocabulary[i];
			}
		}
	}
	return best;
}

/* Takes all of `text` apart into known words. Where several say the same, a later row wins. */
static bool take_words(const char *text, struct heading *heading, const struct words **side_word,
		       const struct words **field_word)
{
	while (*text) {
		const struct words *row = NULL;
		size_t length;
		const char *word = longest_word(text, &length, &row);

		if (!word)
			return false;
		text += length;
		if (row->says == SAYS_KIND) {
			heading->subject = word;
			heading->kind = (enum kind)row->value;
		} else if (row->says != SAYS_NOTHING) {
			const struct words **kept =
				row->says == SAYS_FIELD ? field_word : side_word;

			*kept = *kept && *kept > row ? *kept : row;
		}
	}
	return true;
}

/* Only letters and digits count, in lower case. A heading that is too long comes out empty. */
static void squeeze(char letters[HEADING_LIMIT + 1], const char *cell)
{
	int count = 0;

	for (; *cell && count < HEADING_LIMIT; cell++)
		if (is_letter(*cell) || is_digit(*cell))
			letters[count++] = to_lower(*cell);
	letters[*cell ? 0 : count] = '\0';
}

static struct heading read_heading(const char *letters)
{
	struct heading heading = {NONE, NONE};
	const struct words *side = NULL, *field = NULL;

	if (!take_words(letters, &heading, &side, &field))
		return (struct heading){NONE, NONE};
	heading.side = side ? side->value : NONE;
	if (field)
		heading.field = field->value;
	else if (side || heading.subject)
		heading.field = FIELD_DEVICE;
	if (heading.subject && heading.field == FIELD_NAME)
		heading.field = FIELD_DEVICE;
	return heading;
}

struct header_reader {
	struct columns *columns;
	int last_side;
};

/* "host" and "host port" are of one end, and so are a device and the bare "port" after it. */
static int side_for(struct header_reader *reading, struct heading heading)
{
	int(*ends)[FIELD_COUNT] = reading->columns->ends;
	int side = reading->last_side;

	if (heading.subject) {
		bool is_first =
			reading->columns->subjects[0]
				? reading->columns->subjects[0] == heading.subject
				: ends[0][FIELD_DEVICE] == NONE && ends[0][FIELD_NAME] == NONE;

		side = !is_first;
	}
	if (ends[side][heading.field] != NONE)
		side = !side;
	if (heading.subject && !reading->columns->subjects[side]) {
		reading->columns->subjects[side] = heading.subject;
		reading->columns->kinds[side] = heading.kind;
	}
	return side;
}

static void place_column(struct header_reader *reading, int column, const char *letters, bool sided)
{
	struct heading heading = read_heading(letters);

	if (heading.field == NONE || (heading.side != NONE) != sided ||
	    (!sided && heading.field > FIELD_ADAPTER))
		return;

	int side = sided ? heading.side : side_for(reading, heading);
	int *position = &reading->columns->ends[side][heading.field];

	if (*position == NONE)
		*position = column;
	if (!sided)
		reading->last_side = side;
}

static void place_cable_column(struct columns *columns, int column, const char *letters)
{
	if (strstr(letters, "gbps") || strcmp(letters, "gbs") == 0)
		columns->gbps = column;
	else if (strcmp(letters, "speed") == 0 || strcmp(letters, "rate") == 0)
		columns->speed = column;
	else if (strcmp(letters, "width") == 0)
		columns->width = column;
	else if (strcmp(letters, "type") == 0 || strcmp(letters, "linktype") == 0 ||
		 strcmp(letters, "cabletype") == 0)
		columns->type = column;
}

/* Where `field` has no column, it takes over that of `spare`. */
static void fill_from(int *end, enum field field, enum field spare)
{
	if (end[field] == NONE) {
		end[field] = end[spare];
		end[spare] = NONE;
	}
}

bool columns_from_header(struct columns *columns, struct row *row)
{
	struct header_reader reading = {columns};
	char letters[HEADING_LIMIT + 1];
	bool complete = true;

	*columns = (struct columns){.gbps = NONE, .speed = NONE, .width = NONE, .type = NONE};
	for (int field = 0; field < FIELD_COUNT; field++)
		columns->ends[0][field] = columns->ends[1][field] = NONE;
	for (int sided = 1; sided >= 0; sided--) {
		for (int column = 0; column < row_count(row); column++) {
			squeeze(letters, row_cell(row, column));
			place_column(&reading, column, letters, sided);
			place_cable_column(columns, column, letters);
		}
	}
	for (int side = 0; side < 2; side++) {
		int *end = columns->ends[side];

		fill_from(end, FIELD_DEVICE, FIELD_NAME);
		fill_from(end, FIELD_DEVICE, FIELD_ADAPTER);
		fill_from(end, FIELD_PORT, FIELD_NAME);
		fill_from(end, FIELD_PORT, FIELD_ADAPTER);
		complete &= end[FIELD_DEVICE] != NONE && end[FIELD_PORT] != NONE;
	}
	if (columns->kinds[0] != KIND_SWITCH && columns->kinds[1] != KIND_SWITCH)
		columns->kinds[0] = columns->kinds[1] =
			KIND_ABSENT; /* "host" may mean any device */
	return complete;
}

int columns_side_named(const struct columns *columns, const char *word)
{
	const struct words *row = NULL;
	size_t length;
	const char *known = longest_word(word, &length, &row);

	if (!known || word[length])
		return NONE;
	if (row->says == SAYS_DIRECTION || row->says == SAYS_LETTER)
		return row->value;
	if (known == columns->subjects[0] || known == columns->subjects[1])
		return known == columns->subjects[1];
	return NONE;
}
