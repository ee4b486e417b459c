#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>

void text_reserve(struct text *text, size_t more)
{
	if (text->bytes && text->length + more < text->capacity)
		return;
	text->capacity = text->length + more + text->length / 2 + 64;
	text->bytes = arena_grow(text->arena, text->bytes, text->capacity, 1);
}

char *text_string(struct text *text)
{
	text_reserve(text, 0);
	text->bytes[text->length] = '\0';
	return text->bytes;
}

void text_add_number(struct text *text, uint64_t number)
{
	size_t digits = 1;

	for (uint64_t rest = number; rest >= 10; rest /= 10)
		digits++;
	text_reserve(text, digits);
	for (size_t i = digits; i-- > 0; number /= 10)
		text->bytes[text->length + i] = (char)('0' + number % 10);
	text->length += digits;
}

void spell_guid(char digits[16], uint64_t guid)
{
#pragma GCC unroll 16
	for (int i = 15; i >= 0; i--, guid >>= 4)
		digits[i] = "0123456789abcdef"[guid & 15];
}

void text_add_guid(struct text *text, uint64_t guid)
{
	char digits[16];

	spell_guid(digits, guid);
	text_add_bytes(text, digits, sizeof digits);
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
	va_list again;

	text_reserve(text, 0);
	va_copy(again, arguments);

	size_t room = text->capacity - text->length;
	int length = vsnprintf(text->bytes + text->length, room, format, arguments);

	if (length > 0 && (size_t)length >= room) {
		text_reserve(text, length);
		vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
	}
	va_end(again);
	text->length += length > 0 ? length : 0;
}

void text_printf(struct text *text, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(text, format, arguments);
	va_end(arguments);
}

/* The length of the valid multi-byte UTF-8 character at `at`, or 0. */
static size_t utf8_character(const unsigned char *at, unsigned *code)
{
	static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};

	if (*at < 0xc0 || *at > 0xf4)
		return 0;

	size_t length = 2 + (*at >= 0xe0) + (*at >= 0xf0);

	*code = *at & (0x7fU >> length);
	for (size_t i = 1; i < length; i++) {
		if ((at[i] & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | (at[i] & 0x3f);
	}
	bool surrogate = *code >= 0xd800 && *code <= 0xdfff;

	return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

/* These reorder or break the text around them, so that one name can pass for another. */
static bool is_direction_control(unsigned code)
{
	return code == 0x61c || code == 0x200e || code == 0x200f ||
	       (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

/* The length of the printable character at `at`, or 0. XML has no U+FFFE or U+FFFF. */
static size_t printable(const unsigned char *at)
{
	unsigned code = 0;

	if (*at < 0x80)
		return *at >= ' ' && *at != 0x7f;

	size_t length = utf8_character(at, &code);

	return code < 0xa0 || (code | 1) == 0xffff || is_direction_control(code) ? 0 : length;
}

static void add_escaped(struct text *text, const char *string, bool backslashes)
{
	static const char special[] = "\t\n\r\\";
	const unsigned char *at = (const unsigned char *)string;

	while (*at) {
		const unsigned char *start = at;
		size_t length;

		while (!(*at == '\\' && backslashes) && (length = printable(at)) > 0)
			at += length;
		text_add_bytes(text, (const char *)start, at - start);
		if (!*at)
			break;

		const char *found = strchr(special, *at);

		if (found)
			text_printf(text, "\\%c", "tnr\\"[found - special]);
		else
			text_printf(text, "\\x%02x", *at);
		at++;
	}
}

/* Whether all eight bytes are printable ASCII, and none a backslash. */
static bool is_plain_word(const char *bytes)
{
	const uint64_t ones = UINT64_MAX / 255;
	uint64_t word;

	memcpy(&word, bytes, sizeof word);

	/* Each term has some byte's top bit set where a byte is low, high, or a backslash. */
	uint64_t odd = (word - ones * ' ') | word | (word + ones) | ((word ^ ones * '\\') - ones);

	return (odd & ones * 0x80) == 0;
}

/* Nearly every string needs no escapes, so it is copied first and checked a word at a time. */
void text_add_escaped(struct text *text, const char *string)
{
	size_t length = strlen(string);
	bool plain = true;

	text_reserve(text, length + sizeof(uint64_t));

	char *copy = memcpy(text->bytes + text->length, string, length);

	memset(copy + length, ' ', sizeof(uint64_t));
	for (size_t i = 0; i < length; i += sizeof(uint64_t))
		plain &= is_plain_word(i + sizeof(uint64_t) <= length ? string + i : copy + i);
	if (plain)
		text->length += length;
	else
		add_escaped(text, string, true);
}

void text_add_printable(struct text *text, const char *string)
{
	add_escaped(text, string, false);
}

/*
 * A spreadsheet takes a cell that starts with = + - or @ for a formula, and an apostrophe before
 * that makes it text. Where the decimal sign is a comma, a cell also starts after each semicolon.
 */
void text_add_csv(struct text *text, const char *string)
{
	size_t start = text->length;

	text_add_printable(text, string);

	const char *cell = text_string(text) + start;
	const char *quote = strpbrk(cell, "\",; ") ? "\"" : "";

	if (!*quote && strspn(cell, "=+-@") == 0)
		return;

	struct arena scratch = {0};

	cell = arena_strdup(&scratch, cell);
	text->length = start;
	text_add(text, quote);
	for (const char *at = cell; *at; at++) {
		if ((at == cell || at[-1] == ';') && strspn(at + strspn(at, " \""), "=+-@") > 0)
			text_add_char(text, '\'');
		if (*at == '"')
			text_add_char(text, '"');
		text_add_char(text, *at);
	}
	text_add(text, quote);
	arena_free(&scratch);
}

void text_add_json(struct text *text, const char *string)
{
	text_add_char(text, '"');
	for (const unsigned char *at = (const unsigned char *)string; *at;) {
		size_t length = printable(at);
		unsigned code = *at;

		if (length > 0) {
			if (*at == '"' || *at == '\\')
				text_add_char(text, '\\');
			text_add_bytes(text, (const char *)at, length);
		} else {
			length = *at < 0x80 ? 1 : utf8_character(at, &code);
			text_printf(text, "\\u%04x", length > 0 ? code : 0xfffd);
		}
		at += length > 0 ? length : 1;
	}
	text_add_char(text, '"');
}

const char *escaped(struct arena *arena, const char *string)
{
	struct text text = {.arena = arena};

	text_add_escaped(&text, string);
	return text_string(&text);
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};
	va_list arguments;

	va_start(arguments, format);
	text_vprintf(&text, format, arguments);
	va_end(arguments);

	char *string = arena_strdup(arena, text_string(&text));

	arena_free(&scratch);
	return string;
}
