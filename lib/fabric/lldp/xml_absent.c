#include "fabric/lldp/formats.h"

bool lldp_parse_xml(const struct text *document, json_t **root, struct input *input)
{
	(void)document, (void)root;
	return input_error(input, "this build cannot read XML; save the output as JSON, or install "
				  "libxml2's headers and build topopipe again");
}
