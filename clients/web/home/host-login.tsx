// What Home shows until the server has taken the host key.

import { Form, Labelled } from "../ui/controls";
import { Icon } from "../ui/icons";
import { lengthLimit } from "../ui/length-limit";

export function hostLogin(refused: boolean, enter: (key: string) => void) {
  const submit = () => {
    const { value } = document.getElementById("host-key") as HTMLInputElement;
    const [, escaped] = value.trim().match(/^https?:\/\/[^#]*#(.*)/) ?? [];
    if (escaped) location.hash = escaped;
    else enter(value.trim());
  };
  const input = <input id="host-key" type="password" required ref={lengthLimit(400)} />;
  return (
    <main class="setting threshold">
      <Icon name="die" />
      <h1>{refused ? "That is not this server's key" : "Home needs the host key"}</h1>
      <p>
        Open the Home link that <code>fightlog serve</code> prints as it starts. The key is also in{" "}
        <code>host.key</code> in Fightlog's data folder, unless <code>FIGHTLOG_HOST_KEY</code> sets
        it.
      </p>
      <Form class="inline" onSubmit={submit}>
        <Labelled label="Host key">{input}</Labelled>
        <button class="primary">Enter</button>
      </Form>
      <small>Here to play? You need no key: open the link that your GM gave you.</small>
    </main>
  );
}
