// The views of what is wrong: a finding, and all findings of a kind.

/** @type {(title: string, names: string[]) => Child} */
const namesSection = (title, names) => names.length > 0 && section(`${title} (${count(names.length)})`, copyable(foldHostlist(names)));

/** @param {Finding[]} some */
function hostSections(some) {
  /** @type {(runsOf: (finding: Finding) => Runs) => Host[]} */
  const all = runsOf => [...listsBy(some.map(runsOf), String).values()].flatMap(([runs]) => hostsIn(runs));
  const drain = new Set(all(finding => finding.drain));
  const slowed = unique([...all(finding => finding.slowed), ...all(finding => finding.hosts)]).filter(host => !drain.has(host));
  const isSlowing = some.some(finding => finding.slowed.length > 0);

  return {slowed, sections: [
    namesSection('Hosts to drain', [...drain].map(host => host.name)),
    namesSection(isSlowing ? 'Hosts that are slowed' : 'Hosts that are affected', slowed.map(host => host.name)),
    namesSection('Planned hosts that are absent', unique(some.flatMap(finding => finding.absent))),
  ]};
}

/** @param {Finding} finding */
function cableSection({repairs, cables: own, severity, kind}) {
  if (repairs.length > FIGURES_AT_ONCE) return section(`${counted(repairs.length, 'cable')} to touch`, repairTable(repairs));
  if (repairs.length > 0) return section('What to do', ...repairs.map(repair => repairFigure(repair, severity)));
  if (own.length > FIGURES_AT_ONCE) return section(counted(own.length, 'cable'), cableTable(own, portName, 8));
  return section(own.length === 1 ? 'The cable' : 'The cables', ...own.map(cable => cableFigure(cable, kind.severity)));
}

/** @type {(finding: Finding) => View} */
function findingView(finding) {
  const {kind, severity} = finding, things = thingsOf(finding), {slowed, sections} = hostSections([finding]);

  /** @type {Marks} */
  const marks = new Map(things.flatMap(thing => thing.is === 'port' ? [[thing, `marked ${severity}`]] : []));
  const left = new Set(finding.repairs.map(repair => repair.b?.port));
  for (const {action, to} of finding.repairs) if (action === 'move' && to?.port && !left.has(to.port)) marks.set(to.port, 'marked wanted');

  return {
    title: kind.title, finding, things, slowed,
    label: [element('span', `total ${severity}`, `${SIGNS[severity]} ${severity}`), element('code', '', kind.code),
      kind.findings.length > 1 && link('', kindAddress(kind), `${count(kind.findings.indexOf(finding) + 1)} of ${count(kind.findings.length)}`)],
    body: [
      element('p', 'message', unbroken(sentence(finding.message))),
      cableSection(finding),
      element('p', 'quiet advice', kind.advice),
      ...sections,
      panelSection(things.flatMap(thing => deviceOf(thing) ?? []), marks),
      counterSection([...marks.keys()]),
      section('The cables that remain', cableTable(finding.remaining, portName, 8)),
      section('If this is meant, add its key to the file of --accept', copyable(finding.key)),
    ],
  };
}

/** Many findings on one switch point to that switch. @param {Finding[]} some */
function crowdedSwitches(some) {
  const pairs = some.flatMap(finding => unique(thingsOf(finding).flatMap(thing => thing.is === 'device' ? switchesAt(thing) : [])));
  const tallies = [...listsBy(pairs, device => device).values()].filter(list => list.length > 1).sort((a, b) => b.length - a.length);

  return section('Switches with several of them',
    table(['Switch', 'Findings'], tallies, list => [linkTo(list[0], list[0].name), count(list.length)], FEW_FINDINGS));
}

/** @type {(kind: Kind) => View} */
function kindView(kind) {
  const {slowed, sections} = hostSections(kind.findings);

  return {
    title: kind.title, kind, slowed, things: kind.findings.flatMap(thingsOf),
    label: [element('span', `total ${kind.severity}`, `${SIGNS[kind.severity]} ${counted(kind.findings.length, kind.severity)}`), element('code', '', kind.code)],
    body: [element('p', 'message', kind.advice), ...sections, crowdedSwitches(kind.findings),
      section('Cables to touch', repairTable(kind.findings.flatMap(finding => finding.repairs))), findingSection(kind.findings)],
  };
}
