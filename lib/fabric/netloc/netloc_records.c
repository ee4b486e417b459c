/* What netloc_read() found, as records. */
#include "base/guid_map.h"
#include "base/parse.h"
#include "fabric/netloc/netloc.h"
#include "fabric/scan/forwarding.h"
#include "fabric/scan/naming.h"
#include "graph/cabling.h"

/* Not "partitions", which are Slurm's. */
#define PARTITIONS "netloc_partitions"

/* `tags` with the names of the partitions on either list, where there are any. */
static const char *tag_partitions(struct arena *arena, const char *tags,
				  const struct netloc_subnet *subnet, struct ints some,
				  struct ints more)
{
	struct arena scratch = {0};
	struct strings names = {0};
	struct text list = {.arena = &scratch};

	for (int i = 0; i < some.count + more.count; i++) {
		int index = i < some.count ? some.at[i] : more.at[i - some.count];

		strings_add(&scratch, &names, subnet->partitions.at[index]);
	}
	strings_sort_unique(&names);
	for (int i = 0; i < names.count; i++)
		text_printf(&list, list.length > 0 ? ",%s" : "%s", names.at[i]);
	if (list.length > 0)
		tags = tags_set(arena, tags, PARTITIONS, text_string(&list));
	arena_free(&scratch);
	return tags;
}

/*
 * netloc cuts "gpu_01" down to "gpu", so the description is read anew. A name that is not the
 * start of the description was put there by somebody, and stands.
 */
static const char *tag_host(struct graph *graph, const char *tags, const struct netloc_node *node)
{
	struct arena *arena = graph->arena;
	struct identity identity;
	bool is_edited = strncmp(node->description, node->host, strlen(node->host)) != 0 &&
			 is_host_name(node->host);

	naming_identify(&(struct naming){0}, node->description, &identity);
	if (identity.is_aggregation_node)
		return tags_set(arena, tags, "role", "aggregation");
	if (*identity.device)
		tags = tags_set(arena, tags, "dev", identity.device);

	const char *host = is_edited ? node->host : identity.host;

	if (!*host)
		return tags;
	graph_add(graph, KIND_HOST, host, NO_TAGS);
	tags = tags_set(arena, tags, "host", host);
	return tags_set(arena, tags, "host_from", is_edited ? "map" : "desc");
}

static const char *tag_address(struct arena *arena, const char *tags, const struct netloc *netloc,
			       const struct netloc_node *node)
{
	tags = tags_set_int(arena, tags, "lid", node->lid);
	return tags_set(arena, tags, "subnet", netloc->subnets[node->subnet].prefix);
}

static int add_node(const struct netloc *netloc, struct graph *graph,
		    const struct netloc_node *node)
{
	const char *tags = tag_partitions(graph->arena, NO_TAGS, &netloc->subnets[node->subnet],
					  node->partitions, (struct ints){0});
	char id[NODE_ID_SIZE];

	if (*node->description)
		tags = tags_set(graph->arena, tags, "desc", node->description);
	tags = node->kind == KIND_SWITCH ? tag_address(graph->arena, tags, netloc, node)
					 : tag_host(graph, tags, node);
	return graph_add(graph, node->kind, node_id(id, node->kind, node->guid), tags);
}

void netloc_add_fabric(const struct netloc *netloc, struct graph *graph)
{
	struct arena *arena = graph->arena;
	int *index_of = ints_filled(netloc->arena, netloc->node_count, 0);
	struct text block = {.arena = netloc->arena};

	for (int i = 0; i < netloc->node_count; i++)
		index_of[i] = add_node(netloc, graph, &netloc->nodes[i]);
	for (int i = 0; i < netloc->link_count; i++) {
		const struct netloc_link *link = &netloc->links[i];
		const struct netloc_link *reverse = &netloc->links[link->reverse];
		const struct netloc_node *node = &netloc->nodes[link->start.node];
		struct end start = {index_of[link->start.node], link->start.port};
		struct end finish = {index_of[link->finish.node], link->finish.port};

		if (node->kind == KIND_ADAPTER) {
			tags_append_guid(&block, "guid", node->guid);
			graph_add_port(graph, start,
				       tag_address(arena, tags_take(arena, &block), netloc, node));
		}
		if (i > link->reverse)
			continue;

		const char *tags = rate_tags(arena, rate_agree(link->rate, reverse->rate));

		graph_add_link(graph, start, finish,
			       tag_partitions(arena, tags, &netloc->subnets[node->subnet],
					      link->partitions, reverse->partitions));
	}
}

