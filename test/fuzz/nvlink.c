/* nvidia-smi's output, in any framing: each gives hosts with plain names and domains, or a reason.
 */
#include "fuzz.h"

#include "base/hostlist.h"
#include "fabric/nvlink/nvlink.h"

static void fuzz(struct arena *arena, struct input *input)
{
	struct graph *graph = graph_create(arena);
	struct nvlink_reader *reader = nvlink_create(graph, input->report);
	bool ok = nvlink_read(reader, input) && nvlink_finish(reader, false);

	require(ok == !input->report->error);
	for (int i = 0; ok && i < graph->hosts.count; i++) {
		const char *domain = tags_get_or(graph->hosts.at[i].tags, "nvlink", "");

		require(is_host_name(graph->hosts.at[i].name));
		require(!domain[strspn(domain, "0123456789abcdef-.")]);
	}
}
