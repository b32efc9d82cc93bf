// Compares ved's booleans with Manifold's WebAssembly build: first their results, then their speed.
// Usage: node compare.mjs BOOLEANS_BENCH FOLDER   The folder has manifold-3d in its node_modules.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const [program, folder] = process.argv.slice(2);
const library = pathToFileURL(resolve(folder, 'node_modules/manifold-3d/manifold.js'));
const wasm = await (await import(library)).default();
wasm.setup();

function start(...words) {
  const child = spawn(program, words, { stdio: ['pipe', 'pipe', 'inherit'] });
  child.on('exit', (status) => { if (status !== 0) process.exit(1); });
  return { child, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
}

const meshOf = ({ dots, corners }) => new wasm.Mesh(
  { numProp: 3, vertProperties: new Float32Array(dots), triVerts: new Uint32Array(corners) });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function compareResults(count) {
  let [polygons, triangles, worst] = [0, 0, 0];
  for await (const line of start('cases', count).lines) {
    const ours = JSON.parse(line);
    const [a, b] = [ours.a, ours.b].map((mesh) => new wasm.Manifold(meshOf(mesh)));
    const theirs = a[['add', 'subtract', 'intersect'][ours.operation]](b);
    worst = Math.max(worst, Math.abs(theirs.volume() - ours.volume) / (a.volume() + b.volume()));
    polygons += ours.polygons;
    triangles += theirs.numTri();
    for (const solid of [a, b, theirs]) solid.delete();
  }
  console.log(`${count} cases: volumes differ by at most ${worst.toExponential(1)} of the operands'.`);
  console.log(`${polygons} polygons for ${triangles} triangles: ${(polygons / triangles).toFixed(2)}\n`);
  // Manifold takes its input in single precision.
  if (worst > 1e-6 || polygons > 0.45 * triangles) process.exitCode = 1;
}

function processorMs(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1000, result];
}

async function compareSpeed(triangles, rounds) {
  const { child, lines } = start('time', triangles);
  const next = async () => JSON.parse((await lines.next()).value);
  const operands = await next();
  const meshes = [operands.a, operands.b].map(meshOf);
  const runs = [];
  for (let round = 0; round < rounds; ++round) {
    child.stdin.write('\n');
    const ours = await next();
    const [setup, [a, b]] = processorMs(() => meshes.map((mesh) => new wasm.Manifold(mesh)));
    const [ms, theirs] = processorMs(() => {
      const result = a.subtract(b);
      result.numTri();  // It is lazy until asked.
      return result;
    });
    const [output] = processorMs(() => theirs.getMesh());
    if (Math.abs(theirs.volume() / ours.volume - 1) > 1e-6) throw new Error('the volumes differ');
    for (const solid of [a, b, theirs]) solid.delete();
    runs.push({ ...ours, alone: ms, whole: setup + ms + output });
  }
  child.stdin.end();
  const [ours, alone, whole] = ['ms', 'alone', 'whole'].map((key) => median(runs.map((run) => run[key])));
  const beside = (ms) => `${ms.toFixed(1)} ms (${(ms / ours).toFixed(1)}×)`;
  console.log(`| ${meshes[0].numTri} | ${ours.toFixed(1)} ms | ${beside(alone)} | ${beside(whole)} | ${runs.at(-1).megabytes} MB |`);
}

await compareResults(3000);
console.log('| Triangles each | ved | Manifold, the operation | Manifold, mesh to mesh | ved\'s memory |');
console.log('|---|---|---|---|---|');
for (const [triangles, rounds] of [[1000, 41], [10000, 21], [100000, 9]]) await compareSpeed(triangles, rounds);
