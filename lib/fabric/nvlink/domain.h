/* From what each GPU says of its fabric to the NVLink domain of its host. */
#ifndef TOPOPIPE_NVLINK_DOMAIN_H
#define TOPOPIPE_NVLINK_DOMAIN_H

#include <stdbool.h>

enum { UUID_LENGTH = 36 };

enum gpu_field { GPU_STATE, GPU_STATUS, GPU_CLIQUE, GPU_UUID, GPU_HEALTH, GPU_FIELD_COUNT };

/* As every form of output has them, in lower case. */
extern const char *const gpu_field_names[GPU_FIELD_COUNT];

/* Where several hold for a host, the last is the one to report. */
enum verdict {
	NO_ANSWER,
	NO_CONTACT,
	NO_FABRIC,
	NO_HEALTH_FIELD,
	ZERO_UUID,
	IN_DOMAIN,
	GPUS_DISAGREE,
	NOT_REGISTERED,
	DAMAGED,
	GPU_LOST,
	VERDICT_COUNT
};

struct domain {
	enum verdict verdict;
	char name[UUID_LENGTH + sizeof ".4294967295"]; /* UUID.CLIQUE, for IN_DOMAIN */
	bool is_unhealthy;			       /* a GPU says so of its fabric */

	/* The last two are for a host whose only line has nothing after the clique. */
	enum { ENDS_WHOLE, ENDS_IN_CLIQUE, BREAKS_OFF } ending;
};

/* One host's GPUs, field by field. All zeros has none. */
struct gpus {
	struct domain domain; /* of those that are finished */

	/* The one being read. */
	bool has[GPU_FIELD_COUNT];
	enum verdict fault; /* NO_ANSWER while it has none */
	char uuid[UUID_LENGTH + 1], clique[sizeof "4294967295"];
};

/* Whether `text` starts with a UUID. */
bool starts_with_uuid(const char *text);

/* GPU_LOST or NOT_REGISTERED where a value or a message says so, NO_FABRIC for N/A, else NO_ANSWER.
 */
enum verdict verdict_in(const char *text);

/* Whether this is a summary of health that is worth a warning. */
bool is_ill_health(const char *text);

/* A field that the GPU has already begins the next GPU. */
void gpus_set(struct gpus *gpus, enum gpu_field field, const char *value);

/* Ends the GPU being read, if it has any field. */
void gpus_finish_one(struct gpus *gpus);

/* Adds what is known of another GPU, or from another reply of the same host. */
void domain_add(struct domain *domain, struct domain other);

#endif
