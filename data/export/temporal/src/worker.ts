import { NativeConnection, Worker } from '@temporalio/worker';
import { HEARTBEAT_MILLISECONDS, openActivities } from './activities';
import { readDefinition } from './definition';
import { connectionOptions, dataConverter, namespace } from './settings';

const MAX_TASKS_AT_ONCE = 500;

async function main(): Promise<void> {
  const definition = readDefinition();
  const converter = dataConverter(definition);
  const connection = await NativeConnection.connect(connectionOptions());
  const { activities, close } = openActivities(definition);
  const worker = await Worker.create({
    connection,
    namespace,
    taskQueue: definition.name,
    dataConverter: converter,
    workflowsPath: require.resolve('./workflow'),
    activities,
    maxConcurrentActivityTaskExecutions: MAX_TASKS_AT_ONCE,
    maxHeartbeatThrottleInterval: HEARTBEAT_MILLISECONDS,
    shutdownGraceTime: '60s',
  });
  try {
    await worker.run();
  } finally {
    close();
    await connection.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
