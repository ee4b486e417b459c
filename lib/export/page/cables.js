// Cables as figures and as tables, and the counters of their ports.

/** Past this, cables are rows of a table. */
const FIGURES_AT_ONCE = 3;

/** @type {(device: Device) => string} */
const guidWords = device => guidOf(device) && `0x${guidOf(device)}`;

/** That of a port, or of its switch. @param {Port} port */
function lidWords(port) {
  const {lid, lmc} = port.device.group ? portAt(port.device, 0) : port;
  return lid === 0 ? '' : lmc > 0 ? `${lid}-${lid + 2 ** lmc - 1}` : String(lid);
}

/** @param {Port} port */
function rateWords(port) {
  const [rate, lanes, state] = rows.rates[port.rate];
  return dotted(rate, lanes, state) || 'rate not known';
}

/** Why a port has no cable. @param {Port} port */
function emptyWords(port) {
  if (port.isCut) return 'left out by graph-select';
  return port.device.flags & FLAGS.lostUnmarkedCables ? 'no link, or left out by graph-select' : 'no link';
}

/** @type {(counter: Counter) => string} */
const counterWords = ({name, value, growth, isStuck}) =>
  `${name} ${count(value)}${about.hasBaseline ? ` (+${count(growth)})` : ''}${isStuck ? ', stuck at its maximum' : ''}`;

/** @type {(thing: Thing, text: string) => HTMLElement} */
const linkTo = (thing, text) => link('', addressOf(thing), text);

/** @type {(port: Port) => HTMLElement} */
const portLink = port => linkTo(port, portName(port));

/** @type {(end: End | undefined) => Child} */
function endLink(end) {
  const thing = end?.port ?? end?.device, words = end && `${end.deviceWords} ${end.portWords}`.trim();
  return words && element('span', '', thing ? linkTo(thing, words) : words, element('small', 'below', plannedWords(end.planned)));
}

/**
 * @param {End | undefined} end
 * @param {string} [classes]
 */
function endCard(end, classes = '') {
  if (!end) return element('div', 'end unknown', element('small', '', 'The other end is not known.'));

  const {device, port} = end, lid = port && lidWords(port);
  const lines = [
    element('b', '', end.deviceWords),
    end.portWords ? element('span', 'at', end.portWords) : element('span', 'quiet', 'The port is not known.'),
    element('small', '', plannedWords(end.planned)),
    element('small', '', device ? dotted(guidWords(device), lid && `LID ${lid}`) : 'Not in the scan'),
    ...(port && counters.get(port) || []).map(counter => element('small', classesOf({counter: true, over: counter.isFault}), counterWords(counter))),
  ];
  const thing = port ?? device ?? hostsByName().get(end.deviceWords);
  return thing ? link(`end ${classes}`, addressOf(thing), lines) : element('div', `end unknown ${classes}`, lines);
}

/** @type {(classes: string, ...lines: string[]) => HTMLElement} */
const wire = (classes, ...lines) => element('div', `wire ${classes}`, element('span', '', lines[0]), element('span', '', dotted(...lines.slice(1))));

/**
 * A port and what is at the other end.
 * @param {Port} port
 * @param {string} [severity]
 */
function cableFigure(port, severity = severityAt(port)) {
  return element('div', 'cable', endCard(endAt(port)), port.far
    ? [wire(severity, ...rows.rates[port.rate]), endCard(endAt(port.far))]
    : [wire('none', ''), element('div', 'end unknown', capitalized(emptyWords(port)))]);
}

/** @type {(planned: string[]) => string} */
const plannedWords = planned => dotted(...planned.map(column => column.replace(/^[^=]*/, key => key.replaceAll('_', ' ')).replace('=', ': ')));

/**
 * @param {Repair} repair
 * @param {string} severity
 */
function repairFigure({action, words, cable, a, b, to, planned}, severity) {
  const now = cable ? wire(severity, ...rows.rates[cable.rate]) : wire(`none ${severity}`, action === 'connect' ? 'missing' : '');

  return element('div', 'repair', element('p', 'action', unbroken(sentence(words))),
    element('div', 'cable', endCard(a), now, endCard(action === 'connect' ? to : b),
      action === 'move' && [element('div', 'wire wanted', element('span', '', 'belongs on'), element('span', '')), endCard(to, 'wanted')]),
    planned.length > 0 && element('p', 'quiet', `From the plan · ${plannedWords(planned)}`));
}

/** @type {(repairs: Repair[]) => Child} */
function repairTable(repairs) {
  /** @type {[string, (repair: Repair) => Child][]} */
  const columns = [
    ['Do', repair => element('span', 'verb', repair.action)],
    ['One end', repair => endLink(repair.a)],
    ['Other end', repair => endLink(repair.action === 'connect' ? repair.to : repair.b)],
    ['Belongs on', repair => repair.action === 'move' && endLink(repair.to)],
    ['In the plan', repair => plannedWords(repair.planned)],
  ];
  const used = columns.filter(([, cellOf]) => repairs.some(cellOf));
  const sorted = [...repairs].sort(({a}, {a: b}) => naturalOrder(`${a?.deviceWords} ${a?.portWords}`, `${b?.deviceWords} ${b?.portWords}`));

  return table(used.map(([heading]) => heading), sorted, repair => used.map(([, cellOf]) => cellOf(repair)), 8);
}

/**
 * @param {Port[]} ports
 * @param {(port: Port) => string} [nameOf] What to call the near end.
 * @param {number} [atFirst]
 */
function cableTable(ports, nameOf = portName, atFirst = undefined) {
  return table(['From', 'To', 'Rate'], ports, port => [
    [sign(severityAt(port)), linkTo(port, nameOf(port))],
    port.far ? portLink(port.far) : element('span', 'quiet', emptyWords(port)),
    port.far && element('span', 'rate', rateWords(port)),
  ], atFirst);
}

/** @param {Port[]} ports */
function counterSection(ports) {
  const all = ports.flatMap(port => (counters.get(port) ?? []).map(counter => ({port, counter})));
  const {hasBaseline} = about;

  return section('Error counters', table(['Port', 'Counter', 'Value', ...hasBaseline ? ['New'] : [], 'Limit'], all, ({port, counter}) => [
    portLink(port),
    element('span', classesOf({counter: true, over: counter.isFault}), counter.name),
    count(counter.value) + (counter.isStuck ? ', stuck' : ''),
    ...hasBaseline ? [count(counter.growth)] : [],
    counter.limit === undefined ? 'none' : count(counter.limit),
  ]));
}
