#include "fabric/scan/naming.h"

#include <strings.h>

#include "base/parse.h"

struct word {
	const char *at;
	size_t length;
};

/* Cuts a name off the front of `rest`: quoted, or bare up to a comment. */
static char *cut_mapped_name(char *rest)
{
	rest = trim(rest);
	if (*rest != '"') {
		rest[strcspn(rest, "#")] = '\0';
		return trim(rest);
	}
	rest[1 + strcspn(rest + 1, "\"#")] = '\0';
	return rest + 1;
}

/* ibnetdiscover reads digits with no 0x as decimal, and people mean hex. No device has both. */
static void add_mapping(struct naming *naming, const char *number, uint64_t guid, const char *name)
{
	uint64_t decimal;

	guid_map_add(&naming->map, guid, naming->mapped.count);
	if (take_wide_number(&number, &decimal) && !*number)
		guid_map_add(&naming->map, decimal, naming->mapped.count);
	strings_add(naming->map.arena, &naming->mapped, arena_strdup(naming->map.arena, name));
}

bool naming_read_map(struct naming *naming, struct arena *arena, struct input *input)
{
	naming->map.arena = arena;
	for (char *line; (line = input_line(input));) {
		const char *at = skip_blanks(line);
		uint64_t guid;

		if (!*at || *at == '#')
			continue;
		if (at[1] == '-' && strchr("hsr", to_lower(*at)))
			at += 2;

		const char *number = at, *digits = at;
		bool has_guid = take_hex(&at, &guid) || take_wide_number(&digits, &guid);

		at = digits > at ? digits : at;
		if (!has_guid || !strchr(" \t\"#", *at))
			return input_error(input,
					   "not a line of a node name map; write a GUID and a "
					   "name, as in 0x0002c90300001030 \"cn01 mlx5_0\", "
					   "or start the line with #");
		number = arena_copy(arena, number, at - number);

		const char *name = cut_mapped_name(line + (at - line));

		if (*name)
			add_mapping(naming, number, guid, name);
	}
	return !input->failed;
}

const char *naming_mapped(const struct naming *naming, uint64_t guid)
{
	int index = guid_map_find(&naming->map, guid);

	return index == NONE ? NULL : naming->mapped.at[index];
}

static struct word word_at(const char *at)
{
	at = skip_blanks(at);
	return (struct word){at, strcspn(at, " \t")};
}

static struct word word_after(struct word word)
{
	return word_at(word.at + word.length);
}

/* Whether `word` is one of `stems`, in any case, then a digit; or, if `or_bare`, nothing more. */
static bool has_stem(struct word word, const char *const *stems, bool or_bare)
{
	for (; *stems; stems++) {
		const char *at = word.at;

		if (!take(&at, *stems))
			continue;
		if (at == word.at + word.length ? or_bare : is_digit(at[*at == '-']))
			return true;
	}
	return false;
}

/* What follows a host's name where the host has set the description. */
static bool is_device(struct word word)
{
	static const char *const stems[] = {"mlx", "hca", "ibp", "ibs",	  "ibo",   "ibd",
					    "qib", "hfi", "ib",	 "mthca", "ipath", NULL};

	return has_stem(word, stems, false);
}

/* A maker's or product's name, as descriptions have until the host sets its own. */
static bool is_product(struct word word)
{
	static const char *const stems[] = {
		"mellanox",   "technologies", "nvidia",	   "qlogic",	 "voltaire",
		"intel",      "ibm",	      "connectx",  "connectib",	 "connect-ib",
		"infinihost", "infiniband",   "bluefield", "infinipath", NULL,
	};

	return has_stem(word, stems, true);
}

/* Appliances put their maker where a host puts its name. A host of that name is in lower case. */
static bool is_maker(struct word word)
{
	static const char *const stems[] = {
		"atos",	       "bull",	 "bullx",      "cisco",	    "cornelis", "cray",
		"datadirect",  "ddn",	 "dell",       "emc",	    "engenio",	"fujitsu",
		"hp",	       "hpe",	 "huawei",     "isilon",    "lenovo",	"lsi",
		"netapp",      "oracle", "panasas",    "pathscale", "seagate",	"sgi",
		"silverstorm", "sun",	 "supermicro", "topspin",   "xyratex",	NULL,
	};

	return *word.at != to_lower(*word.at) && strcspn(word.at, "0123456789") >= word.length &&
	       (is_product(word) || has_stem(word, stems, true));
}

