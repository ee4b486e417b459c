/* graph_write() */
#include "base/output.h"
#include "graph/format.h"

struct writer {
	const struct graph *graph;
	FILE *file;
	struct text text;
};

static void add_field(struct writer *writer, const char *field)
{
	text_add_char(&writer->text, '\t');
	text_add_escaped(&writer->text, field);
}

static void add_end(struct writer *writer, struct end end)
{
	add_field(writer, writer->graph->nodes.at[end.node].name);
	text_add_char(&writer->text, '\t');
	text_add_number(&writer->text, end.port);
}

static void finish_record(struct writer *writer, const char *tags)
{
	for (const char *tag = tags; *tag; tag = tag_next(tag))
		add_field(writer, tag);
	text_add_char(&writer->text, '\n');
	output_text_if_full(writer->file, &writer->text);
}

static void write_entities(struct writer *writer, const struct entities *entities, enum kind kind)
{
	for (int i = 0; i < entities->count; i++) {
		const struct entity *entity = &entities->at[i];

		if (entity->kind != kind || (entity->implied && !*entity->tags))
			continue;
		text_add(&writer->text, kind_name(kind));
		add_field(writer, entity->name);
		finish_record(writer, entity->tags);
	}
}

static void write_ports(struct writer *writer, const struct ports *ports, const char *type)
{
	for (int i = 0; i < ports->count; i++) {
		text_add(&writer->text, type);
		add_end(writer, ports->at[i].end);
		finish_record(writer, ports->at[i].tags);
	}
}

static void write_links(struct writer *writer)
{
	for (int i = 0; i < writer->graph->links.count; i++) {
		const struct link *link = &writer->graph->links.at[i];

		text_add(&writer->text, "link");
		add_end(writer, link->a);
		add_end(writer, link->b);
		finish_record(writer, link->tags);
	}
}

static void write_members(struct writer *writer)
{
	const struct graph *graph = writer->graph;

	for (int i = 0; i < graph->members.count; i++) {
		const struct member *member = &graph->members.at[i];
		const struct entities *children =
			member->kind == KIND_HOST ? &graph->hosts : &graph->virtuals;

		if (member->kind == KIND_SWITCH)
			children = &graph->nodes;
		text_add(&writer->text, "member");
		add_field(writer, graph->virtuals.at[member->parent].name);
		add_field(writer, kind_name(member->kind));
		add_field(writer, children->at[member->child].name);
		finish_record(writer, member->tags);
	}
}

static void write_trunks(struct writer *writer)
{
	const struct graph *graph = writer->graph;

	for (int i = 0; i < graph->trunks.count; i++) {
		text_add(&writer->text, "trunk");
		add_field(writer, graph->virtuals.at[graph->trunks.at[i].a].name);
		add_field(writer, graph->virtuals.at[graph->trunks.at[i].b].name);
		finish_record(writer, graph->trunks.at[i].tags);
	}
}

static void write_others(struct writer *writer)
{
	for (int i = 0; i < writer->graph->others.count; i++) {
		const struct other *other = &writer->graph->others.at[i];

		text_add(&writer->text, other->fields[0]);
		for (const char **field = other->fields + 1; *field; field++)
			add_field(writer, *field);
		finish_record(writer, other->tags);
	}
}

void graph_write(const struct graph *graph, FILE *file)
{
	struct arena scratch = {0};
	struct writer writer = {graph, file, {.arena = &scratch}};

	text_add(&writer.text, GRAPH_BEGIN);
	write_entities(&writer, &graph->nodes, KIND_ADAPTER);
	write_entities(&writer, &graph->hosts, KIND_HOST);
	write_links(&writer);
	write_members(&writer);
	write_ports(&writer, &graph->ports, "port");
	write_ports(&writer, &graph->routes, "route");
	write_entities(&writer, &graph->nodes, KIND_ROUTER);
	write_entities(&writer, &graph->nodes, KIND_SWITCH);
	write_trunks(&writer);
	write_entities(&writer, &graph->virtuals, KIND_VIRTUAL);
	write_others(&writer);
	text_add(&writer.text, GRAPH_END);
	output_text(file, &writer.text);
	arena_free(&scratch);
}
