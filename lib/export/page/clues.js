// What a pasted text may name: its words, GUIDs, LIDs and ports. Nothing here knows the fabric.

/**
 * @typedef {object} Clue
 * @property {'word' | 'guid' | 'lid' | 'number' | 'port'} kind
 * @property {string} value A GUID is hex digits, and a LID is decimal. A word may be an item of a hostlist.
 * @property {string} text As it was written.
 * @property {string} run The text from there to the next blank, which may be a port's label.
 * @property {'sure' | 'weak' | ''} weight The text says that this is a name; or it is the value of some other setting.
 */

/** In "NodeList=cn[01-04]" and the like, the keys whose values are where something is; and those that only seem so. */
const NAMING_KEY = /(node_?list|host_?list|nodes?|node(name|hostname)|hosts?|hostname|switchname|switches)$/i;
const MISLEADING_KEY = /^(exc|sid$)|submit|launch/i;

/** What Slurm prints in the place of an empty list. */
const NO_NAME = /^(null|none|all|unlimited|n\/a)$/i;

/** Tried in this order at each place. A text's colours and braces are gone by then. */
const CLUE = new RegExp([
  // Numbers that look like a GUID or a LID, but are not this port's.
  /\b(?:tid|[mpq]_?key|sm[ _]?lid|capability mask|vendid|devid)\b\W{0,3}\w+/,
  /\b(?:[a-z]+_|[sd])?lids?\b[\s:=#]{0,20}(?<lid>0x[\da-f]{1,4}|\d{1,5})\b/,
  /\b(?:(?<port>(?:panel |chip \d+ )?port)(?:[ _]?num(?:ber)?)?|pn)[\s:=#]{1,20}(?!0x)(?<portName>[a-z]{0,20}\d(?:[\w/.]*\w)?)/,
  /(?<=\b[shr]-[\da-f]{16}"?)\[(?<bracketPort>\d+)\]/,
  /(?<![\w:])(?<colons>(?:[\da-f]{2}:){19}[\da-f]{2}|(?:[\da-f]{2}:){7}[\da-f]{2}|(?:[\da-f]{4}:){3}[\da-f]{4})(?![\w:])/,
  /\b(?<gid>fe[8c]0(?:::?[\da-f]{1,4}){1,7})\b/,
  /\b(?:0x|[shr]-(?=[\da-f]{16}))(?<guid>[\da-f]{5,16})\b/,
  /(?:mf0;)?(?<description>[\w.-]{1,64}:[\w-]{1,32}(?:\/[ls]\d+)?\/u\d+)/,
  /(?<key>[a-z]\w{0,40})=/,
  /(?<word>[\p{L}\p{N}_](?:[\p{L}\p{N}_.-]|\[\d[\d,/ -]*\])*)(?<cut>\[\d[\d,-]*(?![\d,\]:T-]))?/u,
].map(part => part.source).join('|'), 'giu');

/** The port GUID in a GID, such as fe80::2:c903:0:8c1: its last four groups. @param {string} gid */
function guidInGid(gid) {
  const [before, after] = gid.split('::');
  return ['0', '0', '0', ...(after ?? before).split(':')].slice(-4).map(group => group.padStart(4, '0')).join('');
}

/** "cn[01-04]" for "cn[01-04,0", as squeue and sacct cut a long list. @type {(word: string, cut: string) => string} */
function wholeRanges(word, cut) {
  const ranges = cut.slice(1).split(',');
  const last = /^\d+(?=-)/.exec(ranges.pop() ?? '') ?? [];
  return `${word}[${[...ranges, ...last].join(',')}]`;
}

/**
 * @param {Record<string, string | undefined>} parts
 * @param {boolean} isSuffix It follows a name or a GUID, as in "leaf1:3" or "leaf1/P3".
 * @returns {[Clue['kind'], string] | undefined}
 */
function kindAndValue({lid, port, portName: name, bracketPort, colons, gid, guid, description, word, cut}, isSuffix) {
  if (lid) return ['lid', String(Number(lid))];
  if (name || bracketPort) return ['port', `${port ?? 'port'} ${name ?? bracketPort}`.toLowerCase()];
  if (colons) return ['guid', colons.replaceAll(':', '').slice(-16)];
  if (gid || guid) return ['guid', gid ? guidInGid(gid) : guid ?? ''];
  if (!word) return description ? ['word', description] : undefined;
  if (/^(?=.*\d)([\da-f]{16}|(?=.*[a-f])[\da-f]{13,15})$/i.test(word)) return ['guid', word];
  if (/^p?\d+$/i.test(word) && isSuffix) return ['port', `port ${word.replace(/^p/i, '')}`];
  if (/^(\d+|0x[\da-f]+)$/i.test(word)) return ['number', word];
  return ['word', cut ? wholeRanges(word, cut) : word.replace(/[.-]+$/, '')];
}

/**
 * @param {string} pasted
 * @returns {{clues: Clue[], isCut: boolean}} `isCut` says that a hostlist in it lacks its end.
 */
function readClues(pasted) {
  const text = pasted.normalize('NFKC').replace(/\p{Cc}\[[\d;]*m|\p{Cf}/gu, '').replace(/[‐-―]/g, '-')
    .replace(/\{(\d+)\.\.(\d+)\}/g, '[$1-$2]');

  /** @type {Clue[]} */
  const clues = [];
  let isCut = false, key = '', end = 0;

  for (const {0: whole, index, groups: parts = {}} of text.matchAll(CLUE)) {
    const before = text.slice(Math.max(0, index - 12), index), gap = text.slice(end, index);
    const isSuffix = /^[:/]$/.test(gap) && (/^\d+[:/]\d+$/.test(text) || !/number|port/.test(clues.at(-1)?.kind ?? 'number'));

    key = parts.key ?? (/\s/.test(gap) ? '' : key);
    end = index + whole.length;

    const [kind, value] = kindAndValue(parts, isSuffix) ?? [];
    if (!kind || !value || MISLEADING_KEY.test(key) || (key && NO_NAME.test(value))) continue;

    const isNamed = key ? NAMING_KEY.test(key) : /\b(nodes?|hosts?|peer):? $/i.test(before) && /\d/.test(value);
    const isList = /\[[^\]]*[-,]/.test(value) || (gap === ',' && clues.at(-1)?.weight === 'sure');
    const run = /^[^\s"',()]*/.exec(text.slice(index, index + 200))?.[0] ?? '';

    isCut ||= parts.cut !== undefined && (isNamed || /\d[-,]/.test(parts.cut));
    clues.push({kind, value, text: whole, run, weight: isNamed || (isList && !key) ? 'sure' : key ? 'weak' : ''});
  }
  return {clues, isCut};
}
