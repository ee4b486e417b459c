#include "graph/port_list.h"

void port_list_add(struct text *text, struct ints ports)
{
	ints_sort_unique(&ports);
	text_add(text, ports.count > 1 ? " ports " : " port ");
	for (int i = 0; i < ports.count; i++) {
		int first = i;

		while (i + 1 < ports.count && ports.at[i + 1] == ports.at[i] + 1)
			i++;
		text_printf(text, "%s%d", first > 0 ? "," : "", ports.at[first]);
		if (i > first)
			text_printf(text, "-%d", ports.at[i]);
	}
}
