#include "fabric/nvlink/domain.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/arena.h"
#include "base/parse.h"

const char *const gpu_field_names[GPU_FIELD_COUNT] = {"state", "status", "cliqueid", "clusteruuid",
						      "summary"};

bool starts_with_uuid(const char *text)
{
	for (const char *form = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"; *form; form++, text++) {
		bool is_hex = is_digit(*text) || (to_lower(*text) >= 'a' && to_lower(*text) <= 'f');

		if (*form == '-' ? *text != '-' : !is_hex)
			return false;
	}
	return true;
}

enum verdict verdict_in(const char *text)
{
	static const struct {
		const char *words;
		enum verdict verdict;
	} meanings[] = {
		{"gpu is lost", GPU_LOST},
		{"gpu requires reset", GPU_LOST},
		{"unknown error", GPU_LOST},
		{"unable to determine the device handle", GPU_LOST},
		{"in progress", NOT_REGISTERED},
		{"not started", NOT_REGISTERED},
		{"n/a", NO_FABRIC},
		{"not supported", NO_FABRIC},
		/* ...is not a valid field to query, says an old driver. */
		{"field \"fabric.health", NO_HEALTH_FIELD},
		{"field \"fabric.", NO_FABRIC},
	};

	text += strspn(text, " \t\"[");
	for (int i = 0; i < COUNT_OF(meanings) && is_letter(*text); i++)
		if (take(&text, meanings[i].words))
			return meanings[i].verdict;
	return NO_ANSWER;
}

/* Keeps the value where it is one. Returns what is wrong with it, or NO_ANSWER. */
static enum verdict keep_value(struct gpus *gpus, enum gpu_field field, const char *value)
{
	uint64_t clique;

	if (field == GPU_STATE)
		return take(&value, "completed") ? NO_ANSWER : NOT_REGISTERED;
	if (field == GPU_STATUS)
		return take(&value, "success") || take(&value, "nvml_success") ? NO_ANSWER
									       : NOT_REGISTERED;
	if (field == GPU_CLIQUE) {
		if (!take_wide_number(&value, &clique) || *skip_blanks(value) ||
		    clique > UINT32_MAX)
			return DAMAGED;
		snprintf(gpus->clique, sizeof gpus->clique, "%" PRIu32, (uint32_t)clique);
		return NO_ANSWER;
	}
	value = skip_blanks(value);
	if (!starts_with_uuid(value) || *skip_blanks(value + UUID_LENGTH))
		return DAMAGED;
	for (int i = 0; i < UUID_LENGTH; i++)
		gpus->uuid[i] = to_lower(value[i]);
	return NO_ANSWER;
}

bool is_ill_health(const char *text)
{
	return take(&text, "unhealthy") || take(&text, "limited capacity");
}

void gpus_set(struct gpus *gpus, enum gpu_field field, const char *value)
{
	enum verdict fault = verdict_in(value);

	if (field == GPU_HEALTH) {
		gpus->domain.is_unhealthy |= is_ill_health(value);
		return;
	}
	if (gpus->has[field])
		gpus_finish_one(gpus);
	gpus->has[field] = true;
	if (fault == NO_ANSWER)
		fault = keep_value(gpus, field, value);
	if (fault > gpus->fault)
		gpus->fault = fault;
}

static struct domain domain_of_one(const struct gpus *gpus)
{
	struct domain domain = {IN_DOMAIN};

	if (gpus->fault > NO_FABRIC)
		return (struct domain){gpus->fault};
	if (gpus->has[GPU_UUID] != gpus->has[GPU_CLIQUE])
		return (struct domain){DAMAGED};
	if (*gpus->uuid && !gpus->uuid[strspn(gpus->uuid, "0-")])
		return (struct domain){ZERO_UUID};
	if (!*gpus->uuid || !*gpus->clique)
		return (struct domain){NO_FABRIC};
	snprintf(domain.name, sizeof domain.name, "%s.%s", gpus->uuid, gpus->clique);
	return domain;
}

void gpus_finish_one(struct gpus *gpus)
{
	if (!memchr(gpus->has, true, sizeof gpus->has))
		return;
	domain_add(&gpus->domain, domain_of_one(gpus));
	*gpus = (struct gpus){gpus->domain};
}

void domain_add(struct domain *domain, struct domain other)
{
	bool differ = domain->verdict > NO_CONTACT && other.verdict > NO_CONTACT &&
		      strcmp(domain->name, other.name) != 0;
	bool is_unhealthy = domain->is_unhealthy || other.is_unhealthy;

	if (other.verdict == IN_DOMAIN && other.ending < domain->ending)
		domain->ending = other.ending;
	if (other.verdict > domain->verdict)
		*domain = other;
	if (differ && domain->verdict == IN_DOMAIN)
		*domain = (struct domain){GPUS_DISAGREE};
	domain->is_unhealthy = is_unhealthy;
}
