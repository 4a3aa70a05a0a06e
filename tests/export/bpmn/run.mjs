// Runs the BPMN files named in bpmn-engine, and prints {file: {status, path}}. The engine decides
// every route. This file adds what Camunda 8 has built in (FEEL and process-wide variables), and
// workers for the few jobs that the cases use.
import { EventEmitter } from 'node:events';
import { runInNewContext } from 'node:vm';
import { Engine } from 'bpmn-engine';
import { evaluate } from 'feelin';
import { load } from './load.mjs';

/** @typedef {Record<string, any>} Fields */

/** @type {(element: any, type: string) => any} */
const extension = (element, type) =>
  element.extensionElements?.values.find((/** @type {any} */ value) => value.$type === type);

/**
 * Does a service task's job, or throws. A condition sees its own count of visits as the pass or
 * the attempt.
 * @param {any} task
 * @param {Fields} variables
 * @param {number} visits
 */
function work(task, variables, visits) {
  const job = extension(task, 'zeebe:TaskDefinition').type.replace('catchflow.', '');
  const id = task.id.replace('node_', '');
  /** @type {Fields[]} */
  const params = extension(task, 'catchflow:node')?.$children ?? [];
  /** @param {string} name */
  const setting = (name) => params.find((param) => param.name === name)?.$body;
  /** @param {string} name */
  const compute = (name) =>
    runInNewContext(setting(name), {
      $index: visits,
      $ctx: { attemptNumber: visits + 1 },
      $range: (/** @type {number} */ count) => [...Array(count).keys()],
    });

  if (job === 'Throw' || job === 'Rethrow' || setting('path') === 'hopeless') throw new Error(id);
  if (job === 'Loop') variables[`items_${id}`] = compute('items');
  if (job === 'IfCondition') variables[`exit_${id}`] = String(compute('condition'));
  if (job === 'Switch') {
    const value = String(compute('expression'));
    variables[`exit_${id}`] = params.find(({ key }) => key === value)?.$body ?? 'default';
  }
}

/** @param {string} file */
async function run(file) {
  const moddleContext = await load(file);
  const elements = moddleContext.elementsById;
  /** @type {Fields} */
  const variables = {};
  /** @type {string[]} */
  const path = [];
  let status = 'succeeded';

  /** @param {string} text */
  const feel = (text) => evaluate(text.slice(1), variables).value;

  /** @param {{id: string}} activity */
  function Service({ id }) {
    return {
      /** @type {(message: unknown, done: (error?: unknown) => void) => void} */
      execute(_, done) {
        try {
          work(elements[id], variables, path.filter((seen) => `node_${seen}` === id).length - 1);
          setImmediate(done);
        } catch (error) {
          setImmediate(done, error);
        }
      },
    };
  }

  /** @type {(language: string, owner: {id: string}) => unknown} */
  function getScript(_, { id }) {
    const script = extension(elements[id], 'zeebe:Script');
    /** @type {(scope: unknown, done: () => void) => void} */
    const execute = (__, done) => {
      variables[script.resultVariable] = feel(script.expression);
      done();
    };
    return script && { execute };
  }

  const [, ...called] = Object.values(elements).filter(({ $type }) => $type === 'bpmn:Process');
  for (const each of called) each.isExecutable = false; // or the engine would start them at once
  for (const { loopCharacteristics: loop } of Object.values(elements)) {
    if (loop) {
      const list = extension(loop, 'zeebe:LoopCharacteristics').inputCollection.slice(1);
      loop.loopCardinality = { body: `=count(${list})` };
    }
  }

  const listener = new EventEmitter().on('activity.start', ({ id }) => {
    if (id.startsWith('node_')) path.push(id.replace('node_', ''));
  });
  const engine = new Engine({
    moddleContext,
    scripts: { register() {}, getScript },
    expressions: {
      resolveExpression: (/** @type {string=} */ text) => (text?.[0] === '=' ? feel(text) : text),
    },
    extensions: {
      jobs(/** @type {any} */ activity) {
        if (activity.type === 'bpmn:ServiceTask') activity.behaviour.Service = Service;
      },
    },
  });

  await new Promise((resolve) => {
    engine.execute({ listener }, (/** @type {unknown} */ error) => {
      if (error) status = 'failed';
      resolve(undefined);
    });
  });
  return { status, path: path.join(' ') };
}

/** @type {Fields} */
const reports = {};
for (const file of process.argv.slice(2)) reports[file] = await run(file);
console.log(JSON.stringify(reports));
