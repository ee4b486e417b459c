#include "fabric/cables/cells.h"

#include <strings.h>

#include "base/parse.h"

/* Spaces that are narrow or have no width, and a byte-order mark. */
static const char *const invisible[] = {"\xe2\x80\xaf", "\xe2\x80\x89", "\xe2\x80\x8b",
					"\xef\xbb\xbf"};

enum { INVISIBLE_SIZE = 3 };

/* Excel's plain CSV has a no-break space as this one byte. */
#define LEGACY_SPACE '\xa0'

static bool is_ascii(char byte)
{
	return (unsigned char)byte < 0x80;
}

static bool is_invisible(const char *at)
{
	for (int i = 0; i < COUNT_OF(invisible) && !is_ascii(*at); i++)
		if (strncmp(at, invisible[i], INVISIBLE_SIZE) == 0)
			return true;
	return false;
}

char *cell_text(struct row *row, int column)
{
	char *cell = row_cell(row, column);

	while (is_blank(*cell) || *cell == LEGACY_SPACE || is_invisible(cell))
		cell += is_invisible(cell) ? INVISIBLE_SIZE : 1;
	for (char *end = cell + strlen(cell); end > cell; *end = '\0') {
		if (end - cell > INVISIBLE_SIZE && is_invisible(end - INVISIBLE_SIZE))
			end -= INVISIBLE_SIZE;
		else if (is_blank(end[-1]) || (end[-1] == LEGACY_SPACE && is_ascii(end[-2])))
			end--;
		else
			break;
	}
	return cell;
}

static bool is_one_of(const char *cell, const char *const *words)
{
	for (; *words; words++)
		if (to_lower(*cell) == **words && strcasecmp(cell, *words) == 0)
			return true;
	return false;
}

/* Each language has its own names for them, but all end in ! or ?, except "not available". */
bool is_error_value(const char *cell)
{
	static const char *const others[] = {"#n/a", "#nv", "#n/d", "#n/b", "#i/t", NULL};

	if (*cell != '#')
		return take(&cell, "err:") && is_digit(*cell);
	return is_one_of(cell, others) ||
	       (strchr("!?", cell[strlen(cell) - 1]) && !strchr(cell, ' '));
}

enum cell_meaning cell_meaning(const char *cell)
{
	static const char *const nothing[] = {"-",     "--",   "\xe2\x80\x94", "\xe2\x80\x93",
					      "n/a",   "none", "unused",       "spare",
					      "empty", NULL};
	static const char *const undecided[] = {"tbd",	"t.b.d.",  "tba", "tbc", "todo",
						"null", "unknown", "nan", NULL};

	if (!*cell || is_one_of(cell, nothing))
		return CELL_NOTHING;
	if (is_one_of(cell, undecided) || is_error_value(cell) ||
	    (*cell == '?' && !cell[strspn(cell, "?")]))
		return CELL_UNDECIDED;
	return CELL_NAME;
}

void drop_zero_decimals(char *cell)
{
	char *point = cell;

	while (is_digit(*point))
		point++;
	if (point > cell && point[0] == '.' && point[1] == '0' &&
	    !point[1 + strspn(point + 1, "0")])
		*point = '\0';
}

bool mentions(const char *text, const char *word)
{
	for (; *text; text++)
		if (to_lower(*text) == *word && strncasecmp(text, word, strlen(word)) == 0)
			return true;
	return false;
}

bool names_fibre_trunk(const char *label)
{
	return mentions(label, "mpo") || mentions(label, "mtp");
}

bool names_no_data_port(const char *label)
{
	static const char *const stems[] = {"console", "con",	 "psu",	  "ps",	  "pwr",
					    "power",   "outlet", "inlet", "ttys", "serial"};

	for (int i = 0; i < COUNT_OF(stems); i++) {
		size_t length = strlen(stems[i]);

		if (to_lower(*label) == *stems[i] && strncasecmp(label, stems[i], length) == 0 &&
		    !is_letter(label[length]))
			return true;
	}
	return false;
}

bool is_no_data_type(const char *type)
{
	/* A column of types may also have a device's model, such as "PowerEdge R760". */
	take(&type, "dcim.");
	if (!take(&type, "power") && !take(&type, "console") && !take(&type, "circuit"))
		return false;
	take(&type, "s.circuit");
	take(&type, "server");
	return !*type || take(&type, "port") || take(&type, "outlet") || take(&type, "feed") ||
	       take(&type, "termination");
}

bool is_rule(const char *line)
{
	return !line[strspn(line, "-=:|+ \t")] && (strstr(line, "--") || strstr(line, "==") ||
						   (strchr(line, '-') && strchr(line, '|')));
}

/* The length of "](target)" at `at`, or 0. */
static size_t link_target_length(const char *at)
{
	size_t length = at[0] == ']' && at[1] == '(' ? 2 + strcspn(at + 2, ")|]") : 0;

	return length > 0 && at[length] == ')' ? length + 1 : 0;
}

void remove_markdown(char *line)
{
	char *to = line, *bracket = NULL;

	for (const char *at = line; *at; at++) {
		size_t target = bracket ? link_target_length(at) : 0;

		if (*at == '\\' && at[1] && strchr("\\`*_#[]<>|", at[1])) {
			at++;
			*to++ = *at == '|' ? '/' : *at; /* a bar would end the cell */
		} else if (target > 0) {
			memmove(bracket, bracket + 1, (size_t)(--to - bracket));
			at += target - 1;
			bracket = NULL;
		} else if (*at != '`' && *at != '*') {
			bracket = *at == '[' ? to : bracket;
			*to++ = *at;
		}
	}
	*to = '\0';
}

/* "strict" is left off, since it would make one edge of all cables between two devices. */
const char *start_of_dot(const char *line)
{
	take(&line, "strict ");

	const char *start = skip_blanks(line);

	if ((!take(&line, "graph") && !take(&line, "digraph")) || !strchr(" \t\"{", *line))
		return NULL;
	line = skip_blanks(line);
	if (take(&line, "\""))
		line += strcspn(line, "\"") + (strchr(line, '"') != NULL);
	else
		line += strcspn(line, " \t{[,;|");
	line = skip_blanks(line);
	return *line == '{' || (!*line && to_lower(*start) == *start) ? start : NULL;
}
