/*
 * The IDs and port numbers that are made from the names of devices and the labels of ports, for
 * sources that have no GUIDs.
 */
#ifndef TOPOPIPE_SPELLING_H
#define TOPOPIPE_SPELLING_H

#include "same/hosts.h"
#include "same/labels.h"

/* The longest name or label that a reader takes: LLDP's own limit, and that of DNS. */
enum { LABEL_LIMIT = 255 };

/*
 * What stands for a GUID in the ID of a switch, where `port` is NULL, or of a host's port. Case
 * does not matter. These values are in users' files, and must never change.
 */
uint64_t guid_from_name(const char *name, const char *port);

/* Whether `guid` is such a value, and so no device's own. */
bool is_guid_from_name(uint64_t guid);

/* Port numbers from here up are for labels that hold no numbers which fit. */
enum { FIRST_HASHED_PORT = 49152 };

/*
 * A port number from 1 to PORT_LIMIT, which is N for "Port N" or "swpN". Labels that differ in
 * their numbers get different ones below FIRST_HASHED_PORT. These must never change either.
 */
int port_from_label(const char *label);

#endif
