/** The rules behind the `auto` quality. */

const WINDOW_MS = 2000;
/** Slower than 40 frames a second. */
const POOR_FRAME_MS = 25;
const POOR_WINDOWS = 3;

export function isSoftwareRenderer(name: string): boolean {
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name);
}

/** Whether WebGL here has a graphics card behind it. */
export function hasGraphicsCard(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!gl) return false;
  const name = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return !isSoftwareRenderer(String(name));
}

/**
 * Finds that frame times stay poor: most frames were slow, in three two-second windows running. One long frame,
 * as when shaders compile or the tab was hidden, spoils one window at most. The finding is never taken back,
 * since a cheaper picture would always seem fast enough.
 */
export class FrameWatch {
  isPoor = false;
  private window = { ms: 0, frames: 0, poorFrames: 0 };
  private poorWindows = 0;

  add(frameMs: number): void {
    const { window } = this;
    window.ms += frameMs;
    window.frames++;
    if (frameMs > POOR_FRAME_MS) window.poorFrames++;
    if (window.ms < WINDOW_MS) return;
    this.poorWindows = window.poorFrames * 2 > window.frames ? this.poorWindows + 1 : 0;
    this.isPoor ||= this.poorWindows >= POOR_WINDOWS;
    this.window = { ms: 0, frames: 0, poorFrames: 0 };
  }
}
