// What Home shows until the server has taken the host key.

import { useRef } from "preact/hooks";
import { Form, Labelled } from "../ui/controls";
import { Icon } from "../ui/icons";
import { lengthLimit } from "../ui/length-limit";

export const HOST_KEY = "fightlog.host";

export function HostLogin({ refused }: { refused?: boolean }) {
  const typed = useRef("");
  const submit = () => {
    const [, inLink] = typed.current.match(/^https?:\/\/[^#]*#(.*)/) ?? [];
    if (inLink) return location.assign(`#${inLink}`);
    sessionStorage.setItem(HOST_KEY, typed.current);
    location.reload();
  };
  return (
    <main class="table-admin host-login">
      <Icon name="die" />
      <h1>{refused ? "That is not this server's key" : "Home needs the host key"}</h1>
      <p>
        Open the Home link that <code>fightlog serve</code> prints as it starts. The key is also in{" "}
        <code>host.key</code> in Fightlog's data folder, unless <code>FIGHTLOG_HOST_KEY</code> sets
        it.
      </p>
      <Form class="inline" onSubmit={submit}>
        <Labelled label="Host key">
          <input
            id="host-key"
            type="password"
            required
            ref={lengthLimit(400)}
            onInput={(event) => (typed.current = event.currentTarget.value.trim())}
          />
        </Labelled>
        <button class="primary">Enter</button>
      </Form>
      <small>Here to play? You need no key: open the link that your GM gave you.</small>
    </main>
  );
}
