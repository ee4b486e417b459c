/* What a scan knows of a cable besides its ends: rate, state, and what the rate could be. */
#ifndef TOPOPIPE_LINK_STATUS_H
#define TOPOPIPE_LINK_STATUS_H

#include "graph/rate.h"

/* From best to worst. A source that gives no state counts as active. */
enum link_state { LINK_ACTIVE, LINK_ARMED, LINK_INIT, LINK_DOWN };

/* Omni-Path's rates are multiples of 12.5 Gb/s, and most of its reports give no width. */
enum { OPA_STEP_TENTHS = 125 };

/* Zero in any part means unknown. */
struct link_status {
	struct rate rate;
	struct rate could;	/* the best that both ends support, where the link does less */
	unsigned char state;	/* an enum link_state */
	unsigned char opa_rate; /* in those steps, and in place of a speed */
};

/* The state that `text` starts with, as "Initialize" and "INI" do; else active. */
enum link_state link_state_named(const char *text);

/* One status for a cable whose two ends report these: known beats unknown, then the worse wins. */
struct link_status link_status_agree(struct link_status a, struct link_status b);

/* The blocks of tags made so far, which links share. All zeros is none. */
struct link_tags {
	struct {
		struct link_status status;
		const char *tags;
	} recent[32];
	unsigned count;
};

const char *link_status_tags(struct link_tags *made, struct arena *arena,
			     struct link_status status);

#endif
