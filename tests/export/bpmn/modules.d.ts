// Untyped, so that the scripts can be checked without these packages installed.
declare module 'bpmn-engine';
declare module 'feelin';
declare module 'bpmn-moddle';
declare module 'bpmnlint';
declare module 'bpmnlint/*';
