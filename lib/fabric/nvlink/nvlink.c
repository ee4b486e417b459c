#include "fabric/nvlink/nvlink.h"

#include "fabric/nvlink/smi.h"
#include "same/hosts.h"

struct nvlink_reader {
	struct graph *graph;
	struct report *report;
	struct replies replies;
	struct row row;
	struct names spellings;
	struct domain *domains; /* by spelling */
};

static const struct {
	const char *what, *remedy;
} warnings[VERDICT_COUNT] = {
	[NO_ANSWER] = {"hosts with no domain, since nvidia-smi did not answer"},
	[NO_FABRIC] = {"hosts with no domain, since their GPUs or drivers report none (N/A)"},
	[NO_HEALTH_FIELD] =
		{"hosts with no domain, since their driver does not know the field for health",
		 "leave fabric.health.summary out of --query-gpu"},
	[ZERO_UUID] = {"hosts with no domain, since their cluster UUID is zero"},
	[GPUS_DISAGREE] = {"hosts with no domain, since their GPUs disagree",
			   "compare the Fabric sections of 'nvidia-smi -q'"},
	[NOT_REGISTERED] = {"hosts with no domain, since a GPU has not registered with the fabric",
			    "check the fabric manager"},
	[DAMAGED] = {"hosts with no domain, since their output is damaged or cut short"},
	[GPU_LOST] = {"hosts with no domain, since a GPU is lost"},
};

static bool read_line(void *context, struct reply *reply, const char *line)
{
	struct nvlink_reader *reader = context;

	return smi_read_line(reply, line, &reader->row, reader->replies.input);
}

static bool finish_reply(void *context, struct reply *reply)
{
	struct nvlink_reader *reader = context;

	if (!reply->host)
		return reply_refuse_nameless(reader->replies.input);
	if (!reply->is_framed && smi_is_of_several(reply->state))
		return reply_refuse_several(reader->replies.input);

	int count = reader->spellings.count, id = names_add(&reader->spellings, reply->host);

	if (id == count) {
		reader->domains = arena_grow(reader->graph->arena, reader->domains,
					     (size_t)count + 1, sizeof(struct domain));
		reader->domains[id] = (struct domain){NO_ANSWER};
	}
	domain_add(&reader->domains[id], smi_finish(reply));
	return true;
}

static const struct reply_format format = {
	.command = "nvlink2hosts",
	.expected = "the output of nvidia-smi -q or --query-gpu=fabric.clusterUuid,fabric.cliqueId",
	.state_size = sizeof(struct smi),
	.is_output = smi_is_output,
	.read_line = read_line,
	.finish = finish_reply,
};

struct nvlink_reader *nvlink_create(struct graph *graph, struct report *report)
{
	struct nvlink_reader *reader = arena_alloc(graph->arena, 1, sizeof *reader);

	*reader = (struct nvlink_reader){
		graph, report, {&format, reader}, .spellings.arena = graph->arena};
	return reader;
}

bool nvlink_read(struct nvlink_reader *reader, struct input *input)
{
	struct arena scratch = {0};

	row_open(&reader->row, &scratch);

	bool ok = replies_read(&reader->replies, input);

	row_close(&reader->row);
	arena_free(&scratch);
	return ok;
}

/* Adds "UUID.3276", "UUID.327" and so on for "UUID.32766". */
static void add_starts(struct names *starts, struct domain domain)
{
	for (size_t length = strlen(domain.name) - 1; length > UUID_LENGTH + 1; length--) {
		domain.name[length] = '\0';
		names_add(starts, domain.name);
	}
}

/*
 * Clique 32 may be the start of 32766. It is doubted where the output broke off after it, and where
 * its rack has that longer clique too. It stands if a host that is not in doubt has it, or, where
 * nothing broke off, any other host.
 */
static void drop_cut_domains(struct domain *domains, int count)
{
	struct arena scratch = {0};
	struct names names = {.arena = &scratch}, starts = {.arena = &scratch};
	int *ids = ints_filled(&scratch, count, NONE), *whole = ints_filled(&scratch, count, 0);

	for (int host = 0; host < count; host++) {
		int known = names.count;

		if (domains[host].verdict != IN_DOMAIN)
			continue;
		ids[host] = names_add(&names, domains[host].name);
		whole[ids[host]] += domains[host].ending != BREAKS_OFF;
		if (ids[host] == known)
			add_starts(&starts, domains[host]);
	}
	for (int host = 0; host < count; host++) {
		struct domain *domain = &domains[host];

		if (ids[host] != NONE &&
		    (whole[ids[host]] == 0 ||
		     (domain->ending == ENDS_IN_CLIQUE && whole[ids[host]] == 1 &&
		      names_find(&starts, domain->name) != NONE)))
			domain->verdict = DAMAGED;
	}
	arena_free(&scratch);
}

static void report_reasons(struct report *report, const struct device_names *hosts,
			   const struct domain *domains)
{
	struct strings off = {0};

	for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
		for (int host = 0; host < hosts->keys.count && verdict != IN_DOMAIN; host++) {
			if ((int)domains[host].verdict != verdict)
				continue;
			if (verdict == NO_CONTACT)
				strings_add(report->arena, &off, hosts->shown[host]);
			else
				report_warn_host(report, warnings[verdict].what,
						 warnings[verdict].remedy, hosts->shown[host]);
		}
	}
	replies_note_off(report, off);
}

bool nvlink_finish(struct nvlink_reader *reader, bool keep_domain)
{
	struct arena *arena = reader->graph->arena;
	struct device_names hosts = device_names_group(arena, &reader->spellings, keep_domain);
	struct domain *domains = arena_alloc(arena, hosts.keys.count, sizeof *domains);

	if (!replies_check(&reader->replies, reader->report))
		return false;
	for (int i = 0; i < reader->spellings.count; i++)
		domain_add(&domains[hosts.device_of[i]], reader->domains[i]);
	drop_cut_domains(domains, hosts.keys.count);
	for (int host = 0; host < hosts.keys.count; host++) {
		const char *name = domains[host].verdict == IN_DOMAIN ? domains[host].name : NULL;

		graph_add(reader->graph, KIND_HOST, hosts.shown[host],
			  tags_set(arena, NO_TAGS, "nvlink", name));
		if (name && domains[host].is_unhealthy)
			report_warn_host(
				reader->report, "hosts whose NVLink fabric is not healthy",
				"they stay in their domains, so drain them if jobs fail; the "
				"Fabric section of 'nvidia-smi -q' has the cause",
				hosts.shown[host]);
	}
	report_reasons(reader->report, &hosts, domains);
	return graph_normalize(reader->graph, reader->report);
}
