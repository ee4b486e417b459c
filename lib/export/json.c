/* export_json() */
#include "export/export.h"
#include "graph/graph_json.h"

static void add_nodes(struct json *json, const char *key, const struct graph *graph, enum kind kind)
{
	json_open_array(json, key);
	for (int i = 0; i < graph->nodes.count; i++)
		if (graph->nodes.at[i].kind == kind)
			json_node(json, &graph->nodes.at[i]);
	json_close(json);
}

static void add_named(struct json *json, const char *key, const struct entities *entities)
{
	json_open_array(json, key);
	for (int i = 0; i < entities->count; i++) {
		json_open_object(json, NULL);
		json_add_string(json, "name", entities->at[i].name);
		json_close_with_tags(json, entities->at[i].tags);
	}
	json_close(json);
}

static void add_ports(struct json *json, const char *key, const struct graph *graph,
		      const struct ports *ports)
{
	json_open_array(json, key);
	for (int i = 0; i < ports->count; i++) {
		json_open_node(json, NULL, &graph->nodes.at[ports->at[i].end.node]);
		json_add_count(json, "port", ports->at[i].end.port);
		json_close_with_tags(json, ports->at[i].tags);
	}
	json_close(json);
}

static void add_members(struct json *json, const struct graph *graph)
{
	json_open_array(json, "members");
	for (int i = 0; i < graph->members.count; i++) {
		const struct member *member = &graph->members.at[i];
		const struct entities *named =
			member->kind == KIND_HOST ? &graph->hosts : &graph->virtuals;

		if (member->kind == KIND_SWITCH) {
			json_open_node(json, NULL, &graph->nodes.at[member->child]);
		} else {
			json_open_object(json, NULL);
			json_add_string(json, "kind", kind_name(member->kind));
			json_add_string(json, "name", named->at[member->child].name);
		}
		json_add_string(json, "parent", graph->virtuals.at[member->parent].name);
		json_close_with_tags(json, member->tags);
	}
	json_close(json);
}

static void add_trunks(struct json *json, const struct graph *graph)
{
	json_open_array(json, "trunks");
	for (int i = 0; i < graph->trunks.count; i++) {
		json_open_object(json, NULL);
		json_add_string(json, "a", graph->virtuals.at[graph->trunks.at[i].a].name);
		json_add_string(json, "b", graph->virtuals.at[graph->trunks.at[i].b].name);
		json_close_with_tags(json, graph->trunks.at[i].tags);
	}
	json_close(json);
}

static void add_others(struct json *json, const struct graph *graph)
{
	json_open_array(json, "others");
	for (int i = 0; i < graph->others.count; i++) {
		const struct other *other = &graph->others.at[i];

		json_open_object(json, NULL);
		json_add_string(json, "type", other->fields[0]);
		json_open_array(json, "fields");
		for (int k = 1; other->fields[k]; k++)
			json_add_string(json, NULL, other->fields[k]);
		json_close(json);
		json_close_with_tags(json, other->tags);
	}
	json_close(json);
}

void export_json(const struct graph *graph, FILE *file)
{
	struct json json;

	json_start(&json, file, "graph-export/1");
	add_named(&json, "hosts", &graph->hosts);
	add_nodes(&json, "switches", graph, KIND_SWITCH);
	add_nodes(&json, "adapters", graph, KIND_ADAPTER);
	add_nodes(&json, "routers", graph, KIND_ROUTER);
	add_ports(&json, "ports", graph, &graph->ports);
	json_open_array(&json, "links");
	for (int i = 0; i < graph->links.count; i++)
		json_link(&json, graph, &graph->links.at[i]);
	json_close(&json);
	add_ports(&json, "routes", graph, &graph->routes);
	add_named(&json, "virtuals", &graph->virtuals);
	add_members(&json, graph);
	add_trunks(&json, graph);
	add_others(&json, graph);
	json_finish(&json);
}
