/** The look of the engine's own panels. It is added as a constructed sheet, which a strict content policy allows. */
export const SHELL_STYLE = `
html, body { margin: 0; height: 100%; overflow: hidden; background: #12142b; }
.tf-view, .tf-shell { position: fixed; inset: 0; }
.tf-shell { display: grid; place-items: center; padding: 16px; pointer-events: none; color: #f4f2ff;
  font: 16px/1.4 system-ui, sans-serif; }
.tf-shell, .tf-panel, .tf-seats { grid-template-columns: minmax(0, 1fr); }
.tf-shell * { box-sizing: border-box; }
.tf-panel { width: min(420px, 100%); max-height: calc(100vh - 32px); overflow: auto; padding: 24px; display: grid;
  gap: 14px; pointer-events: auto; background: #181a38f0; border: 1px solid #ffffff24; border-radius: 18px;
  box-shadow: 0 18px 60px #0007; animation: tf-rise .25s ease-out; }
.tf-panel.tf-still { animation: none; }
.tf-panel.tf-results { justify-self: end; width: min(380px, 100%); margin-right: 2vw; }
.tf-panel h1 { margin: 0; font-size: 26px; line-height: 1.15; overflow-wrap: anywhere; }
.tf-panel p { margin: 0; color: #c3c1e0; overflow-wrap: anywhere; }
.tf-panel .tf-kicker { font-size: 12px; font-weight: 700; letter-spacing: .12em; text-transform: uppercase; color: #ffc44d; }
.tf-row { display: flex; gap: 8px; flex-wrap: wrap; }
.tf-row > * { flex: 1 1 auto; }
.tf-shell button, .tf-shell input { font: inherit; color: inherit; padding: 10px 14px; border-radius: 10px;
  border: 1px solid #ffffff30; background: #ffffff12; min-width: 0; }
.tf-shell input { flex: 9 1 120px; font-size: 14px; background: #0004; }
.tf-shell button { font-weight: 600; cursor: pointer; }
.tf-shell button:hover { background: #ffffff26; }
.tf-shell button.tf-main { background: #ffc44d; border-color: #ffc44d; color: #241a00; }
.tf-shell button.tf-main:hover { background: #ffd580; }
.tf-shell button:disabled { opacity: .6; cursor: default; }
.tf-shell :focus-visible { outline: 3px solid #8fd0ff; outline-offset: 2px; }
.tf-seats { margin: 0; padding: 0; list-style: none; display: grid; gap: 6px; }
.tf-seats li { display: flex; align-items: center; gap: 10px; padding: 7px 12px; border-radius: 10px;
  background: #ffffff0e; border-left: 5px solid var(--seat, #ffffff30); }
.tf-seats b { flex: 1; min-width: 3em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.tf-seats small { color: #c3c1e0; text-align: right; }
.tf-place { font-weight: 800; color: #ffc44d; }
.tf-keys { display: flex; flex-wrap: wrap; justify-content: center; gap: 6px 14px; font-size: 13px; color: #dddbf3; }
.tf-keys kbd { display: inline-block; min-width: 22px; margin-right: 3px; padding: 1px 5px; text-align: center;
  font: 600 12px/1.5 system-ui, sans-serif; color: #fff; background: #ffffff22; border-radius: 5px; box-shadow: 0 2px 0 #0006; }
.tf-toast { align-self: start; padding: 8px 16px; border-radius: 14px; background: #181a38d9; }
.tf-toast.tf-hint { animation: tf-fade .6s 7s forwards; }
.tf-spinner { display: inline-block; width: .8em; height: .8em; margin-right: .5em; border-radius: 50%;
  border: 3px solid #ffffff30; border-top-color: #ffc44d; animation: tf-spin .8s linear infinite; }
.tf-net { position: fixed; top: 8px; left: 8px; display: grid; justify-items: start; gap: 4px; color: #f4f2ff;
  font: 12px/1.3 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
.tf-net button { font: inherit; color: inherit; padding: 3px 9px; border: 0; border-radius: 9px; background: #181a3899; cursor: pointer; }
.tf-net-panel { padding: 4px 12px 10px; max-height: calc(100vh - 60px); overflow: auto; border-radius: 12px; background: #181a38e6; }
.tf-graph { display: grid; grid-template-columns: 1fr auto; width: 240px; margin-top: 6px; }
.tf-graph span { color: #c3c1e0; }
.tf-graph canvas, .tf-graph input { grid-column: span 2; margin: 2px 0 0; accent-color: #ffc44d; }
.tf-graph canvas { background: #ffffff0d; }
@keyframes tf-spin { to { rotate: 1turn; } }
@keyframes tf-rise { from { opacity: 0; translate: 0 14px; } }
@keyframes tf-fade { to { opacity: 0; visibility: hidden; } }
@media (max-aspect-ratio: 1) { .tf-panel.tf-results { place-self: end center; margin: 0; } }
@media (max-width: 760px) { .tf-toast { margin-top: 20px; } }
@media (max-height: 480px) { .tf-panel { padding: 14px; gap: 8px; } .tf-panel h1 { font-size: 20px; } }
@media (prefers-reduced-motion) { .tf-panel, .tf-spinner { animation: none; } }
`;
