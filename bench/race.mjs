/**
 * Times each contender once a round, in an order that rotates, so that a drift in the machine's speed hits all alike.
 * A contender is an async function that throws unless it did its work, or `{before, run}`, of which only `run` is
 * timed. Prints, and resolves to, the medians in ms.
 */
export async function race(title, rounds, contenders) {
  const names = Object.keys(contenders);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  console.log(`\n${title} (median of ${rounds})`);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      const { before, run = contenders[name] } = contenders[name];
      await before?.();
      const start = performance.now();
      await run();
      samples[name].push(performance.now() - start);
    }
  }
  const medians = Object.fromEntries(names.map((name) => [name, median(samples[name])]));
  for (const name of names) {
    const range = `${seconds(Math.min(...samples[name]))} to ${seconds(Math.max(...samples[name]))}`;
    console.log(`  ${name.padEnd(40)}${seconds(medians[name]).padStart(8)} s   ${range}`);
  }
  return medians;
}

/** Prints each figure beside its target, and says whether all were met. */
export function judge(...figures) {
  const verdicts = figures.map(({ what, value, unit = "x", atLeast = -Infinity, atMost = Infinity }) => {
    const met = value >= atLeast && value <= atMost;
    const target = atLeast > -Infinity ? `at least ${atLeast}` : `at most ${atMost}`;
    const shown = value.toFixed(unit === "x" ? 2 : 0);
    console.log(`  ${met ? "met   " : "MISSED"} ${what}: ${shown}${unit} (${target}${unit})`);
    return met;
  });
  return verdicts.every(Boolean);
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

const seconds = (ms) => (ms / 1000).toFixed(3);
