#include "fabric/cables/listed.h"

bool read_dot(struct cable_table *table, struct input *input, const char *start)
{
	(void)table, (void)start;
	return input_error(input,
			   "this build cannot read DOT; install Graphviz's headers and build "
			   "topopipe again");
}
