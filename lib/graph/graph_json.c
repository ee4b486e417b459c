#include "graph/graph_json.h"

#include "graph/cabling.h"
#include "graph/port_words.h"

void json_close_with_tags(struct json *json, const char *tags)
{
	static const char *const own_members[] = {"a",	  "b",	    "fields", "id",   "kind",
						  "name", "parent", "port",   "type", NULL};

	for (const char *tag = tags; *tag; tag = tag_next(tag)) {
		const char *prefix = "";

		for (const char *const *key = own_members; *key; key++)
			if (tag_compare(tag, *key) == 0)
				prefix = "tag:";

		struct text *text = json_start_value(json, NULL);

		text_add_char(text, '"');
		text_add(text, prefix);
		text_add_bytes(text, tag, tag_key_length(tag));
		text_add(text, "\":");
		if (tag_is_number(tag))
			text_add(text, tag_value(tag));
		else
			text_add_json(text, tag_value(tag));
	}
	json_close(json);
}

void json_open_node(struct json *json, const char *key, const struct entity *node)
{
	json_open_object(json, key);
	json_add_string(json, "id", node->name);
	json_add_string(json, "kind", kind_name(node->kind));
	json_add_string(json, "name", node_label(&json->scratch, node));
}

void json_node(struct json *json, const struct entity *node)
{
	json_open_node(json, NULL, node);
	json_close_with_tags(json, node->tags);
}

void json_open_end(struct json *json, const char *key, const struct graph *graph, struct end end)
{
	const char *label = port_own_name(graph, end);

	json_open_node(json, key, &graph->nodes.at[end.node]);
	json_add_count(json, "port", end.port);
	if (label)
		json_add_string(json, "label", label);
}

static void copy_tag(struct json *json, const char *tags, const char *key)
{
	const char *value = tags_get(tags, key);

	if (value)
		json_add_string(json, key, value);
}

static void add_end(struct json *json, const char *key, const struct graph *graph, struct end end)
{
	const struct port *port = ports_find(&graph->ports, end);
	const char *tags = graph->nodes.at[end.node].tags;

	json_open_end(json, key, graph, end);
	copy_tag(json, tags, "host");
	copy_tag(json, tags, "dev");
	copy_tag(json, tags, "desc");
	copy_tag(json, port ? port->tags : NO_TAGS, "guid");
	json_close(json);
}

void json_link(struct json *json, const struct graph *graph, const struct link *link)
{
	json_open_object(json, NULL);
	add_end(json, "a", graph, link->a);
	add_end(json, "b", graph, link->b);
	json_close_with_tags(json, link->tags);
}
