/* export_json(), and the values that other JSON shares with it. */
#include "write/graph_json.h"

#include "base/output.h"
#include "graph/cabling.h"
#include "write/export.h"

/* The members that objects have besides their tags. A tag with such a key gets a prefix. */
static const char *const own_members[] = {"a",	  "b",	    "fields", "id",  "kind",
					  "name", "parent", "port",   "type"};

static void add_member(struct text *text, const char *key, const char *value)
{
	if (!value)
		return;
	text_add(text, text->bytes[text->length - 1] == '{' ? "\"" : ",\"");
	text_add(text, key);
	text_add(text, "\":");
	text_add_json(text, value);
}

/* Adds the tags to an open object that has a member, and closes it. */
static void add_tags(struct text *text, const char *tags)
{
	for (const char *tag = tags; *tag; tag = tag_next(tag)) {
		text_add(text, ",\"");
		for (int i = 0; i < COUNT_OF(own_members); i++)
			if (tag_compare(tag, own_members[i]) == 0)
				text_add(text, "tag:");
		text_add_bytes(text, tag, tag_key_length(tag));
		text_add(text, "\":");
		if (tag_is_number(tag))
			text_add(text, tag_value(tag));
		else
			text_add_json(text, tag_value(tag));
	}
	text_add_char(text, '}');
}

void json_add_strings(struct text *text, struct strings strings)
{
	text_add_char(text, '[');
	for (int i = 0; i < strings.count; i++) {
		text_add(text, i > 0 ? "," : "");
		text_add_json(text, strings.at[i]);
	}
	text_add_char(text, ']');
}

static void open_node(struct text *text, const struct entity *node)
{
	text_add_char(text, '{');
	add_member(text, "id", node->name);
	add_member(text, "kind", kind_name(node->kind));
	add_member(text, "name", node_label(text->arena, node));
}

void json_add_node(struct text *text, const struct entity *node)
{
	open_node(text, node);
	add_tags(text, node->tags);
}

static void open_end(struct text *text, const struct graph *graph, struct end end)
{
	open_node(text, &graph->nodes.at[end.node]);
	text_add(text, ",\"port\":");
	text_add_number(text, end.port);
}

static void add_end(struct text *text, const struct graph *graph, struct end end)
{
	const struct port *port = ports_find(&graph->ports, end);
	const char *tags = graph->nodes.at[end.node].tags;

	open_end(text, graph, end);
	add_member(text, "host", tags_get(tags, "host"));
	add_member(text, "dev", tags_get(tags, "dev"));
	add_member(text, "desc", tags_get(tags, "desc"));
	add_member(text, "guid", port ? tags_get(port->tags, "guid") : NULL);
	text_add_char(text, '}');
}

void json_add_link(struct text *text, const struct graph *graph, const struct link *link)
{
	text_add(text, "{\"a\":");
	add_end(text, graph, link->a);
	text_add(text, ",\"b\":");
	add_end(text, graph, link->b);
	add_tags(text, link->tags);
}

struct writer {
	const struct graph *graph;
	FILE *file;
	struct text text;
	bool has_item; /* in the open array */
};

/* Closes the open array, if any, and opens the next. */
static void start_array(struct writer *writer, const char *closing, const char *name)
{
	text_printf(&writer->text, "%s,\n\"%s\":[", closing, name);
	writer->has_item = false;
}

/* Each record has a line of its own. */
static struct text *start_item(struct writer *writer)
{
	output_text_if_full(writer->file, &writer->text);
	text_add(&writer->text, writer->has_item ? ",\n" : "\n");
	writer->has_item = true;
	return &writer->text;
}

static void write_nodes(struct writer *writer, const char *array, enum kind kind)
{
	start_array(writer, "]", array);
	for (int i = 0; i < writer->graph->nodes.count; i++)
		if (writer->graph->nodes.at[i].kind == kind)
			json_add_node(start_item(writer), &writer->graph->nodes.at[i]);
}

static void write_named(struct writer *writer, const struct entities *entities)
{
	for (int i = 0; i < entities->count; i++) {
		text_add_char(start_item(writer), '{');
		add_member(&writer->text, "name", entities->at[i].name);
		add_tags(&writer->text, entities->at[i].tags);
	}
}

static void write_ports(struct writer *writer, const char *array, const struct ports *ports)
{
	start_array(writer, "]", array);
	for (int i = 0; i < ports->count; i++) {
		open_end(start_item(writer), writer->graph, ports->at[i].end);
		add_tags(&writer->text, ports->at[i].tags);
	}
}

static void write_members(struct writer *writer)
{
	const struct graph *graph = writer->graph;
	struct text *text = &writer->text;

	start_array(writer, "]", "members");
	for (int i = 0; i < graph->members.count; i++) {
		const struct member *member = &graph->members.at[i];

		start_item(writer);
		if (member->kind == KIND_SWITCH) {
			open_node(text, &graph->nodes.at[member->child]);
		} else {
			text_add_char(text, '{');
			add_member(text, "kind", kind_name(member->kind));
			add_member(text, "name",
				   (member->kind == KIND_HOST ? &graph->hosts : &graph->virtuals)
					   ->at[member->child]
					   .name);
		}
		add_member(text, "parent", graph->virtuals.at[member->parent].name);
		add_tags(text, member->tags);
	}
}

static void write_trunks(struct writer *writer)
{
	const struct graph *graph = writer->graph;

	start_array(writer, "]", "trunks");
	for (int i = 0; i < graph->trunks.count; i++) {
		text_add_char(start_item(writer), '{');
		add_member(&writer->text, "a", graph->virtuals.at[graph->trunks.at[i].a].name);
		add_member(&writer->text, "b", graph->virtuals.at[graph->trunks.at[i].b].name);
		add_tags(&writer->text, graph->trunks.at[i].tags);
	}
}

static void write_others(struct writer *writer)
{
	start_array(writer, "]", "others");
	for (int i = 0; i < writer->graph->others.count; i++) {
		const struct other *other = &writer->graph->others.at[i];
		struct strings fields = {other->fields + 1, 0};

		while (fields.at[fields.count])
			fields.count++;
		text_add_char(start_item(writer), '{');
		add_member(&writer->text, "type", other->fields[0]);
		text_add(&writer->text, ",\"fields\":");
		json_add_strings(&writer->text, fields);
		add_tags(&writer->text, other->tags);
	}
}

void export_json(const struct graph *graph, FILE *file)
{
	struct arena scratch = {0};
	struct writer writer = {graph, file, {.arena = &scratch}};

	start_array(&writer, "{\"format\":\"graph-export/1\"", "hosts");
	write_named(&writer, &graph->hosts);
	write_nodes(&writer, "switches", KIND_SWITCH);
	write_nodes(&writer, "adapters", KIND_ADAPTER);
	write_nodes(&writer, "routers", KIND_ROUTER);
	write_ports(&writer, "ports", &graph->ports);
	start_array(&writer, "]", "links");
	for (int i = 0; i < graph->links.count; i++)
		json_add_link(start_item(&writer), graph, &graph->links.at[i]);
	write_ports(&writer, "routes", &graph->routes);
	start_array(&writer, "]", "virtuals");
	write_named(&writer, &graph->virtuals);
	write_members(&writer);
	write_trunks(&writer);
	write_others(&writer);
	text_add(&writer.text, "]}\n");
	output_text(file, &writer.text);
	arena_free(&scratch);
}
