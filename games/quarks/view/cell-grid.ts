import { math } from "trifulca";
import { buttonElement, element, setText } from "trifulca/client";
import type { Showing } from "./showing.ts";
import { cellDescription, cellName } from "./wording.ts";

/** Clear buttons over the painted board, one for each cell, named "A1" and so on. */
export class CellGrid {
  readonly root = Object.assign(element("div", "q-grid"), { role: "grid", ariaLabel: "Board" });
  /** The cell that takes the focus. */
  cursor = 0;
  private readonly onPlay: (cell: number) => void;
  private cells: { readonly button: HTMLButtonElement; readonly description: HTMLElement }[] = [];
  private size = 0;

  constructor(onPlay: (cell: number) => void) {
    this.onPlay = onPlay;
  }

  get hasFocus(): boolean {
    return this.root.contains(document.activeElement);
  }

  /** Moves the focus by columns and rows. If the board did not have it, it only takes it. */
  step(columns: number, rows: number): void {
    const { size, cursor } = this;
    const within = (value: number): number => math.clamp(value, 0, size - 1);
    const next = within(Math.floor(cursor / size) + rows) * size + within((cursor % size) + columns);
    this.cells[this.hasFocus ? next : cursor]?.button.focus();
  }

  update(showing: Showing): void {
    const { rules, playback, moment, own, mayMove } = showing;
    if (rules.size !== this.size) this.build(rules.size);
    for (const [cell, { button, description }] of this.cells.entries()) {
      const disabled = String(
        !(mayMove && own !== undefined && playback.board.allows(moment.cells, own, cell)),
      );
      const tabIndex = cell === this.cursor ? 0 : -1;
      if (button.ariaDisabled !== disabled) button.ariaDisabled = disabled;
      if (button.tabIndex !== tabIndex) button.tabIndex = tabIndex;
      setText(description, cellDescription(showing, cell));
    }
  }

  private build(size: number): void {
    this.size = size;
    this.cursor = 0;
    this.cells = Array.from({ length: size * size }, (_, cell) => {
      const description = Object.assign(element("span", ""), { id: `q-cell-${cell}`, hidden: true });
      const made = Object.assign(
        buttonElement("", () => this.onPlay(cell)),
        { ariaLabel: cellName(cell, size) },
      );
      made.setAttribute("aria-describedby", description.id);
      made.addEventListener("focus", () => {
        this.cursor = cell;
      });
      return { button: made, description };
    });
    const boxes = this.cells.map(({ button, description }) =>
      Object.assign(element("div", "", button, description), { role: "gridcell" }),
    );
    const rows = Array.from({ length: size }, (_, row) =>
      Object.assign(element("div", "", ...boxes.slice(row * size, (row + 1) * size)), { role: "row" }),
    );
    this.root.replaceChildren(...rows);
  }
}
