import { buttonElement, type ChoiceList, element, setText } from "trifulca/client";
import type { RulesState } from "../../rules/index.ts";
import type { Gallery } from "./gallery.ts";
import { labelOf, listOf, type Room, stepped } from "./room.ts";

type Rule = Exclude<keyof RulesState, "stage">;

const RULES: readonly Rule[] = ["mode", "lives", "minutes", "teams", "crates", "hazards"];
/** The rules that matter in one mode alone. */
const MODE_OF: Partial<Record<Rule, RulesState["mode"]>> = { lives: "stock", minutes: "timed" };
const GOALS: Record<RulesState["mode"], string> = {
  stock: "The last one with a life left wins.",
  timed: "The best score wins when time runs out.",
  training: "No end and no score. Hitboxes show, and you can stop time.",
};

/** The rules in a few words, such as "3 lives · Teams". */
export function rulesInBrief({ mode, lives, minutes, teams, crates, hazards }: RulesState): string {
  const length = {
    stock: lives === 1 ? "1 life" : `${lives} lives`,
    timed: minutes === 1 ? "1 minute" : `${minutes} minutes`,
    training: "Training",
  };
  return [length[mode], teams && "Teams", !crates && "No crates", !hazards && "No hazards"]
    .filter(Boolean)
    .join(" · ");
}

/** A button that sets an option, and is pressed while the option has that value. */
function choice(
  room: Room,
  key: keyof RulesState,
  { value, label }: ChoiceList["values"][number],
  className: string,
): HTMLButtonElement {
  const made = buttonElement(label, () => room.setOption({ [key]: value }), className);
  room.onChange(() =>
    Object.assign(made, { ariaPressed: String(room.options[key] === value), disabled: !room.leads }),
  );
  return made;
}

function counter(room: Room, key: Rule, list: ChoiceList): HTMLElement[] {
  const step = (sign: string, word: string, by: 1 | -1): HTMLButtonElement => {
    const change = (): void => room.setOption({ [key]: stepped(list, room.options[key], by) });
    return Object.assign(buttonElement(sign, change, "brawl-chip"), {
      ariaLabel: `${word} ${list.label.toLowerCase()}`,
    });
  };
  const [fewer, count, more] = [step("−", "Fewer", -1), element("output", ""), step("+", "More", 1)];
  room.onChange(() => {
    setText(count, labelOf(list, room.options[key]));
    for (const each of [fewer, more]) each.disabled = !room.leads;
  });
  return [fewer, count, more];
}

function ruleField(room: Room, key: Rule): HTMLElement {
  const list = listOf(room.optionLists, key);
  const controls =
    typeof list.initial === "number"
      ? counter(room, key, list)
      : list.values.map((value) => choice(room, key, value, "brawl-chip"));
  const field = element(
    "div",
    "brawl-rule",
    element("span", "", list.label),
    element("div", "", ...controls),
  );
  room.onChange(() => {
    field.hidden = (MODE_OF[key] ?? room.options.mode) !== room.options.mode;
  });
  return Object.assign(field, { role: "group", ariaLabel: list.label });
}

/** The stages and the rules, which the leader sets and the others read. */
export function stageSelect(room: Room, gallery: Gallery): HTMLElement {
  const tiles = listOf(room.optionLists, "stage").values.map((each) => {
    const id = String(each.value);
    const tile = choice(room, "stage", each, "brawl-stage");
    const about =
      gallery.content.stages.get(id)?.description ?? "Any of the stages, drawn anew for each match.";
    tile.ariaLabel = each.label;
    tile.replaceChildren(
      gallery.stage(id),
      element(
        "span",
        "brawl-stage-text",
        element("b", "brawl-shout", each.label),
        element("small", "", about),
      ),
    );
    return tile;
  });
  const prompt = element("p", "brawl-prompt");
  const goal = element("p", "");
  room.onChange(() => {
    const leader = room.seats.find(({ leads }) => leads)?.name ?? "The leader";
    setText(prompt, room.leads ? "Choose a stage" : `${leader} chooses the stage and the rules`);
    setText(goal, GOALS[room.options.mode]);
  });
  return element(
    "div",
    "brawl-arena",
    prompt,
    Object.assign(element("div", "brawl-stages", ...tiles), { role: "group", ariaLabel: "Stages" }),
    element(
      "div",
      "brawl-rules",
      element("h2", "brawl-shout", "Rules"),
      goal,
      ...RULES.map((key) => ruleField(room, key)),
    ),
  );
}
