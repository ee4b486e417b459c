/* The table of --rename, and giving hosts other names. */
#include "base/hostlist.h"
#include "base/parse.h"
#include "same/hosts.h"

static bool add_renames(struct renames *renames, struct input *input, char *line)
{
	struct arena *arena = renames->hosts.arena;
	struct strings hosts = {0};
	int first = renames->nodes.count;
	size_t length = strcspn(line, " \t");
	const char *second = skip_blanks(line + length);

	if (!*second || strpbrk(second, " \t"))
		return input_error(input, "expected a host's name and a node's, as in 'ib01 cn01'");
	line[length] = '\0';

	const char *fault = hostlist_expand(arena, line, &hosts);

	if (fault || (fault = hostlist_expand(arena, second, &renames->nodes)))
		return input_error(input, "bad hostlist: %s", fault);
	if (renames->nodes.count - first != hosts.count)
		return input_error(input, "%d host%s for %d node%s; give as many of each",
				   hosts.count, plural(hosts.count), renames->nodes.count - first,
				   plural(renames->nodes.count - first));
	for (int i = 0; i < hosts.count; i++)
		if (names_add(&renames->hosts, hosts.at[i]) != first + i)
			return input_error(input, "%.80s is renamed twice; keep one line for it",
					   hosts.at[i]);
	return true;
}

bool renames_read(struct renames *renames, struct input *input)
{
	for (char *line; (line = input_line(input));) {
		line[strcspn(line, "#")] = '\0';
		line = trim(line);
		if (*line && !add_renames(renames, input, line))
			return false;
	}
	return !input->failed;
}

const char *renamed(const struct renames *renames, const char *host)
{
	int id = renames ? names_find(&renames->hosts, host) : NONE;

	return id == NONE ? host : renames->nodes.at[id];
}

struct strings renamed_hosts(struct arena *arena, const struct graph *graph,
			     const struct renames *renames)
{
	struct strings names = {0};

	for (int host = 0; host < graph->hosts.count; host++)
		strings_add(arena, &names, renamed(renames, graph->hosts.at[host].name));
	return names;
}

static struct entity *copy_entities(struct arena *arena, const struct entities *entities)
{
	struct entity *copy = arena_alloc(arena, entities->count, sizeof *copy);

	for (int i = 0; i < entities->count; i++)
		copy[i] = entities->at[i];
	return copy;
}

struct graph *graph_with_host_names(struct arena *arena, const struct graph *graph,
				    struct strings names)
{
	struct graph *copy = arena_alloc(arena, 1, sizeof *copy);

	*copy = *graph;
	copy->hosts.at = copy_entities(arena, &graph->hosts);
	copy->nodes.at = copy_entities(arena, &graph->nodes);
	for (int host = 0; host < names.count; host++)
		copy->hosts.at[host].name = names.at[host];
	for (int i = 0; i < copy->nodes.count; i++) {
		struct entity *node = &copy->nodes.at[i];

		if (node->host != NONE && !tags_have(node->tags, "host", names.at[node->host]))
			node->tags = tags_set(arena, node->tags, "host", names.at[node->host]);
	}
	return copy;
}
