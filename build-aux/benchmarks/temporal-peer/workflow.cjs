// The `temporal` workload as one would write it for Temporal by hand.
'use strict';

const { CancellationScope, proxyActivities } = require('@temporalio/workflow');

const { fetchScore } = proxyActivities({ startToCloseTimeout: '1m', heartbeatTimeout: '10s' });

exports.byHand = async (request, tasks) => {
  let n = 0;
  try {
    for (let task = 0; task < tasks; task++) n += JSON.parse(await fetchScore(request)).value.score;
  } finally {
    await CancellationScope.nonCancellable(() => fetchScore(request));
  }
  return { n };
};
