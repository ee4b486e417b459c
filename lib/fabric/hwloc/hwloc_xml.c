/* lstopo's XML as facts about a machine, whichever hwloc wrote it and whichever is installed. */
#include "fabric/hwloc/hwloc_load.h"

#include <libxml/parser.h>

#include "base/parse.h"

/* lstopo writes up to 20, and libxml2's time grows with their square. */
enum { ATTRIBUTE_LIMIT = 1000 };

struct document {
	struct worker *worker;
	struct input *input;
	struct arena *scratch;
	struct text text;
	int lines_before;
	bool is_reference;	      /* of a diff, and so no diff itself */
	struct hwloc_changes changes; /* those of that diff */
};

static const char *load_next(struct document *document);

static bool starts_document(const char *line)
{
	return take(&line, "<?xml") || take(&line, "<!doctype") || take(&line, "<topology");
}

/* Where cat has put the next file's declaration after a last line that has no end, or NULL. */
static char *next_declaration(char *line)
{
	char *start = strchr(line, '?') ? strstr(line, "<?xml ") : NULL; /* strchr is faster */
	const char *end = start ? strstr(start, "?>") : NULL;

	return end && !*skip_blanks(end + 2) ? start : NULL;
}

/* Gathers the lines of one document, skipping any prompt or title before it. */
static bool gather(struct document *document)
{
	struct input *input = document->input;
	struct text *text = &document->text;

	for (char *line; (line = input_line(input));) {
		line += strspn(line, " \t");

		bool is_last = strstr(line, "</topology");
		char *next = text->length > 0 ? next_declaration(line) : NULL;

		if (text->length == 0 && !starts_document(line)) {
			if (is_last)
				return input_error(
					input,
					"the XML that ends here has lost its start, or has text "
					"before each line; save it again with 'lstopo FILE.xml'");
			continue;
		}
		if (text->length == 0)
			document->lines_before = input->line - 1;
		if (next)
			*next = '\0';
		text_add(text, line);
		text_add_char(text, '\n');
		if (text->length > HWLOC_XML_LIMIT)
			return input_error(input, "past the limit of 8 MiB for one host's XML");
		if (is_last || next)
			break;
	}
	return !input->failed;
}

static bool is_element(const xmlNode *node, const char *name)
{
	return node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, name) == 0;
}

static const char *value_of(const xmlAttr *attribute)
{
	const xmlNode *text = attribute ? attribute->children : NULL;

	return text && text->content ? (const char *)text->content : "";
}

static const char *attribute(const xmlNode *node, const char *name)
{
	return value_of(xmlHasProp(node, (const xmlChar *)name));
}

static void add_start_tag(struct text *text, const xmlNode *node, const char *end)
{
	text_printf(text, "<%s", node->name);
	for (const xmlAttr *each = node->properties; each; each = each->next) {
		xmlChar *value = xmlEncodeSpecialChars(NULL, (const xmlChar *)value_of(each));

		text_add_char(text, ' ');
		text_add(text, (const char *)each->name);
		text_add(text, "=\"");
		text_add(text, value ? (const char *)value : "");
		text_add_char(text, '"');
		xmlFree(value);
	}
	text_add(text, end);
}

static void add_infos(struct text *text, const xmlNode *parent)
{
	for (const xmlNode *node = parent->children; node; node = node->next)
		if (is_element(node, "info"))
			add_start_tag(text, node, "/>\n");
}

/* Only objects and their infos; version 3 has the machine's infos outside it. */
static void add_objects(struct text *text, const xmlNode *parent)
{
	for (const xmlNode *node = parent->children; node; node = node->next) {
		if (!is_element(node, "object"))
			continue;
		add_start_tag(text, node, ">\n");
		add_infos(text, node);
		if (is_element(parent, "topology"))
			add_infos(text, parent);
		add_objects(text, node);
		text_add(text, "</object>\n");
	}
}

static const char *load(struct document *document, struct text *xml)
{
	return hwloc_load(document->worker, text_string(xml), document->changes, document->scratch,
			  document->input->report);
}

/* Writes a topology again as every libhwloc 2 reads it, and loads that. */
static const char *load_rewritten(struct document *document, const xmlNode *root)
{
	struct text text = {.arena = document->scratch};
	const char *version = attribute(root, "version");

	text_add(&text, *version > '1' ? "<topology version=\"2.0\">\n" : "<topology>\n");
	add_objects(&text, root);
	text_add(&text, "</topology>\n");

	const char *facts = load(document, &text);

	if (!facts)
		report_error(document->input->report,
			     "%s: libhwloc finds no valid machine in this XML; write it again with "
			     "'lstopo --of xml'",
			     document->input->name);
	return facts;
}

static struct hwloc_changes list_changes(struct document *document, const xmlNode *root)
{
	struct hwloc_changes changes = {0};

