// The cables that join leaves directly, as in a torus or a dragonfly, drawn behind the map's tiles.

/** A browser draws no larger canvas. */
const CANVAS_LIMIT = 16000;

/** More lines than this are drawn thin and faint, so that the tiles still show. */
const BOLD_LINES = 40;

/** The cables between tiles that are next to each other in a plane. The others show only where they are chosen. */
const planeSteps = once(() => switches.filter(device => device.group?.point).flatMap(device => cabledPorts(device).flatMap(({far}) => {
  const a = device.group?.point ?? [], b = far?.device.group?.point;
  return far && b && a[0] === b[0] && b[1] >= a[1] && b[2] >= a[2] && b[1] - a[1] + b[2] - a[2] === 1 ? [[device, far.device]] : [];
})));

/** The way that a view lists, or else all its ways, or else the cables of its ports or switches. @type {(view: View) => Device[][]} */
function chosenSteps({things = [], ways}) {
  if (ways && ways.longest > 0 && ways.example.length === 0) return ways.steps;

  const ports = ways?.example.length ? ways.example : things.filter(thing => thing.is === 'port');
  const own = ports.length > 0 ? ports : things.flatMap(thing => thing.is === 'group' ? thing.switches : thing.is === 'device' ? thing : []).flatMap(cabledPorts);
  return own.flatMap(({device, far}) => far && isLeafSwitch(device) && isLeafSwitch(far.device) ? [[device, far.device]] : []);
}

/**
 * A line that is longer than from one tile to the next is bent, so that it does not hide behind those between.
 * @param {CanvasRenderingContext2D} pen
 * @param {Device[][]} steps
 */
function strokeSteps(pen, steps) {
  const origin = pen.canvas.getBoundingClientRect();

  pen.beginPath();
  for (const step of steps) {
    const [a, b] = [...step].sort((p, q) => p.index - q.index).map(device => onMap.get(groupOf(device))?.getBoundingClientRect());
    if (!a || !b) continue;

    const x = a.x + a.width / 2 - origin.x, y = a.y + a.height / 2 - origin.y, dx = b.x - a.x, dy = b.y - a.y;
    const length = Math.hypot(dx, dy), bend = length > 2 * a.width ? 24 / length : 0;
    pen.moveTo(x, y);
    pen.quadraticCurveTo(x + dx / 2 + dy * bend, y + dy / 2 - dx * bend, x + dx, y + dy);
  }
  pen.stroke();
}

/** @param {View} view */
function drawLines(view) {
  const canvas = /** @type {HTMLCanvasElement} */ (part('map').querySelector('canvas'));
  const chosen = chosenSteps(view), pen = canvas.getContext('2d');

  canvas.width = 0;
  if (!pen || chosen.length + planeSteps().length === 0) return;

  const scale = Math.min(devicePixelRatio, CANVAS_LIMIT / canvas.clientHeight), style = getComputedStyle(canvas);
  canvas.width = canvas.clientWidth * scale;
  canvas.height = canvas.clientHeight * scale;
  pen.scale(scale, scale);
  pen.strokeStyle = style.getPropertyValue('--line');
  strokeSteps(pen, planeSteps());
  pen.strokeStyle = style.getPropertyValue('--lit');
  pen.lineWidth = chosen.length > BOLD_LINES ? 1 : 2.5;
  pen.globalAlpha = Math.max(0.15, Math.min(1, BOLD_LINES / chosen.length));
  strokeSteps(pen, chosen);
}
