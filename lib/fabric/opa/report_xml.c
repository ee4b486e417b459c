/* The XML is read as a stream, since a snapshot takes 7 kB a port. */
#include "fabric/opa/report_xml.h"

#include <libxml/parser.h>

#include "base/parse.h"
#include "fabric/opa/records.h"

/* opareport's longest tag holds its command line; libxml2's time grows with a tag's square. */
enum { TAG_LIMIT = 16 * 1024, CHUNK_SIZE = 4096 };

/* Where in the document an element is. */
enum part {
	OUTSIDE,
	ROOT,
	NODES,
	FIS,
	SWITCHES,
	SYSTEMS,
	SYSTEM,
	NODE,
	PORT,
	LINKS,
	SOME_LINKS,
	LINK,
	END,
	OTHER
};

static const struct {
	enum part parent;
	const char *name;
	enum part part;
} parts[] = {
	{OUTSIDE, "Report", ROOT},
	{OUTSIDE, "Snapshot", ROOT},
	{OUTSIDE, "Topology", ROOT},
	{ROOT, "Nodes", NODES},
	{ROOT, "NodeTypeSummary", NODES},
	{ROOT, "ComponentSummary", NODES},
	{NODES, "Systems", SYSTEMS},
	{SYSTEMS, "System", SYSTEM},
	{SYSTEM, "Node", NODE},
	{NODES, "FIs", FIS},
	{NODES, "Switches", SWITCHES},
	{NODES, "Node", NODE},
	{FIS, "Node", NODE},
	{SWITCHES, "Node", NODE},
	{NODE, "Port", PORT},
	{NODE, "PortInfo", PORT},
	{ROOT, "LinkSummary", LINKS},
	{ROOT, "Links", LINKS},
	{ROOT, "ExtLinkSummary", SOME_LINKS},
	{ROOT, "ISLinkSummary", SOME_LINKS},
	{ROOT, "FILinkSummary", SOME_LINKS},
	{ROOT, "LinksExpected", SOME_LINKS},
	{LINKS, "Link", LINK},
	{SOME_LINKS, "Link", LINK},
	{LINK, "Port", END},
	{LINK, "From", END},
	{LINK, "To", END},
};

/* The deepest part is Report/ComponentSummary/Systems/System/Node/PortInfo, with OUTSIDE above it.
 */
enum { PART_DEPTH = 7 };

struct document {
	struct opa_records records;
	xmlParserCtxt *parser;
	struct {
		enum part part;
		struct opa_record record;
	} open[PART_DEPTH];
	int depth;	      /* of the innermost known part, in `open` */
	int depth_below;      /* of the elements that are open inside that */
	enum opa_field field; /* the one whose text is being gathered, or FIELD_COUNT */
	struct text text;
	size_t tag_size; /* bytes since the parser last had something to tell */
	bool done, failed;
};

bool opa_starts_xml(const char *line)
{
	return take(&line, "<?xml") || take(&line, "<report") || take(&line, "<snapshot") ||
	       take(&line, "<topology");
}

/* Ends the parsing unless `ok`. */
static void check(struct document *document, bool ok)
{
	document->failed |= !ok;
	if (!ok)
		xmlStopParser(document->parser);
}

/* `damage` may be NULL. */
static void check_damage(struct document *document, const char *damage)
{
	struct opa_links *links = document->records.links;

	check(document, !damage || scan_damaged(links->scan, links->input, damage));
}

static bool refuse(struct document *document)
{
	return input_refuse(document->records.links->input, "a list of links from opareport");
}

static enum part part_named(enum part parent, const char *name)
{
	for (int i = 0; i < COUNT_OF(parts); i++)
		if (parts[i].parent == parent && strcmp(parts[i].name, name) == 0)
			return parts[i].part;
	return OTHER;
}

static void open_part(struct document *document, enum part parent, enum part part)
{
	struct opa_record *record = &document->open[++document->depth].record;
	struct opa_links *links = document->records.links;

	document->open[document->depth].part = part;
	memset(record->has, 0, sizeof record->has);
	if (parent == FIS || parent == SWITCHES)
		opa_record_set(record, FIELD_KIND, parent == FIS ? "FI" : "SW");
	if (part == LINKS) {
		links->has_whole_list = true;
		check(document, opa_end_list(links));
	}
}

static void start_element(void *context, const xmlChar *name, const xmlChar **attributes)
{
	struct document *document = context;
	enum part parent = document->open[document->depth].part;
	enum part part = document->depth_below > 0 ? OTHER : part_named(parent, (const char *)name);

	(void)attributes;
	document->tag_size = document->text.length = 0;
	document->field = FIELD_COUNT;
	if (part != OTHER)
		open_part(document, parent, part);
	else if (parent == OUTSIDE)
		check(document, refuse(document));
	else if (document->depth_below++ == 0)
		document->field = opa_field_named((const char *)name);
}

