// What a pasted text names in this fabric, and what it names that is not here.

/**
 * @typedef {object} Found
 * @property {Thing[]} things
 * @property {string[]} absent Names, all of them.
 * @property {string[]} absentNumbers GUIDs, LIDs and ports, in words.
 * @property {string[]} otherWords Words that name nothing here, and do not seem meant to.
 * @property {[string, Host][]} respelled Names that were taken for a host of another spelling.
 * @property {boolean} isCut
 */

/** Without its leading zeros, a vendor's GUID still has so many digits. A shorter number in a log is something else. */
const GUID_DIGITS = 13;

/** @typedef {{clue: Clue, things: Thing[], unknown: string[]}} Match */

/** The port that words such as "port 2" or "panel port 17" mean. @type {(device: Device, words: string) => Port | undefined} */
function portCalled(device, words) {
  const ports = portsOf(device), name = words.replace(/^.*port /, '').replace(/^0+(?=\d)/, '');
  const byWords = ports.find(port => portWords(port).toLowerCase() === words);
  if (byWords || words.startsWith('chip')) return byWords;

  const byLabel = ports.find(port => portLabel(port).toLowerCase() === name);
  const byNumber = ports.find(port => String(port.number) === name);

  // InfiniBand's tools print numbers. A device that has no GUID has none but those made from its labels.
  return words.startsWith('panel') || !guidOf(device) ? byLabel : byNumber ?? byLabel;
}

/** The adapters or ports of a thing that a clue names. @type {(thing: Thing, clue: Clue) => Thing[]} */
function partsCalled(thing, {kind, value, run}) {
  if (thing.is === 'host') return thing.adapters.filter(adapter => kind === 'word' && adapter.name === value);
  if (thing.is !== 'device') return [];

  const port = kind === 'port' ? portCalled(thing, value) : kind === 'word' && thing.group && portCalled(thing, `panel port ${run.toLowerCase()}`);
  return port ? [port] : [];
}

/**
 * Where a clue tells which adapter or port of the last match is meant, narrows that match to it. A host that
 * lacks the adapter stays. Of a chassis, only the chip whose own GUID it was has that port.
 * @param {Match} last
 * @param {Clue} clue
 */
function narrow(last, clue) {
  const things = last.clue.kind === 'guid' ? last.things.slice(0, 1) : last.things;
  if (!things.some(thing => partsCalled(thing, clue).length > 0)) return false;

  last.things = things.flatMap(thing => [...thing.is === 'host' ? [thing] : [], ...partsCalled(thing, clue)]);
  return true;
}

/**
 * @param {Clue} clue
 * @param {Found} found
 * @param {{names: number}} room
 * @returns {Match}
 */
function matchWord(clue, found, room) {
  /** @type {Match} */
  const match = {clue, things: [], unknown: []};

  for (const name of expandHostlist(clue.value, room.names)) {
    const things = withName(name);

    room.names--;
    if (things.length === 0) match.unknown.push(name);
    for (const thing of things) match.things.push(thing);
    if (things[0]?.is === 'host' && things[0].name !== name) found.respelled.push([name, things[0]]);
  }
  return match;
}

/** @type {(clue: Clue) => Thing[]} */
function matchNumber({kind, value, text}) {
  if (kind === 'lid') return withLid(Number(value));
  if (kind === 'guid') return hostsByName().has(text) ? withName(text) : withGuid(value).slice(0, /^[shr]-/i.test(text) ? 1 : undefined);
  return [...hostsByName().has(value) ? withName(value) : [], ...withLid(Number(value)), ...value.startsWith('0x') ? withGuid(value.slice(2)) : []];
}

/**
 * @param {Clue[]} clues
 * @param {Found} found
 */
function matchClues(clues, found) {
  const room = {names: NAME_LIMIT};

  /** @type {Match[]} */
  const matches = [];
  let last;

  for (const [i, clue] of clues.entries()) {
    if (clue.kind === 'port' && /^(of|on)$/.test(clues[i + 1]?.value)) continue;
    if (last && narrow(last, clue)) continue;
    if (clue.kind === 'port') {
      const device = last?.things.length === 1 && last.things[0].is === 'device' && last.things[0];
      if (device && /port/i.test(clue.text) && clue.value !== 'port 0') found.absentNumbers.push(`${deviceName(device)} ${clue.value}`);
      continue;
    }

    /** @type {Match} */
    const match = clue.kind === 'word' ? matchWord(clue, found, room) : {clue, things: matchNumber(clue), unknown: []};
    if (clues[i - 2]?.kind === 'port' && /^(of|on)$/.test(clues[i - 1].value)) narrow(match, clues[i - 2]);
    matches.push(match);

    // The adapter of a host that is absent is not that of the host before it.
    if (match.things.length > 0 || match.unknown.some(name => hostSeries().has(seriesKey(name)))) last = match;
  }
  return matches;
}

/** Leaves out what another of the things tells more exactly, as a port does of its host. @param {Thing[]} things */
function mostExact(things) {
  const wider = new Set(things.flatMap(thing => thing.is === 'port' ? [thing.device, thing.device.host] : thing.is === 'device' ? [thing.host] : []));
  return unique(things).filter(thing => !wider.has(/** @type {Device | Host} */ (thing)));
}

/** A number is a LID only where the text has nothing else, and a text that names its nodes means no other setting. @param {Clue[]} clues */
function usefulClues(clues) {
  const hasOnlyNumbers = clues.every(({kind}) => kind === 'number' || kind === 'port');
  const hasSure = clues.some(({kind, weight}) => kind === 'word' && weight === 'sure');

  return clues.filter(({kind, weight}) => kind === 'number' ? hasOnlyNumbers : !(kind === 'word' && weight === 'weak' && hasSure));
}

/**
 * Throws a RangeError where the text has too many names.
 * @param {string} query
 * @returns {Found}
 */
function search(query) {
  const text = query.trim(), {clues, isCut} = readClues(text);
  const whole = /^\S*\*\S*$/.test(text) ? withPattern(text) : /\D/.test(text) && (hostsByName().get(text) ?? switchesByName().get(text.toLowerCase()));

  /** @type {Found} */
  const found = {things: [whole || []].flat(), absent: [], absentNumbers: [], otherWords: [], respelled: [], isCut};
  if (whole) return {...found, absent: found.things.length > 0 ? [] : [text]};

  const matches = matchClues(usefulClues(clues), found);

  // In a list of names, each is meant as one. In a line of a log, only those that look like the fabric's hosts are.
  const isList = matches.length === 1 || !/[\w\]]: /.test(text) && matches.every(({clue, things}) => things.length > 0 || /\d/.test(clue.value));
  for (const {clue, things, unknown} of matches) {
    const isSomeNumber = clue.kind === 'guid' && clue.value.length < GUID_DIGITS && matches.length > 1;

    if (clue.kind !== 'word' && things.length === 0 && !isSomeNumber)
      found.absentNumbers.push(clue.kind === 'guid' ? `GUID 0x${clue.value.padStart(16, '0')}` : `LID ${Number(clue.value)}`);
    for (const name of unknown)
      if (!/^[\d_.:T-]+$/.test(name) || matches.length === 1)
        (clue.weight === 'sure' || (isList && !clue.weight) || hostSeries().has(seriesKey(name)) ? found.absent : found.otherWords).push(name);
  }
  return {...found, things: mostExact(matches.flatMap(match => match.things)), absent: unique(found.absent),
    absentNumbers: unique(found.absentNumbers), otherWords: unique(found.otherWords)};
}