/* By netloc's node: the graph's. hwloc may have given an adapter another ID. */
static int *find_nodes(struct arena *arena, const struct netloc *netloc, const struct graph *graph)
{
	int *index_of = ints_filled(arena, netloc->node_count, NONE);
	struct guid_map by_port = {.arena = arena};
	char id[NODE_ID_SIZE];
	uint64_t guid;

	for (int i = 0; i < graph->ports.count; i++)
		if (parse_guid(tags_get_or(graph->ports.at[i].tags, "guid", ""), &guid))
			guid_map_add(&by_port, guid, graph->ports.at[i].end.node);
	for (int i = 0; i < netloc->node_count; i++) {
		const struct netloc_node *node = &netloc->nodes[i];

		if (node->kind == KIND_ADAPTER)
			index_of[i] = guid_map_find(&by_port, node->guid);
		if (index_of[i] == NONE)
			index_of[i] =
				entities_find(&graph->nodes, node_id(id, node->kind, node->guid));
	}
	return index_of;
}

struct path_builder {
	const struct netloc *netloc;
	struct graph *graph;
	int *index_of;
	struct forwarding forwarding;
	struct text via, block;
};

/* The host that the graph gives one of netloc's nodes, or NULL. */
static const char *host_of(const struct path_builder *builder, int node)
{
	const struct graph *graph = builder->graph;
	int host = graph->nodes.at[builder->index_of[node]].host;

	return host == NONE ? NULL : graph->hosts.at[host].name;
}

static void add_path(struct path_builder *builder, struct ints steps)
{
	const struct netloc *netloc = builder->netloc;
	struct graph *graph = builder->graph;
	int source = netloc->links[steps.at[0]].start.node;
	int target = netloc->links[steps.at[steps.count - 1]].finish.node;
	char guid[sizeof "0123456789abcdef"] = "", lid[sizeof "-2147483648"];
	const char *fields[] = {"path", host_of(builder, source), host_of(builder, target), guid,
				lid};

	if (netloc->nodes[target].lid == 0 || netloc->nodes[target].lid > UNICAST_LID_LIMIT)
		return;
	builder->via.length = 0;
	for (int i = 0; i < steps.count; i++) {
		struct end start = netloc->links[steps.at[i]].start;
		int node = builder->index_of[start.node];

		text_printf(&builder->via, i > 0 ? ",%s:%d" : "%s:%d", graph->nodes.at[node].name,
			    start.port);
		if (i > 0)
			forwarding_add(&builder->forwarding, node, netloc->nodes[target].lid,
				       start.port);
	}
	if (!fields[1] || !fields[2] || fields[1] == fields[2])
		return;
	spell_guid(guid, netloc->nodes[source].guid);
	snprintf(lid, sizeof lid, "%d", netloc->nodes[target].lid);
	tags_append_int(&builder->block, "hops", steps.count);
	tags_append(&builder->block, "status", "ok");
	tags_append(&builder->block, "via", text_string(&builder->via));
	graph_add_other(graph, fields, COUNT_OF(fields), tags_take(graph->arena, &builder->block));
}

/* graph-select goes by the tags of hosts. */
static void finish_adapters(struct graph *graph, struct report *report)
{
	for (int i = 0; i < graph->nodes.count; i++) {
		const struct entity *node = &graph->nodes.at[i];
		const char *partitions = tags_get(node->tags, PARTITIONS);

		if (node->host != NONE && partitions) {
			const char **tags = &graph->hosts.at[node->host].tags;

			*tags = tags_set(graph->arena, *tags, PARTITIONS, partitions);
		}
		if (is_nameless_adapter(node))
			report_warn(report, "adapters with no host name",
				    "put their hosts' lstopo XML in the hwloc directory", "%s",
				    node->name);
	}
}

bool netloc_add_paths(const struct netloc *netloc, struct graph *graph, struct report *report)
{
	struct arena scratch = {0};
	struct path_builder builder = {.netloc = netloc,
				       .graph = graph,
				       .index_of = find_nodes(&scratch, netloc, graph),
				       .forwarding.arena = &scratch,
				       .via.arena = &scratch,
				       .block.arena = &scratch};

	for (int first = 0, end = 0; end < netloc->steps.count; end++) {
		if (netloc->steps.at[end] != NONE)
			continue;
		add_path(&builder, (struct ints){netloc->steps.at + first, end - first});
		first = end + 1;
	}
	finish_adapters(graph, report);

	bool ok = forwarding_to_graph(&builder.forwarding, graph, report);

	arena_free(&scratch);
	return ok;
}
