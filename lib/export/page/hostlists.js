// Slurm's hostlists, such as "cn[01-04,09]".

/** Five full subnets, which take about a second to look up. */
const NAME_LIMIT = 250000;

/**
 * The names of one item of a hostlist, such as "r[1-2]n[01-04,9]". A range may have a step, as ClusterShell's
 * "[1-9/2]" has. Throws a RangeError where there are more than `room`.
 * @param {string} item
 * @param {number} room
 */
function expandHostlist(item, room) {
  let names = [''];

  for (const part of item.split(/(\[[^\]]*\])/)) {
    const numbers = [];
    for (const [, first, last = first, step = '1'] of part.startsWith('[') ? part.matchAll(/(\d+)(?:-(\d+))?(?:\/([1-9]\d*))?/g) : [])
      for (let i = 0; i <= Number(last) - Number(first); i += Number(step)) {
        numbers.push(String(BigInt(first) + BigInt(i)).padStart(first.length, '0'));
        if (names.length * numbers.length > room) throw new RangeError(`That list has over ${count(NAME_LIMIT)} names.`);
      }
    const endings = numbers.length > 0 ? numbers : [part];
    names = names.flatMap(name => endings.map(ending => name + ending));
  }
  return names;
}

/** "1-3,7" for numbers that are written as they are in names. @param {string[]} numbers */
function foldNumbers(numbers) {
  const sorted = numbers.sort((a, b) => a.length - b.length || Number(a) - Number(b));
  const ranges = [];

  for (let first = 0, last = 0; first < sorted.length; first = ++last) {
    while (sorted[last + 1] === String(Number(sorted[last]) + 1).padStart(sorted[first].length, '0')) last++;
    ranges.push(last > first ? `${sorted[first]}-${sorted[last]}` : sorted[first]);
  }
  return ranges.join(',');
}

/** The names as a hostlist, folded at their last number. @param {string[]} names */
function foldHostlist(names) {
  const split = unique(names).map(name => /^(.*\D|)(\d{1,15})(\D*)$/.exec(name) ?? [name, name, '', '']);

  return [...listsBy(split, ([, start, number, end]) => number ? `${start}\n${end}` : start).values()]
    .map(alike => alike.length === 1 ? alike[0][0] : `${alike[0][1]}[${foldNumbers(alike.map(parts => parts[2]))}]${alike[0][3]}`)
    .sort(naturalOrder).join(',');
}

/** @type {(things: {name: string}[]) => string} */
const hostlistOf = things => foldHostlist(things.map(thing => thing.name));
