#include "base/hostlist.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "base/parse.h"

/* Any number of this many digits fits the 64 bits that Slurm keeps it in. */
enum { MOST_DIGITS = 18 };

/* With the limit on names, this bounds an expansion's memory. */
enum { LIST_BYTE_LIMIT = 64 * 1024 * 1024 };

enum { BRIEF_LENGTH = 60 };

const char hostlist_too_long[] = "it expands past the limit of 1000000 names or 64 MiB";

struct range {
	uint64_t low, high;
	int width;
};

struct expansion {
	struct arena *arena;
	struct strings *names;
	char name[HOST_NAME_LIMIT + 1];
};

bool is_host_name(const char *name)
{
	size_t length = 0;

	if (*name == '-' || *name == '.' || strcasecmp(name, "ALL") == 0 ||
	    strcasecmp(name, "DEFAULT") == 0)
		return false;
	for (; name[length]; length++)
		if (!is_letter(name[length]) && !is_digit(name[length]) &&
		    !strchr("-_.", name[length]))
			return false;
	return length > 0 && length <= HOST_NAME_LIMIT;
}

/* Returns how many digits it took, or 0 where there is no number that fits. */
static int take_digits(const char **at, uint64_t *number)
{
	int digits = 0;

	for (*number = 0; is_digit(**at); ++*at, digits++)
		if (__builtin_mul_overflow(*number, 10, number) ||
		    __builtin_add_overflow(*number, **at - '0', number))
			return 0;
	return digits;
}

/* Takes "3" or "3-9", and stops at the ',' or ']' after it. */
static const char *take_range(const char **at, struct range *range)
{
	range->width = take_digits(at, &range->low);
	range->high = range->low;
	if (range->width > 0 && **at == '-') {
		++*at;
		if (take_digits(at, &range->high) == 0)
			range->width = 0;
	}
	if (!**at)
		return "a '[' is not closed";
	if (range->width == 0 || (**at != ',' && **at != ']'))
		return "brackets must hold numbers and ranges, such as [1-4,7]";
	if (range->high < range->low)
		return "a range runs backwards";
	if (range->high - range->low >= HOSTLIST_RANGE_LIMIT)
		return "a range holds more than 65536 names";
	return NULL;
}

static bool ends_item(char byte)
{
	return !byte || byte == ',' || is_blank(byte) || byte == '\n' || byte == '\r';
}

/* Checks the item at `*at` and advances past it. It may yield `room` names, and adds to `bytes`. */
static const char *check_item(const char **at, int room, double *bytes)
{
	double names = 1, length = 0;

	for (; !ends_item(**at); ++*at) {
		double choices = 0;
		int widest = 0;

		if (**at == ']')
			return "a ']' has no '['";
		while (**at == '[' ? choices == 0 : choices > 0 && **at == ',') {
			struct range range;
			++*at;
			const char *fault = take_range(at, &range);

			if (fault)
				return fault;
			choices += (double)(range.high - range.low + 1);
			widest = max_int(widest,
					 snprintf(NULL, 0, "%0*" PRIu64, range.width, range.high));
		}
		names *= choices > 0 ? choices : 1;
		length += max_int(widest, 1);
	}
	if (length > HOST_NAME_LIMIT)
		return "a name is longer than 255 bytes";
	*bytes += names * length;
	if (names > room || *bytes > LIST_BYTE_LIMIT)
		return hostlist_too_long;
	return NULL;
}

/* Expands the rest of a checked item; the first `length` bytes of the name are in place. */
static void expand_item(struct expansion *to, const char *at, size_t length)
{
	while (!ends_item(*at) && *at != '[')
		to->name[length++] = *at++;
	if (*at != '[') {
		strings_add(to->arena, to->names, arena_copy(to->arena, to->name, length));
		return;
	}
	for (const char *rest = strchr(at, ']') + 1; *at != ']';) {
		struct range range;

		at++;
		take_range(&at, &range);
		for (uint64_t step = 0; step <= range.high - range.low; step++) {
			int digits = snprintf(to->name + length, sizeof to->name - length,
					      "%0*" PRIu64, range.width, range.low + step);

			expand_item(to, rest, length + digits);
		}
	}
}

