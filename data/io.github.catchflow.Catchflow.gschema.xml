<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="catchflow">
  <schema id="io.github.catchflow.Catchflow" path="/io/github/catchflow/Catchflow/">
    <key name="window-width" type="i">
      <default>1360</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>820</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-palette" type="b">
      <default>true</default>
      <summary>Whether the palette is shown</summary>
    </key>
    <key name="show-inspector" type="b">
      <default>true</default>
      <summary>Whether the inspector is shown</summary>
    </key>
    <key name="show-minimap" type="b">
      <default>true</default>
      <summary>Whether the minimap is shown</summary>
    </key>
    <key name="inspector-position" type="i">
      <default>-1</default>
      <summary>Width of the canvas beside the inspector, or -1 to fit</summary>
    </key>
    <key name="panels-position" type="i">
      <default>-1</default>
      <summary>Height of the canvas above the panels, or -1 to fit</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>Addresses of the recent files, the latest first</summary>
    </key>
    <key name="notify-after" type="i">
      <default>10</default>
      <summary>Seconds that a run must take for a notification to tell of its end</summary>
    </key>
  </schema>
</schemalist>
