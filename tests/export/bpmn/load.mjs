import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { BpmnModdle } from 'bpmn-moddle';

export const require = createRequire(import.meta.url);

const moddle = new BpmnModdle({
  zeebe: require('zeebe-bpmn-moddle/resources/zeebe.json'),
  modeler: require('modeler-moddle/resources/modeler.json'),
});

/**
 * @param {string} path
 * @returns {Promise<{rootElement: any, elementsById: Record<string, any>, warnings: Error[]}>}
 */
export const load = (path) => moddle.fromXML(readFileSync(path, 'utf8'));
