/* Private to the reader of topology.conf: one record, such as "SwitchName=s1 Nodes=n[1-4]". */
#include "slurm/read/builder.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#include "base/parse.h"

#define SPACES " \t\f\v"

enum key {
	/* These start a record; the first four are in the order of enum topology_kind. */
	SWITCH_NAME,
	BLOCK_NAME,
	RING_NAME,
	TORUS_NAME,
	BLOCK_SIZES,
	BLOCK_LEVELS,
	AGGREGATED_BLOCK,
	/* These follow. */
	NODES,
	SWITCHES,
	LINK_SPEED,
	/* Only scontrol prints these. */
	LEVEL,
	BLOCK_INDEX,
	BLOCK_SIZE,
	RING_SIZE,
	DIMS,
	PLACEMENT_DIMS,
	ANCHORS,
	UNKNOWN_KEY,
};

static const char *const key_names[] = {
	"SwitchName",	   "BlockName", "RingName", "TorusName",     "BlockSizes", "BlockLevels",
	"AggregatedBlock", "Nodes",	"Switches", "LinkSpeed",     "Level",	   "BlockIndex",
	"BlockSize",	   "RingSize",	"Dims",	    "PlacementDims", "Anchors",
};

struct record {
	struct topoconf_builder *builder;
	struct findings *findings;
	struct place place;
	enum key first;
	const char *values[UNKNOWN_KEY];
	bool shown;
};

static const char *skip_spaces(const char *at)
{
	return at + strspn(at, SPACES);
}

/* Takes "Key=". Slurm also lets an operator stand before the '=', and ignores it here. */
static bool take_key(const char **at, enum key *key)
{
	const char *start = skip_spaces(*at), *end = start;

	while (is_letter(*end) || is_digit(*end) || *end == '_' || *end == '.')
		end++;

	size_t length = (size_t)(end - start);

	end = skip_spaces(end);
	end += *end && strchr("+-*/", *end);
	if (length == 0 || *end != '=')
		return false;
	for (*key = 0; *key < UNKNOWN_KEY; ++*key)
		if (strlen(key_names[*key]) == length &&
		    strncasecmp(start, key_names[*key], length) == 0)
			break;
	*at = end + 1;
	return true;
}

static bool starts_with_key(const char *at)
{
	enum key key;

	return take_key(&at, &key);
}

/* The end of an unquoted value. ", " is forgiven, and scontrol drops the quotes around blanks. */
static const char *end_of_word(struct record *record, const char *start)
{
	const char *first_end = start + strcspn(start, SPACES), *end = first_end;

	while ((end[-1] == ',' || record->shown) && *skip_spaces(end) && !starts_with_key(end)) {
		end = skip_spaces(end);
		end += strcspn(end, SPACES);
	}
	if (end > first_end && !record->shown)
		findings_add(record->findings, record->place, SEVERITY_FORGIVABLE,
			     "a blank before '%.40s' ends the list; remove it, and do not indent a "
			     "line that continues a list",
			     skip_spaces(first_end));
	return end;
}

/* Returns NULL where there is no value. */
static const char *take_value(struct record *record, const char **at)
{
	const char *start = skip_spaces(*at);
	const char *quote = *start == '"' ? strchr(start + 1, '"') : NULL;

	if (!*start || (record->shown && start > *at))
		return NULL;
	if (quote && (!quote[1] || strchr(SPACES, quote[1]))) {
		*at = quote + 1;
		return arena_copy(record->builder->arena, start + 1, (size_t)(quote - start - 1));
	}
	*at = end_of_word(record, start);
	return arena_copy(record->builder->arena, start, (size_t)(*at - start));
}

static bool may_follow(enum key first, enum key key)
{
	if (key == SWITCHES || key == LINK_SPEED)
		return first == SWITCH_NAME;
	return key >= NODES && key != UNKNOWN_KEY && first != BLOCK_SIZES && first != BLOCK_LEVELS;
}

/* A LinkSpeed as Slurm reads it: a number as in C, times 1024 after a 'k'. NULL where bad. */
static const char *link_speed(struct record *record, const char *value)
{
	char *end;

	errno = 0;

	unsigned long long speed = strtoull(value, &end, 0);
	unsigned factor = to_lower(*end) == 'k' ? 1024 : 1;

	if (strcasecmp(value, "unlimited") == 0 || strcasecmp(value, "infinite") == 0)
		return NULL;
	if (!end[factor > 1] && *value != '-' && errno == 0 && speed <= UINT32_MAX / factor)
		return arena_printf(record->builder->arena, "%llu", speed * factor);
	findings_add(record->findings, record->place, SEVERITY_FORGIVABLE,
		     "LinkSpeed=%.40s is not a whole number from 0 to 4294967295; correct it, or "
		     "remove it, since Slurm makes no use of it",
		     value);
	return NULL;
}

static void take_pair(struct record *record, enum key key, const char **at)
{
	record->shown |= key >= LEVEL;

	const char *value = take_value(record, at);

	if (!value && !record->shown)
		findings_add(record->findings, record->place,
			     key >= NODES ? SEVERITY_FORGIVABLE : SEVERITY_FATAL,
			     "%s= has no value; give it one, or remove it", key_names[key]);
	if (value && record->values[key])
		findings_add(record->findings, record->place, SEVERITY_WARNING,
			     "%s= is given twice, and only the last counts; make one of them",
			     key_names[key]);
	if (value && !*value && key < NODES)
		findings_add(record->findings, record->place, SEVERITY_WARNING,
			     "%s is empty; give it a value", key_names[key]);
	if (value && key == LINK_SPEED)
		value = link_speed(record, value);
	if (value && !(record->shown && strcmp(value, "(null)") == 0))
		record->values[key] = value;
}

