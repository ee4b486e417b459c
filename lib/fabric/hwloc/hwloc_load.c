#include "fabric/hwloc/hwloc_load.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"

/* Real machines nest 20 deep and have thousands of threads; libhwloc limits neither. */
enum { NESTING_LIMIT = 200, OS_INDEX_LIMIT = 65535 };

/* Loads `xml`, or this machine where that is NULL. */
static hwloc_topology_t load(const char *xml)
{
	hwloc_topology_t topology;

	/* libhwloc's own parser knows neither entities nor networks; its libxml2 plugin does. */
	setenv("HWLOC_LIBXML", "0", true);
	setenv("HWLOC_HIDE_ERRORS", "2", false);
	if (hwloc_topology_init(&topology) != 0)
		return NULL;
	hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
	hwloc_topology_set_cache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
	hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL);
	if ((!xml || hwloc_topology_set_xmlbuffer(topology, xml, (int)strlen(xml) + 1) == 0) &&
	    hwloc_topology_load(topology) == 0)
		return topology;
	hwloc_topology_destroy(topology);
	return NULL;
}

hwloc_topology_t hwloc_load_local(void)
{
	return load(NULL);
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

static sigjmp_buf before_loading;

static void give_up_loading(int signal_number)
{
	siglongjmp(before_loading, signal_number);
}

/*
 * libhwloc trusts its input: an object that lacks an attribute can end in a null pointer or a
 * failed assertion. Here that is one more way to refuse a file.
 */
hwloc_topology_t hwloc_load_text(const char *xml)
{
	struct sigaction guard = {.sa_handler = give_up_loading}, on_fault, on_abort;
	volatile hwloc_topology_t topology = NULL;

	if (!is_as_lstopo_writes(xml))
		return NULL;
	sigaction(SIGSEGV, &guard, &on_fault);
	sigaction(SIGABRT, &guard, &on_abort);
	if (sigsetjmp(before_loading, true) == 0)
		topology = load(xml);
	sigaction(SIGSEGV, &on_fault, NULL);
	sigaction(SIGABRT, &on_abort, NULL);
	return topology;
}
