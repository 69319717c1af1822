/**
 * The look of the engine's own panels.
 * A view themes it by setting the variables of the first rule on `:root`.
 */
export const SHELL_STYLE = `
:where(:root) { --tf-accent: #ffc44d; --tf-on-accent: #241a00; --tf-panel: #181a38; --tf-text: #f4f2ff;
  --tf-muted: #b9b7d9; --tf-focus: #8fd0ff; --tf-radius: 12px; --tf-font: system-ui, sans-serif; }
html, body { margin: 0; height: 100%; overflow: hidden; overscroll-behavior: none; background: #12142b; }
.tf-view, .tf-shell, .tf-own { position: fixed; inset: 0; }
.tf-own, .tf-shell { touch-action: manipulation; -webkit-tap-highlight-color: transparent; }
.tf-shell { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); place-items: center; padding: 16px;
  pointer-events: none; color: var(--tf-text); font: 16px/1.4 var(--tf-font);
  --line: color-mix(in srgb, var(--tf-text) 16%, transparent); --fill: color-mix(in srgb, var(--tf-text) 7%, transparent); }
.tf-shell *, .tf-touch * { box-sizing: border-box; }
.tf-shell[hidden], .tf-shell [hidden], .tf-shell p:empty, .tf-shell small:empty { display: none !important; }
.tf-veil { pointer-events: auto; background: #070816b0; }
.tf-shell[inert] { visibility: hidden; }
:where(.tf-own) :where(:focus-visible), :where(.tf-steering .tf-own) :where(:focus) { outline: 3px solid var(--tf-focus); outline-offset: 2px; }
.tf-shell :focus { outline: none; }
.tf-steering .tf-shell :is(button, input):focus, .tf-steering .tf-stepper:focus-within { outline: 3px solid var(--tf-focus); outline-offset: 2px; }
@media (hover: hover) {
  .tf-shell :is(button, input):focus-visible, .tf-stepper:has(:focus-visible) { outline: 3px solid var(--tf-focus); outline-offset: 2px; }
}

.tf-panel { width: min(440px, 100%); max-height: 100%; overflow: auto; padding: 24px; display: flex; flex-direction: column;
  gap: 14px; pointer-events: auto; background: color-mix(in srgb, var(--tf-panel) 96%, transparent); border: 1px solid var(--line);
  border-radius: calc(var(--tf-radius) * 1.6); box-shadow: 0 18px 60px #0007; animation: tf-rise .2s ease-out; }
.tf-panel.tf-narrow { width: min(340px, 100%); }
.tf-panel h1 { margin: 0; font-size: 26px; line-height: 1.15; overflow-wrap: anywhere; }
.tf-shell p { margin: 0; color: var(--tf-muted); overflow-wrap: anywhere; }
.tf-shell small { font-size: 13px; color: var(--tf-muted); }
.tf-shell .tf-kicker { font-size: 12px; font-weight: 700; letter-spacing: .12em; text-transform: uppercase; color: var(--tf-accent); }
.tf-kicker + h1 { margin-top: -10px; }
.tf-row { display: flex; gap: 8px; }
.tf-row > * { flex: 1 1 auto; }
.tf-column, .tf-fields { display: grid; gap: 10px; }

.tf-shell button, .tf-shell input[readonly] { font: inherit; color: inherit; padding: 10px 14px; min-width: 0;
  border-radius: var(--tf-radius); border: 1px solid var(--line); background: var(--fill); scroll-margin: 12px; }
.tf-shell input[readonly] { flex: 9 1 0; width: 0; font-size: 14px; background: #0004; text-overflow: ellipsis; }
.tf-shell button { font-weight: 600; cursor: pointer; white-space: nowrap; transition: background-color .1s; }
.tf-shell button.tf-main { background: var(--tf-accent); border-color: var(--tf-accent); color: var(--tf-on-accent); font-weight: 700; }
.tf-shell button[aria-disabled=true] { opacity: .6; cursor: default; }
@media (hover: hover) {
  .tf-shell button:hover { background: var(--line); }
  .tf-shell button.tf-main:hover { background: color-mix(in srgb, var(--tf-accent) 75%, white); }
}

.tf-field { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1.25fr); align-items: center; gap: 10px; }
.tf-stepper { display: flex; height: 40px; border-radius: var(--tf-radius); background: #0004; }
.tf-stepper select { flex: 1; width: 0; padding: 0; appearance: none; border: 0; background: none; color: inherit; opacity: 1;
  font: inherit; font-weight: 600; text-align: center; text-align-last: center; text-overflow: ellipsis; cursor: pointer; scroll-margin: 60px; }
.tf-stepper option { background: var(--tf-panel); }
.tf-shell .tf-stepper .tf-arrow { width: 34px; padding: 0 0 3px; border: 0; background: none; color: var(--tf-accent); font-size: 22px; line-height: 1; }
.tf-stepper:has(:disabled) { background: none; box-shadow: inset 0 0 0 1px var(--fill); pointer-events: none; }
.tf-stepper:has(:disabled) .tf-arrow { display: none; }
.tf-slider { display: flex; align-items: center; gap: 8px; height: 40px; }
.tf-slider input { flex: 1; width: 0; height: 28px; margin: 0; border-radius: var(--tf-radius); accent-color: var(--tf-accent); }
.tf-slider span { width: 3em; text-align: right; font-variant-numeric: tabular-nums; color: var(--tf-muted); }
.tf-shell kbd { display: inline-block; min-width: 22px; margin-right: 3px; padding: 1px 6px; text-align: center;
  font: 600 12px/1.5 var(--tf-font); color: var(--tf-text); background: var(--line); border-radius: 5px; box-shadow: 0 2px 0 #0006; }

.tf-title, .tf-loading { display: grid; justify-items: center; gap: 14px; text-align: center; }
.tf-title { gap: min(6vh, 44px); max-width: 100%; max-height: 100%; padding: 8px; overflow: auto; pointer-events: auto; animation: tf-rise .35s ease-out; }
.tf-title h1 { margin: 0; }
.tf-title header p { margin-top: 10px; text-wrap: balance; font-size: 18px; color: var(--tf-text); text-shadow: 0 1px 6px #000; }
.tf-logo { padding: 0 .12em; font: italic 900 clamp(44px, min(17vw, 19vh), 132px)/1.1 var(--tf-font); letter-spacing: -.02em; text-transform: uppercase;
  color: var(--tf-accent); text-shadow: 0 .05em 0 color-mix(in srgb, var(--tf-accent) 45%, black); overflow-wrap: anywhere; }
.tf-title nav { width: min(330px, 100vw - 48px); --fill: color-mix(in srgb, var(--tf-panel) 90%, transparent); }
.tf-title nav > button { padding: 13px; font-size: 19px; box-shadow: 0 6px 20px #0005; }
.tf-shell .tf-title nav button:not(.tf-main):hover { background: color-mix(in srgb, var(--tf-panel) 82%, white); }
.tf-minor { margin-top: 6px; font-size: 14px; }
.tf-minor + .tf-minor { margin-top: -2px; }
.tf-loading progress { appearance: none; width: min(320px, 70vw); height: 10px; margin-top: 14px; border: 0; border-radius: 5px; overflow: hidden; background: var(--line); }
.tf-loading ::-webkit-progress-bar { background: none; }
.tf-loading ::-webkit-progress-value { background: var(--tf-accent); transition: width .15s; }
.tf-loading ::-moz-progress-bar { background: var(--tf-accent); }
.tf-loading p { font-variant-numeric: tabular-nums; }

.tf-panel.tf-setup { width: min(940px, 100%); gap: 16px; overflow: hidden; }
.tf-panel.tf-instant { width: min(490px, 100%); }
.tf-setup > footer { padding-top: 14px; border-top: 1px solid var(--line); }
.tf-setup > header, .tf-setup > footer { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center; gap: 10px 24px; }
.tf-setup .tf-kicker + h1 { margin-top: 4px; }
.tf-instant .tf-invitation { flex-grow: 1; }
.tf-invitation { flex: 0 1 440px; display: grid; gap: 4px; }
.tf-setup > footer p { flex: 9 1 200px; }
.tf-setup > footer .tf-row { flex: 1 1 auto; }
.tf-setup > footer .tf-main { flex-grow: 3; min-width: 160px; }
.tf-body { display: grid; gap: 16px; min-height: 0; margin: -6px; padding: 6px; overflow: auto; }
.tf-cards, .tf-options { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(200px, 46%), 1fr)); gap: 10px; margin: 0; padding: 0; list-style: none; }
.tf-cards { padding-top: 4px; }
.tf-setup .tf-field { grid-template-columns: minmax(0, 1fr); gap: 3px; }
.tf-setup .tf-field > span { font-size: 11px; font-weight: 700; letter-spacing: .08em; text-transform: uppercase; color: var(--tf-muted); }
.tf-shell .tf-leader { position: absolute; top: -10px; right: 12px; padding: 0 8px; border-radius: 8px; font-size: 10px; font-weight: 800; line-height: 16px;
  letter-spacing: .08em; text-transform: uppercase; color: #12142b; background: var(--seat); }
.tf-card { position: relative; display: flex; flex-direction: column; gap: 10px; padding: 12px; border-radius: var(--tf-radius); border-top: 4px solid var(--seat);
  background: linear-gradient(color-mix(in srgb, var(--seat) 26%, transparent), transparent 70%), var(--fill); animation: tf-rise .2s ease-out; }
.tf-card header { display: flex; align-items: center; gap: 9px; min-height: 37px; }
.tf-number { flex: none; width: 32px; border-radius: 50%; text-align: center; font-weight: 800; line-height: 32px; color: #12142b; background: var(--seat); }
.tf-who { flex: 1; display: grid; min-width: 0; line-height: 1.25; }
.tf-who > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.tf-shell .tf-remove { flex: none; width: 28px; height: 32px; margin: 0 -6px; padding: 0; border: 0; background: none; font-size: 20px; color: var(--tf-muted); }
.tf-shell .tf-badge { margin-top: auto; padding: 6px; border-radius: var(--tf-radius); border: 1px solid var(--line); text-align: center;
  font-size: 13px; font-weight: 700; color: var(--tf-muted); }
.tf-shell .tf-card.tf-ready .tf-badge { border-color: var(--seat); background: var(--seat); color: #12142b; }
.tf-cursor .tf-stepper { box-shadow: 0 0 0 2px var(--seat); }
.tf-card.tf-vacant { justify-content: center; gap: 8px; border: 2px dashed var(--line); background: none; text-align: center; font-size: 14px; }
.tf-vacant button { padding-inline: 4px; }

.tf-panel.tf-controls { width: min(560px, 100%); }
.tf-bindings { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 8px; min-height: 52px; margin: -6px; padding: 6px; overflow: auto; }
.tf-shell .tf-bindings button { display: flex; justify-content: space-between; align-items: center; gap: 8px; padding: 8px 12px; font-size: 14px; white-space: normal; text-align: left; }
.tf-bindings span { color: var(--tf-muted); text-align: right; }
.tf-shell .tf-bindings .tf-listening { border-color: var(--tf-accent); }
.tf-listening span { color: var(--tf-accent); }

.tf-panel.tf-results { justify-self: end; width: min(380px, 100%); margin-right: 2vw; }
.tf-panel .tf-best { display: block; min-height: 1.4em; }
.tf-panel .tf-record { color: var(--tf-accent); font-weight: 700; }
.tf-seats { margin: 0; padding: 0; list-style: none; display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; }
.tf-seats li { display: flex; align-items: center; gap: 10px; padding: 7px 12px; border-radius: var(--tf-radius);
  background: var(--fill); border-left: 5px solid var(--seat); }
.tf-seats b { flex: 1 0 auto; max-width: 60%; min-width: 3em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.tf-seats small { margin-left: auto; text-align: right; }
.tf-place { font-weight: 800; color: var(--tf-accent); }

.tf-keys { display: flex; flex-wrap: wrap; justify-content: center; gap: 6px 14px; font-size: 13px; }
.tf-keys + .tf-keys { margin-top: 6px; }
.tf-toast { align-self: start; padding: 8px 16px; border-radius: var(--tf-radius); background: color-mix(in srgb, var(--tf-panel) 85%, transparent); }
.tf-toast[role=status] { background: var(--tf-panel); }
.tf-toast.tf-hint { margin-top: clamp(0px, 9vh, 72px); animation: tf-fade .6s 7s forwards; }
.tf-spinner { display: inline-block; width: .8em; height: .8em; margin-right: .5em; border-radius: 50%;
  border: 3px solid var(--line); border-top-color: var(--tf-accent); animation: tf-spin .8s linear infinite; }
@keyframes tf-spin { to { rotate: 1turn; } }
@keyframes tf-rise { from { opacity: 0; translate: 0 14px; } }
@keyframes tf-fade { to { opacity: 0; visibility: hidden; } }
.tf-calm :is(.tf-panel, .tf-title, .tf-card, .tf-spinner) { animation: none; }

@media (max-aspect-ratio: 1) { .tf-panel.tf-results { place-self: end center; margin: 0; } }
@media (max-width: 760px) { .tf-toast { margin-top: 36px; } .tf-invitation { flex-grow: 1; } }
@media (max-width: 520px) { .tf-shell { padding: 52px 10px 10px; } .tf-panel { padding: 16px; } .tf-toast { margin-top: 0; } .tf-card { padding: 10px; } }
@media (max-width: 520px), (max-height: 480px) {
  .tf-card { font-size: 14px; }
  .tf-card header { gap: 6px; min-height: 34px; }
  .tf-number { width: 22px; line-height: 22px; }
}
@media (max-height: 480px) {
  .tf-shell { padding: 8px 52px; font-size: 14px; }
  .tf-panel, .tf-panel.tf-setup { padding: 12px 14px; gap: 8px; }
  .tf-panel h1 { font-size: 20px; }
  .tf-panel > .tf-kicker + h1 { margin-top: -6px; }
  .tf-setup .tf-kicker + h1 { margin-top: 0; }
  .tf-shell button, .tf-shell input[readonly] { padding-block: 7px; }
  .tf-column, .tf-fields, .tf-card { gap: 6px; }
  .tf-stepper, .tf-slider { height: 34px; }
  .tf-card { padding: 8px; }
  .tf-cards, .tf-options { grid-template-columns: repeat(auto-fill, minmax(146px, 1fr)); }
  .tf-body { gap: 12px; }
  .tf-invitation { flex: 0 1 50%; }
  .tf-invitation small, body:has(.tf-setup) .tf-net { display: none; }
  .tf-setup > footer { padding-top: 8px; }
  .tf-panel.tf-instant { width: 100%; }
  .tf-title { grid-auto-flow: column; align-items: center; gap: 5vw; }
  .tf-title nav { width: min(290px, 50vw); }
  .tf-title nav > button { padding: 9px; font-size: 16px; }
}
`;