static void take_pairs(struct record *record, const char *at)
{
	take_pair(record, record->first, &at);
	while (*(at = skip_spaces(at))) {
		const char *word = at;
		enum key key;

		if (!take_key(&at, &key)) {
			findings_add(record->findings, record->place, SEVERITY_FATAL,
				     "stray text '%.40s'; write Key=value with no blank in a list, "
				     "and start a comment with '#'",
				     word);
			at += strcspn(at, SPACES);
			while (*at && !starts_with_key(at))
				at = skip_spaces(at), at += strcspn(at, SPACES);
		} else if (may_follow(record->first, key)) {
			take_pair(record, key, &at);
		} else {
			findings_add(record->findings, record->place, SEVERITY_FATAL,
				     "%.*s is no key of a %s line; %s",
				     min_int((int)(at - word), 40), word, key_names[record->first],
				     key < NODES ? "start a new line with it"
				     : record->first == SWITCH_NAME
					     ? "use Nodes, Switches or LinkSpeed"
					     : "remove it");
			take_value(record, &at);
		}
	}
}

/* A title above the records or a shell's prompt is forgiven; other text may be a lost list. */
static void refuse_line(struct record *record, const struct topology *conf, const char *line)
{
	const char *equals = strchr(line, '=');
	bool has_key = equals && equals > line && isalnum((unsigned char)equals[-1]);
	bool prompt = strcspn(line, "@$") < strcspn(line, "=");

	if (prompt || (conf->group_count == 0 && !has_key))
		findings_add(record->findings, record->place, SEVERITY_FORGIVABLE,
			     "stray text '%.40s'; remove it, or put '#' before it", line);
	else
		findings_add(
			record->findings, record->place, SEVERITY_FATAL,
			"'%.40s' starts no record; start the line with SwitchName= or BlockName=, "
			"or end the line above with a backslash",
			line);
}

static void read_block_sizes(struct record *record, struct topology *conf)
{
	const char *at = record->values[BLOCK_SIZES];
	int size;

	if (conf->sizes_place.line > 0)
		findings_add(
			record->findings, record->place, SEVERITY_WARNING,
			"BlockSizes= is given twice, and only the last counts; make one of them");
	conf->sizes_place = record->place;
	conf->block_sizes = (struct ints){0};
	while (take_number(&at, INT_MAX, &size)) {
		ints_add(record->builder->arena, &conf->block_sizes, size);
		if (!take(&at, ","))
			break;
	}
	if (*at || conf->block_sizes.count == 0)
		findings_add(record->findings, record->place, SEVERITY_FATAL,
			     "BlockSizes=%.40s is not a list of numbers; write them in decimal, as "
			     "in BlockSizes=4,8",
			     record->values[BLOCK_SIZES]);
}

/* scontrol shows no BlockSizes, but the size of each block and aggregate, smallest first. */
static void add_shown_size(struct record *record, struct topology *conf)
{
	struct ints *sizes = &conf->block_sizes;
	int size;

	if (parse_number(record->values[BLOCK_SIZE], INT_MAX, &size) &&
	    size > (sizes->count > 0 ? sizes->at[sizes->count - 1] : 0))
		ints_add(record->builder->arena, sizes, size);
}

/* The first record decides the kind of the file. */
static bool is_of_kind(struct record *record, struct topology *conf)
{
	enum topology_kind kind =
		record->first <= TORUS_NAME ? (enum topology_kind)record->first : TOPOLOGY_BLOCK;

	if (conf->group_count == 0 && !conf->sizes_place.line && !conf->levels_place.line)
		conf->kind = kind;
	if (conf->kind != kind)
		findings_add(record->findings, record->place, SEVERITY_FATAL,
			     "%s= among %s records; keep to one kind, or use topology.yaml",
			     key_names[record->first], topology_noun(conf->kind));
	return conf->kind == kind;
}

bool topoconf_record(struct topoconf_builder *builder, struct topology *conf, const char *line,
		     struct place place)
{
	struct record record = {builder, builder->findings, place};
	const char *at = line = skip_spaces(line), **values = record.values;

	if (!*line)
		return true;
	if (!take_key(&at, &record.first) || record.first >= NODES) {
		refuse_line(&record, conf, line);
		return true;
	}
	take_pairs(&record, at);
	record.shown |= record.first == TORUS_NAME || record.first == AGGREGATED_BLOCK;
	if (record.shown && !conf->shown)
		findings_add(record.findings, place, SEVERITY_FORGIVABLE,
			     "keys such as Level= belong to 'scontrol show topology', whose output "
			     "Slurm cannot load; convert it with 'topoconf2graph | topoconf-emit'");
	conf->shown |= record.shown;
	if (!values[record.first] || !is_of_kind(&record, conf))
		return true;
	if (record.first == BLOCK_SIZES)
		read_block_sizes(&record, conf);
	if (values[BLOCK_SIZE] && conf->kind == TOPOLOGY_BLOCK)
		add_shown_size(&record, conf);
	if (record.first == BLOCK_LEVELS)
		conf->levels_place = place;
	if (record.first > TORUS_NAME || values[PLACEMENT_DIMS])
		return true;
	return topoconf_add(
		builder, conf,
		(struct group){
			.name = values[record.first],
			.node_list = record.shown && values[SWITCHES] ? NULL : values[NODES],
			.child_list = values[SWITCHES],
			.link_speed = values[LINK_SPEED],
			.place = place,
		});
}
