// The answer to a search.

/** @type {(classes: string, ...children: Child[]) => HTMLElement} */
const notice = (classes, ...children) => element('div', `notice ${classes}`, children);

/** What the text names that the fabric lacks, and how the text was understood. @type {(found: Found) => Child[]} */
function noticesOf({absent, absentNumbers, respelled, isCut}) {
  const wanted = once(() => new Set(absent.map(looseKey)));
  const planned = findings.filter(finding => finding.absent.some(name => wanted().has(looseKey(name))));

  return [
    absent.length + absentNumbers.length > 0 && notice('absent',
      element('b', '', `Not in this fabric (${count(absent.length + absentNumbers.length)})`),
      absent.length > 0 && copyable(foldHostlist(absent)), absentNumbers.length > 0 && element('p', '', absentNumbers.join(', '))),
    findingSection(planned, 'Planned, but absent'),
    isCut && notice('', 'The hostlist is cut off, so some of its hosts are not shown. "scontrol show job" prints it whole.'),
    respelled.length > 0 && notice('respelled',
      `${foldHostlist(respelled.map(([name]) => name))} was taken to mean ${hostlistOf(respelled.map(([, host]) => host))}.`),
  ];
}

/**
 * @param {(Host | Device)[]} ends
 * @param {Ways} ways
 */
function waysSection(ends, {switches: all, longest, isSplit, isComplete, example}) {
  const own = new Set(ends.flatMap(switchesAt)), between = [...all].filter(device => !own.has(device));
  const most = counted(Math.max(longest, 1), 'switch', 'switches');
  const words = [
    isSplit && `No cables join ${ends.length === 2 ? 'them' : 'some of them'}. `,
    ends.length > 2 && (longest > 0 || !isSplit) && `The two that are farthest apart have ${isComplete ? '' : 'at least '}${most} between them.`,
    example.length > 0 && `A shortest way crosses ${most}. This is one; the routing tables may take another.`,
  ];

  return ends.length > 1 && words.some(Boolean) && own.size > 0 && section('The ways between them',
    element('p', 'ways', words),
    example.length > 0 && element('div', 'route', cableTable(example)),
    between.length > 0 && element('p', 'quiet advice',
      `Besides their own, ${isComplete ? '' : 'at least '}${counted(between.length, 'switch is', 'switches are')} on a shortest way:`),
    between.length > 0 && withArrowKeys(growing(element('div', 'chips'), between.sort(byName),
      device => link('chip', addressOf(device), sign(severityAt(device)), device.name), 12)));
}

/** @param {Host[]} some */
function leafTable(some) {
  return table(['Leaf', 'Hosts', 'Count'], [...listsBy(some, host => host.leaf)], ([leaf, own]) => [
    linkTo(leaf, groupTitle(leaf)),
    link('', own.length === 1 ? addressOf(own[0]) : address('q', hostlistOf(own)), hostlistOf(own)),
    element('span', 'rate', `${count(own.length)} of ${count(leaf.hosts.length)}`),
  ], 12);
}

/** @param {Thing[]} things */
function foundTitle(things) {
  const leaves = unique(things.flatMap(thing => thing.is === 'host' ? thing.leaf : [])).filter(leaf => leaf !== outside);

  return [...listsBy(things, thing => thing.is !== 'device' ? thing.is : thing.group ? 'switch' : thing.host ? 'adapter' : 'device')].map(([noun, some]) =>
    counted(some.length, noun, noun === 'switch' ? 'switches' : undefined) +
    (noun === 'host' && leaves.length > 0 ? ` on ${counted(leaves.length, 'leaf', 'leaves')}` : '')).join(', ');
}

/** @type {(things: Thing[]) => View} */
function severalView(things) {
  const own = things.filter(thing => thing.is === 'host'), others = things.filter(thing => thing.is !== 'host');
  const ends = unique(things.flatMap(/** @returns {Host | Device | []} */ thing => thing.is === 'host' ? thing : deviceOf(thing) ?? []));
  const ways = waysBetween(ends), direct = findingsAbout(things), listed = new Set(direct);
  const ports = [...things.filter(thing => thing.is === 'port'),
    ...things.flatMap(thing => thing.is === 'host' ? thing.adapters : thing.is === 'device' && !thing.group ? thing : []).flatMap(cabledPorts)];

  /** @type {(finding: Finding) => boolean} */
  const isOnTheWays = finding => endsOf(finding).length > 0 && endsOf(finding).every(({device}) => !device || ways.switches.has(device));
  return {title: foundTitle(things), label: ['Found'], things, ways, body: [
    leafTable(own),
    table(['Name', 'Where'], others, thing => [
      [sign(severityAt(thing)), linkTo(thing, thing.is === 'port' ? portName(thing) : thing.is === 'device' ? deviceName(thing) : thing.name)],
      thing.is === 'port' && thing.far ? ['to ', portLink(thing.far)] : linkTo(groupOf(thing), groupTitle(groupOf(thing))),
    ], 12),
    findingSection(direct, 'Findings that affect them'),
    waysSection(ends, ways),
    findingSection(findings.filter(finding => !listed.has(finding) && isOnTheWays(finding)), 'Findings on those ways'),
    panelSection(ends.flatMap(switchesAt), marksOn(ports)),
  ]};
}

/** @type {(query: string) => View} */
function nothingView(query) {
  const pattern = `*${query.trim()}*`;
  const isOffered = /^(?=.*[a-z])[^\s*]*$/i.test(query.trim()) && withPattern(pattern).length > 0;

  return {title: 'Nothing was found.', label: ['Search'],
    body: [isOffered && element('p', 'advice', 'To look within names and descriptions, search for ', link('', address('q', pattern), pattern), '.')]};
}

/** @type {(query: string) => View} */
function foundView(query) {
  const finding = findings.find(({key}) => key === query.trim());
  let found;

  if (finding) return {...findingView(finding), query};
  try {
    found = search(query);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return {title: error.message, label: ['Search'], body: [], query};
  }

  const {things, otherWords} = found;
  const view = things.length === 0 ? nothingView(query) : things.length === 1 ? thingView(things[0]) : severalView(things);
  return {...view, query, body: [...noticesOf(found), ...view.body,
    section('Other words of the text, which name nothing in this fabric', otherWords.length > 0 && element('p', 'quiet others', otherWords.join(' ')))]};
}
