/* A growing string, and ways to add untrusted text to it so that it stays text. */
#ifndef TOPOPIPE_TEXT_H
#define TOPOPIPE_TEXT_H

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

/* Start one as `struct text text = {.arena = arena}`; set `length` to 0 to use it again. */
struct text {
	struct arena *arena;
	char *bytes;
	size_t length, capacity;
};

/* Makes room for `more` bytes and a NUL. */
void text_reserve(struct text *text, size_t more);

static inline void text_add_bytes(struct text *text, const char *bytes, size_t length)
{
	if (!text->bytes || text->length + length >= text->capacity)
		text_reserve(text, length);
	memcpy(text->bytes + text->length, bytes, length);
	text->length += length;
}

static inline void text_add(struct text *text, const char *string)
{
	text_add_bytes(text, string, strlen(string));
}

static inline void text_add_char(struct text *text, char byte)
{
	text_add_bytes(text, &byte, 1);
}

void text_add_number(struct text *text, uint64_t number);

/* A GUID is spelled as 16 lower-case hex digits; the first function adds no NUL. */
void spell_guid(char digits[16], uint64_t guid);
void text_add_guid(struct text *text, uint64_t guid);

void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(struct text *text, const char *format, va_list arguments)
	__attribute__((format(printf, 2, 0)));

/*
 * Adds `string` with the graph format's escapes: \t \n \r \\, and \xHH for other control
 * characters, Unicode's direction controls and invalid UTF-8. The result is one line of valid
 * UTF-8, safe on a terminal.
 */
void text_add_escaped(struct text *text, const char *string);

/* The same for a format with quoting of its own, such as XML or CSV: backslashes stay single. */
void text_add_printable(struct text *text, const char *string);

/* Adds a cell of CSV, which a spreadsheet does not take for a formula. */
void text_add_csv(struct text *text, const char *string);

/* Adds a quoted JSON string. A byte that is not valid UTF-8 becomes U+FFFD. */
void text_add_json(struct text *text, const char *string);

/* The text so far, NUL-terminated; valid until the next addition. */
char *text_string(struct text *text);

/* A formatted string in `arena`. */
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* `string` as text_add_escaped() writes it. */
const char *escaped(struct arena *arena, const char *string);

#endif
