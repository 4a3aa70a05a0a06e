// Prints what is wrong with the BPMN files named: warnings on import, findings of bpmnlint with its
// Camunda 8 rules, and flows that are slanted or pass through a shape.
import { load, require } from './load.mjs';

const { Linter } = require('bpmnlint');
const NodeResolver = require('bpmnlint/lib/resolver/node-resolver');
const config = { extends: ['bpmnlint:recommended', 'plugin:camunda-compat/camunda-cloud-8-6'] };

/** @param {any[]} drawn */
function* findBadFlows(drawn) {
  const shapesByParent = new Map();
  for (const shape of drawn.filter(({ bounds }) => bounds)) {
    const parent = shape.bpmnElement.$parent;
    shapesByParent.set(parent, [...(shapesByParent.get(parent) ?? []), shape]);
  }

  for (const { bpmnElement: flow, waypoint } of drawn) {
    for (let i = 1; i < waypoint?.length; i++) {
      const [a, b] = waypoint.slice(i - 1);
      if (a.x !== b.x && a.y !== b.y) yield `${flow.id} is slanted`;
      for (const { bounds, bpmnElement } of shapesByParent.get(flow.$parent)) {
        const { x, y, width, height } = bounds;
        const across = Math.max(a.x, b.x) > x && Math.min(a.x, b.x) < x + width;
        const down = Math.max(a.y, b.y) > y && Math.min(a.y, b.y) < y + height;
        if (across && down) yield `${flow.id} crosses ${bpmnElement.id}`;
      }
    }
  }
}

for (const path of process.argv.slice(2)) {
  const { rootElement, warnings } = await load(path);
  const linter = new Linter({ config, resolver: new NodeResolver({ require }) });
  const reports = Object.values(await linter.lint(rootElement)).flat();

  for (const { id, message } of [...warnings, ...reports]) console.log(path, id, message);
  for (const fault of findBadFlows(rootElement.diagrams[0].plane.planeElement))
    console.log(path, fault);
}
