#include "graph/tags.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/parse.h"

static int key_byte(const char *at)
{
	return *at == '=' ? 0 : (unsigned char)*at;
}

int tag_compare(const char *a, const char *b)
{
	while (key_byte(a) != 0 && *a == *b) {
		a++;
		b++;
	}
	return key_byte(a) - key_byte(b);
}

const char *tags_get(const char *tags, const char *key)
{
	for (const char *tag = tags; *tag; tag = tag_next(tag))
		if (tag_compare(tag, key) == 0)
			return tag_value(tag);
	return NULL;
}

const char *tags_get_or(const char *tags, const char *key, const char *otherwise)
{
	const char *value = tags_get(tags, key);

	return value ? value : otherwise;
}

bool tags_have(const char *tags, const char *key, const char *value)
{
	const char *found = tags_get(tags, key);

	return found && strcmp(found, value) == 0;
}

int tags_int(const char *tags, const char *key, int otherwise)
{
	int number;

	return parse_number(tags_get_or(tags, key, ""), INT_MAX, &number) ? number : otherwise;
}

double tags_real(const char *tags, const char *key)
{
	enum { MOST_DIGITS = 20 }; /* keeps every sum finite */
	const char *value = tags_get_or(tags, key, "");
	size_t length = strspn(value, "0123456789.");
	int whole;
	char *end;

	if (parse_number(value, INT_MAX, &whole))
		return whole;
	if (value[length] || length > MOST_DIGITS)
		return 0;

	double number = strtod(value, &end);

	return *end ? 0 : number;
}

bool tag_is_number(const char *tag)
{
	enum { MOST_DIGITS = 15 }; /* what a double holds exactly, and fewer than a GUID has */
	static const char *const text_keys[] = {"coords", "desc", "dev",       "features",
						"host",	  "lids", "near_gpus", "partitions",
						"subnet", "via"};
	const char *value = tag_value(tag), *digits = value + (*value == '-');
	size_t whole = strspn(digits, "0123456789");
	size_t fraction = digits[whole] == '.' ? strspn(digits + whole + 1, "0123456789") : 0;

	if (whole == 0 || (whole > 1 && *digits == '0') || whole + fraction > MOST_DIGITS ||
	    digits[whole + fraction + (fraction > 0)])
		return false;
	for (int i = 0; i < COUNT_OF(text_keys); i++)
		if (tag_compare(tag, text_keys[i]) == 0)
			return false;
	return true;
}

static size_t tags_size(const char *tags)
{
	const char *end = tags;

	while (*end)
		end = tag_next(end);
	return end - tags;
}

const char *tags_set(struct arena *arena, const char *tags, const char *key, const char *value)
{
	const char *place = tags;

	while (*place && tag_compare(place, key) < 0)
		place = tag_next(place);

	const char *rest = *place && tag_compare(place, key) == 0 ? tag_next(place) : place;
	size_t before = place - tags, after = tags_size(rest);
	size_t added = value ? strlen(key) + strlen(value) + 2 : 0;
	char *block = arena_alloc(arena, before + added + after + 1, 1);

	memcpy(block, tags, before);
	if (value)
		stpcpy(stpcpy(stpcpy(block + before, key), "="), value);
	memcpy(block + before + added, rest, after);
	return block;
}

const char *tags_set_int(struct arena *arena, const char *tags, const char *key, int64_t value)
{
	char digits[24];

	snprintf(digits, sizeof digits, "%" PRId64, value);
	return tags_set(arena, tags, key, digits);
}

const char *tags_set_real(struct arena *arena, const char *tags, const char *key, double value)
{
	char digits[48];

	snprintf(digits, sizeof digits, "%.2f", value);
	for (char *last = digits + strlen(digits) - 1; strchr(digits, '.') && strchr("0.", *last);)
		*last-- = '\0';
	return tags_set(arena, tags, key, digits);
}

const char *tags_unite(struct arena *arena, const char *earlier, const char *later)
{
	if (!*earlier || !*later)
		return *earlier ? earlier : later;

	char *block = arena_alloc(arena, tags_size(earlier) + tags_size(later) + 1, 1);

	for (char *end = block; *earlier || *later;) {
		int order = *earlier && *later ? tag_compare(earlier, later) : *later - *earlier;

		end = stpcpy(end, order < 0 ? earlier : later) + 1;
		earlier = order <= 0 ? tag_next(earlier) : earlier;
		later = order >= 0 ? tag_next(later) : later;
	}
	return block;
}

const char *tags_clash(const char *earlier, const char *later)
{
	while (*earlier && *later) {
		int order = tag_compare(earlier, later);

		if (order == 0 && strcmp(earlier, later) != 0)
			return later;
		earlier = order <= 0 ? tag_next(earlier) : earlier;
		later = order >= 0 ? tag_next(later) : later;
	}
	return NULL;
}

static void append_key(struct text *block, const char *key)
{
	text_add(block, key);
	text_add_char(block, '=');
}

void tags_append(struct text *block, const char *key, const char *value)
{
	if (!value)
		return;
	append_key(block, key);
	text_add_bytes(block, value, strlen(value) + 1);
}

void tags_append_int(struct text *block, const char *key, int value)
{
	if (value < 0)
		return;
	append_key(block, key);
	text_add_number(block, value);
	text_add_char(block, '\0');
}

void tags_append_guid(struct text *block, const char *key, uint64_t guid)
{
	if (guid == 0)
		return;
	append_key(block, key);
	text_add_guid(block, guid);
	text_add_char(block, '\0');
}

const char *tags_take(struct arena *arena, struct text *block)
{
	size_t length = block->length;

	block->length = 0;
	return length > 0 ? arena_copy(arena, block->bytes, length) : NO_TAGS;
}
