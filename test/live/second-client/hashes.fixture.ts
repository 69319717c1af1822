// "Hashes" in docs/protocol.md.

function mix(hash, word) {
  const s = Math.imul(hash ^ word, 0x9e3779b1);
  return (Math.imul(s ^ (s >>> 15), 0x85ebca77) + 0x3c6ef372) | 0;
}

function finish(hash) {
  const a = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
  const b = Math.imul(a ^ (a >>> 15), 0x846ca68b);
  return b ^ (b >>> 16);
}

export function hashString(text) {
  if (text === "") return 0;
  const units = text.split("").map((unit) => unit.charCodeAt(0));
  return finish(units.reduce(mix, text.length)) || 1;
}

export function hashState({ tick, entities }) {
  let sum = 0;
  for (const [slot, { meta, rows }] of entities)
    sum += finish([slot, ...meta, ...[...rows.values()].flatMap((row) => row.words)].reduce(mix, tick));
  return sum >>> 0;
}
