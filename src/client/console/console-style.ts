export const CONSOLE_STYLE = `
.tf-console, .tf-watch { position: fixed; z-index: 20; box-sizing: border-box; margin: 0; color: #dfe4f2; background: #0c0e18f0;
  font: 13px/1.45 ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace; }
.tf-console { inset: 0 0 auto; height: 46vh; display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); border-bottom: 2px solid var(--tf-accent); }
.tf-console[hidden], .tf-watch[hidden] { display: none; }
.tf-console div { padding: 8px 12px 2px; overflow: hidden auto; }
.tf-console p { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.tf-console .tf-typed { margin-top: 4px; color: var(--tf-accent); }
.tf-console .tf-failed { color: #ff8f8f; }
.tf-console input { padding: 8px 12px; font: inherit; color: inherit; background: #ffffff14; border: 0; outline: 0; }
.tf-watch { right: 8px; bottom: 8px; max-width: min(46ch, 100vw - 16px); max-height: calc(54vh - 16px); padding: 8px 12px; overflow: auto;
  border-radius: 6px; white-space: pre-wrap; }
.tf-console[hidden] + .tf-watch { max-height: calc(100vh - 120px); }
`;
