// Usage: node run-bpmn-js.cjs FILE
// Times the bpmn-js modeler on a diagram in headless Chromium, with no GPU, and prints JSON.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { createRequire } = require('node:module');

const { fail } = require('./common.cjs');

// The peer's packages are on NODE_PATH only while the benchmark runs.
const peer = createRequire(__filename);

/**
 * Runs in the page.
 * @param {string} xml
 */
async function measure(xml) {
  const page = /** @type {any} */ (globalThis);
  const frame = () => new Promise((done) => page.requestAnimationFrame(() => setTimeout(done)));
  const modeler = new page.BpmnJS({ container: '#canvas' });
  const canvas = modeler.get('canvas');

  /**
   * @param {() => unknown} step
   * @param {number} frames
   */
  async function median(step, frames) {
    const times = [];
    for (let i = 0; i < frames; i++) {
      const began = performance.now();
      await step();
      await frame();
      times.push(performance.now() - began);
    }
    return times.sort((a, b) => a - b)[frames >> 1];
  }

  const scroll = () => canvas.scroll({ dx: -7, dy: -3 });
  const open = await median(() => modeler.importXML(xml), 1);
  const pan = await median(scroll, 31);
  canvas.zoom('fit-viewport');
  const panAll = await median(scroll, 31);
  const result = modeler.get('elementRegistry').getAll().filter((/** @type {any} */ part) => part.type === 'bpmn:Task');
  return { open, pan, panAll, result: result.length };
}

async function main() {
  const browser = await peer('playwright-core').chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.setContent('<body style="margin:0"><div id="canvas" style="height:100vh"></div>');
    await page.addStyleTag({ path: peer.resolve('bpmn-js/dist/assets/diagram-js.css') });
    await page.addScriptTag({ path: peer.resolve('bpmn-js/dist/bpmn-modeler.production.min.js') });
    console.log(JSON.stringify(await page.evaluate(measure, fs.readFileSync(process.argv[2], 'utf8'))));
  } finally {
    await browser.close();
  }
}

main().catch(fail);
