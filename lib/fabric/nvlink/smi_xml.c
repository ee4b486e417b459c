/* smi_read_xml() */
#include <libxml/parser.h>

#include "fabric/nvlink/smi.h"

static bool is_element(const xmlNode *node, const char *name)
{
	return node->type == XML_ELEMENT_NODE && xmlStrcasecmp(node->name, BAD_CAST name) == 0;
}

static void read_fields(struct gpus *gpus, const xmlNode *parent)
{
	for (const xmlNode *node = parent->children; node; node = node->next) {
		const xmlNode *text = node->children;

		for (int field = 0; field < GPU_FIELD_COUNT; field++)
			if (is_element(node, gpu_field_names[field]))
				gpus_set(gpus, field,
					 text && text->content ? (const char *)text->content : "");
	}
}

static void read_fabric(struct gpus *gpus, const xmlNode *fabric)
{
	read_fields(gpus, fabric);
	for (const xmlNode *node = fabric->children; node; node = node->next)
		if (is_element(node, "health"))
			read_fields(gpus, node);
	gpus_finish_one(gpus);
}

void smi_read_xml(struct gpus *gpus, const struct text *document)
{
	xmlDoc *xml = xmlReadMemory(document->bytes, (int)document->length, NULL, NULL,
				    XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
					    XML_PARSE_NOBLANKS | XML_PARSE_COMPACT);
	const xmlNode *root = xmlDocGetRootElement(xml);

	for (const xmlNode *gpu = root ? root->children : NULL; gpu; gpu = gpu->next)
		for (const xmlNode *node = gpu->children; node; node = node->next)
			if (is_element(node, "fabric"))
				read_fabric(gpus, node);
	if (!root || gpus->domain.verdict == NO_ANSWER)
		domain_add(&gpus->domain, (struct domain){root ? NO_FABRIC : DAMAGED});
	xmlFreeDoc(xml);
}