static void add_text(void *context, const xmlChar *text, int length)
{
	struct document *document = context;

	document->tag_size = 0;
	if (document->field != FIELD_COUNT)
		text_add_bytes(&document->text, (const char *)text, length);
}

static void close_field(struct document *document, const char *name)
{
	struct opa_record *record = &document->open[document->depth].record;
	enum opa_field field = document->field;

	document->field = FIELD_COUNT;
	if (!opa_record_set(record, field, text_string(&document->text)))
		check_damage(document, arena_printf(document->text.arena, "'%.40s' is no %s",
						    text_string(&document->text), name));
	else if (field == FIELD_LINK_COUNT && document->open[document->depth].part == LINKS)
		document->records.links->announced = (int)record->values[field];
}

static void close_part(struct document *document)
{
	struct opa_records *records = &document->records;
	enum part part = document->open[document->depth].part;
	struct opa_record *record = &document->open[document->depth--].record;
	struct opa_record *parent = &document->open[document->depth].record;

	if (part == NODE)
		check_damage(document, opa_records_add_node(records, record));
	else if (part == PORT)
		check_damage(document, opa_records_add_port(records, parent, record));
	else if (part == END)
		check_damage(document, opa_records_add_end(records, record));
	else if (part == LINK)
		check_damage(document, opa_records_add_link(records, record));
	else if (part == LINKS)
		check(document, opa_end_list(records->links));
	document->done = part == ROOT;
}

static void end_element(void *context, const xmlChar *name)
{
	struct document *document = context;

	document->tag_size = 0;
	if (document->depth_below == 0)
		close_part(document);
	else if (--document->depth_below == 0 && document->field != FIELD_COUNT)
		close_field(document, (const char *)name);
}

/* opareport writes no DOCTYPE, so entities never need expanding. */
static void refuse_doctype(void *context, const xmlChar *name, const xmlChar *id,
			   const xmlChar *url)
{
	(void)name, (void)id, (void)url;
	check(context, refuse(context));
}

/* Reports why the parser stopped. Under --partial, what came before stands. */
static bool report_fault(struct document *document)
{
	struct opa_links *links = document->records.links;
	const xmlError *error = xmlCtxtGetLastError(document->parser);
	const char *why = error && error->message ? error->message : "";

	if (document->tag_size > TAG_LIMIT)
		return input_error(links->input, "past the limit of 16 KiB for one XML tag");
	if (document->depth == 0)
		return refuse(document);
	return scan_damaged(links->scan, links->input,
			    arena_printf(document->text.arena, "not valid XML: %.*s",
					 min_int((int)strcspn(why, "\n"), 100), why));
}

/* False where the parser has stopped. */
static bool parse(struct document *document, const char *bytes, size_t length)
{
	for (size_t size; length > 0 && !document->done; bytes += size, length -= size) {
		size = length < CHUNK_SIZE ? length : CHUNK_SIZE;
		document->tag_size += size;
		if (document->tag_size > TAG_LIMIT ||
		    xmlParseChunk(document->parser, bytes, (int)size, false) != 0)
			return false;
	}
	return !document->done && !document->failed;
}

static bool read_lines(struct document *document, const char *line)
{
	struct opa_links *links = document->records.links;

	while (line && parse(document, line, strlen(line)) && parse(document, "\n", 1))
		line = input_line(links->input);
	if (document->failed || links->input->failed)
		return false;
	if (document->done)
		return true;
	return line ? report_fault(document) : opa_incomplete(links, "the XML is cut short");
}

bool opa_read_xml(struct opa_links *links, const char *line)
{
	struct arena scratch = {0};
	struct document document = {.records = {links, .ports.arena = &scratch},
				    .field = FIELD_COUNT,
				    .text.arena = &scratch};
	xmlSAXHandler handler = {.internalSubset = refuse_doctype,
				 .startElement = start_element,
				 .endElement = end_element,
				 .characters = add_text,
				 .ignorableWhitespace = add_text};

	for (int i = 0; i < PART_DEPTH; i++)
		document.open[i].record.description.arena = &scratch;
	document.parser = xmlCreatePushParserCtxt(&handler, &document, NULL, 0, NULL);
	if (!document.parser)
		return input_error(links->input, "libxml2 cannot start");
	xmlCtxtUseOptions(document.parser, XML_PARSE_NONET | XML_PARSE_NOERROR |
						   XML_PARSE_NOWARNING | XML_PARSE_IGNORE_ENC);

	bool ok = read_lines(&document, line);

	xmlFreeParserCtxt(document.parser);
	arena_free(&scratch);
	return ok;
}
