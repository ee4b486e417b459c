/* lldp_parse_xml() */
#include <libxml/parser.h>

#include "fabric/lldp/formats.h"

/* Junos may put a value on a line of its own. */
static json_t *text_of(const xmlNode *node)
{
	const char *text = node && node->type == XML_TEXT_NODE ? (const char *)node->content : "";
	size_t length;

	text += strspn(text, " \t\n");
	for (length = strlen(text); length > 0 && strchr(" \t\n", text[length - 1]);)
		length--;
	return json_stringn(text, length);
}

/* libxml2 bounds the depth. */
static void add_element(json_t *parent, const xmlNode *element)
{
	const char *name = (const char *)element->name;
	json_t *object = json_object();

	json_object_set_new(object, "value", text_of(element->children));
	for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
		json_object_set_new(object, (const char *)attribute->name,
				    text_of(attribute->children));
	for (const xmlNode *child = element->children; child; child = child->next)
		if (child->type == XML_ELEMENT_NODE)
			add_element(object, child);
	if (!json_is_array(json_object_get(parent, name)))
		json_object_set_new(parent, name, json_array());
	json_array_append_new(json_object_get(parent, name), object);
}

bool lldp_parse_xml(const struct text *document, json_t **root, struct input *input)
{
	xmlDoc *xml = xmlReadMemory(document->bytes, (int)document->length, NULL, NULL,
				    XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
					    XML_PARSE_NOBLANKS | XML_PARSE_NOCDATA);
	const xmlNode *element = xmlDocGetRootElement(xml);

	(void)input;
	*root = element ? json_object() : NULL;
	if (element)
		add_element(*root, element);
	xmlFreeDoc(xml);
	return true;
}
