/*
 * export_graphml()
 *
 * GraphML declares each key and its type before the graph, so the records are walked twice: first
 * with no XML writer, only to learn the keys.
 */
#include <libxml/xmlwriter.h>

#include "export/export.h"
#include "graph/cabling.h"
#include "graph/port_words.h"

enum key_domain { NODE, EDGE };
enum type { TYPE_LONG, TYPE_DOUBLE, TYPE_STRING }; /* each can hold what those before it can */

static const char *const domain_names[] = {"node", "edge"};
static const char *const type_names[] = {"long", "double", "string"};

struct writer {
	const struct graph *graph;
	struct arena *arena;
	xmlTextWriterPtr xml;
	bool failed;
	enum key_domain domain; /* of the open element */
	struct names keys[2];	/* by domain */
	struct ints types[2];	/* by domain, then by key */
	struct text key, value;
};

static void start(struct writer *writer, const char *element)
{
	writer->failed |=
		writer->xml && xmlTextWriterStartElement(writer->xml, BAD_CAST element) < 0;
}

static void end(struct writer *writer)
{
	writer->failed |= writer->xml && xmlTextWriterEndElement(writer->xml) < 0;
}

static void attribute(struct writer *writer, const char *name, const char *value)
{
	writer->failed |= writer->xml && xmlTextWriterWriteAttribute(writer->xml, BAD_CAST name,
								     BAD_CAST value) < 0;
}

/* GraphML's ids allow few characters, so they are a letter and an index. */
static void id_attribute(struct writer *writer, const char *name, char letter, int index)
{
	writer->value.length = 0;
	text_add_char(&writer->value, letter);
	text_add_number(&writer->value, index);
	attribute(writer, name, text_string(&writer->value));
}

static void data(struct writer *writer, const char *key, const char *value, enum type type)
{
	struct ints *types = &writer->types[writer->domain];
	int id = names_add(&writer->keys[writer->domain], key);

	if (id == types->count)
		ints_add(writer->arena, types, type);
	types->at[id] = max_int(types->at[id], type);
	if (!writer->xml)
		return;
	start(writer, "data");
	id_attribute(writer, "key", writer->domain == NODE ? 'a' : 'b', id);
	writer->value.length = 0;
	text_add_printable(&writer->value, value);
	writer->failed |=
		xmlTextWriterWriteString(writer->xml, BAD_CAST text_string(&writer->value)) < 0;
	end(writer);
}

static void port_data(struct writer *writer, const char *key, const char *label_key, struct end end)
{
	const char *label = port_own_name(writer->graph, end);

	writer->key.length = 0;
	text_add_number(&writer->key, end.port);
	data(writer, key, text_string(&writer->key), TYPE_LONG);
	if (label)
		data(writer, label_key, label, TYPE_STRING);
}

/* Adds the tags to the open element, and closes it. */
static void end_with_tags(struct writer *writer, const char *tags)
{
	static const char *const own_keys[] = {"kind",	       "label",	      "name",
					       "source_label", "source_port", "target_label",
					       "target_port"};

	for (const char *tag = tags; *tag; tag = tag_next(tag)) {
		enum type number = strchr(tag, '.') ? TYPE_DOUBLE : TYPE_LONG;

		writer->key.length = 0;
		for (int i = 0; i < COUNT_OF(own_keys); i++)
			if (tag_compare(tag, own_keys[i]) == 0)
				text_add(&writer->key, "tag:");
		text_add_bytes(&writer->key, tag, tag_key_length(tag));
		data(writer, text_string(&writer->key), tag_value(tag),
		     tag_is_number(tag) ? number : TYPE_STRING);
	}
	end(writer);
}

static char letter_of(enum kind kind)
{
	return (char)(kind == KIND_HOST ? 'h' : kind == KIND_VIRTUAL ? 'v' : 'n');
}

