// Serves workflow.cjs with the activities of the export that this folder is copied into.
'use strict';

const { NativeConnection, Worker } = require('@temporalio/worker');
const { openActivities } = require('../lib/activities');
const { readDefinition } = require('../lib/definition');
const { connectionOptions } = require('../lib/settings');

NativeConnection.connect(connectionOptions())
  .then((connection) => Worker.create({
    connection,
    taskQueue: 'by-hand',
    workflowsPath: require.resolve('./workflow.cjs'),
    activities: openActivities(readDefinition()).activities,
  }))
  .then((worker) => worker.run());
