#include "base/parse.h"

#include <string.h>

bool take_wide_number(const char **at, uint64_t *number)
{
	const char *next = skip_blanks(*at);
	uint64_t value = 0;

	if (!is_digit(*next))
		return false;
	for (; is_digit(*next); next++)
		if (__builtin_mul_overflow(value, 10, &value) ||
		    __builtin_add_overflow(value, *next - '0', &value))
			return false;
	*number = value;
	*at = next;
	return true;
}

bool take_hex(const char **at, uint64_t *number)
{
	/* One more than each digit's value. A table, since GUIDs defeat branch prediction. */
	static const unsigned char digits[256] = {
		['0'] = 1,  ['1'] = 2,	['2'] = 3,  ['3'] = 4,	['4'] = 5,  ['5'] = 6,
		['6'] = 7,  ['7'] = 8,	['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12,
		['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16, ['A'] = 11, ['B'] = 12,
		['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16,
	};
	const char *start = skip_blanks(*at);
	uint64_t value = 0;

	take(&start, "0x");

	const char *next = start;

	for (unsigned digit; (digit = digits[(unsigned char)*next]) != 0; next++)
		value = value << 4 | (digit - 1);
	if (next == start || next - start > 16)
		return false;
	*number = value;
	*at = next;
	return true;
}

bool parse_number(const char *string, int most, int *number)
{
	return is_digit(*string) && take_number(&string, most, number) && !*string;
}

bool parse_guid(const char *string, uint64_t *guid)
{
	if (!take_hex(&string, guid))
		return false;
	if (*string != ':' || *guid > 0xffff)
		return !*string;
	for (int i = 0; i < 3; i++) {
		uint64_t group;

		if (!take(&string, ":") || !take_hex(&string, &group) || group > 0xffff)
			return false;
		*guid = *guid << 16 | group;
	}
	return !*string;
}

const char *path_tail(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

char *trim(char *string)
{
	size_t length = strlen(string);

	while (length > 0 && is_blank(string[length - 1]))
		string[--length] = '\0';
	return string + (skip_blanks(string) - string);
}

bool remove_display_codes(char *line)
{
	line += strcspn(line, "\x1b\xc2"); /* much faster than the loop, and most lines have none */

	const char *at = line;

	while (*at) {
		if (at[0] == '\x1b' && at[1] == '[') {
			at += 2 + strspn(at + 2, "0123456789;?");
			at += *at != '\0';
		} else if (at[0] == '\xc2' && at[1] == '\xa0') {
			*line++ = ' ';
			at += 2;
		} else {
			*line++ = *at++;
		}
	}
	*line = '\0';
	return line != at;
}

/* Compares the numbers at `*a` and `*b`, of any length; where equal, advances past them. */
static int compare_numbers(const char **a, const char **b)
{
	const char *x = *a, *y = *b;
	int order = 0;

	while (*x == '0')
		x++;
	while (*y == '0')
		y++;
	for (; is_digit(*x) && is_digit(*y); x++, y++)
		if (order == 0)
			order = *x - *y;
	*a = x;
	*b = y;
	return is_digit(*x) != is_digit(*y) ? is_digit(*x) - is_digit(*y) : order;
}

int natural_compare(const char *a, const char *b)
{
	size_t same = 0;

	while (a[same] && a[same] == b[same])
		same++;

	/* Names of one pattern differ in numbers of one length, which compare as their bytes do. */
	size_t end = same;

	while (is_digit(a[end]) && is_digit(b[end]))
		end++;
	if (end > same && !is_digit(a[end]) && !is_digit(b[end]))
		return a[same] - b[same];
	while (same > 0 && is_digit(a[same - 1]))
		same--;
	for (const char *x = a + same, *y = b + same; *x || *y;) {
		int order = is_digit(*x) && is_digit(*y)
				    ? compare_numbers(&x, &y)
				    : (unsigned char)*x++ - (unsigned char)*y++;

		if (order != 0)
			return order;
	}
	return strcmp(a, b);
}

/* The first four bytes before a number, then that number. */
uint64_t natural_key(const char *name)
{
	uint64_t key = 0;
	int length = 0, number = 0;

	for (; *name && !is_digit(*name); name++)
		if (length < 4)
			key |= (uint64_t)(unsigned char)*name << (56 - 8 * length++);
	take_number(&name, INT32_MAX, &number);
	return key | (uint64_t)number;
}