const char *hostlist_expand(struct arena *arena, const char *list, struct strings *names)
{
	struct expansion to = {.arena = arena, .names = names};
	double bytes = 0;

	for (const char *at = list; *at;) {
		const char *item = at;

		if (ends_item(*at)) {
			at++;
			continue;
		}
		const char *fault = check_item(&at, HOSTLIST_NAME_LIMIT - names->count, &bytes);

		if (fault)
			return fault;
		expand_item(&to, item, 0);
	}
	return NULL;
}

/* A name as a prefix and its last digits. Digits past MOST_DIGITS stay in the prefix. */
struct numbered {
	const char *name;
	size_t prefix;
	int width;
	uint64_t number;
};

static struct numbered split(const char *name)
{
	struct numbered split = {.name = name, .prefix = strlen(name)};

	for (int i = 0; i < MOST_DIGITS && split.prefix > 0 && is_digit(name[split.prefix - 1]);
	     i++)
		split.prefix--;
	name += split.prefix;
	split.width = take_digits(&name, &split.number);
	return split;
}

static bool share_bracket(const struct numbered *a, const struct numbered *b)
{
	return a->width > 0 && b->width > 0 && a->prefix == b->prefix &&
	       memcmp(a->name, b->name, a->prefix) == 0;
}

/* Adds the run of consecutive names that starts at `first`; returns where the next one starts. */
static int add_run(struct text *text, struct strings names, int first)
{
	struct numbered low = split(names.at[first]);
	int end = first + 1;

	for (; end < names.count && end - first < HOSTLIST_RANGE_LIMIT; end++) {
		struct numbered next = split(names.at[end]);
		bool padded_alike = next.width == low.width ||
				    (next.width > low.width && next.name[next.prefix] != '0');

		if (!share_bracket(&low, &next) || !padded_alike ||
		    next.number != low.number + (uint64_t)(end - first))
			break;
	}
	text_add(text, low.name + low.prefix);
	if (end > first + 1) {
		text_add_char(text, '-');
		text_add(text, names.at[end - 1] + low.prefix);
	}
	return end;
}

static bool continues(struct strings names, int index, const struct numbered *first)
{
	if (index >= names.count)
		return false;

	struct numbered next = split(names.at[index]);

	return share_bracket(first, &next);
}

void hostlist_add(struct text *text, struct strings names)
{
	for (int i = 0; i < names.count;) {
		struct numbered first = split(names.at[i]);
		/* Slurm would read a longer tail as one number, unless a bracket splits it. */
		bool long_tail = first.prefix > 0 && is_digit(first.name[first.prefix - 1]);

		if (i > 0)
			text_add_char(text, ',');
		if (!long_tail && !continues(names, i + 1, &first)) {
			text_add(text, names.at[i++]);
			continue;
		}
		text_add_bytes(text, first.name, first.prefix);
		for (char separator = '['; continues(names, i, &first); separator = ',') {
			text_add_char(text, separator);
			i = add_run(text, names, i);
		}
		text_add_char(text, ']');
	}
}

const char *hostlist_string(struct arena *arena, struct strings names)
{
	struct text text = {.arena = arena};

	hostlist_add(&text, names);
	return text_string(&text);
}

const char *hostlist_brief(struct arena *arena, struct strings names)
{
	const char *list = hostlist_string(arena, names);

	if (strlen(list) <= BRIEF_LENGTH)
		return list;

	const char *comma = strchr(list + BRIEF_LENGTH / 2, ',');

	if (!comma)
		return list;

	const char *bracket = strpbrk(comma, "[]");

	return arena_printf(arena, "%.*s,...%s", (int)(comma - list), list,
			    bracket && *bracket == ']' ? "]" : "");
}

/* Slurm refuses names over 64 bytes, and keeps a name's last digits in 64 bits. */
enum { SWITCH_NAME_LIMIT = 63, SWITCH_DIGIT_LIMIT = 18 };

bool is_switch_name(const char *name)
{
	size_t length = 0, digits = 0;

	for (; name[length]; length++) {
		if (!is_letter(name[length]) && !is_digit(name[length]) &&
		    !strchr("-_", name[length]))
			return false;
		digits = is_digit(name[length]) ? digits + 1 : 0;
	}
	return is_letter(*name) && length <= SWITCH_NAME_LIMIT && digits <= SWITCH_DIGIT_LIMIT;
}
