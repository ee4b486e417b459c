#include "same/hosts.h"

#include <strings.h>

#include "base/hostlist.h"
#include "base/parse.h"

/* What a comparison of names leaves aside. Each includes those before it. */
enum leniency { ANY_CASE, ANY_DOMAIN, ANY_IB_ENDING, ANY_ZEROS, LENIENCY_COUNT };

size_t short_name_length(const char *name)
{
	const char *last_dot = strrchr(name, '.');
	bool has_domain = last_dot && *name != '.' && is_letter(last_dot[1]) && is_host_name(name);

	return has_domain ? strcspn(name, ".") : strlen(name);
}

static size_t without_ending(const char *name, size_t length, const char *ending)
{
	size_t size = strlen(ending);

	return length > size && strncasecmp(name + length - size, ending, size) == 0 ? length - size
										     : length;
}

static void add_lower(struct text *text, const char *name, size_t length, bool keep_zeros)
{
	bool in_number = false;

	for (size_t i = 0; i < length; i++) {
		if (!keep_zeros && name[i] == '0' && !in_number && is_digit(name[i + 1]))
			continue;
		in_number = is_digit(name[i]);
		text_add_char(text, to_lower(name[i]));
	}
}

void text_add_name_key(struct text *text, const char *name)
{
	add_lower(text, name, strlen(name), false);
}

/* What all spellings of `name` have in common. It takes the place of what `key` held. */
static const char *key_of_name(struct text *key, const char *name, enum leniency leniency)
{
	size_t length = leniency >= ANY_DOMAIN ? short_name_length(name) : strlen(name);

	if (leniency >= ANY_IB_ENDING)
		length = without_ending(name, without_ending(name, length, "-ib0"), "-ib");
	key->length = 0;
	add_lower(key, name, length, leniency < ANY_ZEROS);
	return text_string(key);
}

static bool have_two_domains(const char *a, const char *b)
{
	a += short_name_length(a);
	b += short_name_length(b);
	return *a && *b && strcasecmp(a, b) != 0;
}

struct host_matcher {
	struct strings names;
	const struct names *others;
	int *match;   /* by name */
	bool *is_new; /* by name: `others` lacks this very spelling */
	bool *taken;  /* by other name */
};

static void match_leniently(struct host_matcher *matcher, enum leniency leniency)
{
	struct arena scratch = {0};
	struct strings names = matcher->names;
	const struct names *others = matcher->others;
	struct names keys = {.arena = &scratch};
	struct text key = {.arena = &scratch};
	struct entries own = {0}, other = {0};

	for (int i = 0; i < others->count; i++)
		if (!matcher->taken[i])
			entries_add(&scratch, &other,
				    names_add(&keys, key_of_name(&key, others->at[i], leniency)),
				    i);
	for (int i = 0; i < names.count && keys.count > 0; i++)
		if (matcher->is_new[i] && matcher->match[i] == NONE)
			entries_add(&scratch, &own,
				    names_find(&keys, key_of_name(&key, names.at[i], leniency)), i);

	struct lists own_by_key = entries_group(&scratch, keys.count, &own);
	struct lists other_by_key = entries_group(&scratch, keys.count, &other);

	for (int i = 0; i < keys.count; i++) {
		struct ints a = lists_get(&own_by_key, i), b = lists_get(&other_by_key, i);

		if (a.count != 1 || b.count != 1 ||
		    have_two_domains(names.at[a.at[0]], others->at[b.at[0]]))
			continue;
		matcher->match[a.at[0]] = b.at[0];
		matcher->taken[b.at[0]] = true;
	}
	arena_free(&scratch);
}

int *match_hosts(struct arena *arena, struct strings names, const struct names *others)
{
	struct arena scratch = {0};
	struct host_matcher matcher = {names, others, ints_filled(arena, names.count, NONE),
				       arena_alloc(&scratch, names.count, sizeof(bool)),
				       arena_alloc(&scratch, others->count, sizeof(bool))};
	bool any_new = false;

	for (int i = 0; i < names.count; i++) {
		int id = names_find(others, names.at[i]);

		matcher.is_new[i] = id == NONE;
		any_new |= id == NONE;
		if (id != NONE && !matcher.taken[id]) {
			matcher.match[i] = id;
			matcher.taken[id] = true;
		}
	}
	for (enum leniency leniency = 0; any_new && leniency < LENIENCY_COUNT; leniency++)
		match_leniently(&matcher, leniency);
	arena_free(&scratch);
	return matcher.match;
}

struct strings respell_hosts(struct arena *arena, struct strings names, const struct names *others)
{
	const int *match = match_hosts(arena, names, others);
	struct strings spelled = {0};

	for (int i = 0; i < names.count; i++)
		strings_add(arena, &spelled, match[i] == NONE ? names.at[i] : others->at[match[i]]);
	return spelled;
}

/* By spelling: whether its short name comes with more than one domain. */
static bool *find_ambiguous(struct arena *arena, const struct names *spellings)
{
	struct names shorts = {.arena = arena};
	struct text key = {.arena = arena};
	int *short_of = ints_filled(arena, spellings->count, 0);
	const char **full = arena_alloc(arena, spellings->count, sizeof *full); /* by short name */
	bool *several = arena_alloc(arena, spellings->count, sizeof *several);
	bool *ambiguous = arena_alloc(arena, spellings->count, sizeof *ambiguous);

	for (int i = 0; i < spellings->count; i++) {
		const char *name = spellings->at[i];
		int id = short_of[i] = names_add(&shorts, key_of_name(&key, name, ANY_DOMAIN));

		if (!name[key.length])
			continue;
		several[id] |= full[id] && have_two_domains(full[id], name);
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
	struct text key = {.arena = &scratch};
	const bool *ambiguous = find_ambiguous(&scratch, spellings);
	struct device_names names = {
		.device_of = ints_filled(arena, spellings->count, NONE),
		.keys.arena = arena,
		.shown = arena_alloc(arena, spellings->count, sizeof(const char *)),
	};

	for (int i = 0; i < spellings->count; i++) {
		const char *name = spellings->at[i];
		int device = names.device_of[i] = names_add(
			&names.keys, key_of_name(&key, name, ambiguous[i] ? ANY_CASE : ANY_DOMAIN));
		size_t length = keep_domain ? strlen(name) : key.length;

		if (!names.shown[device] || length > strlen(names.shown[device]))
			names.shown[device] = arena_copy(arena, name, length);
	}
	arena_free(&scratch);
	return names;
}

int device_names_find(const struct device_names *names, const char *name)
{
	struct arena scratch = {0};
	struct text key = {.arena = &scratch};
	int device = names_find(&names->keys, key_of_name(&key, name, ANY_CASE));

	if (device == NONE)
		device = names_find(&names->keys, key_of_name(&key, name, ANY_DOMAIN));
	arena_free(&scratch);
	return device;
}
