/** The look of what lies over a running match: the menu's button, the chat, the touch controls and the network overlay. */
export const OVERLAY_STYLE = `
.tf-menu-button { position: fixed; top: 6px; right: 6px; width: 40px; height: 40px; padding: 0; border: 0; cursor: pointer; touch-action: manipulation;
  border-radius: var(--tf-radius); opacity: .75; --bar: linear-gradient(var(--tf-text) 0 0) no-repeat;
  background: var(--bar) 50% 13px / 18px 2px, var(--bar) 50% 19px / 18px 2px, var(--bar) 50% 25px / 18px 2px, var(--tf-panel); }
.tf-menu-button:is(:hover, :focus-visible) { opacity: 1; }

.tf-chat { color: var(--tf-text); font: 15px/1.35 var(--tf-font); }
.tf-chat :is(button, input) { box-sizing: border-box; font: inherit; color: inherit; border: 0; border-radius: calc(var(--tf-radius) * .7); }
.tf-chat :focus-visible { outline: 2px solid var(--tf-focus); }
.tf-chat .tf-chat-button { position: fixed; top: 56px; right: 6px; width: 40px; height: 40px; border-radius: var(--tf-radius); opacity: .75;
  background: var(--tf-panel); cursor: pointer; touch-action: manipulation; }
.tf-chat-button::before { content: ""; position: absolute; inset: 12px 10px 13px; border: 2px solid; border-radius: 7px 7px 7px 0; }
.tf-chat .tf-chat-button:is(:hover, :focus-visible, [aria-expanded=true]) { opacity: 1; }
.tf-chat section { position: fixed; left: 8px; bottom: 8px; box-sizing: border-box; width: min(340px, 100vw - 16px); padding: 8px; display: grid; gap: 6px;
  grid-template-columns: minmax(0, 1fr); border-radius: var(--tf-radius); background: var(--tf-panel); }
.tf-chat p { margin: 0; overflow-wrap: anywhere; white-space: pre-wrap; }
.tf-chat p:empty, .tf-chat-mutes:empty { display: none; }
.tf-chat section > p, .tf-chat-notice { font-size: 13px; font-style: italic; color: var(--tf-muted); }
.tf-chat b { color: var(--tf-accent); }
.tf-chat-lines { display: grid; gap: 3px; max-height: min(220px, 34vh); overflow: hidden auto; }
.tf-chat-lines p { animation: tf-fresh 10s; }
.tf-chat form { display: flex; gap: 6px; }
.tf-chat input { flex: 1; width: 0; padding: 9px 10px; font-size: 16px; background: #0005; }
.tf-chat form button { padding: 0 14px; font-weight: 700; color: var(--tf-on-accent); background: var(--tf-accent); cursor: pointer; }
.tf-chat input:disabled + button { display: none; }
.tf-chat-mutes { display: flex; flex-wrap: wrap; gap: 4px; max-height: 64px; overflow: auto; }
.tf-chat-mutes button { padding: 5px 9px; font-size: 12px; background: #fff2; cursor: pointer; }
.tf-chat-mutes [aria-pressed=true] { color: var(--tf-on-accent); background: var(--tf-accent); }
.tf-chat [aria-expanded=false] + section { background: none; pointer-events: none; justify-items: start; }
.tf-chat [aria-expanded=false] + section :is(form, .tf-chat-mutes, .tf-chat-old) { display: none; }
.tf-chat [aria-expanded=false] + section .tf-chat-lines { overflow: hidden; }
.tf-chat [aria-expanded=false] + section p { width: fit-content; padding: 4px 10px; border-radius: 10px; background: color-mix(in srgb, var(--tf-panel) 88%, transparent); }
@media (width < 600px) {
  .tf-chat .tf-chat-button { top: 6px; right: 52px; }
  .tf-chat [aria-expanded=false] + section { inset: 4px 96px auto 6px; z-index: 1; width: auto; max-height: 48px; padding: 0; overflow: hidden; }
  .tf-chat [aria-expanded=false] + section p { background: var(--tf-panel); }
  .tf-chat [aria-expanded=false] + section .tf-chat-lines p:not(:last-child) { display: none; }
}
@keyframes tf-fresh { 0% { opacity: 0; } 2% { opacity: 1; } }

.tf-touch { position: fixed; inset: 0; touch-action: none; user-select: none; -webkit-user-select: none; -webkit-touch-callout: none;
  -webkit-tap-highlight-color: transparent; color: #fff; font: 700 11px/1.1 var(--tf-font); }
.tf-stick { position: absolute; left: 96px; top: calc(100% - 104px); width: 116px; height: 116px; margin: -58px; padding: 29px; border-radius: 50%;
  border: 2px solid #ffffff59; background: #0003; opacity: .6; pointer-events: none; }
.tf-stick.tf-held { opacity: 1; }
.tf-knob { height: 100%; border-radius: 50%; background: #ffffff8c; }
.tf-touch-buttons { position: absolute; right: 14px; bottom: 40px; display: grid; grid-template-columns: repeat(2, auto); gap: 6px; rotate: 180deg; }
.tf-touch-button { display: grid; place-items: center; width: 68px; height: 68px; padding: 2px; border-radius: 50%; rotate: 180deg;
  border: 2px solid #ffffff73; background: #0005; text-align: center; text-transform: uppercase; text-shadow: 0 1px 2px #000; overflow: hidden; }
.tf-touch-button:nth-child(even) { translate: 0 -26px; }
@media (orientation: landscape) {
  .tf-touch-buttons { right: 28px; bottom: 22px; grid-template: repeat(2, auto) / none; grid-auto-flow: column; gap: 0 8px; }
  .tf-touch-button:nth-child(even) { translate: 38px 0; }
}
.tf-touch-button:first-child { border-color: var(--tf-accent); }
.tf-touch-button.tf-held { background: var(--tf-accent); color: var(--tf-on-accent); text-shadow: none; }

.tf-net { position: fixed; top: 8px; left: 8px; display: grid; justify-items: start; gap: 4px; color: #f4f2ff;
  font: 12px/1.3 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
.tf-net[hidden] { display: none; }
.tf-net button { font: inherit; color: inherit; padding: 3px 9px; border: 0; border-radius: 9px; background: #181a3899; cursor: pointer; }
.tf-net-panel { padding: 4px 12px 10px; max-height: calc(100vh - 60px); overflow: auto; border-radius: 12px; background: #181a38e6; }
.tf-graph { display: grid; grid-template-columns: 1fr auto; width: 240px; margin-top: 6px; }
.tf-graph span { color: #c3c1e0; }
.tf-graph canvas, .tf-graph input { grid-column: span 2; margin: 2px 0 0; accent-color: #ffc44d; }
.tf-graph canvas { background: #ffffff0d; }
`;
