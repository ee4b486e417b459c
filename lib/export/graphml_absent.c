/* export_graphml() in a build without libxml2. */
#include "export/export.h"

bool export_graphml(const struct graph *graph, FILE *file, struct report *report)
{
	(void)graph, (void)file;
	return report_error(report,
			    "this build cannot write GraphML; install libxml2's headers and "
			    "build topopipe again, or use --format json");
}
