// What the export says of its workflow.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Definition {
  /** The workflow's id with a hash of its definition, so that an edit cannot break runs in flight. */
  name: string;
  file: string;
  environment: string | null;
  needsKey: boolean;
}

const folder = join(__dirname, '..');

export const definition = JSON.parse(readFileSync(join(folder, 'definition.json'), 'utf8')) as Definition;
export const workflowFile = join(folder, definition.file);
