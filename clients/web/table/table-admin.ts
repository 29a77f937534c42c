// Whoever sets a table: the host at Home, or the GM in their panel. The parts serve both alike.

import type { Arrangement, Errand, TableCommand, TableView } from "frames";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Seat } from "../connection/seat";
import type { Dialogs } from "../ui/dialog";

export type Server = Pick<Seat, "request" | "ask" | "refusal" | "sizes">;

export interface TableAdmin {
  server: Server;
  dialogs: Dialogs;
  /** A fight has been added, or has gone live. */
  done: (live: boolean) => void;
  /** Goes to the GM's screen. */
  visit: (table: TableView, encounter: string | null) => void;
}

export const AdminContext = createContext<TableAdmin | null>(null);

export function useAdmin() {
  return useContext(AdminContext) as TableAdmin;
}

/** Gives a function that sends a command about this table, and says whether it was accepted. */
export function useManage({ id }: TableView) {
  const { server } = useAdmin();
  return async (command: TableCommand) => {
    server.refusal = "";
    return (await server.ask({ type: "manage", table: id, command }, "tables")) !== null;
  };
}

export async function arrange<Type extends Arrangement["type"]>(
  server: Server,
  errand: Errand,
  expected: Type,
) {
  const arranged = await server.ask({ type: "arrange", errand }, "arranged");
  if (arranged?.answer.type !== expected) return null;
  return arranged.answer as Extract<Arrangement, { type: Type }>;
}
