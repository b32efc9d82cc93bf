// Compares how much decimating changes a model's look with how much meshoptimizer's simplifier does.
// Usage: node compare.mjs REDUCTION_BENCH FOLDER [MODEL:BUDGET...]
// The folder has meshoptimizer in its node_modules. Without models, it takes some of Assimp's.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const [program, folder, ...named] = process.argv.slice(2);
const library = pathToFileURL(resolve(folder, 'node_modules/meshoptimizer/meshopt_simplifier.js'));
const { MeshoptSimplifier: peer } = await import(library);
await peer.ready;

const usual = ['Collada/duck.dae:200', 'OBJ/spider.obj:300', 'OBJ/WusonOBJ.obj:400',
  'MD2/sydney.md2:150', 'MD2/faerie.md2:200', 'Collada/teapots.DAE:500', 'FBX/animation_with_skeleton.fbx:200',
  'Collada/COLLADA.dae:300', 'glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb:500',
  '3DS/fels.3ds:100', 'OBJ/regr01.obj:300', 'STL/sphereWithHole.stl:100',
].map((name) => `/usr/share/assimp/models/${name}`);

// The peer gets many tries, of which the best counts. Each gives a row of numbers for every corner.
function* simplifications({ places, colors, corners }, budget) {
  for (const moves of [false, true]) {
    for (const options of [['Permissive'], ['Permissive', 'Prune']]) {
      for (const care of [0, 0.25, 1, 4]) {
        const own = [new Uint32Array(corners), new Float32Array(places), new Float32Array(colors)];
        const args = [own[0], own[1], 3, own[2], 3, [care, care, care], null, 3 * budget, 1, options];
        const left = moves ? own[0].slice(0, peer.simplifyWithUpdate(...args)[0])
                           : peer.simplifyWithAttributes(...args)[0];
        const three = (values, vertex) => [...values.subarray(3 * vertex, 3 * vertex + 3)];
        if (left.length <= 3 * budget)
          yield [...left].flatMap((vertex) => [...three(own[1], vertex), ...three(own[2], vertex)]);
      }
    }
  }
}

async function compare(file, budget, form) {
  const child = spawn(program, [file, budget, form], { stdio: ['pipe', 'pipe', 'inherit'] });
  child.on('exit', (status) => { if (status !== 0) process.exit(1); });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const answer = async () => JSON.parse((await lines.next()).value);
  const ours = await answer();
  let theirs = Infinity;
  for (const numbers of simplifications(ours, budget)) {
    child.stdin.write(`${numbers.join(' ')}\n`);
    theirs = Math.min(theirs, await answer());
  }
  child.stdin.end();
  const cells = [file.split('/').pop() + (form === 'still' ? '' : ', with its clips'), ours.polygons, budget,
    (100 * ours.change).toFixed(2),
    (100 * theirs).toFixed(2), (ours.change / theirs).toFixed(2), ours.seconds.toFixed(1),
    ours.cpu_seconds.toFixed(1)];
  console.log(`| ${cells.join(' | ')} |`);
  return { ratio: ours.change / theirs, hasClips: ours.has_clips };
}

console.log('| Model | Polygons | Budget | ved, % | meshoptimizer, % | Ratio | Seconds | CPU seconds |');
console.log('|---|---|---|---|---|---|---|---|');
const ratios = [];
for (const model of named.length > 0 ? named : usual) {
  const colon = model.lastIndexOf(':');
  const [file, budget] = [model.slice(0, colon), Number(model.slice(colon + 1))];
  const { ratio, hasClips } = await compare(file, budget, 'still');
  ratios.push(ratio);
  // The peer knows nothing of clips, so what ved spends on bending stays out of the mean.
  if (hasClips) await compare(file, budget, 'animated');
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`\nThe geometric mean is ${mean.toFixed(2)}, and the worst is ${Math.max(...ratios).toFixed(2)}.`);