static void write_nodes(struct writer *writer, const struct entities *entities)
{
	writer->domain = NODE;
	for (int i = 0; i < entities->count; i++) {
		const struct entity *entity = &entities->at[i];
		char letter = letter_of(entity->kind);

		start(writer, "node");
		id_attribute(writer, "id", letter, i);
		data(writer, "kind", kind_name(entity->kind), TYPE_STRING);
		data(writer, "name", entity->name, TYPE_STRING);
		data(writer, "label",
		     letter == 'n' ? node_label(writer->arena, entity) : entity->name, TYPE_STRING);
		end_with_tags(writer, entity->tags);
	}
}

static void start_edge(struct writer *writer, const char *kind, enum kind source_kind, int source,
		       enum kind target_kind, int target)
{
	writer->domain = EDGE;
	start(writer, "edge");
	id_attribute(writer, "source", letter_of(source_kind), source);
	id_attribute(writer, "target", letter_of(target_kind), target);
	data(writer, "kind", kind, TYPE_STRING);
}

static void write_graph(struct writer *writer)
{
	const struct graph *graph = writer->graph;

	start(writer, "graph");
	attribute(writer, "edgedefault", "undirected");
	write_nodes(writer, &graph->nodes);
	write_nodes(writer, &graph->hosts);
	write_nodes(writer, &graph->virtuals);
	for (int i = 0; i < graph->links.count; i++) {
		const struct link *link = &graph->links.at[i];

		start_edge(writer, "link", KIND_SWITCH, link->a.node, KIND_SWITCH, link->b.node);
		port_data(writer, "source_port", "source_label", link->a);
		port_data(writer, "target_port", "target_label", link->b);
		end_with_tags(writer, link->tags);
	}
	for (int i = 0; i < graph->nodes.count; i++) {
		if (graph->nodes.at[i].host == NONE)
			continue;
		start_edge(writer, "adapter", KIND_HOST, graph->nodes.at[i].host, KIND_ADAPTER, i);
		end(writer);
	}
	for (int i = 0; i < graph->members.count; i++) {
		const struct member *member = &graph->members.at[i];

		start_edge(writer, "member", KIND_VIRTUAL, member->parent, member->kind,
			   member->child);
		end_with_tags(writer, member->tags);
	}
	for (int i = 0; i < graph->trunks.count; i++) {
		const struct trunk *trunk = &graph->trunks.at[i];

		start_edge(writer, "trunk", KIND_VIRTUAL, trunk->a, KIND_VIRTUAL, trunk->b);
		end_with_tags(writer, trunk->tags);
	}
	end(writer);
}

static void write_keys(struct writer *writer, enum key_domain domain)
{
	for (int id = 0; id < writer->keys[domain].count; id++) {
		start(writer, "key");
		id_attribute(writer, "id", domain == NODE ? 'a' : 'b', id);
		attribute(writer, "for", domain_names[domain]);
		attribute(writer, "attr.name", writer->keys[domain].at[id]);
		attribute(writer, "attr.type", type_names[writer->types[domain].at[id]]);
		end(writer);
	}
}

/* The stream remembers a failure; told of it, libxml2 would print a message of its own. */
static int write_bytes(void *file, const char *bytes, int length)
{
	fwrite(bytes, 1, length, file);
	return length;
}

bool export_graphml(const struct graph *graph, FILE *file, struct report *report)
{
	struct arena scratch = {0};
	struct writer writer = {graph, &scratch, .keys = {{&scratch}, {&scratch}},
				.key.arena = &scratch, .value.arena = &scratch};

	write_graph(&writer);
	writer.xml = xmlNewTextWriter(xmlOutputBufferCreateIO(write_bytes, NULL, file, NULL));
	writer.failed = xmlTextWriterSetIndent(writer.xml, 1) < 0 ||
			xmlTextWriterStartDocument(writer.xml, NULL, "UTF-8", NULL) < 0;
	start(&writer, "graphml");
	attribute(&writer, "xmlns", "http://graphml.graphdrawing.org/xmlns");
	write_keys(&writer, NODE);
	write_keys(&writer, EDGE);
	write_graph(&writer);
	end(&writer);
	xmlFreeTextWriter(writer.xml);
	arena_free(&scratch);
	return !writer.failed || report_error(report, "libxml2 ran out of memory");
}
