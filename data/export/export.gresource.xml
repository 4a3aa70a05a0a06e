<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/catchflow/Catchflow/export">
    <file>systemd/README.md</file>
    <file>systemd/main.service</file>
    <file>systemd/main.timer</file>
    <file>systemd/resume.service</file>
    <file>systemd/service.part</file>
    <file>systemd/timer.part</file>
    <file>systemd/no-timer.part</file>
    <file>temporal/README.md</file>
    <file>temporal/eslint.config.mjs</file>
    <file>temporal/package.json</file>
    <file>temporal/src/activities.ts</file>
    <file>temporal/src/definition.ts</file>
    <file>temporal/src/host.ts</file>
    <file>temporal/src/messages.ts</file>
    <file>temporal/src/runs.ts</file>
    <file>temporal/src/settings.ts</file>
    <file>temporal/src/start.ts</file>
    <file>temporal/src/worker.ts</file>
    <file>temporal/src/workflow.ts</file>
    <file>temporal/tsconfig.json</file>
  </gresource>
</gresources>