	for (const xmlNode *node = root->children; node; node = node->next) {
		if (!is_element(node, "diff"))
			continue;
		changes.at = arena_grow(document->scratch, changes.at, ++changes.count,
					sizeof *changes.at);
		changes.at[changes.count - 1] = (struct hwloc_change){
			.place = arena_printf(document->scratch, "%d",
					      document->lines_before + node->line),
			.kind = attribute(node, "obj_attr_type"),
			.index = attribute(node, "obj_index"),
			.name = attribute(node, "obj_attr_name"),
			.old = attribute(node, "obj_attr_oldvalue"),
			.new = attribute(node, "obj_attr_newvalue"),
		};
	}
	return changes;
}

static const char *load_reference(struct document *diff, const char *name,
				  struct hwloc_changes changes)
{
	const char *path = diff->input->name, *slash = strrchr(path, '/'), *facts = NULL;
	struct report report = {.arena = diff->scratch};
	struct input input;
	struct document reference = {diff->worker, &input, diff->scratch, .is_reference = true,
				     .changes = changes};

	if (input_open(&input,
		       arena_printf(report.arena, "%.*s/%s", slash ? (int)(slash - path) : 1,
				    slash ? path : ".", path_tail(name)),
		       &report))
		facts = load_next(&reference);
	input_close(&input);
	if (!facts)
		report_error(diff->input->report, "%s: this diff needs its reference beside it: %s",
			     path, report.error);
	return facts;
}

static const char *load_diff(struct document *document, const xmlNode *root)
{
	struct input *input = document->input;
	const char *reference = attribute(root, "refname");

	if (document->is_reference || !*reference) {
		report_error(input->report, "%s: a diff must name a whole topology as its refname",
			     input->name);
		return NULL;
	}

	const char *facts = load_reference(document, reference, list_changes(document, root));

	if (!facts || fact_first(facts).type != FACT_BAD_CHANGE)
		return facts;
	report_error(input->report,
		     "%s:%s: this change does not fit %.80s; was the diff made from another "
		     "file of that name?",
		     input->name, fact_first(facts).name, reference);
	return NULL;
}

/* What lstopo never writes and would cost libxml2 much time or memory, or NULL. */
static const char *find_hazard(const char *xml)
{
	int attributes = 0;

	if (strstr(xml, "<!ENTITY") || strstr(xml, "<!ATTLIST"))
		return "declares entities or attributes";
	for (; attributes <= ATTRIBUTE_LIMIT && (xml = strpbrk(xml, "<=")); xml++)
		attributes = *xml == '<' ? 0 : attributes + 1;
	return xml ? "passes the limit of 1,000 attributes in a tag" : NULL;
}

/* Without further options, libxml2 loads no DTD or external entity, and limits nesting to 256. */
static const char *load_with_libxml2(struct document *document)
{
	struct input *input = document->input;
	const char *xml = text_string(&document->text), *hazard = find_hazard(xml);

	if (hazard) {
		report_error(input->report, "%s: this XML %s; lstopo never writes such a file",
			     input->name, hazard);
		return NULL;
	}

	xmlDoc *tree = xmlReadMemory(xml, (int)document->text.length, NULL, "UTF-8",
				     XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
					     XML_PARSE_IGNORE_ENC);
	const xmlNode *root = xmlDocGetRootElement(tree);
	const xmlError *error = xmlGetLastError();
	const char *facts = NULL;

	if (!root && error && error->message)
		report_error(input->report, "%s:%d: damaged or cut XML: %.*s", input->name,
			     document->lines_before + error->line,
			     (int)strcspn(error->message, "\n"), error->message);
	else if (root && is_element(root, "topology"))
		facts = load_rewritten(document, root);
	else if (root && is_element(root, "topologydiff"))
		facts = load_diff(document, root);
	else
		report_error(input->report, "%s: this XML is not from hwloc's lstopo", input->name);
	xmlFreeDoc(tree);
	return facts;
}

static const char *load_next(struct document *document)
{
	struct input *input = document->input;
	bool is_first = input->line == 0;
	const char *facts = NULL;

	document->text.arena = document->scratch;
	if (!gather(document))
		return NULL;
	if (is_first &&
	    (document->text.length == 0 || (input->kind && input_is_foreign(input, "hwloc2hosts"))))
		input->failed = !input_refuse(input, "XML from hwloc's lstopo");
	if (input->failed || document->text.length == 0)
		return NULL;
	if (!strchr(text_string(&document->text), '&')) /* libhwloc knows few escapes */
		facts = load(document, &document->text);
	return facts ? facts : load_with_libxml2(document);
}

const char *hwloc_xml_next(struct worker *worker, struct input *input, struct arena *arena)
{
	return load_next(&(struct document){worker, input, arena});
}
