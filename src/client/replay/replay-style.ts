/** The look of a replay's bar and card. The view is made shorter by the bar, which so covers none of it. */
export const REPLAY_STYLE = `
body:has(.tf-replay) { --tf-bar: 84px; }
body:has(.tf-replay) .tf-view { bottom: var(--tf-bar); }
.tf-replay { position: fixed; inset: 0; }
.tf-stage { position: absolute; inset: 0 0 var(--tf-bar); display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); place-items: center; padding: 16px; }
.tf-stage > * { grid-area: 1 / 1; }
.tf-shell .tf-stage .tf-toast { max-width: min(560px, 100% - 72px); margin-top: 0; color: var(--tf-text); text-align: center; }
.tf-stage:has(.tf-results:not([hidden])) .tf-toast { opacity: 0; }
.tf-unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.tf-shell .tf-replay .tf-unseen:empty { display: block !important; }

.tf-bar { position: absolute; inset: auto 0 0; height: var(--tf-bar); display: grid; grid-template: 30px 1fr / auto minmax(0, 1fr) auto;
  align-items: center; gap: 0 16px; padding: 4px 16px 6px; pointer-events: auto; background: var(--tf-panel); border-top: 1px solid var(--line);
  user-select: none; -webkit-user-select: none; }
.tf-shell[inert] .tf-bar { visibility: visible; }
.tf-timeline, .tf-transport, .tf-extras { display: flex; align-items: center; gap: 4px; }
.tf-timeline { grid-column: 1 / -1; gap: 14px; }
.tf-extras { grid-column: -2; }
.tf-clock { font-size: 14px; font-variant-numeric: tabular-nums; white-space: nowrap; color: var(--tf-muted); }
.tf-clock b { color: var(--tf-text); }

.tf-seek { flex: 1; width: 0; height: 30px; margin: 0; appearance: none; cursor: pointer; touch-action: none; border-radius: 8px;
  --end: calc(8px + (100% - 16px) * var(--played, 0));
  background: linear-gradient(90deg, var(--tf-accent) var(--end), var(--line) 0) 50% / 100% 5px no-repeat; }
.tf-shell .tf-bar input.tf-seek:focus { outline-offset: -4px; }
.tf-seek::-webkit-slider-thumb { appearance: none; width: 16px; height: 16px; border-radius: 50%; background: var(--tf-text); box-shadow: 0 1px 4px #0008; }
.tf-seek::-moz-range-thumb { width: 16px; height: 16px; border: 0; border-radius: 50%; background: var(--tf-text); }

.tf-shell .tf-bar :is(.tf-icon, select) { flex: none; min-width: 42px; height: 42px; padding: 0; border: 0; border-radius: var(--tf-radius); }
.tf-shell .tf-bar .tf-icon { display: flex; justify-content: center; align-items: center; }
.tf-shell .tf-bar .tf-icon:not(.tf-main, :hover) { background: none; }
.tf-shell .tf-bar .tf-icon.tf-main { width: 52px; margin-right: 4px; }
.tf-shell .tf-bar .tf-icon:is([aria-pressed=true], [aria-expanded=true]) { color: var(--tf-accent); background: var(--fill); }
.tf-icon svg { width: 24px; height: 24px; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
.tf-icon span { margin: 0 12px 0 4px; font-size: 14px; }
.tf-icon:has(span) svg { margin-left: 8px; }
.tf-shell .tf-bar select { width: 48px; appearance: none; background: var(--fill); color: inherit; font: inherit; font-weight: 700;
  text-align: center; text-align-last: center; cursor: pointer; }
.tf-bar option { background: var(--tf-panel); }
.tf-steering .tf-bar select:focus { outline: 3px solid var(--tf-focus); outline-offset: 2px; }

.tf-cast { display: flex; justify-content: center; gap: 18px; margin: 0; padding: 0; overflow: hidden; list-style: none; font-size: 14px; font-weight: 600; }
.tf-cast li { min-width: 18px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.tf-cast li::before { content: ""; display: inline-block; width: 10px; height: 10px; margin-right: 7px; border-radius: 50%; background: var(--seat); }

@media (max-width: 640px) {
  .tf-bar { column-gap: 0; padding-inline: 10px; }
  .tf-cast, .tf-icon span { display: none; }
  .tf-icon:has(span) svg { margin: 0; }
  .tf-transport, .tf-extras { gap: 2px; }
  .tf-stage { padding: 52px 10px 10px; }
}
@media (max-width: 380px) {
  .tf-shell .tf-bar :is(.tf-icon, select) { min-width: 34px; }
  .tf-shell .tf-bar :is(.tf-icon.tf-main, select) { width: 40px; margin: 0; }
}
@media (max-height: 480px) and (min-width: 600px) {
  body:has(.tf-replay) { --tf-bar: 50px; }
  .tf-bar { grid-template-rows: 1fr; gap: 10px; padding: 0 8px; }
  .tf-timeline { grid-area: 1 / 2 / 2 / 3; gap: 10px; }
  .tf-cast, .tf-icon span { display: none; }
  .tf-icon:has(span) svg { margin: 0; }
  .tf-stage { padding: 8px 52px; }
}
`;
