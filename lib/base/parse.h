/*
 * Taking a line apart from left to right, whatever the locale.
 *
 * Each take_ function skips blanks, then either consumes what it names, advances `*at` and
 * returns true, or returns false and leaves `*at` alone.
 */
#ifndef TOPOPIPE_PARSE_H
#define TOPOPIPE_PARSE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline bool is_blank(char byte)
{
	return byte == ' ' || byte == '\t';
}

static inline bool is_digit(char byte)
{
	return byte >= '0' && byte <= '9';
}

static inline char to_lower(char byte)
{
	return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool is_letter(char byte)
{
	return to_lower(byte) >= 'a' && to_lower(byte) <= 'z';
}

static inline const char *skip_blanks(const char *at)
{
	while (is_blank(*at))
		at++;
	return at;
}

/*
 * Takes `word`, which is given in lower case, in any case. Inlined and unrolled, a literal word
 * costs one comparison a letter.
 */
__attribute__((always_inline)) static inline bool take(const char **at, const char *word)
{
	const char *next = skip_blanks(*at);
	size_t length = strlen(word);

#pragma GCC unroll 8
	for (size_t i = 0; i < length; i++)
		if ((next[i] | (is_letter(word[i]) ? 'a' - 'A' : 0)) != word[i])
			return false;
	*at = next + length;
	return true;
}

/* Takes a decimal number from 0 to `most`. */
static inline bool take_number(const char **at, int most, int *number)
{
	const char *next = skip_blanks(*at);
	int64_t value = 0;

	if (!is_digit(*next))
		return false;
	for (; is_digit(*next); next++) {
		value = value * 10 + (*next - '0');
		if (value > most)
			return false;
	}
	*number = (int)value;
	*at = next;
	return true;
}

/* Takes a decimal number of up to 64 bits. */
bool take_wide_number(const char **at, uint64_t *number);

/* Takes a hex number of up to 64 bits, with or without 0x. */
bool take_hex(const char **at, uint64_t *number);

/* Whether all of `string` is a decimal number from 0 to `most`. */
bool parse_number(const char *string, int most, int *number);

/* Whether all of `string` is a GUID: hex, with or without 0x, or four groups with colons. */
bool parse_guid(const char *string, uint64_t *guid);

/* What follows the last slash of `path`, or all of it. Unlike basename(), it changes nothing. */
const char *path_tail(const char *path);

/* Cuts blanks off both ends, in place. */
char *trim(char *string);

/*
 * Removes what a screen adds to copied text, in place: colour and cursor codes go, and no-break
 * spaces become spaces. Returns whether there were any.
 */
bool remove_display_codes(char *line);

/* Like strcmp, but runs of digits compare as numbers: n9 comes before n10. */
int natural_compare(const char *a, const char *b);

/* A number whose order is close to that of natural_compare(), for a quick first sort. */
uint64_t natural_key(const char *name);

#endif
