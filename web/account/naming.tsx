import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rememberedName } from "../../src/client/storage.ts";
import { Form } from "../kit/action.tsx";
import { Avatar } from "../kit/avatar.tsx";
import { closeDialog, Dialog, openDialog } from "../kit/dialog.tsx";
import { notify } from "../kit/notices.tsx";
import { NameField } from "./fields.tsx";
import { changeAccount, me } from "./me.ts";

interface NameFormProps {
  readonly submit: string;
  readonly autofocus?: boolean;
  readonly onNamed: () => void;
}

/** Makes the visitor a guest. The avatar follows the name as it is typed. */
export function NameForm({ submit, autofocus, onNamed }: NameFormProps): JSX.Element {
  const [initial] = useState(rememberedName);
  const [typed, setTyped] = useState(initial);
  return (
    <Form
      class="naming"
      submit={submit}
      run={(field) => changeAccount("POST /api/guests", { name: field("name") }).then(onNamed)}
    >
      <Avatar name={typed.trim()} />
      <div onInput={({ target }) => target instanceof HTMLInputElement && setTyped(target.value)}>
        <NameField initial={initial} autofocus={autofocus} />
      </div>
    </Form>
  );
}

/** Does something that takes a name. A visitor is asked for one first, and then it goes on by itself. */
export async function withName(act: () => Promise<void> | void): Promise<void> {
  if (me.value) return act();
  const goOn = (): void => {
    closeDialog();
    withName(act).catch((error: Error) => notify("refusal", error.message));
  };
  openDialog(
    <Dialog title="First, a name">
      <p>It is all you need to play. Others will know you by it.</p>
      <NameForm submit="Continue" autofocus onNamed={goOn} />
    </Dialog>,
  );
}
