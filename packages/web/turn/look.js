// A figure's controls. Every colour comes from the text round it, as the figure's own do, so they
// follow any theme of any site.

export const MARKUP = `
<div id="frame" aria-busy="false">
  <div id="turned" aria-hidden="true"></div>
  <slot></slot>
  <div id="handle" tabindex="0" role="application" aria-roledescription="3D figure"
    aria-describedby="keys"></div>
  <p id="keys" hidden>The arrow keys turn it, and Escape brings it back.</p>
  <button id="reset" title="Back to the original figure (Esc)" hidden>Reset</button>
  <p id="badge" aria-hidden="true">
    <span>Drag to turn</span>
    <svg viewBox="0 0 20 20"><path d="M10 3.5l3.5 2v4l-3.5 2-3.5-2v-4zM6.5 5.5l3.5 2 3.5-2M10 7.5v4M3.5 10.5C-.5 13 3 16 10 16M16.5 10.5c3 2 2 4.2-2.5 5.1M8.2 14l2 2-2 2"/></svg>
  </p>
  <p id="busy" aria-hidden="true">Drawing…</p>
  <p id="message" role="alert"></p>
</div>
<div id="sliders"></div>
<p id="spoken" role="status"></p>`;

export const SLIDER = `<label><i></i><input type="range"><span aria-hidden="true"></span></label>`;

export const sheet = new CSSStyleSheet();

// The host leaves 32 px under the figure for each slider.
sheet.replaceSync(`
:host { position: relative }
[hidden] { display: none !important }
p { margin: 0 }
#frame { position: relative }
slot { display: block }
#turned, #handle { position: absolute; inset: 0 }
#turned svg { display: block; width: var(--share); height: 100% !important; margin: auto }
#handle { border-radius: 6px; cursor: grab; touch-action: pan-y pinch-zoom;
  -webkit-user-select: none; user-select: none }
#handle:active { cursor: grabbing }
:focus-visible { outline: 2px solid color-mix(in srgb, currentColor 55%, transparent);
  outline-offset: 2px }

#reset, #badge, #busy, #message, label { font: 12px/18px system-ui, sans-serif }
#reset, #badge, #busy, #message { position: absolute; border-radius: 6px }
#reset, #busy, #message { padding: 3px 9px; color: inherit;
  border: 1px solid color-mix(in srgb, currentColor 22%, transparent);
  background: rgb(from currentColor var(--paper) var(--paper) var(--paper) / 0.88);
  --paper: clamp(24, (132 - g) * 255, 255) }
#reset { top: 0; right: 0; cursor: pointer }
#reset::after { content: ""; position: absolute; inset: -8px }
#reset:hover { border-color: currentColor }
#badge { top: 2px; right: 2px; display: flex; align-items: center; gap: 5px; opacity: 0.55;
  pointer-events: none }
#badge svg { width: 22px; fill: none; stroke: currentColor; stroke-width: 1.1;
  stroke-linecap: round; stroke-linejoin: round }
#badge span { opacity: 0; transition: opacity 0.15s }
#handle:is(:hover, :focus-visible) ~ #badge span { opacity: 1 }
#reset:not([hidden]) ~ #badge, #message:empty { visibility: hidden }
#busy { top: 0; left: 0; visibility: hidden; pointer-events: none }
[aria-busy=true] #busy { visibility: visible; transition: visibility 0s 0.4s }
#message { inset: auto 0 0; overflow-wrap: anywhere; text-align: left }
#spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }

#sliders { position: absolute; inset: auto 0 0; display: grid; max-width: 380px; margin: auto;
  grid: auto-flow 32px / auto minmax(0, 1fr) 6.5ch; align-items: center; gap: 0 10px;
  font-size: 14px }
label { display: contents; font-size: inherit; font-variant-numeric: tabular-nums }
label > * { text-align: left; white-space: nowrap }
input { width: 100%; height: 32px; margin: 0; appearance: none; color: inherit;
  cursor: pointer; touch-action: pan-y pinch-zoom; border-radius: 6px;
  background: linear-gradient(color-mix(in srgb, currentColor 25%, transparent) 0 0)
    center / 100% 3px no-repeat }
input:focus-visible { outline-offset: -2px }
input::-webkit-slider-thumb { appearance: none; width: 16px; height: 16px; border-radius: 50%;
  background: currentColor; color: inherit }
input::-moz-range-thumb { width: 16px; height: 16px; border: 0; border-radius: 50%;
  background: currentColor }
@media (forced-colors: active) { input { appearance: auto } }

/* Unseen but not removed, the still is what a screen reader goes on describing. */
@media screen { #turned:not(:empty) + slot { opacity: 0 } }
@media print {
  :host { padding-bottom: 0 !important }
  #frame > :not(slot), #sliders, #spoken { display: none }
}`);
