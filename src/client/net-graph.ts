import { element } from "./dom.ts";

const WIDTH = 240;
const HEIGHT = 28;
const GRAPH_SAMPLES = 80;

/** One labelled line of the network overlay: a figure, and its recent past as bars. */
export class NetGraph {
  readonly root: HTMLElement;
  private readonly figure = element("output", "");
  private readonly canvas = element("canvas", "");
  private readonly samples: number[] = [];
  private readonly colour: string;
  private readonly leastTop: number;
  private readonly unit: string;

  /** The scale reaches at least `leastTop`, so that small noise looks small. */
  constructor(label: string, unit: string, leastTop: number, colour: string) {
    this.unit = unit;
    this.leastTop = leastTop;
    this.colour = colour;
    this.canvas.width = WIDTH;
    this.canvas.height = HEIGHT;
    this.figure.ariaLabel = label;
    this.figure.ariaLive = "off";
    this.root = element("div", "tf-graph", element("span", "", label), this.figure, this.canvas);
  }

  add(sample: number): void {
    if (this.samples.push(sample) > GRAPH_SAMPLES) this.samples.shift();
  }

  draw(): void {
    const { samples } = this;
    const lastSecond = samples.slice(-4);
    const mean = lastSecond.reduce((sum, sample) => sum + sample, 0) / Math.max(1, lastSecond.length);
    this.figure.textContent = `${Math.round(mean)} ${this.unit}`;
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const top = Math.max(this.leastTop, ...samples);
    const step = WIDTH / GRAPH_SAMPLES;
    context.clearRect(0, 0, WIDTH, HEIGHT);
    context.fillStyle = this.colour;
    for (const [index, sample] of samples.entries()) {
      const height = Math.max(1, (sample / top) * HEIGHT);
      context.fillRect(WIDTH - (samples.length - index) * step, HEIGHT - height, step - 1, height);
    }
  }
}
