// The findings and the counters as objects, and which things they are about.

/**
 * @typedef {{code: string, title: string, advice: string, cause: string, severity: string, findings: Finding[]}} Kind
 * @typedef {{device?: Device, port?: Port, deviceWords: string, portWords: string, planned: string[]}} End
 * @typedef {{action: string, words: string, cable?: Cable, a?: End, b?: End, to?: End, planned: string[]}} Repair
 * @typedef {{kind: Kind, severity: string, key: string, message: string, devices: Device[], cables: Cable[],
 *   remaining: Cable[], repairs: Repair[], hosts: Runs, slowed: Runs, drain: Runs, absent: string[],
 *   emptyPorts: Port[]}} Finding
 * @typedef {{name: string, value: bigint, growth: bigint, limit?: bigint, isStuck: boolean, isFault: boolean}} Counter
 */

/** Worst first. Each has a shape as well as a colour. @type {Record<string, string>} */
const SIGNS = {error: '✖', warning: '▲', note: '●'};

/** The findings of one code and severity, worst first. @type {Map<string, Kind>} */
const kinds = new Map();

/** @type {(row: EndRow) => End | undefined} */
function endFrom([index, number, deviceWords, words, label, planned]) {
  const device = devices[index], port = device && number >= 0 ? portAt(device, number) : undefined;

  // LLDP tells nothing of a port with no cable, so only the plan knows that the panel has it.
  if (port && !panels[device.panel].has(number))
    device.panel = panels.push(new Map([...panels[device.panel], [number, {label: label || String(number), words}]])) - 1;
  return deviceWords ? {device, port, deviceWords, portWords: words, planned} : undefined;
}

/** @type {(port: Port) => End} */
function endAt(port) {
  const {device} = port;
  return {device, port, planned: [], deviceWords: device.host?.name ?? deviceName(device),
    portWords: `${device.host ? device.name : ''} ${portWords(port)}`.trim()};
}

/** @type {(row: RepairRow) => Repair} */
const repairFrom = ([action, words, cable, a, b, to, planned]) =>
  ({action, words, cable: cables[cable], a: endFrom(a), b: endFrom(b), to: endFrom(to), planned});

const findings = rows.findings.map(([row, severity, key, message, own, faulty, remaining, repairs, ...rest]) => {
  const [code, title, advice, cause] = rows.kinds[row];
  const kind = kinds.get(`${severity} ${code}`) ?? {code, title, advice, cause, severity, findings: []};

  /** @type {Finding} */
  const finding = {
    kind, severity, key, message,
    devices: own.map(i => devices[i]),
    cables: faulty.map(i => cables[i]),
    remaining: remaining.map(i => cables[i]),
    repairs: repairs.map(repairFrom),
    hosts: rest[0], slowed: rest[1], drain: rest[2], absent: rest[3],
    emptyPorts: rest[4].map(([device, number]) => portAt(devices[device], number)),
  };
  kinds.set(`${severity} ${code}`, kind);
  kind.findings.push(finding);
  return finding;
});

const faultCount = findings.filter(finding => finding.severity !== 'note').length;

/** Which faults are listed, where that is not all of them. */
const faultSort = about.hasBaseline ? 'new ' : rows.accepted.length + about.ignored.length > 0 ? 'other ' : '';

/** @type {(runs: Runs) => Host[]} */
const hostsIn = runs => runs.flatMap((first, i) => i % 2 ? [] : hosts.slice(first, first + runs[i + 1]));

/** Every end that a finding speaks of. @type {(finding: Finding) => End[]} */
const endsOf = finding => finding.repairs.length > 0
  ? finding.repairs.flatMap(({a, b, to}) => [a, b, to].flatMap(end => end ?? []))
  : finding.cables.flatMap(cable => [endAt(cable), endAt(cable.far ?? cable)]);

/** Its ports, its devices and the hosts of those. @type {(finding: Finding) => Thing[]} */
function thingsOf(finding) {
  const ends = endsOf(finding);
  const own = [...finding.devices, ...ends.flatMap(end => end.device ?? [])];

  return unique([...own, ...ends.flatMap(end => end.port ?? []), ...finding.emptyPorts,
    ...own.flatMap(device => device.host ?? []), ...hostsIn(finding.drain)]);
}

/** @type {Map<Thing, Finding[]>} */
const findingsByThing = new Map();

for (const finding of findings) {
  const things = thingsOf(finding);
  for (const thing of unique([...things, ...things.map(groupOf)])) addTo(findingsByThing, thing, finding);
}

/** Worst first. @type {(thing: Thing) => Finding[]} */
const findingsAt = thing => findingsByThing.get(thing) ?? [];

/** That of its worst finding, or nothing. @type {(thing: Thing) => string} */
const severityAt = thing => findingsAt(thing)[0]?.severity ?? '';

/** The findings at these things, and those that slow a host among them. @param {Thing[]} things */
function findingsAbout(things) {
  const own = new Set(things.flatMap(findingsAt));
  const wanted = new Set(things);

  /** By host: how many of the hosts before it are wanted. */
  const before = [0];
  for (const host of hosts) before.push(before[before.length - 1] + Number(wanted.has(host)));

  /** @type {(runs: Runs) => boolean} */
  const hasWanted = runs => runs.some((first, i) => i % 2 === 0 && before[first + runs[i + 1]] > before[first]);
  return findings.filter(finding => own.has(finding) || hasWanted(finding.hosts) || hasWanted(finding.slowed));
}

const devicesByName = once(() => listsBy(devices, deviceName));
const devicesById = once(() => new Map(devices.map(device => [device.id, device])));

/** A message as a sentence, without the IDs of devices that a name tells apart. @param {string} message */
function sentence(message) {
  const short = message.replace(/ ([SHR]-[0-9a-f]{16})\b/g, (all, id, at) => {
    const device = devicesById().get(id);
    const name = device ? deviceName(device) : id;
    return message.endsWith(name, at) && devicesByName().get(name)?.length === 1 ? '' : all;
  });

  // Most messages start with a name, whose case must stay.
  return short.replace(/^(the|an?|all|no|two) /, capitalized).replace(/[^.?]$/, '$&.');
}

/** @type {Map<Port, Counter[]>} */
const counters = new Map();

for (const [device, number, name, value, growth, limit, isStuck, isFault] of rows.counters)
  addTo(counters, portAt(devices[device], number),
    {name, value: BigInt(value), growth: BigInt(growth), limit: limit ? BigInt(limit) : undefined,
      isStuck: isStuck > 0, isFault: isFault > 0});