static bool has_digit(struct word word)
{
	return strcspn(word.at, "0123456789") < word.length;
}

static bool is_part_number(struct word word)
{
	static const char *const stems[] = {"mt", NULL};

	return has_stem(word, stems, false);
}

/* Such as "cn07". Makers start with a capital. */
static bool is_numbered_host(struct word word)
{
	return *word.at >= 'a' && *word.at <= 'z' && has_digit(word) && !is_part_number(word) &&
	       !is_product(word);
}

/*
 * A host writes its name and, nearly always, a device. So a description is the factory's where a
 * product is named before any device, or where it is a phrase of plain words with no device.
 */
static bool is_factory(struct word first, struct word *device)
{
	bool product = false;
	int count = 1;

	for (struct word word = word_after(first); word.length > 0; word = word_after(word)) {
		if (is_device(word)) {
			*device = word;
			return product || (count > 1 && is_product(first));
		}
		product |= is_product(word);
		count++;
	}
	if (count == 2 && !product && !is_product(first))
		*device = word_after(first);
	return product || (count > 1 && is_product(first)) || (count > 2 && !has_digit(first));
}

static void copy_word(char *to, struct word word)
{
	size_t length = word.length <= HOST_NAME_LIMIT ? word.length : 0;

	memcpy(to, word.at, length);
	to[length] = '\0';
}

/* A placeholder, or a device's name left in front where the host had none. */
static bool is_no_name(const char *name)
{
	static const char *const placeholders[] = {"localhost", NULL};
	const char *at = name;

	if (take(&at, "hca-") || take(&at, "mlx4_") || take(&at, "mlx5_"))
		return !at[strspn(at, "0123456789")];
	at = name + strcspn(name, ".");
	return has_stem((struct word){name, at - name}, placeholders, true) &&
	       at - name <= (int)strlen("localhost6");
}

static struct word matched_name(const regex_t *regex, const char *description)
{
	regmatch_t groups[2];

	if (regexec(regex, description, 2, groups, 0) != 0 || groups[1].rm_so < 0)
		return (struct word){"", 0};
	return (struct word){description + groups[1].rm_so, groups[1].rm_eo - groups[1].rm_so};
}

static bool has_letter(const char *name)
{
	while (*name && !is_letter(*name))
		name++;
	return *name;
}

void naming_identify(const struct naming *naming, const char *description,
		     struct identity *identity)
{
	struct word name = word_at(description), device = {"", 0};
	bool factory = (is_factory(name, &device) && !is_numbered_host(name)) || is_maker(name);
	bool unnamed = factory || is_blank(*description);
	const char *rest = description;

	identity->is_aggregation_node = false;
	for (; factory && *rest && !identity->is_aggregation_node; rest++)
		identity->is_aggregation_node = strncasecmp(rest, "aggregation node", 16) == 0;
	if (is_blank(*description) && is_device(name))
		device = name;
	if (naming->regex) {
		name = matched_name(naming->regex, description);
		unnamed = factory && (is_product(name) || is_part_number(name) || is_maker(name));
	}
	copy_word(identity->device, device);
	copy_word(identity->host, name);

	/* An address or a serial number, unless the user's own rule picked it. */
	unnamed |= !naming->regex && !has_letter(identity->host);
	unnamed |= identity->is_aggregation_node || is_no_name(identity->host);
	unnamed |= !is_host_name(identity->host);
	if (unnamed)
		identity->host[0] = '\0';
	else if (!naming->keep_domain)
		identity->host[strcspn(identity->host, ".")] = '\0';
}

/* "router1", "ib-rtr-2", or the "MF0;name:MSB7780/RT" of a managed one. */
static bool is_router_name(struct word word)
{
	static const char *const stems[] = {"router", "rtr", NULL};
	const char *end = word.at + word.length;

	for (const char *at = word.at, *next; at < end; at = next + 1) {
		next = at + strcspn(at, "-_;:/. \t");
		if (has_stem((struct word){at, next - at}, stems, true))
			return true;
	}
	return word.length > 3 && strncasecmp(end - 3, "/rt", 3) == 0;
}

enum kind naming_guess_kind(const char *description)
{
	enum kind kind = KIND_ABSENT;

	for (struct word word = word_at(description); word.length > 0; word = word_after(word)) {
		if (word.at > description && is_device(word))
			return KIND_ADAPTER;
		if (is_router_name(word))
			kind = KIND_ROUTER;
	}
	return kind;
}
