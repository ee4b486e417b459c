/* The keys of findings, and the files that list them. */
#include "base/parse.h"
#include "lint/checks.h"

/* Blanks become slashes, and what a shell, a URL or a comment would misread becomes %XX. */
static void add_as_word(struct text *word, const char *at)
{
	for (; *at; at++)
		if (is_letter(*at) || is_digit(*at) || strchr("-_.:/", *at))
			text_add_char(word, *at);
		else if (*at == ' ')
			text_add_char(word, '/');
		else
			text_printf(word, "%%%02X", (unsigned char)*at);
}

void finish_key(struct linter *linter, struct lint_finding *finding)
{
	struct text *word = &linter->key;
	int taken = linter->keys.count;

	word->length = 0;
	add_as_word(word, finding->key);

	size_t length = word->length;

	for (int twin = 2; names_add(&linter->keys, text_string(word)) < taken; twin++) {
		word->length = length;
		text_printf(word, "+%d", twin);
	}
	finding->key = linter->keys.at[taken];
}

static bool starts_with_code(const char *key)
{
	size_t length = strspn(key, "abcdefghijklmnopqrstuvwxyz-");

	return length > 0 && key[length] == '/';
}

bool lint_read_keys(struct arena *arena, struct input *input, struct strings *keys)
{
	/* jq prints quotes, the cron job brackets, and the work order several keys in a cell. */
	static const char between[] = " \t\",;[]";

	for (char *line; (line = input_line(input));) {
		remove_display_codes(line);
		line[strcspn(line, "#")] = '\0';

		for (char *rest, *key = strtok_r(line, between, &rest); key;
		     key = strtok_r(NULL, between, &rest)) {
			if (!starts_with_code(key))
				return input_error(
					input,
					"'%.60s' is not a key; take keys from graph-lint "
					"--json, and put '#' before a comment",
					key);
			strings_add(arena, keys, arena_strdup(arena, key));
		}
	}
	return !input->failed;
}
