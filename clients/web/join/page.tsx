// A guest gives a name, picks a character, and waits for the GM.

import { signal } from "@preact/signals";
import type { JoinRequestView, Lobby, OfferedCharacter } from "frames";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Form, Labelled, NameInput } from "../ui/controls";
import { Icon } from "../ui/icons";
import type { Guest } from "./guest";

type Choice = OfferedCharacter & { returning: boolean };

const OWN = { id: "", name: "I will make my own, or ask the GM" };
const BY_NAME = { id: "", name: "Find my seat by my name" };

/** They outlast the form, which comes back if the request is closed. */
const typed = signal<string | null>(null);
const picked = signal<Choice | null>(null);

export function JoinPage({ guest }: { guest: Guest | null }) {
  if (!guest) return <Page title="Fightlog">Open the invitation that your GM sent you.</Page>;
  const { lobby, rejection, connection } = guest;
  if (connection.status === "refused") return <Page title="You cannot join">{rejection}</Page>;
  const isCutOff = connection.cutOff || rejection;
  const trouble = isCutOff && `${rejection || "The server is not answering."} Still trying…`;
  if (!lobby) return <Page title="Fightlog">{trouble || "Finding the table…"}</Page>;
  return (
    <Page title={lobby.table}>
      <p role="alert">{trouble || guest.refusal || whyClosed(lobby)}</p>
      {lobby.request && !lobby.closed ? (
        <Waiting guest={guest} request={lobby.request} />
      ) : (
        <Asking guest={guest} lobby={lobby} />
      )}
    </Page>
  );
}

function Page({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="join" aria-live="polite">
      <Icon name="die" />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

function whyClosed({ request, closed }: Lobby) {
  if (closed === "turned_away") return "The GM did not let you in.";
  if (closed === "character_taken") return `Somebody else got ${request?.character}. Pick again.`;
  return null;
}

function Asking({ guest, lobby }: { guest: Guest; lobby: Lobby }) {
  const name = typed.value ?? lobby.request?.name ?? "";
  const newcomers = [...lobby.characters, OWN].map((one) => ({ ...one, returning: false }));
  const returners = [...lobby.played, BY_NAME].map((one) => ({ ...one, returning: true }));
  // Settled once, so that the lists never swap under a finger.
  const isMostlyPlayed = useRef(lobby.played.length > lobby.characters.length);
  const groups = [
    <Choices key="new" legend="New here? Pick a character" choices={newcomers} />,
    <Choices key="back" legend="Played here before? Pick yours" choices={returners} />,
  ];
  const ask = () => {
    const { id, returning } = picked.value as Choice;
    guest.ask({ type: "ask_to_join", name, character: id || null, returning });
  };
  return (
    <Form onSubmit={ask}>
      <Labelled label="Your name">
        <NameInput value={name} onText={(text) => (typed.value = text)} />
      </Labelled>
      {isMostlyPlayed.current ? groups.toReversed() : groups}
      <button class="primary" aria-disabled={guest.sending}>
        Ask to join
      </button>
    </Form>
  );
}

function Choices({ legend, choices }: { legend: string; choices: Choice[] }) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {choices.map((one) => (
        <label key={one.id} class="option">
          <input
            type="radio"
            name="character"
            required
            checked={one.id === picked.value?.id && one.returning === picked.value.returning}
            onChange={() => (picked.value = one)}
          />
          {one.name}
        </label>
      ))}
    </fieldset>
  );
}

function Waiting({ guest, request }: { guest: Guest; request: JoinRequestView }) {
  const { name, character, returning } = request;
  return (
    <>
      <h2>Waiting for the GM to let you in…</h2>
      <p>
        You asked to {returning ? "come back" : "join"} as <bdi>{name}</bdi>
        {character ? `, playing ${character}.` : "."}
      </p>
      <small>
        You can close this page. Open the invitation again in this browser to come back.
      </small>
      <button onClick={() => guest.ask({ type: "stop_asking" })}>Change my request</button>
    </>
  );
}
