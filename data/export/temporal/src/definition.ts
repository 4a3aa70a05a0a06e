// What the export says of its workflow.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Definition {
  /** The workflow's id with a hash of its definition, so that an edit cannot break runs in flight. */
  name: string;
  /** Where this machine keeps the export. */
  folder: string;
  file: string;
  environment: string | null;
  needsKey: boolean;
}

export function readDefinition(folder = join(__dirname, '..')): Definition {
  const definition = JSON.parse(readFileSync(join(folder, 'definition.json'), 'utf8')) as Definition;
  return { ...definition, folder };
}
