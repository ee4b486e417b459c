#include "fabric/hwloc/hwloc_load.h"

#include <limits.h>
#include <stdlib.h>

#include "base/parse.h"
#include "fabric/hwloc/hwloc_describe.h"

/* Real machines nest 20 deep and have thousands of threads; libhwloc limits neither. */
enum { NESTING_LIMIT = 200, OS_INDEX_LIMIT = 65535 };

/* Loads `xml`, or this machine where that is empty. */
static hwloc_topology_t load(const char *xml)
{
	static hwloc_topology_t idle; /* while one exists, libhwloc keeps its plugins loaded */
	hwloc_topology_t topology;

	/* libhwloc's own parser knows neither entities nor networks; its libxml2 plugin does. */
	setenv("HWLOC_LIBXML", "0", true);
	setenv("HWLOC_HIDE_ERRORS", "2", false);
	if ((!idle && hwloc_topology_init(&idle) != 0) || hwloc_topology_init(&topology) != 0)
		return NULL;
	hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
	hwloc_topology_set_cache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
	hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL);
	if ((!*xml || hwloc_topology_set_xmlbuffer(topology, xml, (int)strlen(xml) + 1) == 0) &&
	    hwloc_topology_load(topology) == 0)
		return topology;
	hwloc_topology_destroy(topology);
	return NULL;
}

static const char *skip_name(const char *at)
{
	while ((*at >= 'a' && *at <= 'z') || is_digit(*at) || *at == '_')
		at++;
	return at;
}

/* libhwloc makes a bitmap as long as such an index, and reads a missing one as 2^32 - 1. */
static bool has_sound_index(const char *type, const char *index)
{
	hwloc_obj_type_t kind;
	int number;

	return take_number(&index, OS_INDEX_LIMIT, &number) || !*type ||
	       hwloc_type_sscanf(type, &kind, NULL, 0) != 0 ||
	       (kind != HWLOC_OBJ_PU && kind != HWLOC_OBJ_NUMANODE);
}

/* Skips the name and attributes of a tag. NULL where they are not as lstopo writes them. */
static const char *skip_tag(const char *at)
{
	const char *type = "", *index = "";
	bool is_object = strncmp(at, "object", strlen("object")) == 0;

	for (at = skip_name(at); *at == ' '; at++) {
		const char *key = at + 1, *equals = skip_name(key);

		if (equals[0] != '=' || equals[1] != '"' || !(at = strchr(equals + 2, '"')))
			return NULL;
		if (take(&key, "type=\""))
			type = key;
		else if (take(&key, "os_index=\""))
			index = key;
	}
	return !is_object || has_sound_index(type, index) ? at : NULL;
}

/*
 * Whether libhwloc's parser will read this rightly or not at all. It takes only what lstopo writes,
 * and passes in silence over an attribute that is spelled otherwise.
 */
static bool is_as_lstopo_writes(const char *xml)
{
	const char *at = strstr(xml, "<topology");
	int depth = 0;

	if (!at || is_letter(at[strlen("<topology")]))
		return false;
	do {
		bool closes = at[1] == '/';

		at = skip_tag(at + 1 + closes);
		if (at && *at == '>')
			depth += closes ? -1 : 1;
		else if (!at || at[0] != '/' || at[1] != '>')
			return false;
	} while (depth > 0 && depth <= NESTING_LIMIT && (at = strchr(at, '<')));
	return depth == 0 && at && !strchr(at, '<');
}

/* Whether a change to this info would show in the graph. */
static bool matters(const char *info)
{
	return take(&info, "hostname") || take(&info, "cpumodel") || take(&info, "port") ||
	       take(&info, "nodeguid") || take(&info, "sysimageguid");
}

/*
 * A diff names its object by depth and index, but depths differ between releases of hwloc. So try
 * each type that the graph draws on: libhwloc applies a change only over the right old value.
 */
static bool apply_change(hwloc_topology_t topology, const struct hwloc_change *given)
{
	static const hwloc_obj_type_t types[] = {HWLOC_OBJ_MACHINE, HWLOC_OBJ_PACKAGE,
						 HWLOC_OBJ_NUMANODE, HWLOC_OBJ_OS_DEVICE};
	union hwloc_topology_diff_u change = {0};
	union hwloc_topology_diff_obj_attr_u *what = &change.obj_attr.diff;
	int kind, index;

	if (!parse_number(given->kind, HWLOC_TOPOLOGY_DIFF_OBJ_ATTR_INFO, &kind) ||
	    !parse_number(given->index, INT_MAX, &index))
		return false;
	change.obj_attr.obj_index = index;
	if (kind == HWLOC_TOPOLOGY_DIFF_OBJ_ATTR_SIZE)
		what->uint64 = (struct hwloc_topology_diff_obj_attr_uint64_s){
			kind, 0, strtoull(given->old, NULL, 0), strtoull(given->new, NULL, 0)};
	else
		what->string = (struct hwloc_topology_diff_obj_attr_string_s){
			kind, (char *)given->name, (char *)given->old, (char *)given->new};
	for (int i = 0; i <= COUNT_OF(types); i++) {
		/* For hwloc 3, the depth below the last stands for the topology's own infos. */
		change.obj_attr.obj_depth = i < COUNT_OF(types)
						    ? hwloc_get_type_depth(topology, types[i])
						    : hwloc_topology_get_depth(topology);
		if (hwloc_topology_diff_apply(topology, &change, 0) == 0)
			return true;
	}
	return kind != HWLOC_TOPOLOGY_DIFF_OBJ_ATTR_SIZE && !matters(given->name);
}

/* A request is strings in a row: the XML, then for each change its place and its five parts. */
static void put_string(struct text *request, const char *string)
{
	text_add_bytes(request, string, strlen(string) + 1);
}

static const char *take_string(const char **at)
{
	const char *string = *at;

	*at += strlen(string) + 1;
	return string;
}

static void put_change(struct text *request, const struct hwloc_change *change)
{
	const char *parts[] = {change->place, change->kind, change->index,
			       change->name,  change->old,  change->new};

	for (int i = 0; i < COUNT_OF(parts); i++)
		put_string(request, parts[i]);
}

static void take_change(const char **at, struct hwloc_change *change)
{
	const char **parts[] = {&change->place, &change->kind, &change->index,
				&change->name,	&change->old,  &change->new};

	for (int i = 0; i < COUNT_OF(parts); i++)
		*parts[i] = take_string(at);
}

/* The child's job. It answers nothing where libhwloc refuses the XML. */
static void load_and_describe(const char *request, struct text *facts)
{
	hwloc_topology_t topology = load(take_string(&request));
	struct hwloc_change change;

	if (!topology)
		return;
	while (*request && facts->length == 0) {
		take_change(&request, &change);
		if (!apply_change(topology, &change))
			fact_add(facts, FACT_BAD_CHANGE, change.place, NO_TAGS);
	}
	if (facts->length == 0)
		hwloc_describe(topology, facts);
	hwloc_topology_destroy(topology);
}

const char *hwloc_load(struct worker *worker, const char *xml, struct hwloc_changes changes,
		       struct arena *arena, struct report *report)
{
	struct text request = {.arena = arena}, facts = {.arena = arena};

	if (*xml && !is_as_lstopo_writes(xml))
		return NULL;
	put_string(&request, xml);
	for (int i = 0; i < changes.count; i++)
		put_change(&request, &changes.at[i]);
	worker_ask(worker, load_and_describe, &request, &facts, report);
	return facts.length > 0 ? text_string(&facts) : NULL;
}
