#include "slurm/read/builder.h"

#include <errno.h>
#include <stdlib.h>

#include "base/hostlist.h"
#include "base/parse.h"

#define SEPARATORS ", \t"

bool topoconf_past_limit(struct topoconf_builder *builder, struct place place, const char *limit)
{
	return report_error(builder->report, "%s: past the limit of %s; is this the right file?",
			    place_string(builder->arena, place), limit);
}

/* Whether a name goes on after its last bracket, as "n[1-4]-ib" does. */
static bool has_suffix(const char *list)
{
	for (const char *at = strchr(list, '['); at; at = strchr(at + 1, '[')) {
		const char *close = at + 1 + strcspn(at + 1, "[]");
		size_t length = *close == ']' ? strcspn(close + 1, SEPARATORS "[") : 0;

		if (length > 0 && close[1 + length] != '[')
			return true;
	}
	return false;
}

/* Whether a name ends, outside brackets, in a number that Slurm's 64 bits cannot hold. */
static bool has_long_number(const char *list)
{
	for (char *end; *(list += strcspn(list, "0123456789")); list = end) {
		errno = 0;
		if (strtoull(list, &end, 10) == ULLONG_MAX && errno && strchr(SEPARATORS, *end))
			return true;
	}
	return false;
}

/* Whether a name calls a hostlist function, as "feature{gpu}" does. Case counts. */
static bool calls(const char *name, const char *function)
{
	size_t length = strlen(function);

	return strncmp(name, function, length) == 0 && name[length] == '{' &&
	       name[strlen(name) - 1] == '}';
}

static bool calls_topology_function(struct strings names)
{
	static const char *const functions[] = {"switch", "switchwith", "block", "blockwith",
						"ring",	  "ringwith",	"torus", "toruswith"};

	for (int i = 0; i < names.count; i++)
		for (int f = 0; f < COUNT_OF(functions); f++)
			if (calls(names.at[i], functions[f]))
				return true;
	return false;
}

/* Only slurm.conf knows which nodes feature{NAME} stands for. */
static void take_out_features(struct topoconf_builder *builder, struct group *entry)
{
	struct strings names = entry->nodes;

	entry->nodes.count = 0;
	for (int i = 0; i < names.count; i++)
		if (calls(names.at[i], "feature"))
			entry->has_features = true;
		else
			entry->nodes.at[entry->nodes.count++] = names.at[i];
	if (entry->has_features)
		findings_add(builder->findings, entry->place, SEVERITY_NOTE,
			     "only slurm.conf tells which nodes feature{} stands for, so they are "
			     "not checked");
}

/* Whether some pair of brackets holds what is not a list of ranges. */
static bool has_bad_range(const char *list)
{
	const char *fault = NULL;

	for (const char *at = strchr(list, '['); at && !fault; at = strchr(at + 1, '[')) {
		size_t length = 1 + strcspn(at + 1, "[]");
		struct arena scratch = {0};
		struct strings full = {.count = HOSTLIST_NAME_LIMIT}; /* checks, never expands */

		if (at[length] == ']')
			fault = hostlist_expand(&scratch, arena_copy(&scratch, at, length + 1),
						&full);
		if (fault == hostlist_too_long)
			fault = NULL;
		arena_free(&scratch);
	}
	return fault;
}

/* `list` with each range that has no end, such as [3-], cut to its start. */
static const char *close_ranges(struct arena *arena, const char *list)
{
	struct text closed = {.arena = arena};
	bool inside = false;

	for (const char *at = list; *at; at++) {
		inside = *at == '[' || (inside && *at != ']');
		if (!inside || *at != '-' || !is_digit(at[-1]) || (at[1] != ',' && at[1] != ']'))
			text_add_char(&closed, *at);
	}
	return text_string(&closed);
}

static bool ends_unclosed(const char *list)
{
	const char *last = strrchr(list, '[');

	return last && !strchr(last, ']');
}

/*
 * Slurm loads some bad lists. It ends a range that has no end at its start, and takes a ']' with no
 * partner as part of a name, which is harmless unless that must be a switch's; 22.05 does so with
 * '[' too. What was meant is lost, so this is counted on only for a named release.
 */
static enum severity weigh_bad_list(struct topoconf_builder *builder, const char *list,
				    bool of_nodes, struct strings *names)
{
	struct releases releases = builder->findings->releases;

	if (releases.end == SLURM_FUTURE ||
	    (ends_unclosed(list) && releases_since(releases, SLURM_23_02)) ||
	    (has_suffix(list) && releases_before(releases, SLURM_23_11)))
		return SEVERITY_FATAL;
	list = close_ranges(builder->arena, list);
	names->count = 0;
	if (!hostlist_expand(builder->arena, list, names) || (of_nodes && !has_bad_range(list)))
		return SEVERITY_WARNING;
	return SEVERITY_FATAL;
}

static bool expand(struct topoconf_builder *builder, struct place place, const char *list,
		   bool of_nodes, struct strings *names)
{
	struct findings *findings = builder->findings;
	const char *fault = hostlist_expand(builder->arena, list, names);

	builder->names += names->count;
	for (int i = 0; i < names->count; i++)
		builder->bytes += (long)strlen(names->at[i]);
	if (fault == hostlist_too_long || builder->names > HOSTLIST_NAME_LIMIT ||
	    builder->bytes > TOPOCONF_BYTE_LIMIT)
		return topoconf_past_limit(builder, place, "1000000 names or 32 MiB in all lists");
	if (fault)
		findings_add(findings, place, weigh_bad_list(builder, list, of_nodes, names),
			     "bad hostlist '%.60s': %s; write it as in n[01-16,20],gpu1", list,
			     fault);
	else if (has_suffix(list) && releases_before(findings->releases, SLURM_23_11))
		findings_add(
			findings, place, SEVERITY_FORGIVABLE,
			"'%.60s' has text after a last bracket, which Slurm refuses before 23.11; "
			"write those names out",
			list);
	else if (strchr(list, '{') && calls_topology_function(*names) &&
		 releases_since(findings->releases, SLURM_24_11))
		findings_add(findings, place, SEVERITY_FATAL,
			     "'%.60s' asks for the topology that is being read, which crashes "
			     "slurmctld; write the nodes out",
			     list);
	else if (has_long_number(list))
		findings_add(findings, place, of_nodes ? SEVERITY_WARNING : SEVERITY_FORGIVABLE,
			     "a name in '%.60s' ends in more digits than Slurm can read; rename it",
			     list);
	return true;
}

bool topoconf_add(struct topoconf_builder *builder, struct topology *conf, struct group entry)
{
	if (++builder->entries > TOPOCONF_ENTRY_LIMIT)
		return topoconf_past_limit(builder, entry.place, "200000 switches or blocks");
	if (entry.node_list && !expand(builder, entry.place, entry.node_list, true, &entry.nodes))
		return false;
	if (entry.node_list && strchr(entry.node_list, '{') && conf->kind <= TOPOLOGY_BLOCK &&
	    releases_since(builder->findings->releases, SLURM_24_11))
		take_out_features(builder, &entry);
	if (entry.child_list &&
	    !expand(builder, entry.place, entry.child_list, false, &entry.children))
		return false;
	conf->groups = arena_grow(builder->arena, conf->groups, (size_t)conf->group_count + 1,
				  sizeof *conf->groups);
	conf->groups[conf->group_count++] = entry;
	return true;
}
