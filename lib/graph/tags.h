/*
 * A record's key=value tags.
 *
 * They are one block of "key=value" strings, sorted by key and closed by an empty string, so that
 * tags which a filter does not use cost only a copy. Values are unescaped. A block never changes:
 * setting a tag returns a new one. NO_TAGS is the empty block.
 */
#ifndef TOPOPIPE_TAGS_H
#define TOPOPIPE_TAGS_H

#include <stdbool.h>

#include "base/text.h"

#define NO_TAGS ""

/* To visit each: for (const char *tag = tags; *tag; tag = tag_next(tag)) */
static inline const char *tag_next(const char *tag)
{
	return tag + strlen(tag) + 1;
}

static inline const char *tag_value(const char *tag)
{
	return strchr(tag, '=') + 1;
}

static inline int tag_key_length(const char *tag)
{
	return (int)(strchr(tag, '=') - tag);
}

/* Orders two tags, or bare keys, by key. */
int tag_compare(const char *a, const char *b);

/* The value of `key`, or NULL. */
const char *tags_get(const char *tags, const char *key);

/* The value of `key`, or `otherwise`. */
const char *tags_get_or(const char *tags, const char *key, const char *otherwise);

/* Whether `key` has exactly this value. */
bool tags_have(const char *tags, const char *key, const char *value);

/* The value as a whole number from 0 to INT_MAX, or `otherwise` where it is absent or none. */
int tags_int(const char *tags, const char *key, int otherwise);

/* The value as a plain decimal such as 54.56, or 0 where it is absent or none. */
double tags_real(const char *tags, const char *key);

/* Whether the value is a plain decimal, and not a name or a list that only looks like one. */
bool tag_is_number(const char *tag);

/* `tags` with `key` set, or removed where `value` is NULL. */
const char *tags_set(struct arena *arena, const char *tags, const char *key, const char *value);
const char *tags_set_int(struct arena *arena, const char *tags, const char *key, int64_t value);

/* Written with at most two decimals and no needless zeros. */
const char *tags_set_real(struct arena *arena, const char *tags, const char *key, double value);

/* All tags of both; where both have a key, `later` wins. */
const char *tags_unite(struct arena *arena, const char *earlier, const char *later);

/* The first tag of `later` whose key has another value in `earlier`, or NULL. */
const char *tags_clash(const char *earlier, const char *later);

/*
 * To build many blocks quickly: append tags to `block` in key order, skipping a NULL value, then
 * take the result, which empties `block`.
 */
void tags_append(struct text *block, const char *key, const char *value);
void tags_append_int(struct text *block, const char *key, int value);	   /* skips a negative */
void tags_append_guid(struct text *block, const char *key, uint64_t guid); /* skips 0 */
const char *tags_take(struct arena *arena, struct text *block);

#endif
