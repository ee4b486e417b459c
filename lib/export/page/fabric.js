// The fabric, as objects, from the rows that html.c writes. A reference is an index, or -1.

/**
 * @typedef {object} Rows
 * @property {[name: string, parent: number, level: number][]} groups
 * @property {[name: string, leaf: number][]} hosts
 * @property {[id: string, hasGuid: number, name: string, description: string, owner: number, ports: number][]} devices
 *   A switch's owner is a group. An adapter's is a host, and its name is then its device's.
 * @property {[device: number, port: number, label: string, guidEnding: string][]} ports
 *   The ending is where the port's GUID differs from its device's.
 * @property {[a: number, aPort: number, b: number, bPort: number, rate: number][]} cables
 * @property {string[]} rates
 * @property {[severity: string, code: string, message: string, devices: number[], cables: number[], remaining: number[], hosts: number[], drain: number[]][]} findings
 * @property {[type: string, hosts: number, cables: number, oversubscription: number, bisection: number, isExact: number][]} networks
 * @property {string[]} summary
 * @property {string} version
 */

/**
 * @typedef {{name: string, level: number, parent?: Group, children: Group[], hosts: Host[], switches: Device[],
 *   hostCount: number, uplinks: Cable[], findings: Set<Finding>}} Group A virtual switch.
 * @typedef {{name: string, leaf: Group, adapters: Device[], findings: Finding[]}} Host
 * @typedef {{id: string, guid: string, name: string, description: string, group?: Group, host?: Host, portCount: number,
 *   ends: End[], labels?: Map<number, string>, portGuids: string[], findings: Finding[]}} Device
 * @typedef {{device: Device, port: number, cable: Cable}} End
 * @typedef {{ends: End[], rate: string, findings: Finding[]}} Cable
 * @typedef {{severity: string, code: string, message: string, devices: Device[], cables: Cable[], remaining: Cable[],
 *   hosts: Host[], drain: Host[]}} Finding
 */

/** @type {Rows} */
const rows = JSON.parse(document.getElementById('data')?.textContent ?? '');

/** @type {(name: string, level: number) => Group} */
const newGroup = (name, level) =>
  ({name, level, children: [], hosts: [], switches: [], hostCount: 0, uplinks: [], findings: new Set()});

/** Hosts on no switch, and switches that lead to no host. */
const outside = newGroup('Outside the tree', 0);
const groups = rows.groups.map(([name, , level]) => newGroup(name, level));

/** @type {Host[]} */
const hosts = rows.hosts.map(([name, leaf]) => ({name, leaf: groups[leaf] ?? outside, adapters: [], findings: []}));

/** @type {Device[]} */
const devices = rows.devices.map(([id, hasGuid, name, description, owner, portCount]) => ({
  id, name, description, portCount,
  guid: hasGuid ? id.slice(2) : '',
  group: id.startsWith('S') ? groups[owner] ?? outside : undefined,
  host: id.startsWith('S') ? undefined : hosts[owner],
  ends: [], portGuids: [], findings: [],
}));

const cables = rows.cables.map(([a, aPort, b, bPort, rate]) => {
  /** @type {Cable} */
  const cable = {ends: [], rate: rows.rates[rate], findings: []};
  cable.ends = [{device: devices[a], port: aPort, cable}, {device: devices[b], port: bPort, cable}];
  for (const end of cable.ends) end.device.ends.push(end);
  return cable;
});

/** @type {Finding[]} */
const findings = rows.findings.map(([severity, code, message, own, faulty, remaining, affected, drain]) => ({
  severity, code, message,
  devices: own.map(i => devices[i]),
  cables: faulty.map(i => cables[i]),
  remaining: remaining.map(i => cables[i]),
  hosts: affected.map(i => hosts[i]),
  drain: drain.map(i => hosts[i]),
}));

/** @type {(end: End) => End} */
const farEnd = end => end.cable.ends[end.cable.ends[0] === end ? 1 : 0];

/** @type {(device: Device, port: number) => string} */
const portName = (device, port) => device.labels?.get(port) ?? String(port);

/** @type {(device: Device) => string} */
const deviceName = device => device.host ? `${device.host.name} ${device.name}`.trim() : device.name;

/** @type {(a: {name: string}, b: {name: string}) => number} */
const byName = (({compare}) => (a, b) => compare(a.name, b.name))(new Intl.Collator('en', {numeric: true}));

/**
 * The group and all above it.
 * @param {Group | undefined} group
 */
function pathUp(group) {
  const path = [];
  for (; group; group = group.parent) path.push(group);
  return path;
}

/**
 * Where a device is in the picture.
 * @param {Device} device
 */
function groupOf(device) {
  return device.group ?? device.host?.leaf ?? device.ends.map(end => farEnd(end).device.group)[0] ?? outside;
}

/**
 * The devices that a finding names, and those at the ends of its cables.
 * @param {Finding} finding
 */
function devicesOf(finding) {
  return [...new Set([...finding.devices, ...finding.cables.flatMap(cable => cable.ends.map(end => end.device))])];
}

function linkGroups() {
  rows.groups.forEach(([, parent], i) => {
    groups[i].parent = groups[parent];
    groups[parent]?.children.push(groups[i]);
  });
  for (const host of hosts) {
    host.leaf.hosts.push(host);
    for (const group of pathUp(host.leaf)) group.hostCount++;
  }
  for (const device of devices) {
    device.group?.switches.push(device);
    device.host?.adapters.push(device);
  }
  for (const group of [...groups, outside]) group.switches.sort(byName);
}

function linkPorts() {
  for (const [index, port, label, ending] of rows.ports) {
    const device = devices[index];
    if (label) (device.labels ??= new Map()).set(port, label);
    if (ending) device.portGuids.push(device.guid.slice(0, -ending.length) + ending);
  }
}

/** A cable is an uplink of each group that it leaves. */
function findUplinks() {
  for (const cable of cables) {
    let [a, b] = cable.ends.map(end => end.device.group);
    if (!a || !b || a === outside || b === outside) continue;
    while (a && b && a !== b) {
      if (a.level > b.level) [a, b] = [b, a];
      a.uplinks.push(cable);
      a = a.parent;
    }
  }
}

function linkFindings() {
  for (const finding of findings) {
    const own = devicesOf(finding);
    for (const item of [...finding.cables, ...finding.devices, ...finding.drain]) item.findings.push(finding);
    if (finding.severity === 'note') continue;
    for (const place of new Set([...own.map(groupOf), ...finding.hosts.map(host => host.leaf)]))
      for (const group of pathUp(place)) group.findings.add(finding);
  }
}

/** @type {(item: {findings: Finding[]}) => boolean} */
const isFaulty = item => item.findings.some(finding => finding.severity !== 'note');

linkGroups();
linkPorts();
findUplinks();
linkFindings();

/** The IDs that are all that a device is known by. */
const bareIds = new Set(devices.filter(device => device.name === device.id).map(device => device.id));

const roots = [...groups.filter(group => !group.parent), outside].filter(
  group => group.hostCount + group.switches.length > 0);
