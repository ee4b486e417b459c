// What html.c and the files beside it write. A reference is an index, or -1. A row may end early: the rest is then 0 or empty.

/**
 * @typedef {[device: number, port: number, deviceWords: string, portWords: string, label: string, planned: string[]]} EndRow
 *   The words also serve for a device that only the plan has. The label is the plan's.
 * @typedef {[action: string, words: string, cable: number, a: EndRow, b: EndRow, to: EndRow, planned: string[]]} RepairRow
 *   `planned` has the plan's own columns, each as "key=value".
 * @typedef {number[]} Runs Hosts: the first of a run and its length, then the next run.
 * @typedef {[kind: number, severity: string, key: string, message: string, devices: number[], cables: number[],
 *   remaining: number[], repairs: RepairRow[], hosts: Runs, slowed: Runs, drain: Runs, absent: string[],
 *   emptyPorts: [device: number, port: number][]]} FindingRow
 */

/**
 * @typedef {object} Rows
 * @property {[name: string, parent: number, level: number, shape?: string, point?: number[]][]} groups
 *   In a torus or the like, a leaf has a point: its plane, its column and its row.
 * @property {[name: string, leaf: number][]} hosts
 * @property {[id: string, name?: string, owner?: number, panel?: number, chassisEnding?: string,
 *   description?: string, flags?: number][]} devices
 *   A switch's owner is a group. An adapter's is a host, and its name is then its device's.
 *   An ending is where a GUID differs from the device's own.
 * @property {[port: number, label: string, words: string][][]} panels The ports of a device. Most devices share theirs.
 * @property {[device: number, port?: number, lid?: number, guidEnding?: string, lmc?: number, isCut?: number][]} ports
 *   A switch's own LID and port GUID are at port 0.
 * @property {number[]} cables Five numbers each: a device and its port, the other device and its port, and the rate.
 *   The first is counted from that of the cable before.
 * @property {[rate: string, lanes: string, state: string][]} rates
 * @property {[device: number, port: number, name: string, value: string, growth: string, limit: string, isStuck: number,
 *   isFault: number][]} counters
 * @property {[code: string, title: string, advice: string, cause: string][]} kinds
 * @property {FindingRow[]} findings
 * @property {[key: string, message: string][]} accepted
 * @property {string[]} staleKeys
 * @property {[type: string, cables: number][]} networks
 * @property {string[]} summary
 * @property {[title: string, version: string, hasPlan: number, hasBaseline: number, ignored: string[]]} about
 */

/** The bits of a device's flags. */
const FLAGS = {hasNoGuid: 1, isAggregation: 2, lostUnmarkedCables: 4};

/** @type {Rows} */
const rows = JSON.parse(document.getElementById('data')?.textContent ?? '');
const about = (([title, version, hasPlan, hasBaseline, ignored]) =>
  ({title, version, hasPlan: hasPlan > 0, hasBaseline: hasBaseline > 0, ignored}))(rows.about);
