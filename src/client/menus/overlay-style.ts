/** The look of what lies over a running match: the menu's button, the touch controls and the network overlay. */
export const OVERLAY_STYLE = `
.tf-menu-button { position: fixed; top: 6px; right: 6px; width: 40px; height: 40px; padding: 0; border: 0; cursor: pointer; touch-action: manipulation;
  border-radius: var(--tf-radius); opacity: .75; --bar: linear-gradient(var(--tf-text) 0 0) no-repeat;
  background: var(--bar) 50% 13px / 18px 2px, var(--bar) 50% 19px / 18px 2px, var(--bar) 50% 25px / 18px 2px, var(--tf-panel); }
.tf-menu-button:is(:hover, :focus-visible) { opacity: 1; }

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
