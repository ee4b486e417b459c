#include "slurm/node_names.h"

#include "base/hostlist.h"
#include "base/parse.h"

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

/* The id in `stems` of a name in lower case and without its -ib or -ib0. */
static int stem(struct names *stems, const char *name)
{
	char *copy = arena_strdup(stems->arena, name), *dash = strrchr(copy, '-');

	for (char *at = copy; *at; at++)
		*at = to_lower(*at);
	if (dash && (strcmp(dash, "-ib") == 0 || strcmp(dash, "-ib0") == 0))
		*dash = '\0';
	return names_add(stems, copy);
}

int *match_node_names(struct arena *arena, struct strings hosts, const struct names *nodes)
{
	struct arena scratch = {0};
	struct names stems = {.arena = &scratch};
	int *node_of = ints_filled(arena, hosts.count, NONE);
	int *host_stems = ints_filled(&scratch, hosts.count, NONE);
	int *node_stems = ints_filled(&scratch, nodes->count, NONE);
	bool *taken = arena_alloc(&scratch, nodes->count, sizeof *taken);
	bool *is_other = arena_alloc(&scratch, hosts.count, sizeof *is_other);

	for (int h = 0; h < hosts.count; h++) {
		int node = names_find(nodes, hosts.at[h]);

		is_other[h] = node == NONE;
		if (node != NONE && !taken[node])
			taken[node_of[h] = node] = true;
	}
	for (int n = 0; n < nodes->count; n++)
		if (!taken[n])
			node_stems[n] = stem(&stems, nodes->at[n]);
	for (int h = 0; h < hosts.count && stems.count > 0; h++)
		if (is_other[h])
			host_stems[h] = stem(&stems, hosts.at[h]);

	struct lists hosts_of = lists_group(&scratch, stems.count, host_stems, NULL, hosts.count);
	struct lists nodes_of = lists_group(&scratch, stems.count, node_stems, NULL, nodes->count);

	for (int i = 0; i < stems.count; i++)
		if (lists_get(&hosts_of, i).count == 1 && lists_get(&nodes_of, i).count == 1)
			node_of[lists_get(&hosts_of, i).at[0]] = lists_get(&nodes_of, i).at[0];
	arena_free(&scratch);
	return node_of;
}

struct strings take_node_names(struct topology *fabric, const struct renames *renames,
			       const struct topology *file, const struct strings *nodes)
{
	struct arena *arena = fabric->arena;
	struct names known = names_of(arena, nodes ? *nodes : (struct strings){0});
	struct strings hosts = {0};

	for (int n = 0; n < file->node_count; n++)
		names_add(&known, file->nodes[n].name);
	for (int h = 0; h < fabric->node_count; h++)
		strings_add(arena, &hosts, renamed(renames, fabric->nodes[h].name));

	const int *node_of = match_node_names(arena, hosts, &known);

	for (int h = 0; h < hosts.count; h++) {
		if (node_of[h] != NONE)
			hosts.at[h] = known.at[node_of[h]];
		fabric->nodes[h].name = hosts.at[h];
	}
	topology_normalize(fabric);
	return hosts;
}
