// One diagram for both editors: a square grid of steps, each wired to the next.
'use strict';

const { add, node } = require('./catchflow.cjs');

const [WIDTH, HEIGHT, COLUMN, ROW] = [200, 60, 260, 120];

/** @param {number} size */
function places(size) {
  const columns = Math.ceil(Math.sqrt(size));
  return Array.from({ length: size }, (_, i) => ({ x: (i % columns) * COLUMN, y: Math.floor(i / columns) * ROW }));
}

/** @param {number} size */
function catchflowGrid(size) {
  const nodes = places(size).map((_, i) => {
    const next = i + 1 < size ? `t${i + 1}` : undefined;
    const xml = i === 0 ? node('t0', 'Start', { success: 't1' }) : add(`t${i}`, 'n', String(i), next);
    return xml.replace('>', ` name="Step ${i}">`);
  });
  const layout = places(size).map(({ x, y }, i) => `<at node="t${i}" x="${x}" y="${y}"/>`);
  const head = '<workflow version="1" id="wf_grid"><variable name="n">0</variable>';
  return [head, ...nodes, '<layout>', ...layout, '</layout>', '</workflow>'].join('\n');
}

/**
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
function waypoints(from, to) {
  const [right, top, bottom] = [from.x + WIDTH, from.y + HEIGHT / 2, to.y + HEIGHT / 2];
  const between = (top + bottom) / 2;
  const bends = [[right + 30, top], [right + 30, between], [to.x - 30, between], [to.x - 30, bottom]];
  return [[right, top], ...(top === bottom ? [] : bends), [to.x, bottom]]
    .map(([x, y]) => `<dd:waypoint x="${x}" y="${y}"/>`)
    .join('');
}

/** @param {number} size */
function bpmnGrid(size) {
  let model = '';
  let shapes = '';
  places(size).forEach(({ x, y }, i, all) => {
    model += `<task id="t${i}" name="Step ${i}"/>`;
    shapes += `<di:BPMNShape bpmnElement="t${i}">
      <dc:Bounds x="${x}" y="${y}" width="${WIDTH}" height="${HEIGHT}"/></di:BPMNShape>`;
    if (i > 0) {
      model += `<sequenceFlow id="f${i}" sourceRef="t${i - 1}" targetRef="t${i}"/>`;
      shapes += `<di:BPMNEdge bpmnElement="f${i}">${waypoints(all[i - 1], all[i])}</di:BPMNEdge>`;
    }
  });
  return `<definitions id="d" xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:di="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"
    xmlns:dd="http://www.omg.org/spec/DD/20100524/DI"><process id="p">${model}</process>
    <di:BPMNDiagram><di:BPMNPlane bpmnElement="p">${shapes}</di:BPMNPlane></di:BPMNDiagram></definitions>`;
}

module.exports = { bpmnGrid, catchflowGrid };
