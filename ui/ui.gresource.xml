<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/catchflow/Catchflow">
    <file>breakpoint.ui</file>
    <file>controls.ui</file>
    <file>environments-page.ui</file>
    <file>export.ui</file>
    <file>faults.ui</file>
    <file>field.ui</file>
    <file>find-bar.ui</file>
    <file>history.ui</file>
    <file>inspector.ui</file>
    <file>message-list.ui</file>
    <file>outside.ui</file>
    <file>palette.ui</file>
    <file>reshaping.ui</file>
    <file>results.ui</file>
    <file>rows.ui</file>
    <file>run-bar.ui</file>
    <file>secrets-page.ui</file>
    <file>test-dialog.ui</file>
    <file>text-input.ui</file>
    <file>trial-dialog.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
