/*
 * Cables between devices that are known by name, between ports that are known by label: what a
 * table of cables and LLDP have in common, and the steps from there to a graph.
 */
#ifndef TOPOPIPE_WIRING_H
#define TOPOPIPE_WIRING_H

#include "same/hosts.h"

/* What the user may say. All zeros decides everything from the input. */
struct wiring_options {
	const struct strings *hosts; /* which devices are hosts, or NULL */
	struct strings management;   /* globs for its switches or hosts' ports; "none" stops the
					search for others */
	bool keep_domain;
};

struct device {
	enum kind kind;	     /* KIND_HOST or KIND_SWITCH; KIND_ABSENT until that is known */
	bool nameless;	     /* its name is a placeholder, and so no host's */
	bool is_doubtful;    /* the evidence does not show its kind */
	bool has_management; /* a host with a cable that was left out as such */

	/* What LLDP tells of it. */
	bool answered; /* its own list was read whole */
	bool sends_addresses, is_station, forwards;
};

struct plug {
	int device;
	const char *label;
};

struct cable {
	struct plug ends[2];
	const char *tags; /* of its link */
	bool left_out, is_management, has_unnamed_rate;
	const char *end_tags[2]; /* for the port at each end, or NULL */
};

struct wiring {
	struct arena *arena;
	struct report *report;
	struct device_names names;
	struct device *devices;
	int device_count;
	struct cable *cables;
	int cable_count;
	const char *fabric; /* the switches' fabric= tag, or NULL */
	bool is_heard;	    /* by LLDP, so a cable is missing if neither end answered */
	bool is_one_sided;  /* no system that answered hears another that did */
};

/* Has one device for each that `names` has, and no cables. */
struct wiring wiring_create(struct arena *arena, struct device_names names, struct report *report);

void wiring_add_cable(struct wiring *wiring, struct plug a, struct plug b, const char *tags);

/* By device: the ends on it of cables that are not left out. Cable i has ends 2i and 2i + 1. */
struct lists wiring_ends(struct arena *arena, const struct wiring *wiring);

static inline struct plug wiring_plug(const struct wiring *wiring, int end)
{
	return wiring->cables[end / 2].ends[end % 2];
}

static inline int wiring_device_at(const struct wiring *wiring, int end)
{
	return wiring_plug(wiring, end).device;
}

static inline enum kind wiring_kind_at(const struct wiring *wiring, int end)
{
	return wiring->devices[wiring_device_at(wiring, end)].kind;
}

/* For a message: the names of some devices, as a short hostlist. */
const char *wiring_brief(const struct wiring *wiring, struct ints devices);

/*
 * Finds the hosts and the network that carries their jobs, as evidence.h describes, or fails with a
 * question. Adds that network to `graph`, and normalizes it.
 */
bool wiring_to_graph(struct wiring *wiring, const struct wiring_options *options,
		     struct graph *graph);

#endif
