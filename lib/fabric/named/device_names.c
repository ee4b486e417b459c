#include "fabric/named/device_names.h"

#include <strings.h>

#include "base/parse.h"
#include "fabric/named/spelling.h"

struct key {
	char text[LABEL_LIMIT + 1];
};

static struct key lower(const char *name, size_t length)
{
	struct key key;
	size_t i = 0;

	for (; i < length && i < LABEL_LIMIT; i++)
		key.text[i] = to_lower(name[i]);
	key.text[i] = '\0';
	return key;
}

/* By spelling: whether its short name comes with more than one domain. */
static bool *find_ambiguous(struct arena *arena, const struct names *spellings)
{
	struct names shorts = {.arena = arena};
	int *short_of = ints_filled(arena, spellings->count, 0);
	const char **full = arena_alloc(arena, spellings->count, sizeof *full); /* by short name */
	bool *several = arena_alloc(arena, spellings->count, sizeof *several);
	bool *ambiguous = arena_alloc(arena, spellings->count, sizeof *ambiguous);

	for (int i = 0; i < spellings->count; i++) {
		const char *name = spellings->at[i];
		size_t length = short_name_length(name);
		struct key key = lower(name, length);
		int id = short_of[i] = names_add(&shorts, key.text);

		if (!name[length])
			continue;
		several[id] |= full[id] && strcasecmp(full[id], name) != 0;
		full[id] = name;
	}
	for (int i = 0; i < spellings->count; i++)
		ambiguous[i] = several[short_of[i]];
	return ambiguous;
}

struct device_names device_names_group(struct arena *arena, const struct names *spellings,
				       bool keep_domain)
{
	struct arena scratch = {0};
	const bool *ambiguous = find_ambiguous(&scratch, spellings);
	struct device_names names = {
		.device_of = ints_filled(arena, spellings->count, NONE),
		.keys.arena = arena,
		.shown = arena_alloc(arena, spellings->count, sizeof(const char *)),
	};

	for (int i = 0; i < spellings->count; i++) {
		const char *name = spellings->at[i];
		size_t length = ambiguous[i] ? strlen(name) : short_name_length(name);
		struct key key = lower(name, length);
		const char **shown =
			&names.shown[names.device_of[i] = names_add(&names.keys, key.text)];

		if (keep_domain)
			length = strlen(name);
		if (!*shown || length > strlen(*shown))
			*shown = arena_copy(arena, name, length);
	}
	arena_free(&scratch);
	return names;
}

int device_names_find(const struct device_names *names, const char *name)
{
	struct key full = lower(name, strlen(name)), brief = lower(name, short_name_length(name));
	int device = names_find(&names->keys, full.text);

	return device != NONE ? device : names_find(&names->keys, brief.text);
}
