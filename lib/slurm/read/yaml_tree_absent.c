#include "slurm/read/yaml_tree.h"

bool yaml_parse(const char *text, const char *file, struct findings *findings,
		struct report *report, struct yaml_value **root)
{
	(void)text, (void)findings, (void)root;
	return report_error(report,
			    "%s: this build cannot read YAML; install libyaml's headers and build "
			    "topopipe again",
			    file);
}
