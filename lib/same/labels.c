#include "same/labels.h"

#include <fnmatch.h>
#include <strings.h>

#include "base/parse.h"
#include "same/hosts.h"

#define DIGITS "0123456789"

/* After a dot, a number up to this may be a lane of a split port. A higher one is a VLAN. */
enum { MOST_LANES = 8 };

/* Takes `word` where a number follows it. */
static bool take_stem(const char **label, const char *word)
{
	const char *at = *label;

	if (!take(&at, word) || !is_digit(*skip_blanks(at)))
		return false;
	*label = skip_blanks(at);
	return true;
}

const char *without_port_word(const char *label)
{
	if (!take_stem(&label, "port"))
		take_stem(&label, "p");
	return label;
}

void text_add_lasting_key(struct text *text, const char *label)
{
	if (take_stem(&label, "ethernet") || take_stem(&label, "eth") || take_stem(&label, "et"))
		text_add(text, "eth");
	text_add_name_key(text, without_port_word(label));
}

void text_add_label_key(struct text *text, const char *label)
{
	if (strcasecmp(label, "eth0") == 0)
		text_add(text, "management ");
	text_add_lasting_key(text, label);
}

/* As spreadsheets shorten them in English, then in German, French, Spanish, Italian and Dutch. */
static bool is_month(const char *word, size_t length)
{
	static const char months[] =
		"jan feb mar apr may jun jul aug sep sept oct nov dec "
		"mrz m\u00e4r mai okt dez janv f\u00e9vr mars avr juin juil ao\u00fbt d\u00e9c "
		"ene abr ago dic gen mag giu lug set ott mrt mei ";

	for (const char *month = months; *month; month = strchr(month, ' ') + 1)
		if (strncasecmp(word, month, length) == 0 && month[length] == ' ')
			return true;
	return false;
}

bool label_is_date(const char *label)
{
	enum { FIRST_YEAR = 1900, LAST_YEAR = 2100 };
	int numbers = 0, months = 0, years = 0, number;

	if (!strpbrk(label, "-/. "))
		return false;
	while (*(label += strspn(label, "-/., :"))) {
		size_t length = strcspn(label, "-/., :" DIGITS);

		if (take_number(&label, LAST_YEAR, &number)) {
			numbers++;
			years += number >= FIRST_YEAR;
		} else if (is_month(label, length)) {
			months++;
			label += length;
		} else {
			return false;
		}
	}
	return months == 1 ? numbers > 0 : months == 0 && years > 0 && numbers >= 3;
}

static bool is_mac_address(const char *label)
{
	size_t digits = 0, length = strspn(label, DIGITS "abcdefABCDEF:.-");

	for (size_t i = 0; i < length; i++)
		digits += !strchr(":.-", label[i]);
	return !label[length] && digits == 12;
}

bool label_is_bond(const char *label)
{
	return take_stem(&label, "bond") || take_stem(&label, "team") ||
	       take_stem(&label, "port-channel") || take_stem(&label, "portchannel") ||
	       take_stem(&label, "po") || take_stem(&label, "ae") || take_stem(&label, "lag");
}

/* A bond or a VLAN may be on any port, several words describe one, and "?" is lldp2graph's for
 * none. */
static bool names_no_port(const char *key)
{
	static const char *const globs[] = {
		"bond*", "team[0-9]*",	 "po[0-9]*",  "port*channel*", "ae[0-9]*",
		"lag*",	 "*trunk[0-9]*", "trk[0-9]*", "bagg*",	       "*aggregation*",
		"vlan*", "* [a-z]*",	 "[?]*",
	};

	for (int i = 0; i < COUNT_OF(globs); i++)
		if (fnmatch(globs[i], key, 0) == 0)
			return true;
	return false;
}

/* "1" for "1.0", and "swp1" for "swp1.100". */
static const char *without_unit(struct arena *arena, const char *label)
{
	const char *dot = strrchr(label, '.');
	int unit;

	if (!dot || !parse_number(dot + 1, INT32_MAX, &unit))
		return label;

	bool is_decimal = label + strspn(label, DIGITS) == dot;

	if (unit > 0 && (unit <= MOST_LANES || is_decimal))
		return label;
	return arena_copy(arena, label, dot - label);
}

/* The length of the "400" in "400ge1/0/1", or 0. */
static size_t rate_length(const char *key)
{
	size_t length = strspn(key, DIGITS);

	return key[length] == 'g' && strpbrk(key + length, DIGITS) ? length : 0;
}

struct label_parts label_split(struct arena *arena, const char *label)
{
	struct text key = {.arena = arena}, form = {.arena = arena};

	text_add_lasting_key(&key, without_unit(arena, label));

	struct label_parts parts = {text_string(&key)};
	const char *at = parts.key + rate_length(parts.key);

	if (label_is_date(label) || is_mac_address(label) || names_no_port(parts.key))
		return parts;
	text_add_bytes(&form, parts.key, at - parts.key);
	while (*at) {
		if (!is_digit(*at))
			text_add_char(&form, *at++);
		else if (parts.count < LABEL_NUMBER_LIMIT &&
			 take_number(&at, PORT_LIMIT, &parts.numbers[parts.count++]))
			text_add_char(&form, '#');
		else
			return (struct label_parts){parts.key};
	}
	parts.form = text_string(&form);
	return parts;
}
